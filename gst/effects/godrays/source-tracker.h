/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Keeps lights on the sources in a scene, from frame to frame. */
#pragma once

#include "effects/godrays/light-geometry.h"
#include "scene/camera-motion.h"
#include "scene/highlight-peaks.h"

typedef struct {
  gboolean is_kept; /* else it fades out */
  gdouble fade; /* from 0, which frees the place, to 1 */
  gdouble position[2]; /* from 0 to 1 across the frame, or outside it */
  gdouble goal[2]; /* where its highlight last was */
  gdouble visibility; /* falls to 0 while something hides it */
  gdouble confidence;
  gboolean is_certain; /* it would pass for a source without the others */
  gdouble seen, missed; /* seconds in all, and since it was last seen */
  float mass, score; /* the most that its highlight has had of late */
  float level; /* when it was last seen */
} LfxSource;

/* Starts as zeros. */
typedef struct {
  gboolean running; /* clear it over frames that are not tracked */
  LfxSource sources[LFX_MAX_LIGHTS];
  gdouble confidence; /* 0.5 or more while a source has most of the light */

  /* The best highlight that has no light, and how much speaks for it. */
  gdouble rival[2], evidence;
  gdouble blank_time; /* for which the picture has been black or white */
  gdouble usual_median;
} LfxSourceTracker;

/* Returns whether it started afresh. */
gboolean lfx_source_tracker_advance (LfxSourceTracker *self,
    const LfxFrameParams *frame, const LfxHighlights *highlights,
    const LfxCameraMotion *motion);
