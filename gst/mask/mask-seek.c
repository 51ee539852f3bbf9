/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "mask/mask-seek.h"

#include "core/debug.h"

/* Before the end, and within the last frame at any usual rate. */
#define LAST_MOMENT ((gint64) (2 * GST_MSECOND))
/* How long a pipeline may take to hand a seek to all of its sinks. */
#define DELIVERY_PATIENCE_MS 500

/* With the feed's lock. */
static gboolean
needs_own_seeks (const LfxMaskFeed *feed)
{
  gboolean is_still =
      feed->mask.ended && feed->n_frames == 1 && !feed->mask.flush_seqnum;

  return feed->pad && !is_still && !lfx_mask_feed_moves_with_video (feed);
}

/* With the feed's lock. A seek that the application sent to the video's source
 * alone is not for the mask. */
static gboolean
came_through_the_element (const LfxMaskFeed *feed)
{
  const LfxStream *video = &feed->video;

  return feed->seek_seqnum &&
      (video->seqnum != video->flush_seqnum ||
          gst_util_seqnum_compare (video->seqnum, feed->seek_seqnum) <= 0);
}

/* A pipeline holds its state lock while it hands a seek to one sink after the
 * other. The sound's may come before ours, and one of the mask's own after it.
 * A change of state holds that lock too and may wait for us, so we only try it.
 * Called with the feed's lock, which it lets go of meanwhile. */
static void
await_other_sinks (LfxMaskFeed *feed)
{
  g_autoptr (GstObject) top = gst_object_ref (feed->video_pad);
  GstObject *parent;

  g_mutex_unlock (&feed->lock);
  for (; (parent = gst_object_get_parent (top)); top = parent)
    gst_object_unref (top);
  g_mutex_lock (&feed->lock);

  const gint64 end =
      g_get_monotonic_time () + DELIVERY_PATIENCE_MS * G_TIME_SPAN_MILLISECOND;
  while (feed->pad && feed->n_seeks == 1 && g_get_monotonic_time () < end) {
    if (GST_STATE_TRYLOCK (top)) {
      GST_STATE_UNLOCK (top);
      return;
    }
    g_cond_wait_until (&feed->changed, &feed->lock,
        g_get_monotonic_time () + G_TIME_SPAN_MILLISECOND);
  }
}

/* With the feed's lock. The part of the video's segment that the mask must
 * play, for pad offsets to hold. @delay is as for seek_to_segment. */
static GstSegment
without_pad_offsets (LfxMaskFeed *feed, GstClockTimeDiff *delay)
{
  GstSegment segment = feed->video.segment;

  if (segment.rate < 0)
    return segment;
  /* A negative one comes off the base, or failing that is skipped. */
  if (feed->seek_sets_start && feed->video.flush_seqnum == feed->seek_seqnum)
    feed->lead = lfx_stream_skipped (&feed->video);
  if (segment.base)
    *delay += feed->lead;
  else
    segment.offset -= (gint64) ((gdouble) feed->lead * segment.rate);
  if (GST_CLOCK_TIME_IS_VALID (segment.stop))
    segment.stop += MAX ((gint64) feed->mask.first.offset, 0) +
        (gint64) ((gdouble) feed->video.first.base * segment.rate);
  return segment;
}

/* Adds to @delay the running time that the video plays before the mask begins.
 */
static GstEvent *
seek_to_segment (GstPad *mask, const GstSegment *segment,
    GstClockTimeDiff *delay)
{
  const gdouble rate = segment->rate * segment->applied_rate;
  /* A seek that sets no position goes on from an offset, maybe negative. */
  const guint64 skipped = MAX ((gint64) segment->offset, 0);
  guint64 from = segment->start, to = segment->stop;
  gint64 end;

  *delay +=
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

  g_mutex_lock (&feed->lock);
  if (feed->video.round == 0)
    await_other_sinks (feed);

  GstPad *pad = feed->pad;
  /* Of several that wait, the last does the work. */
  if (feed->n_seeks == 1 && feed->video.segment.format == GST_FORMAT_TIME &&
      came_through_the_element (feed) && needs_own_seeks (feed)) {
    GstClockTimeDiff delay = lfx_stream_elapsed (&feed->video);
    const GstSegment segment = without_pad_offsets (feed, &delay);
    const guint32 seqnum = feed->own_seqnum = gst_util_seqnum_next ();
    g_mutex_unlock (&feed->lock);

    GstEvent *seek = seek_to_segment (pad, &segment, &delay);
    gst_event_set_seqnum (seek, seqnum);
    GST_DEBUG_OBJECT (pad, "sending %" GST_PTR_FORMAT, seek);
    if (!gst_pad_push_event (pad, seek))
      GST_DEBUG_OBJECT (pad, "cannot seek, so goes on from where it is");
    g_mutex_lock (&feed->lock);
    /* The mask's running time starts again, even where the video's goes on. */
    if (feed->mask.flush_seqnum == seqnum || feed->mask.flushing)
      feed->offset = -delay;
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
  GstSeekType start_type;
  GstSeekFlags flags;

  GST_DEBUG_OBJECT (feed->video_pad, "sending %" GST_PTR_FORMAT, seek);
  gst_event_parse_seek (seek, NULL, NULL, &flags, &start_type, NULL, NULL,
      NULL);
  g_mutex_lock (&feed->lock);
  if ((flags & GST_SEEK_FLAG_KEY_UNIT) && needs_own_seeks (feed))
    seek = without_snapping (seek);
  /* A sink for the sound may have brought the video's source this seek. */
  gboolean has_come =
      feed->video.seqnum == seqnum && feed->seek_seqnum != seqnum;
  feed->seek_seqnum = seqnum;
  feed->seek_sets_start = start_type == GST_SEEK_TYPE_SET;
  g_mutex_unlock (&feed->lock);

  if (has_come)
    lfx_mask_seek_follow (feed);
  return gst_pad_push_event (feed->video_pad, seek);
}
