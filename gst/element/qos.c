/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "element/qos.h"

void
lfx_qos_reset (LfxQos *qos, GstElement *element)
{
  GST_OBJECT_LOCK (element);
  *qos = (LfxQos){ qos->enabled, GST_CLOCK_TIME_NONE, 1 };
  GST_OBJECT_UNLOCK (element);
}

void
lfx_qos_update (LfxQos *qos, GstElement *element, GstEvent *event)
{
  GstClockTimeDiff lateness;
  GstClockTime time;

  GST_OBJECT_LOCK (element);
  gst_event_parse_qos (event, NULL, &qos->proportion, &lateness, &time);
  qos->earliest =
      GST_CLOCK_TIME_IS_VALID (time) ? time + lateness : GST_CLOCK_TIME_NONE;
  GST_OBJECT_UNLOCK (element);
}

gboolean
lfx_qos_is_late (LfxQos *qos, GstElement *element, const GstSegment *segment,
    GstBuffer *buffer)
{
  if (segment->format != GST_FORMAT_TIME)
    return FALSE;

  GstClockTime pts = GST_BUFFER_PTS (buffer);
  GstClockTime time =
      gst_segment_to_running_time (segment, GST_FORMAT_TIME, pts);

  GST_OBJECT_LOCK (element);
  gboolean late = qos->enabled && GST_CLOCK_TIME_IS_VALID (qos->earliest) &&
      time <= qos->earliest;
  qos->dropped += late;
  qos->processed += !late;
  LfxQos now = *qos;
  GST_OBJECT_UNLOCK (element);

  if (late) {
    GstMessage *message = gst_message_new_qos (GST_OBJECT (element), FALSE,
        time, gst_segment_to_stream_time (segment, GST_FORMAT_TIME, pts), pts,
        GST_BUFFER_DURATION (buffer));

    gst_message_set_qos_values (message, GST_CLOCK_DIFF (time, now.earliest),
        now.proportion, 1000000);
    gst_message_set_qos_stats (message, GST_FORMAT_BUFFERS, now.processed,
        now.dropped);
    gst_element_post_message (element, message);
  }
  return late;
}
