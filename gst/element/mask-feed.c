/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "element/mask-feed.h"

#include "core/video-buffer.h"
#include "element/mask-seek.h"

/* Containers round timestamps to as much as this. */
#define ROUNDING ((GstClockTimeDiff) GST_MSECOND)
/* A pad that is waited for may be linked to a live source meanwhile. */
#define RECHECK_LIVE_US (100 * G_TIME_SPAN_MILLISECOND)

#define NO_TIME GST_CLOCK_STIME_NONE
#define LONG_AGO (G_MININT64 / 2)

GstClockTimeDiff
lfx_running_time (const GstSegment *segment, GstBuffer *buffer, gboolean end)
{
  GstClockTime position = GST_BUFFER_PTS (buffer), running;

  if (segment->format != GST_FORMAT_TIME || !GST_CLOCK_TIME_IS_VALID (position))
    return NO_TIME;
  /* In reverse, a frame begins at its later end. */
  if (GST_BUFFER_DURATION_IS_VALID (buffer) && end == (segment->rate > 0))
    position += GST_BUFFER_DURATION (buffer);

  gint sign = gst_segment_to_running_time_full (segment, GST_FORMAT_TIME,
      position, &running);
  return sign ? sign * (GstClockTimeDiff) running : NO_TIME;
}

static void
unlock_and_wake (LfxMaskFeed *feed)
{
  g_cond_broadcast (&feed->changed);
  g_mutex_unlock (&feed->lock);
}

static void
forget_stream (LfxMaskFeed *feed)
{
  gst_clear_buffer (&feed->current.buffer);
  gst_clear_buffer (&feed->next.buffer);
  gst_video_info_init (&feed->info);
  gst_segment_init (&feed->segment, GST_FORMAT_UNDEFINED);
  feed->current.start = feed->current.end = LONG_AGO;
  feed->n_buffers = 0;
  feed->stream_seqnum = feed->segment_seqnum = GST_SEQNUM_INVALID;
  feed->flush_seqnum = GST_SEQNUM_INVALID;
  feed->offset = 0;
  feed->ended = feed->segment_done = feed->adrift = FALSE;
  feed->is_still = feed->refused_seek = feed->in_next_round = FALSE;
  feed->last_video_time = NO_TIME;
}

void
lfx_mask_feed_init (LfxMaskFeed *feed)
{
  g_mutex_init (&feed->lock);
  g_cond_init (&feed->changed);
  forget_stream (feed);
}

void
lfx_mask_feed_clear (LfxMaskFeed *feed)
{
  forget_stream (feed);
  g_mutex_clear (&feed->lock);
  g_cond_clear (&feed->changed);
}

void
lfx_mask_feed_set_pad (LfxMaskFeed *feed, GstPad *pad)
{
  g_mutex_lock (&feed->lock);
  forget_stream (feed);
  feed->pad = pad;
  unlock_and_wake (feed);
}

void
lfx_mask_feed_reset (LfxMaskFeed *feed)
{
  g_mutex_lock (&feed->lock);
  forget_stream (feed);
  g_mutex_unlock (&feed->lock);
}

GstPad *
lfx_mask_feed_get_pad (LfxMaskFeed *feed)
{
  g_mutex_lock (&feed->lock);
  GstPad *pad = feed->pad ? gst_object_ref (feed->pad) : NULL;
  g_mutex_unlock (&feed->lock);
  return pad;
}

void
lfx_mask_feed_activate (LfxMaskFeed *feed, gboolean active)
{
  g_mutex_lock (&feed->lock);
  feed->flushing = !active;
  if (active)
    forget_stream (feed);
  unlock_and_wake (feed);
}

static void
promote_next (LfxMaskFeed *feed)
{
  gst_clear_buffer (&feed->current.buffer);
  feed->current = feed->next;
  feed->next.buffer = NULL;
  g_cond_broadcast (&feed->changed);
}

static gboolean
next_is_due (const LfxMaskFeed *feed, GstClockTimeDiff time)
{
  return !feed->in_next_round &&
      feed->next.start - feed->offset <= time + ROUNDING;
}

static gboolean
next_is_overdue (const LfxMaskFeed *feed)
{
  return feed->last_video_time != NO_TIME && !feed->adrift &&
      next_is_due (feed, feed->last_video_time);
}

static gboolean
is_live (GstPad *pad)
{
  GstQuery *query = gst_query_new_latency ();
  gboolean live = FALSE;

  if (gst_pad_peer_query (pad, query))
    gst_query_parse_latency (query, &live, NULL, NULL);
  gst_query_unref (query);
  return live;
}

/* The application hears that a segment is done only when the mask's is too. */
static gboolean
must_finish_segment (const LfxMaskFeed *feed)
{
  return feed->video_done_seqnum != GST_SEQNUM_INVALID &&
      feed->segment_seqnum == feed->video_done_seqnum;
}

static GstFlowReturn
await_room (LfxMaskFeed *feed)
{
  while (!feed->flushing && feed->next.buffer) {
    if (feed->video_flow != GST_FLOW_OK)
      return feed->video_flow;
    if (must_finish_segment (feed))
      promote_next (feed);
    else
      g_cond_wait (&feed->changed, &feed->lock);
  }
  return feed->flushing ? GST_FLOW_FLUSHING : GST_FLOW_OK;
}

GstFlowReturn
lfx_mask_feed_push (LfxMaskFeed *feed, GstPad *pad, GstBuffer *buffer)
{
  GstElement *element = GST_PAD_PARENT (pad);

  /* Only this thread changes the info. */
  if (GST_VIDEO_INFO_FORMAT (&feed->info) == GST_VIDEO_FORMAT_UNKNOWN) {
    gst_buffer_unref (buffer);
    return GST_FLOW_NOT_NEGOTIATED;
  }
  if (!lfx_video_buffer_is_whole (element, &feed->info, buffer)) {
    gst_buffer_unref (buffer);
    return GST_FLOW_OK;
  }

  buffer = lfx_video_buffer_join_planes (&feed->info, buffer);

  g_mutex_lock (&feed->lock);
  GstFlowReturn flow = await_room (feed);
  if (flow != GST_FLOW_OK) {
    gst_buffer_unref (buffer);
  } else {
    feed->n_buffers++;
    feed->next = (LfxMaskFrame){ buffer, feed->info, feed->caps_serial,
      lfx_running_time (&feed->segment, buffer, FALSE),
      lfx_running_time (&feed->segment, buffer, TRUE) };
    /* A mask that comes late must not wait for the next frame to make room, or
     * a backlog would never clear. */
    if (feed->next.start == NO_TIME || next_is_overdue (feed))
      promote_next (feed);
  }
  unlock_and_wake (feed);

  /* A seek may bring the video back, but would not restart a camera. */
  return flow == GST_FLOW_EOS && is_live (pad) ? GST_FLOW_OK : flow;
}

static void
replace_with_copy (GstBuffer **buffer)
{
  if (*buffer) {
    GstBuffer *copy = gst_buffer_copy_deep (*buffer);

    gst_buffer_unref (*buffer);
    *buffer = copy;
  }
}

void
lfx_mask_feed_drain (LfxMaskFeed *feed)
{
  g_mutex_lock (&feed->lock);
  replace_with_copy (&feed->current.buffer);
  replace_with_copy (&feed->next.buffer);
  g_mutex_unlock (&feed->lock);
}

static GstClockTimeDiff
end_of_gap (const GstSegment *segment, GstEvent *gap)
{
  GstBuffer *span = gst_buffer_new ();

  gst_event_parse_gap (gap, &GST_BUFFER_PTS (span),
      &GST_BUFFER_DURATION (span));
  GstClockTimeDiff end = lfx_running_time (segment, span, TRUE);
  gst_buffer_unref (span);
  return end;
}

/* The last mask stays, in case no other comes, but is due for no time. */
static void
expire_current (LfxMaskFeed *feed)
{
  if (feed->current.start != NO_TIME)
    feed->current.start = feed->current.end = LONG_AGO;
}

static gboolean
current_has_expired (const LfxMaskFeed *feed)
{
  return feed->current.buffer && feed->current.start == LONG_AGO &&
      !feed->in_next_round;
}

static void
join_rounds (LfxMaskFeed *feed)
{
  if (feed->in_next_round &&
      feed->segment_seqnum == feed->video_segment_seqnum) {
    feed->offset += feed->lap - feed->video_lap;
    feed->in_next_round = FALSE;
    expire_current (feed);
  }
}

static GstClockTimeDiff
lap_before (const GstSegment *last, GstEvent *event)
{
  const GstSegment *segment;

  gst_event_parse_segment (event, &segment);
  return GST_CLOCK_DIFF (last->base, segment->base);
}

static void
begin_segment (LfxMaskFeed *feed, GstEvent *event)
{
  gboolean loops_with_video = feed->segment_done && !feed->refused_seek &&
      (feed->segment_seqnum == feed->video_segment_seqnum ||
          must_finish_segment (feed));

  if (loops_with_video && await_room (feed) == GST_FLOW_OK) {
    feed->lap = lap_before (&feed->segment, event);
    feed->in_next_round = TRUE;
  }
  gst_event_copy_segment (event, &feed->segment);
  feed->segment_seqnum = gst_event_get_seqnum (event);
  feed->ended = feed->segment_done = FALSE;
  join_rounds (feed);
}

gboolean
lfx_mask_feed_event (LfxMaskFeed *feed, GstElement *element, GstEvent *event)
{
  GstVideoInfo info;
  GstCaps *caps;

  if (GST_EVENT_TYPE (event) == GST_EVENT_CAPS) {
    gst_event_parse_caps (event, &caps);
    if (!lfx_video_info_from_caps (element, &info, caps)) {
      gst_event_unref (event);
      return FALSE;
    }
  }

  g_mutex_lock (&feed->lock);
  switch (GST_EVENT_TYPE (event)) {
    case GST_EVENT_STREAM_START:
      feed->stream_seqnum = gst_event_get_seqnum (event);
      feed->ended = feed->is_still = FALSE;
      break;
    case GST_EVENT_CAPS:
      feed->caps_serial += !gst_video_info_is_equal (&feed->info, &info);
      feed->info = info;
      break;
    case GST_EVENT_SEGMENT:
      begin_segment (feed, event);
      break;
    case GST_EVENT_GAP:
      /* The mask before a gap lasts until its end. */
      (feed->next.buffer ? &feed->next : &feed->current)->end =
          end_of_gap (&feed->segment, event);
      break;
    case GST_EVENT_SEGMENT_DONE:
      feed->segment_done = TRUE;
      break;
    case GST_EVENT_EOS:
      feed->ended = TRUE;
      feed->is_still =
          feed->n_buffers == 1 && feed->flush_seqnum == GST_SEQNUM_INVALID;
      break;
    case GST_EVENT_FLUSH_START:
      feed->flushing = TRUE;
      break;
    case GST_EVENT_FLUSH_STOP:
      if (feed->next.buffer)
        promote_next (feed);
      expire_current (feed);
      feed->in_next_round = FALSE;
      feed->flush_seqnum = gst_event_get_seqnum (event);
      feed->flushing = feed->ended = feed->segment_done = feed->adrift = FALSE;
      feed->offset = 0;
      feed->last_video_time = NO_TIME;
      break;
    default:
      break;
  }
  unlock_and_wake (feed);
  gst_event_unref (event);
  return TRUE;
}

void
lfx_mask_feed_activate_video (LfxMaskFeed *feed, gboolean active)
{
  g_mutex_lock (&feed->lock);
  feed->video_active = active;
  feed->video_flushing = FALSE;
  feed->video_done_seqnum = GST_SEQNUM_INVALID;
  unlock_and_wake (feed);
}

void
lfx_mask_feed_watch_video (LfxMaskFeed *feed, const GstSegment *segment,
    GstEvent *event)
{
  guint32 seqnum = gst_event_get_seqnum (event);

  g_mutex_lock (&feed->lock);
  switch (GST_EVENT_TYPE (event)) {
    case GST_EVENT_STREAM_START:
      feed->video_stream_seqnum = seqnum;
      break;
    case GST_EVENT_SEGMENT:
      if (feed->video_segment_seqnum == feed->video_done_seqnum) {
        feed->video_lap = lap_before (segment, event);
        /* An application may give every seek of a loop the same number. */
        if (seqnum == feed->video_done_seqnum)
          feed->video_done_seqnum = GST_SEQNUM_INVALID;
      }
      feed->video_segment_seqnum = seqnum;
      join_rounds (feed);
      break;
    case GST_EVENT_GAP:
      /* A source of both streams must not be held up by masks for no frame. */
      feed->last_video_time = end_of_gap (segment, event);
      if (feed->next.buffer && next_is_overdue (feed))
        promote_next (feed);
      break;
    case GST_EVENT_SEGMENT_DONE:
      feed->video_done_seqnum = feed->video_segment_seqnum;
      break;
    case GST_EVENT_EOS:
      feed->video_flow = GST_FLOW_EOS;
      break;
    case GST_EVENT_FLUSH_START:
      feed->video_flushing = TRUE;
      break;
    case GST_EVENT_FLUSH_STOP:
      feed->video_flushing = feed->in_next_round = FALSE;
      feed->video_done_seqnum = GST_SEQNUM_INVALID;
      feed->video_flow = GST_FLOW_OK;
      feed->last_video_time = NO_TIME;
      /* Running time starts again. Unless the mask's does too, it goes on from
       * where it is. */
      feed->adrift = feed->n_buffers > 0 && feed->flush_seqnum != seqnum;
      break;
    default:
      break;
  }
  unlock_and_wake (feed);
}

void
lfx_mask_feed_set_video_flow (LfxMaskFeed *feed, GstFlowReturn flow)
{
  g_mutex_lock (&feed->lock);
  feed->video_flow = flow;
  unlock_and_wake (feed);
}

/* After a tee the mask has sought with the video, and a still need not. */
static gboolean
needs_own_seek (const LfxMaskFeed *feed, guint32 seqnum)
{
  return feed->pad && feed->flush_seqnum != seqnum &&
      feed->stream_seqnum != feed->video_stream_seqnum && !feed->is_still;
}

static GstPad *
pad_to_seek (LfxMaskFeed *feed, GstEvent *seek)
{
  g_mutex_lock (&feed->lock);
  GstPad *mask = needs_own_seek (feed, gst_event_get_seqnum (seek))
      ? gst_object_ref (feed->pad)
      : NULL;
  g_mutex_unlock (&feed->lock);
  return mask;
}

static void
seek_mask (LfxMaskFeed *feed, GstPad *video, GstEvent *seek)
{
  g_autoptr (GstPad) mask = pad_to_seek (feed, seek);
  GstClockTimeDiff delay;

  if (!mask)
    return;

  gboolean done = gst_pad_push_event (mask,
      lfx_seek_within_mask (seek, video, mask, &delay));
  g_mutex_lock (&feed->lock);
  feed->refused_seek = !done;
  if (done)
    feed->offset -= delay;
  g_mutex_unlock (&feed->lock);
}

gboolean
lfx_mask_feed_seek (LfxMaskFeed *feed, GstPad *video, GstEvent *event)
{
  g_autoptr (GstPad) mask = pad_to_seek (feed, event);
  g_autoptr (GstEvent) seek =
      mask ? lfx_seek_exactly (event) : gst_event_ref (event);
  GstSeekFlags flags;

  gst_event_unref (event);
  gst_event_parse_seek (seek, NULL, NULL, &flags, NULL, NULL, NULL, NULL);
  /* Without a flush, a source seeks only once its frame has been taken, so the
   * video must not be held. */
  gboolean holds = (flags & GST_SEEK_FLAG_FLUSH) != 0;

  g_mutex_lock (&feed->lock);
  feed->seeking += holds;
  g_mutex_unlock (&feed->lock);

  gboolean done = gst_pad_push_event (video, gst_event_ref (seek));
  if (done)
    seek_mask (feed, video, seek);

  g_mutex_lock (&feed->lock);
  feed->seeking -= holds;
  unlock_and_wake (feed);
  return done;
}

static gboolean
has_ended (const LfxMaskFeed *feed)
{
  return feed->ended || feed->segment_done || feed->in_next_round;
}

static gboolean
lasts_until (const LfxMaskFeed *feed, GstClockTimeDiff time)
{
  const LfxMaskFrame *current = &feed->current;

  time += feed->offset;
  return current->start >= time - ROUNDING || current->end > time + ROUNDING;
}

/* Moves on to the newest mask that is due. Returns whether no better can come.
 */
static gboolean
settle (LfxMaskFeed *feed, GstClockTimeDiff time)
{
  if (!feed->pad)
    return TRUE;
  if (feed->seeking)
    return FALSE;

  /* In a loop, the video may begin the next round before the mask does. */
  if (must_finish_segment (feed) && !feed->refused_seek) {
    if (feed->next.buffer)
      promote_next (feed);
    return feed->ended;
  }

  if (feed->next.buffer && time != NO_TIME && feed->adrift) {
    feed->offset = feed->next.start - time;
    feed->adrift = FALSE;
  }
  /* Video without times takes the masks one for one. */
  if (feed->next.buffer && time == NO_TIME) {
    promote_next (feed);
    return TRUE;
  }
  if (feed->next.buffer &&
      (next_is_due (feed, time) || current_has_expired (feed)))
    promote_next (feed);

  return feed->next.buffer || has_ended (feed) ||
      (feed->current.buffer && feed->current.start == NO_TIME) ||
      (time != NO_TIME && !feed->adrift && lasts_until (feed, time));
}

/* Called with the lock, which it lets go of meanwhile. */
static gboolean
either_is_live (LfxMaskFeed *feed, GstPad *video)
{
  GstPad *mask = gst_object_ref (feed->pad);

  g_mutex_unlock (&feed->lock);
  gboolean live = is_live (video) || is_live (mask);
  gst_object_unref (mask);
  g_mutex_lock (&feed->lock);
  return live;
}

static gboolean
has_kept_up (const LfxMaskFeed *feed)
{
  return feed->last_video_time == NO_TIME ||
      lasts_until (feed, feed->last_video_time);
}

static gboolean
video_flows (const LfxMaskFeed *feed)
{
  return feed->video_active && !feed->video_flushing;
}

LfxMask *
lfx_mask_feed_pick (LfxMaskFeed *feed, GstPad *video, GstClockTimeDiff time,
    GstClockTime patience)
{
  const gint64 begun = g_get_monotonic_time ();
  gint64 deadline = 0;
  gboolean live = FALSE;

  g_mutex_lock (&feed->lock);
  while (video_flows (feed) && !settle (feed, time)) {
    gint64 now = g_get_monotonic_time ();

    if (live) {
      deadline = begun +
          (has_kept_up (feed) ? (gint64) GST_TIME_AS_USECONDS (patience) : 0);
      if (now >= deadline)
        break;
    } else if (now >= deadline) {
      live = either_is_live (feed, video);
      deadline = now + RECHECK_LIVE_US;
      continue;
    }
    g_cond_wait_until (&feed->changed, &feed->lock, deadline);
  }

  LfxMask *mask = video_flows (feed) ? &feed->picked : NULL;
  if (mask) {
    mask->state = !feed->pad   ? LFX_MASK_ABSENT
        : feed->current.buffer ? LFX_MASK_PRESENT
                               : LFX_MASK_AWAITED;
    gst_buffer_replace (&mask->buffer, feed->current.buffer);
    mask->info = feed->current.info;
    mask->judged &= feed->picked_serial == feed->current.caps_serial;
    feed->picked_serial = feed->current.caps_serial;
    feed->last_video_time = time;
  }
  g_mutex_unlock (&feed->lock);
  return mask;
}

void
lfx_mask_feed_done (LfxMaskFeed *feed)
{
  gst_clear_buffer (&feed->picked.buffer);
}
