/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Where, to the pixel, a picture begins between a pair of bars. */
#pragma once

#include "scene/meter.h"

#include <gst/video/video.h>

/* Starts as zeros. */
typedef struct {
  gint width, height; /* of the frame */
  gint depths[4]; /* of the bars in pixels: left, right, top and bottom */
  float black;
} LfxBarEdges;

/* Returns the picture's area. Bars that were found stay while they are blank,
 * through cuts too, since a dark shot does not show where they end. */
GstVideoRectangle lfx_bar_edges_update (LfxBarEdges *self,
    const LfxFrameParams *frame, const LfxMeter *meter,
    const LfxLumaDetail *detail);
