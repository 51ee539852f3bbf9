/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Tells a fade, and the black at its end, from a scene that is dark. */
#pragma once

#include "scene/meter.h"

/* Starts as zeros. */
typedef struct {
  gint direction; /* -1 while the picture fades out, 1 in, and else 0 */
  gdouble step; /* the logarithm of this frame's luma over the last one's */
  /* From 0, for a frame that is all but black and has no camera's noise, to 1
   * for one that is worth amplifying. */
  float picture;

  /* The run of frames that each got darker, or each brighter. */
  gint n_steps;
  gdouble run, highlights_run; /* as logarithms of ratios */
  gdouble pause; /* seconds since its last step */

  gdouble noise_left; /* seconds for which noise is still believed */
  float luma, highlights, cells[LFX_GRID_CELLS]; /* of the last frame */
} LfxFade;

/* @luma and @highlights are the scene's. @is_first forgets earlier frames. */
void lfx_fade_advance (LfxFade *self, const LfxFrameParams *frame,
    const LfxMeter *meter, float luma, float highlights, gboolean is_first);
