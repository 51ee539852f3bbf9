/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "dsp/target.h"

#include <orc/orc.h>

#define DECLARE(name) void lfx_##name##_kernels_init (gboolean orc_has_avx2);
#define INIT(name) lfx_##name##_kernels_init (orc_has_avx2);

LFX_FOR_EACH_ORC_FILE (DECLARE)

const gchar *
lfx_target_name (LfxTarget target)
{
  static const gchar *const names[] = { "C", "SSE4.1", "AVX2", "NEON" };

  return names[target];
}

gboolean
lfx_target_is_supported (LfxTarget target)
{
  switch (target) {
#if defined(LFX_HAVE_X86)
    case LFX_TARGET_SSE4:
      return __builtin_cpu_supports ("sse4.1") != 0;
    case LFX_TARGET_AVX2:
      return __builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("fma");
#elif defined(LFX_HAVE_NEON)
    case LFX_TARGET_NEON:
#endif
    case LFX_TARGET_C:
      return TRUE;
    default:
      return FALSE;
  }
}

static gpointer
compile_orc_kernels (gpointer unused)
{
  orc_init ();

  OrcTarget *target = orc_target_get_default ();
  const gboolean orc_has_avx2 =
      target && g_str_equal (orc_target_get_name (target), "avx");

  LFX_FOR_EACH_ORC_FILE (INIT)
  return NULL;
}

LfxTarget
lfx_target_choose (void)
{
  static GOnce once = G_ONCE_INIT;
  LfxTarget best = LFX_TARGET_C;

  g_once (&once, compile_orc_kernels, NULL);
  for (LfxTarget target = 0; target < LFX_N_TARGETS; target++) {
    if (lfx_target_is_supported (target) &&
        !(target == LFX_TARGET_AVX2 && g_getenv ("LIGHTFX_PORTABLE")))
      best = target;
  }
  return best;
}
