/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Estimates the camera's noise from how the luma grid changes. */
#pragma once

#include "scene/meter.h"

/* Starts as zeros. */
typedef struct {
  gdouble deviation; /* of one pixel's luma, as the denoiser should take it */
  gboolean running; /* clear it over frames that are not measured */

  gboolean is_measured; /* since the last cut */
  gdouble fresh; /* the deviation that is new in each frame */
  gdouble stretch; /* the factor for noise that a codec has drawn out */
  gdouble last_measure, lull; /* and the seconds of far less since then */
  float last[LFX_GRID_CELLS], last_change[LFX_GRID_CELLS];
} LfxCameraNoise;

void lfx_camera_noise_advance (LfxCameraNoise *self,
    const LfxFrameParams *frame, const LfxMeter *meter);
