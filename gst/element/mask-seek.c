/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "element/mask-seek.h"

#include "core/debug.h"

/* Before the end, and within the last frame at any usual rate. */
#define LAST_MOMENT ((gint64) (2 * GST_MSECOND))

/* With the feed's lock. */
static gboolean
needs_own_seeks (const LfxMaskFeed *feed)
{
  gboolean is_still =
      feed->mask.ended && feed->n_frames == 1 && !feed->mask.flush_seqnum;

  return feed->pad && !is_still && !lfx_mask_feed_moves_with_video (feed);
}

/* @delay gets the running time that the video plays before the mask begins. */
static GstEvent *
seek_to_segment (GstPad *mask, const GstSegment *segment,
    GstClockTimeDiff *delay)
{
  const gdouble rate = segment->rate * segment->applied_rate;
  /* A seek that sets no position goes on from an offset, maybe negative. */
  const guint64 skipped = MAX ((gint64) segment->offset, 0);
  guint64 from = segment->start, to = segment->stop;
  gint64 end;

  *delay =
      (GstClockTimeDiff) ((gdouble) (skipped - segment->offset) / ABS (rate));
  if (segment->rate > 0)
    from += skipped;
  else
    to = (GST_CLOCK_TIME_IS_VALID (to) ? to : from + segment->duration) -
        skipped;
  from = gst_segment_to_stream_time (segment, GST_FORMAT_TIME, from);
  to = gst_segment_to_stream_time (segment, GST_FORMAT_TIME, to);

  gint64 start = (gint64) MIN (from, to), stop = (gint64) MAX (from, to);
  /* Past its end, a shorter mask gives its last frame. */
  if (gst_pad_peer_query_duration (mask, GST_FORMAT_TIME, &end) &&
      end > LAST_MOMENT) {
    if (rate < 0 && stop > end)
      *delay += (GstClockTimeDiff) ((gdouble) (end - stop) / rate);
    start = MIN (start, end - LAST_MOMENT);
    stop = MIN (stop, end);
  }
  return gst_event_new_seek (rate, GST_FORMAT_TIME,
      GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_ACCURATE, GST_SEEK_TYPE_SET, start,
      GST_SEEK_TYPE_SET, stop);
}

static void
seek_mask (gpointer data, gpointer unused)
{
  LfxMaskFeed *feed = data;
  GstClockTimeDiff delay;

  g_mutex_lock (&feed->lock);
  const LfxStream video = feed->video;
  GstPad *pad = feed->pad;
  if (pad && video.segment.format == GST_FORMAT_TIME) {
    const guint32 seqnum = feed->own_seqnum = gst_util_seqnum_next ();
    g_mutex_unlock (&feed->lock);

    GstEvent *seek = seek_to_segment (pad, &video.segment, &delay);
    gst_event_set_seqnum (seek, seqnum);
    GST_DEBUG_OBJECT (pad, "sending %" GST_PTR_FORMAT, seek);
    if (!gst_pad_push_event (pad, seek))
      GST_DEBUG_OBJECT (pad, "cannot seek, so goes on from where it is");
    g_mutex_lock (&feed->lock);
    /* The mask's running time starts again, even where the video's goes on. */
    if (feed->mask.flush_seqnum == seqnum || feed->mask.flushing)
      feed->offset =
          GST_CLOCK_DIFF (video.segment.base, video.first.base) - delay;
  }
  feed->n_seeks--;
  lfx_mask_feed_unlock (feed);
}

void
lfx_mask_seek_follow (LfxMaskFeed *feed)
{
  g_mutex_lock (&feed->lock);
  /* Not from the source pad's thread, which the flush would wait for if it came
   * back on the video too. */
  if (needs_own_seeks (feed)) {
    if (!feed->seeker)
      feed->seeker = g_thread_pool_new (seek_mask, NULL, 1, FALSE, NULL);
    feed->n_seeks++;
    g_thread_pool_push (feed->seeker, feed, NULL);
  }
  g_mutex_unlock (&feed->lock);
}

/* Takes @seek. */
static GstEvent *
without_snapping (GstEvent *seek)
{
  GstSeekType start_type, stop_type;
  GstClockTime interval;
  GstSeekFlags flags;
  gint64 start, stop;
  GstFormat format;
  gdouble rate;

  gst_event_parse_seek (seek, &rate, &format, &flags, &start_type, &start,
      &stop_type, &stop);
  flags &= ~(GST_SEEK_FLAG_KEY_UNIT | GST_SEEK_FLAG_SNAP_NEAREST);

  GstEvent *accurate = gst_event_new_seek (rate, format,
      flags | GST_SEEK_FLAG_ACCURATE, start_type, start, stop_type, stop);
  gst_event_parse_seek_trickmode_interval (seek, &interval);
  gst_event_set_seek_trickmode_interval (accurate, interval);
  gst_event_set_seqnum (accurate, gst_event_get_seqnum (seek));
  gst_event_unref (seek);
  return accurate;
}

gboolean
lfx_mask_seek_video (LfxMaskFeed *feed, GstEvent *seek)
{
  const guint32 seqnum = gst_event_get_seqnum (seek);
  GstSeekFlags flags;

  GST_DEBUG_OBJECT (feed->video_pad, "sending %" GST_PTR_FORMAT, seek);
  gst_event_parse_seek (seek, NULL, NULL, &flags, NULL, NULL, NULL, NULL);
  g_mutex_lock (&feed->lock);
  if ((flags & GST_SEEK_FLAG_KEY_UNIT) && needs_own_seeks (feed))
    seek = without_snapping (seek);
  /* A sink for the sound may have brought the video's source this seek. */
  gboolean has_come =
      feed->video.seqnum == seqnum && feed->seek_seqnum != seqnum;
  feed->seek_seqnum = seqnum;
  g_mutex_unlock (&feed->lock);

  if (has_come)
    lfx_mask_seek_follow (feed);
  return gst_pad_push_event (feed->video_pad, seek);
}
