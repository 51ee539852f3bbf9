/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Where the sparkles and blemishes are. They cover so little of the frame that
 * only these patches are drawn with the shader that has them. */
#pragma once

#include "effects/nightvision/frame-state.h"

#include <gst/video/video.h>

#define LFX_MAX_SPOTS 1024

typedef struct {
  GstVideoRectangle patches[LFX_MAX_SPOTS];
  gint n;
} LfxSpots;

/* In a frame with too many, the one patch is the whole frame. */
void lfx_spots_find (LfxSpots *spots, const LfxVisionState *frame_state,
    const LfxFrameParams *frame);
