/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The veil is the product of the layers: vignette, scan lines and noise. */
#pragma once

#include "effects/nightvision/cpu/warp-mesh.h"
#include "effects/nightvision/frame-state.h"
#include "kernels/noise.h"

/* One worker's way down the frame. */
typedef struct {
  float *channels[3]; /* the same row, unless a layer has colour */
  guint16 *roots;

  const LfxFrameParams *frame;
  const LfxVisionParams *params;
  const LfxVisionState *frame_state;
  const LfxNoise *noise;
  const LfxKernels *kernels;
  LfxKnots image_knots;
  float *rows[3];
  guint16 *levels, *image_row;
  guint8 *shifted_noise;
  gint noise_row;
} LfxVeiler;

/* Prepares @noise for one or the other of the two functions below. */
void lfx_veil_prepare_noise (LfxNoise *noise, const LfxFrameParams *frame,
    const LfxVisionState *frame_state, gboolean as_roots);

/* The rows must then come in order, from @y, which begins a band. */
void lfx_veiler_init (LfxVeiler *veiler, LfxWorker *worker,
    const LfxFrameParams *frame, const LfxVisionState *frame_state,
    const LfxNoise *noise, gint y);

/* Fills channels with the veil times 255. */
void lfx_veiler_fill (LfxVeiler *veiler, const LfxKnots *knots, gint y);

/* Fills roots with the square root of the built-in layers, but for a factor,
 * which it returns. */
gdouble lfx_veiler_fill_roots (LfxVeiler *veiler, const LfxKnots *knots,
    gint y);
/* The most that the factor can be. */
gdouble lfx_veil_max_root (const LfxVisionParams *params);
