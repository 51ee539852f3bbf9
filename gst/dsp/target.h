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
 * foresee. This is whole rows at the usual widths, so it lands on the columns
 * that are in use. */
#define LFX_PREFETCH_DISTANCE 3840

typedef enum {
  LFX_TARGET_C,
  LFX_TARGET_SSE4,
  LFX_TARGET_AVX2,
  LFX_TARGET_NEON,
  LFX_N_TARGETS
} LfxTarget;

/* What every kernel of this process runs as. */
extern LfxTarget lfx_target;

const gchar *lfx_target_name (LfxTarget target);

/* Call it before any kernel. The first call chooses the fastest target that
 * this processor runs, but not AVX2 if LIGHTFX_PORTABLE is set. */
void lfx_target_init (void);

/* For tests, in place of that: chooses among the targets whose bits @mask has,
 * or plain C. No kernel may be running. */
void lfx_target_choose (guint mask);

#if defined(LFX_HAVE_X86)
#define LFX_PICK_VARIANT(name)                          \
  (lfx_target == LFX_TARGET_AVX2          ? name##_avx2 \
          : lfx_target == LFX_TARGET_SSE4 ? name##_sse4 \
                                          : name##_c)
#elif defined(LFX_HAVE_NEON)
#define LFX_PICK_VARIANT(name) \
  (lfx_target == LFX_TARGET_NEON ? name##_neon : name##_c)
#else
#define LFX_PICK_VARIANT(name) name##_c
#endif

/* Declares a function, with these parameters, that a source in vector_sources
 * defines as LFX_VARIANT (name). */
#define LFX_DECLARE_VARIANTS(name, ...)                   \
  void name##_c (__VA_ARGS__), name##_sse4 (__VA_ARGS__), \
      name##_avx2 (__VA_ARGS__), name##_neon (__VA_ARGS__)
