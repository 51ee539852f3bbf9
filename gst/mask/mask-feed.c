/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "mask/mask-feed.h"

#include "core/debug.h"

/* A pad that is waited for may be linked to a live source meanwhile. */
#define RECHECK_LIVE_US (100 * G_TIME_SPAN_MILLISECOND)

#define NO_TIME GST_CLOCK_STIME_NONE
#define LONG_AGO (G_MININT64 / 2)

void
lfx_mask_feed_unlock (LfxMaskFeed *feed)
{
  g_cond_broadcast (&feed->changed);
  g_mutex_unlock (&feed->lock);
}

void
lfx_mask_feed_set_pad (LfxMaskFeed *feed, GstPad *pad)
{
  GST_DEBUG_OBJECT (feed->video_pad, "the mask is %" GST_PTR_FORMAT, pad);
  g_mutex_lock (&feed->lock);
  feed->pad = pad;
  feed->new_pad = TRUE;
  g_cond_broadcast (&feed->changed);
  /* The application may stop the source next, which must not be seeking. */
  while (!pad && feed->n_seeks)
    g_cond_wait (&feed->changed, &feed->lock);

  g_clear_pointer (&feed->current.sample, gst_sample_unref);
  g_clear_pointer (&feed->next.sample, gst_sample_unref);
  feed->mask = (LfxStream){ 0 };
  feed->current.start = feed->current.end = LONG_AGO;
  feed->n_frames = feed->offset = 0;
  feed->adrift = feed->restarted = FALSE;
  feed->video_time = NO_TIME;
  g_mutex_unlock (&feed->lock);
}

void
lfx_mask_feed_set_running (LfxMaskFeed *feed, gboolean running)
{
  g_mutex_lock (&feed->lock);
  feed->video = (LfxStream){ .flushing = !running };
  g_atomic_int_set (&feed->flow, GST_FLOW_OK);
  feed->seek_seqnum = GST_SEQNUM_INVALID;
  feed->lead = 0;
  lfx_mask_feed_unlock (feed);
}

void
lfx_mask_feed_set_flow (LfxMaskFeed *feed, GstFlowReturn flow)
{
  g_mutex_lock (&feed->lock);
  g_atomic_int_set (&feed->flow, flow);
  lfx_mask_feed_unlock (feed);
}

/* Containers round timestamps to as much as 1 ms, which the rate scales. */
static GstClockTimeDiff
rounding (const LfxMaskFeed *feed)
{
  return (GstClockTimeDiff) (GST_MSECOND /
      MAX (ABS (feed->video.segment.rate), 1e-3));
}

static gboolean
lasts_until (const LfxMaskFeed *feed, GstClockTimeDiff time)
{
  const LfxMaskFrame *mask = &feed->current;

  time += feed->offset;
  /* Of a mask without a duration, only its own moment is known. */
  return mask->end == mask->start ? mask->start >= time - rounding (feed)
                                  : mask->end > time + rounding (feed);
}

static void
promote_next (LfxMaskFeed *feed)
{
  if (!feed->next.sample)
    return;
  g_clear_pointer (&feed->current.sample, gst_sample_unref);
  feed->current = feed->next;
  feed->next.sample = NULL;
  g_cond_broadcast (&feed->changed);
}

/* The last mask so far stays, in case no other comes, but gives way to any. */
static void
expire_masks (LfxMaskFeed *feed)
{
  /* The first of a new stream is not one of them. */
  if (!feed->restarted || feed->n_frames == 0)
    promote_next (feed);
  if (feed->current.start != NO_TIME)
    feed->current.start = feed->current.end = LONG_AGO;
  feed->video_time = NO_TIME;
}

/* Whether a sink of the mask's own takes it round the video's loop. */
static gboolean
loops_by_itself (const LfxMaskFeed *feed)
{
  return feed->mask.group && feed->mask.group != feed->video.group &&
      feed->mask.flush_seqnum == feed->video.flush_seqnum &&
      (feed->video.first.flags & GST_SEGMENT_FLAG_SEGMENT);
}

static gboolean
is_a_round_behind (const LfxMaskFeed *feed)
{
  return loops_by_itself (feed) && feed->mask.round < feed->video.round;
}

/* Takes the next mask if it is due at the video's running time @time. */
static void
advance (LfxMaskFeed *feed, GstClockTimeDiff time)
{
  if (!feed->next.sample || time == NO_TIME || feed->n_seeks)
    return;
  if (feed->adrift)
    feed->offset = feed->next.start - time;
  feed->adrift = FALSE;
  if (feed->next.start <= time + feed->offset + rounding (feed) ||
      (feed->current.sample && feed->current.start == LONG_AGO))
    promote_next (feed);
}

gboolean
lfx_mask_feed_moves_with_video (const LfxMaskFeed *feed)
{
  const LfxStream *mask = &feed->mask, *video = &feed->video;

  /* A tee or a demuxer gives both one group. A mixer gives none, and shows by
   * its flush. So does a sink of the mask's own, whose seeks are second best,
   * but whose loop a flush would break. */
  return (mask->group && mask->group == video->group) ||
      loops_by_itself (feed) ||
      (video->flush_seqnum && mask->flush_seqnum == video->flush_seqnum &&
          (!mask->group || mask->flush_seqnum == feed->own_seqnum));
}

static gboolean
is_live (GstPad *pad)
{
  g_autoptr (GstQuery) query = gst_query_new_latency ();
  gboolean live = FALSE;

  if (gst_pad_peer_query (pad, query))
    gst_query_parse_latency (query, &live, NULL, NULL);
  return live;
}

static GstFlowReturn
await_room (LfxMaskFeed *feed)
{
  while (feed->pad && !feed->mask.flushing) {
    GstFlowReturn flow =
        feed->video.ended ? GST_FLOW_EOS : g_atomic_int_get (&feed->flow);

    /* The application hears that a segment is done only when the mask's is. */
    if ((feed->video.done && feed->mask.seqnum == feed->video.seqnum) ||
        is_a_round_behind (feed))
      promote_next (feed);
    if (!feed->next.sample)
      return GST_FLOW_OK;
    if (flow != GST_FLOW_OK && !(flow == GST_FLOW_EOS && feed->restarted))
      return flow;
    g_cond_wait (&feed->changed, &feed->lock);
  }
  return GST_FLOW_FLUSHING;
}

GstFlowReturn
lfx_mask_feed_push (LfxMaskFeed *feed, GstBuffer *buffer, GstCaps *caps)
{
  g_mutex_lock (&feed->lock);
  GstPad *pad = feed->pad;
  GstFlowReturn flow = await_room (feed);
  if (flow == GST_FLOW_OK) {
    feed->n_frames++;
    feed->next = (LfxMaskFrame){
      gst_sample_new (buffer, caps, &feed->mask.segment, NULL),
      lfx_stream_running_time (&feed->mask, buffer->pts, buffer->duration,
          FALSE),
      lfx_stream_running_time (&feed->mask, buffer->pts, buffer->duration,
          TRUE),
    };
    if (feed->next.start == NO_TIME)
      promote_next (feed);
    /* A mask that comes late must not wait for the next frame to make room, or
     * a backlog would never clear. */
    advance (feed, feed->video_time);
  }
  lfx_mask_feed_unlock (feed);
  gst_buffer_unref (buffer);

  /* A seek may bring the video back, but would not restart a camera. */
  return flow == GST_FLOW_EOS && is_live (pad) ? GST_FLOW_OK : flow;
}

static void
replace_with_copy (GstSample **sample)
{
  if (*sample) {
    g_autoptr (GstBuffer) copy =
        gst_buffer_copy_deep (gst_sample_get_buffer (*sample));

    *sample = gst_sample_make_writable (*sample);
    gst_sample_set_buffer (*sample, copy);
  }
}

void
lfx_mask_feed_drain (LfxMaskFeed *feed)
{
  g_mutex_lock (&feed->lock);
  replace_with_copy (&feed->current.sample);
  replace_with_copy (&feed->next.sample);
  g_mutex_unlock (&feed->lock);
}

/* The two may differ in length, so each round starts them level again. */
static void
join_round (LfxMaskFeed *feed, GstEvent *segment)
{
  while (feed->pad && !feed->mask.flushing && !feed->video.ended &&
      loops_by_itself (feed) && !is_a_round_behind (feed))
    g_cond_wait (&feed->changed, &feed->lock);
  lfx_stream_watch (&feed->mask, segment);
  feed->offset =
      lfx_stream_elapsed (&feed->mask) - lfx_stream_elapsed (&feed->video);
  expire_masks (feed);
}

gboolean
lfx_mask_feed_watch_mask (LfxMaskFeed *feed, GstEvent *event)
{
  g_mutex_lock (&feed->lock);
  if (GST_EVENT_TYPE (event) == GST_EVENT_STREAM_START && feed->n_frames &&
      (feed->mask.ended || feed->video.ended)) {
    GST_DEBUG_OBJECT (feed->pad, "a new stream follows the end");
    feed->n_frames = feed->offset = 0;
    feed->mask.flush_seqnum = GST_SEQNUM_INVALID;
    feed->video_time = NO_TIME;
    feed->restarted = TRUE;
    if (feed->video.ended)
      expire_masks (feed);
  } else if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP) {
    if (gst_event_get_seqnum (event) != feed->own_seqnum)
      feed->offset = 0;
    feed->adrift = feed->restarted = FALSE;
    expire_masks (feed);
    feed->restarted = feed->video.ended;
  } else if (loops_by_itself (feed) &&
      lfx_stream_begins_round (&feed->mask, event)) {
    join_round (feed, event);
  }

  /* The mask before a gap lasts until its end. */
  GstClockTimeDiff gap_end = lfx_stream_watch (&feed->mask, event);
  if (gap_end != NO_TIME)
    (feed->next.sample ? &feed->next : &feed->current)->end = gap_end;
  gboolean sought = GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP &&
      feed->mask.flush_seqnum == feed->video.seqnum;
  lfx_mask_feed_unlock (feed);
  return sought;
}

/* Whether the video's segment, after @last, may be the work of a seek. */
static gboolean
comes_of_a_seek (const LfxMaskFeed *feed, const LfxStream *last)
{
  const LfxStream *video = &feed->video;
  gint32 newer = gst_util_seqnum_compare (video->seqnum, last->seqnum);

  if (video->seqnum == feed->own_seqnum)
    return FALSE;
  if (last->segment.format == GST_FORMAT_UNDEFINED || last->done)
    return video->flush_seqnum || feed->seek_seqnum;
  /* Several seeks may be under way, and one may give several segments. */
  gboolean moved = video->segment.time != last->segment.time ||
      video->segment.stop != last->segment.stop;
  return feed->seek_seqnum &&
      gst_util_seqnum_compare (video->seqnum, feed->seek_seqnum) <= 0 &&
      (newer > 0 || (newer == 0 && moved));
}

gboolean
lfx_mask_feed_watch_video (LfxMaskFeed *feed, GstEvent *event)
{
  LfxStream *video = &feed->video;
  gboolean sought = FALSE;

  g_mutex_lock (&feed->lock);
  const LfxStream last = *video;
  GstClockTimeDiff gap_end = lfx_stream_watch (video, event);

  if (gap_end != NO_TIME) {
    /* A source of both streams must not be held up by masks for no frame. */
    feed->video_time = gap_end;
    advance (feed, gap_end);
  } else if (GST_EVENT_TYPE (event) == GST_EVENT_SEGMENT) {
    feed->restarted = FALSE;
    if (!video->flush_seqnum && !feed->seek_seqnum)
      feed->lead = lfx_stream_skipped (video);
    sought = comes_of_a_seek (feed, &last);
  } else if (GST_EVENT_TYPE (event) == GST_EVENT_EOS ||
      (GST_EVENT_TYPE (event) == GST_EVENT_STREAM_START && last.ended)) {
    expire_masks (feed);
  } else if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP) {
    /* Running time starts again. Unless the mask's does too, it goes on from
     * where it is. */
    feed->adrift =
        feed->n_frames && feed->mask.flush_seqnum != video->flush_seqnum;
    feed->video_time = NO_TIME;
    g_atomic_int_set (&feed->flow, GST_FLOW_OK);
  }
  lfx_mask_feed_unlock (feed);
  return sought;
}

/* Moves on to the newest mask that is due. TRUE if no better can come. */
static gboolean
settle (LfxMaskFeed *feed, GstClockTimeDiff time)
{
  if (feed->n_seeks || feed->mask.flushing)
    return FALSE;
  if (is_a_round_behind (feed))
    return feed->mask.ended;
  /* Video without times takes the masks one for one. */
  if (time == NO_TIME && feed->next.sample) {
    promote_next (feed);
    return TRUE;
  }
  advance (feed, time);

  /* In a loop, the video may begin the next round before the mask does. */
  gboolean done = feed->mask.done &&
      (feed->mask.seqnum == feed->video.seqnum ||
          !lfx_mask_feed_moves_with_video (feed));
  return done || feed->mask.ended || feed->next.sample ||
      feed->current.start == NO_TIME ||
      (time != NO_TIME && !feed->adrift && lasts_until (feed, time));
}

/* Called with the lock, which it lets go of meanwhile. */
static gboolean
either_is_live (LfxMaskFeed *feed)
{
  GstPad *pad = gst_object_ref (feed->pad);

  g_mutex_unlock (&feed->lock);
  gboolean live = is_live (feed->video_pad) || is_live (pad);
  GST_LOG_OBJECT (pad, "waiting for the mask%s", live ? ", but live" : "");
  gst_object_unref (pad);
  g_mutex_lock (&feed->lock);
  return live;
}

static LfxMask *
take_current (LfxMaskFeed *feed)
{
  LfxMask *mask = &feed->picked_mask;
  const GstVideoInfo last = mask->info;

  mask->state = feed->pad ? LFX_MASK_AWAITED : LFX_MASK_ABSENT;
  mask->buffer = NULL;
  if (feed->pad && feed->current.sample) {
    feed->picked = gst_sample_ref (feed->current.sample);
    mask->state = LFX_MASK_PRESENT;
    mask->buffer = gst_sample_get_buffer (feed->picked);
    gst_video_info_from_caps (&mask->info, gst_sample_get_caps (feed->picked));
    mask->judged &=
        !feed->new_pad && gst_video_info_is_equal (&mask->info, &last);
    feed->new_pad = FALSE;
  }
  return mask;
}

LfxMask *
lfx_mask_feed_pick (LfxMaskFeed *feed, GstBuffer *frame, GstClockTime patience)
{
  const gint64 begun = g_get_monotonic_time ();
  gboolean live = FALSE;
  gint64 deadline = 0;

  g_mutex_lock (&feed->lock);
  const GstClockTimeDiff time = lfx_stream_running_time (&feed->video,
      frame->pts, frame->duration, FALSE);
  while (!feed->video.flushing && feed->pad && !settle (feed, time)) {
    gint64 now = g_get_monotonic_time ();

    if (live) {
      gboolean kept_up =
          feed->video_time == NO_TIME || lasts_until (feed, feed->video_time);

      deadline = begun + (kept_up ? (gint64) (patience / GST_USECOND) : 0);
      if (now >= deadline)
        break;
    } else if (now >= deadline) {
      live = either_is_live (feed);
      deadline = now + RECHECK_LIVE_US;
      continue;
    }
    g_cond_wait_until (&feed->changed, &feed->lock, deadline);
  }

  LfxMask *mask = feed->video.flushing ? NULL : take_current (feed);
  feed->video_time = feed->n_seeks ? NO_TIME : time;
  g_mutex_unlock (&feed->lock);
  return mask;
}
