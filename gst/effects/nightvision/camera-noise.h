/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Estimates the camera's noise from how the luma grid changes. */
#pragma once

#include "scene/meter.h"

/* Starts as zeros. */
typedef struct {
  gdouble deviation; /* of one pixel's luma */
  gint n_frames; /* since a cut, up to 2; 0 forgets earlier frames */
  float last[LFX_GRID_CELLS];
} LfxCameraNoise;

void lfx_camera_noise_advance (LfxCameraNoise *self,
    const LfxFrameParams *frame, const LfxMeter *meter);
