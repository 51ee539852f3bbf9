/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* How both twins blur at a cost that does not grow with the radius: average
 * square cells, convolve the cells, and interpolate back.
 *
 * The cells have a border of one cell all round, made of the frame's edge
 * pixels, so that clamping cells equals clamping pixels. */
#pragma once

#include "core/effect.h"

#define LFX_BLUR_MAX_RADIUS 31

typedef struct {
  gint radius;
  float weights[LFX_BLUR_MAX_RADIUS + 1]; /* from the centre outward */
} LfxTaps;

typedef struct {
  gint shift; /* a cell is 1 << shift pixels a side */
  gint columns, rows; /* without the border */
  gdouble sigma_x, sigma_y; /* in pixels */
  gdouble reach; /* of the taps, in standard deviations */
} LfxBlurPlan;

/* @sigma is in frame heights, and spans at least @detail cells. The
 * more @gain the result is shown with, the further its tails are followed. */
void lfx_blur_plan_init (LfxBlurPlan *plan, const LfxFrameParams *frame,
    gdouble sigma, gdouble detail, gdouble gain);
/* Gives it other cells, which are no wider than 1.2 deviations. */
void lfx_blur_plan_set_shift (LfxBlurPlan *plan, const LfxFrameParams *frame,
    gint shift);

typedef enum {
  LFX_ENLARGE_LINEAR,
  LFX_ENLARGE_BY_DOUBLING
} LfxEnlarge;

/* The taps that make up the blur of @sigma pixels which averaging and
 * enlarging leave to do. */
void lfx_blur_plan_taps (const LfxBlurPlan *plan, gdouble sigma,
    LfxEnlarge enlarge, LfxTaps *taps);
