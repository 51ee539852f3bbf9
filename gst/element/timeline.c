/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "element/timeline.h"

/* Frames that have neither timestamps nor a rate are counted at this one. */
#define ASSUMED_RATE 30

void
lfx_timeline_init (LfxTimeline *timeline)
{
  gst_segment_init (&timeline->segment, GST_FORMAT_UNDEFINED);
  timeline->last = 0;
  timeline->n_counted = 0;
  timeline->last_seen = timeline->last_drawn = GST_CLOCK_TIME_NONE;
}

void
lfx_timeline_watch_event (LfxTimeline *timeline, GstEvent *event)
{
  const GstSegment *segment;

  if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP) {
    lfx_timeline_init (timeline);
  } else if (GST_EVENT_TYPE (event) == GST_EVENT_SEGMENT) {
    gst_event_parse_segment (event, &segment);
    /* A segment that is only sent again is no seek. */
    if (!gst_segment_is_equal (segment, &timeline->segment)) {
      lfx_timeline_init (timeline);
      timeline->segment = *segment;
    }
  }
}

GstClockTime
lfx_timeline_time_of (LfxTimeline *timeline, const GstVideoInfo *info,
    GstBuffer *buffer)
{
  gboolean has_rate = info->fps_n > 0;

  if (GST_BUFFER_PTS_IS_VALID (buffer)) {
    timeline->last = GST_BUFFER_PTS (buffer);
    timeline->n_counted = 0;
    if (timeline->segment.format == GST_FORMAT_TIME &&
        gst_segment_to_stream_time_full (&timeline->segment, GST_FORMAT_TIME,
            GST_BUFFER_PTS (buffer), &timeline->last) <= 0)
      timeline->last = 0;
  }
  return timeline->last +
      gst_util_uint64_scale_int (timeline->n_counted++ * GST_SECOND,
          has_rate ? info->fps_d : 1, has_rate ? info->fps_n : ASSUMED_RATE);
}

static GstClockTime
step (GstClockTime *last, GstClockTime time)
{
  GstClockTime from = GST_CLOCK_TIME_IS_VALID (*last) ? *last : time;

  *last = time;
  return MAX (from, time) - MIN (from, time);
}

GstClockTime
lfx_timeline_step_to (LfxTimeline *timeline, GstClockTime time)
{
  return step (&timeline->last_seen, time);
}

void
lfx_timeline_draw_at (LfxTimeline *timeline, GstClockTime time,
    LfxFrameParams *frame)
{
  frame->time = (gdouble) time / GST_SECOND;
  frame->restart = !GST_CLOCK_TIME_IS_VALID (timeline->last_drawn);
  frame->elapsed = (gdouble) step (&timeline->last_drawn, time) / GST_SECOND;
}

void
lfx_timeline_describe (const LfxTimeline *timeline, GstBuffer *buffer,
    GstStructure *fields)
{
  const GstSegment *segment = &timeline->segment;
  GstClockTime pts = GST_BUFFER_PTS (buffer);
  GstClockTime stream_time = GST_CLOCK_TIME_NONE;
  GstClockTime running_time = GST_CLOCK_TIME_NONE;

  if (segment->format == GST_FORMAT_TIME) {
    stream_time = gst_segment_to_stream_time (segment, GST_FORMAT_TIME, pts);
    running_time = gst_segment_to_running_time (segment, GST_FORMAT_TIME, pts);
  }
  gst_structure_set (fields, "timestamp", G_TYPE_UINT64, pts, "stream-time",
      G_TYPE_UINT64, stream_time, "running-time", G_TYPE_UINT64, running_time,
      "duration", G_TYPE_UINT64, GST_BUFFER_DURATION (buffer), NULL);
}
