/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "mask/stream.h"

GstClockTimeDiff
lfx_stream_running_time (const LfxStream *stream, GstClockTime pts,
    GstClockTime duration, gboolean end)
{
  const GstSegment *segment = &stream->segment;

  if (segment->format != GST_FORMAT_TIME || !GST_CLOCK_TIME_IS_VALID (pts))
    return GST_CLOCK_STIME_NONE;
  /* In reverse, a frame begins at its later end. */
  if (GST_CLOCK_TIME_IS_VALID (duration) && end == (segment->rate > 0))
    pts += duration;

  gint sign =
      gst_segment_to_running_time_full (segment, GST_FORMAT_TIME, pts, &pts);
  return sign ? sign * (GstClockTimeDiff) pts : GST_CLOCK_STIME_NONE;
}

gboolean
lfx_stream_begins_iteration (const LfxStream *stream, GstEvent *event)
{
  return GST_EVENT_TYPE (event) == GST_EVENT_SEGMENT &&
      stream->segment.format != GST_FORMAT_UNDEFINED &&
      (stream->done || gst_event_get_seqnum (event) != stream->seqnum);
}

GstClockTimeDiff
lfx_stream_elapsed (const LfxStream *stream)
{
  return GST_CLOCK_DIFF (stream->first.base, stream->segment.base);
}

GstClockTimeDiff
lfx_stream_skipped (const LfxStream *stream)
{
  return (GstClockTimeDiff) ((gdouble) (gint64) stream->first.offset /
      ABS (stream->first.rate));
}

GstClockTimeDiff
lfx_stream_watch (LfxStream *stream, GstEvent *event)
{
  const gboolean first = stream->segment.format == GST_FORMAT_UNDEFINED;
  GstClockTime pts = GST_CLOCK_TIME_NONE, duration = 0;

  switch (GST_EVENT_TYPE (event)) {
    case GST_EVENT_STREAM_START:
      gst_event_parse_group_id (event, &stream->group);
      stream->ended = FALSE;
      break;
    case GST_EVENT_FLUSH_START:
      stream->flushing = TRUE;
      break;
    case GST_EVENT_FLUSH_STOP:
      *stream = (LfxStream){ .group = stream->group,
        .n_frames = stream->n_frames,
        .flush_seqnum = gst_event_get_seqnum (event) };
      break;
    case GST_EVENT_SEGMENT:
      stream->iteration += lfx_stream_begins_iteration (stream, event);
      gst_event_copy_segment (event, &stream->segment);
      if (first)
        stream->first = stream->segment;
      stream->seqnum = gst_event_get_seqnum (event);
      stream->done = stream->ended = FALSE;
      break;
    case GST_EVENT_GAP:
      gst_event_parse_gap (event, &pts, &duration);
      break;
    default:
      stream->done |= GST_EVENT_TYPE (event) == GST_EVENT_SEGMENT_DONE;
      stream->ended |= GST_EVENT_TYPE (event) == GST_EVENT_EOS;
  }
  return lfx_stream_running_time (stream, pts, duration, TRUE);
}

gboolean
lfx_pad_is_live (GstPad *pad)
{
  g_autoptr (GstQuery) query = gst_query_new_latency ();
  gboolean live = FALSE;

  if (gst_pad_peer_query (pad, query))
    gst_query_parse_latency (query, &live, NULL, NULL);
  return live;
}

gboolean
lfx_pad_has_source (GstPad *pad)
{
  GstPad *peer = gst_pad_get_peer (pad);

  while (GST_IS_PROXY_PAD (peer) && !GST_IS_GHOST_PAD (peer)) {
    g_autoptr (GstPad) inside = peer;
    g_autoptr (GstPad) ghost =
        GST_PAD (gst_proxy_pad_get_internal (GST_PROXY_PAD (inside)));

    peer = ghost ? gst_pad_get_peer (ghost) : NULL;
  }

  g_autoptr (GstPad) source = peer;
  return source != NULL;
}

GstElement *
lfx_pad_get_pipeline (GstPad *pad)
{
  GstObject *top = gst_object_ref (pad);

  for (GstObject *parent; (parent = gst_object_get_parent (top)); top = parent)
    gst_object_unref (top);
  return GST_ELEMENT (top);
}
