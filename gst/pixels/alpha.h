/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Undoes a weighting by alpha. ORC cannot divide on NEON. */
#pragma once

#include "dsp/target.h"

typedef struct {
  /* values = min (gain values / alpha, most), where alpha is the level
   * alphas / alpha_factor. */
  void (*unpremultiply) (guint16 *values, const guint16 *alphas,
      gint alpha_factor, float gain, float most, gint n);
} LfxAlphaKernels;

LFX_DECLARE_VARIANTS (LfxAlphaKernels, lfx_alpha_kernels)
