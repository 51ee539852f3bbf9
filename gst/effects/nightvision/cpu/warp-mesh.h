/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The barrel distortion and the vignette, worked out only at the corners of a
 * grid of a few pixels, a row at a time. There is no map to build or to keep,
 * so animating them costs nothing. */
#pragma once

#include "effects/nightvision/nightvision.h"
#include "kernels/workers.h"

enum {
  LFX_KNOT_X,
  LFX_KNOT_Y,
  LFX_KNOT_VEIL,
  LFX_KNOT_VALUES
};

typedef struct {
  /* For the kernels warp, and veil or veil_roots. */
  gint32 *values[LFX_KNOT_VALUES];

  const LfxFrameParams *frame;
  const LfxPlane *plane;
  gboolean as_roots;
  gint n_knots, row_shift;
  gint32 *ahead[LFX_KNOT_VALUES], *steps[LFX_KNOT_VALUES];
} LfxKnots;

/* Whether straight lines follow the vignette's square root closely enough. */
gboolean lfx_knots_can_hold_roots (const LfxFrameParams *frame);

/* The part of the input, across or down, that the output shows. */
LfxSpan lfx_knots_extent (const LfxFrameParams *frame, gint side);

/* Knots for sampling @plane, starting just above row @y, which begins a band.
 * The veil is vision_clearance, or the square root of the vignette's layer. */
void lfx_knots_init (LfxKnots *knots, LfxWorker *worker,
    const LfxFrameParams *frame, const LfxPlane *plane, gboolean as_roots,
    gint y);
/* Moves down one row, to @y. */
void lfx_knots_advance (LfxKnots *knots, gint y);
