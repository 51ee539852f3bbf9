/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "element/timeline.h"

/* Frames that have no rate are counted at this one. */
#define ASSUMED_RATE 30

void
lfx_timeline_init (LfxTimeline *self)
{
  *self = (LfxTimeline){ .is_new_segment = TRUE,
    .last = GST_CLOCK_TIME_NONE,
    .since_drawn = GST_CLOCK_TIME_NONE };
  gst_segment_init (&self->segment, GST_FORMAT_UNDEFINED);
}

static void
begin_segment (LfxTimeline *self, const GstSegment *segment)
{
  /* A segment that is only sent again is no seek. */
  if (gst_segment_is_equal (segment, &self->segment))
    return;
  if (!self->may_loop)
    lfx_timeline_init (self);
  self->segment = *segment;
  self->may_loop = (segment->flags & GST_SEGMENT_FLAG_SEGMENT) != 0;
  self->is_new_segment = TRUE;
  self->stamp = self->n_counted = 0;
}

void
lfx_timeline_watch_event (LfxTimeline *self, GstEvent *event)
{
  const GstSegment *segment;

  if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP) {
    lfx_timeline_init (self);
  } else if (GST_EVENT_TYPE (event) == GST_EVENT_SEGMENT_DONE) {
    self->may_loop = TRUE;
  } else if (GST_EVENT_TYPE (event) == GST_EVENT_STREAM_START) {
    self->may_loop = FALSE;
  } else if (GST_EVENT_TYPE (event) == GST_EVENT_SEGMENT) {
    gst_event_parse_segment (event, &segment);
    begin_segment (self, segment);
  }
}

static GstClockTime
duration_of (guint64 n_frames, const GstVideoInfo *info)
{
  const gboolean has_rate = info->fps_n > 0;

  return gst_util_uint64_scale_int (n_frames * GST_SECOND,
      has_rate ? info->fps_d : 1, has_rate ? info->fps_n : ASSUMED_RATE);
}

static GstClockTime
time_of (LfxTimeline *self, const GstVideoInfo *info, GstBuffer *buffer)
{
  if (GST_BUFFER_PTS_IS_VALID (buffer)) {
    self->stamp = GST_BUFFER_PTS (buffer);
    self->n_counted = 0;
    if (self->segment.format == GST_FORMAT_TIME &&
        gst_segment_to_stream_time_full (&self->segment, GST_FORMAT_TIME,
            GST_BUFFER_PTS (buffer), &self->stamp) <= 0)
      self->stamp = 0;
  }
  return self->stamp + duration_of (self->n_counted++, info);
}

LfxTick
lfx_timeline_advance (LfxTimeline *self, const GstVideoInfo *info,
    GstBuffer *buffer)
{
  const gboolean is_forward =
      self->segment.rate * self->segment.applied_rate > 0;
  LfxTick tick = { time_of (self, info, buffer),
    .has_jumped = self->is_new_segment || !is_forward };

  /* At a loop's seam, and where a camera's clock is reset or stuck, the
   * timestamps say nothing of the time that has passed. */
  if (!GST_CLOCK_TIME_IS_VALID (self->last))
    tick.step = 0;
  else if (self->is_new_segment || (is_forward && tick.time <= self->last))
    tick.step = duration_of (1, info);
  else
    tick.step = MAX (tick.time, self->last) - MIN (tick.time, self->last);

  self->last = tick.time;
  self->is_new_segment = FALSE;
  if (GST_CLOCK_TIME_IS_VALID (self->since_drawn))
    self->since_drawn += tick.step;
  return tick;
}

GstClockTime
lfx_timeline_draw (LfxTimeline *self)
{
  const GstClockTime elapsed = self->since_drawn;

  self->since_drawn = 0;
  return elapsed;
}

void
lfx_timeline_describe (const LfxTimeline *self, GstBuffer *buffer,
    GstStructure *fields)
{
  const GstSegment *segment = &self->segment;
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
