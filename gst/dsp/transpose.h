/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Turns rows into columns. */
#pragma once

#include "dsp/target.h"

/* Whole blocks of 32 by 32 samples; strides are in bytes. */
typedef void (*LfxTransposeFunc) (gpointer out, gssize out_stride,
    gconstpointer in, gssize in_stride, gint in_width, gint in_height);

typedef struct {
  LfxTransposeFunc bytes, words;
} LfxTransposeKernels;

LFX_DECLARE_VARIANTS (LfxTransposeKernels, lfx_transpose_kernels)
