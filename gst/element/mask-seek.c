/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "element/mask-seek.h"

/* Before the end, and within the last frame at any usual rate. */
#define LAST_MOMENT ((gint64) (2 * GST_MSECOND))

typedef struct {
  gdouble rate;
  GstFormat format;
  GstSeekFlags flags;
  GstSeekType start_type, stop_type;
  gint64 start, stop;
} Seek;

static Seek
parse (GstEvent *event)
{
  Seek seek;

  gst_event_parse_seek (event, &seek.rate, &seek.format, &seek.flags,
      &seek.start_type, &seek.start, &seek.stop_type, &seek.stop);
  return seek;
}

static GstEvent *
rebuild (const Seek *seek, GstEvent *original)
{
  GstEvent *event = gst_event_new_seek (seek->rate, seek->format, seek->flags,
      seek->start_type, seek->start, seek->stop_type, seek->stop);
  GstClockTime interval;

  gst_event_parse_seek_trickmode_interval (original, &interval);
  gst_event_set_seek_trickmode_interval (event, interval);
  gst_event_set_seqnum (event, gst_event_get_seqnum (original));
  return event;
}

GstEvent *
lfx_seek_exactly (GstEvent *event)
{
  Seek seek = parse (event);

  if (!(seek.flags & GST_SEEK_FLAG_KEY_UNIT))
    return gst_event_ref (event);
  seek.flags &= ~(GST_SEEK_FLAG_KEY_UNIT | GST_SEEK_FLAG_SNAP_NEAREST);
  seek.flags |= GST_SEEK_FLAG_ACCURATE;
  return rebuild (&seek, event);
}

static gint64
duration_of (GstPad *pad)
{
  gint64 duration;

  return gst_pad_peer_query_duration (pad, GST_FORMAT_TIME, &duration)
      ? duration
      : -1;
}

GstEvent *
lfx_seek_within_mask (GstEvent *event, GstPad *video, GstPad *mask,
    GstClockTimeDiff *delay)
{
  const gint64 end = duration_of (mask);
  Seek seek = parse (event);

  *delay = 0;
  if (seek.format != GST_FORMAT_TIME || !(seek.flags & GST_SEEK_FLAG_FLUSH))
    return gst_event_ref (event);

  /* Reverse play begins at the stop, which must be the video's. */
  if (seek.rate < 0 && (seek.stop_type != GST_SEEK_TYPE_SET || seek.stop < 0)) {
    gint64 video_end = duration_of (video);

    if (video_end > 0) {
      seek.stop = MAX (video_end +
              (seek.stop_type == GST_SEEK_TYPE_END ? seek.stop : 0),
          seek.start);
      seek.stop_type = GST_SEEK_TYPE_SET;
    }
  }

  if (end > LAST_MOMENT && seek.start_type == GST_SEEK_TYPE_SET)
    seek.start = MIN (seek.start, end - LAST_MOMENT);
  if (end > LAST_MOMENT && seek.rate < 0 &&
      seek.stop_type == GST_SEEK_TYPE_SET && seek.stop > end) {
    *delay = (GstClockTimeDiff) ((gdouble) (seek.stop - end) / -seek.rate);
    seek.stop = end;
  }
  return rebuild (&seek, event);
}
