/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Gives each frame a time, whatever its timestamps are. */
#pragma once

#include "core/effect.h"

#include <gst/video/video.h>

typedef struct {
  GstSegment segment;
  GstClockTime last; /* the last timestamp, as stream time, or 0 */
  guint64 n_counted; /* frames since then */
  GstClockTime last_seen, last_drawn; /* none at the start and after a seek */
} LfxTimeline;

void lfx_timeline_init (LfxTimeline *timeline);
void lfx_timeline_watch_event (LfxTimeline *timeline, GstEvent *event);

/* The stream time of @buffer, or else a count of frames. Call it once each. */
GstClockTime lfx_timeline_time_of (LfxTimeline *timeline,
    const GstVideoInfo *info, GstBuffer *buffer);

/* How far @time is from the frame before, drawn or not; 0 after a seek. */
GstClockTime lfx_timeline_step_to (LfxTimeline *timeline, GstClockTime time);

/* Fills in the times of @frame. */
void lfx_timeline_draw_at (LfxTimeline *timeline, GstClockTime time,
    LfxFrameParams *frame);

/* Adds the times of @buffer to @fields, under the names that `level` uses. */
void lfx_timeline_describe (const LfxTimeline *timeline, GstBuffer *buffer,
    GstStructure *fields);
