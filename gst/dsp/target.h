/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The instruction sets that kernels are compiled for, and the choice between
 * them at run time. */
#pragma once

#include "config.h"

#include <glib.h>

/* Frames and planes come from memory, in pieces too short for the processor to
 * foresee. This is about a row. */
#define LFX_PREFETCH_DISTANCE 4096

typedef enum {
  LFX_TARGET_C,
  LFX_TARGET_SSE4,
  LFX_TARGET_AVX2,
  LFX_TARGET_NEON,
  LFX_N_TARGETS
} LfxTarget;

const gchar *lfx_target_name (LfxTarget target);
gboolean lfx_target_is_supported (LfxTarget target);

/* The fastest that this processor runs, but never AVX2 while LIGHTFX_PORTABLE
 * is set. Call it before any kernel: the first call has ORC compile them all,
 * which is not safe to leave to the threads that draw. */
LfxTarget lfx_target_choose (void);

#if defined(LFX_HAVE_X86)
#define LFX_PICK_VARIANT(name, target)                 \
  ((target) == LFX_TARGET_AVX2          ? &name##_avx2 \
          : (target) == LFX_TARGET_SSE4 ? &name##_sse4 \
                                        : &name##_c)
#elif defined(LFX_HAVE_NEON)
#define LFX_PICK_VARIANT(name, target) \
  ((target) == LFX_TARGET_NEON ? &name##_neon : &name##_c)
#else
#define LFX_PICK_VARIANT(name, target) (&name##_c)
#endif

/* Declares `const Type *name (LfxTarget)`, for a table that a source in
 * vector_sources defines as LFX_VARIANT (name). */
#define LFX_DECLARE_VARIANTS(Type, name)                             \
  extern const Type name##_c, name##_sse4, name##_avx2, name##_neon; \
  static inline const Type *name (LfxTarget target)                  \
  {                                                                  \
    return LFX_PICK_VARIANT (name, target);                          \
  }
