/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "dsp/target.h"

#if defined(LFX_HAVE_NEON) && !defined(__ARM_NEON)
#include <sys/auxv.h>
#define NEON_IS_OPTIONAL
/* C libraries differ in their name for it. */
#define ARM_HAS_NEON (1 << 12)
#endif

#define DECLARE(name) void lfx_##name##_kernels_init (void);
#define INIT(name) lfx_##name##_kernels_init ();

LFX_FOR_EACH_ORC_FILE (DECLARE)

LfxTarget lfx_target;

const gchar *
lfx_target_name (LfxTarget target)
{
  static const gchar *const names[] = { "C", "SSE4.1", "AVX2", "NEON" };

  return names[target];
}

static gboolean
is_supported (LfxTarget target)
{
  switch (target) {
#if defined(LFX_HAVE_X86)
    case LFX_TARGET_SSE4:
      return __builtin_cpu_supports ("sse4.1") != 0;
    case LFX_TARGET_AVX2:
      return __builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("fma");
#elif defined(NEON_IS_OPTIONAL)
    case LFX_TARGET_NEON:
      return (getauxval (AT_HWCAP) & ARM_HAS_NEON) != 0;
#elif defined(LFX_HAVE_NEON)
    case LFX_TARGET_NEON:
#endif
    case LFX_TARGET_C:
      return TRUE;
    default:
      return FALSE;
  }
}

void
lfx_target_choose (guint mask)
{
  lfx_target = LFX_TARGET_C;
  for (LfxTarget target = 0; target < LFX_N_TARGETS; target++) {
    if (mask & 1u << target && is_supported (target))
      lfx_target = target;
  }
  LFX_FOR_EACH_ORC_FILE (INIT)
}

static gpointer
choose_for_process (gpointer unused)
{
  lfx_target_choose (
      g_getenv ("LIGHTFX_PORTABLE") ? ~(1u << LFX_TARGET_AVX2) : ~0u);
  return NULL;
}

void
lfx_target_init (void)
{
  static GOnce once = G_ONCE_INIT;

  g_once (&once, choose_for_process, NULL);
}
