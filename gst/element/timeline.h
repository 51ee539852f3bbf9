/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Gives each frame a time, whatever its timestamps are. */
#pragma once

#include "settings/animation.h"

#include <gst/video/video.h>

typedef struct {
  GstSegment segment;
  gboolean may_loop; /* a new segment would be a gapless loop's next */
  gboolean is_new_segment;
  GstClockTime stamp; /* the last timestamp, as stream time, or 0 */
  guint64 n_counted; /* frames since then */
  GstClockTime last; /* the last frame's time; none at first and after a seek */
  GstClockTime since_drawn; /* likewise none, until a frame is drawn */
} LfxTimeline;

void lfx_timeline_init (LfxTimeline *timeline);
void lfx_timeline_watch_event (LfxTimeline *timeline, GstEvent *event);

/* Call it once for each frame, drawn or not. Frames without a timestamp are
 * counted. */
LfxTick lfx_timeline_advance (LfxTimeline *timeline, const GstVideoInfo *info,
    GstBuffer *buffer);

/* That frame is drawn. Returns the time since the last one that was, or none
 * if this is the first, or the first after a seek. */
GstClockTime lfx_timeline_draw (LfxTimeline *timeline);

/* Adds the times of @buffer to @fields, under the names that `level` uses. */
void lfx_timeline_describe (const LfxTimeline *timeline, GstBuffer *buffer,
    GstStructure *fields);
