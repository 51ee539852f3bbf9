/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Follows the brightest large areas of a video. */
#pragma once

#include "scene/meter.h"
#include "effects/godrays/light-geometry.h"

typedef struct {
  gboolean followed; /* else it fades out where it is */
  gint peak; /* the cell that it was last brightest in */
  gdouble goal[2], position[2]; /* in 0..1 */
  gdouble fade; /* from 0, which frees the place, to 1 */
  LfxCoreMemory core;
} LfxLamp;

/* Starts as zeros. */
typedef struct {
  LfxLamp lamps[LFX_MAX_LIGHTS];
  gdouble steadiness; /* dims the rays of a single light while it travels far */

  gboolean running; /* clear it over frames that are not tracked */
  gboolean awaits_light; /* none was seen since a cut */
  float heights[LFX_GRID_CELLS]; /* blurred luma above the scene's mean */
} LfxTracker;

/* Returns whether the lamps started afresh, which they also do at a cut that
 * changes little but the light. */
gboolean lfx_tracker_follow (LfxTracker *tracker, const LfxFrameParams *frame,
    const LfxMeter *meter);
