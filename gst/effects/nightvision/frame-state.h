/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What the tube does from frame to frame, the same for both twins. */
#pragma once

#include "core/blur-plan.h"
#include "core/phase.h"
#include "effects/nightvision/nightvision.h"

/* Starts as zeros. */
typedef struct {
  LfxMeter meter;
  LfxAutoGain auto_gain;
  LfxPhase noise_drift;

  gdouble gain, halo;
  float halo_knee;
  LfxBlurPlan halo_blur;
  gint noise_cell[2]; /* in pixels, across and down */
  gint noise_shift[2]; /* in pixels, from 0 up to the frame's side */
} LfxVisionState;

/* @luma_grid is read only when auto-gain is on. */
void lfx_vision_state_advance (LfxVisionState *frame_state,
    const LfxFrameParams *frame, const LfxLumaGrid *luma_grid);
