/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "mask/mask-queue.h"

#include "core/debug.h"
#include "mask/mask-seek.h"

/* A pad that is waited for may be linked to a live source meanwhile. */
#define RECHECK_LIVE_US (100 * G_TIME_SPAN_MILLISECOND)
/* How long a pipeline may take to hand a seek to all of its sinks. */
#define DELIVERY_TIMEOUT_US (500 * G_TIME_SPAN_MILLISECOND)

#define NO_TIME GST_CLOCK_STIME_NONE
#define LONG_AGO (G_MININT64 / 2)

typedef struct {
  GstSample *sample;
  GstClockTimeDiff start, end; /* running time, or NO_TIME */
} Frame;

struct _LfxMaskQueue {
  GMutex lock; /* a static function is called with it, unless it takes it */
  GCond changed;
  GstPad *pad, *video_pad; /* pad is NULL unless a mask pad is active */
  LfxStream mask, video;
  GstFlowReturn flow; /* atomic */

  Frame current, next;
  gboolean restarted; /* the mask has, for the video's next stream */
  GstClockTimeDiff video_time; /* of the last frame */
  GstClockTimeDiff offset; /* by which seeks have put the mask's times ahead */
  gboolean offset_unknown; /* since the video has flushed alone */

  LfxSeeks seeks;
  GThreadPool *seeker;
  gint n_seeks; /* on their way to the mask, for frames to wait for */

  LfxMask picked; /* for the thread that picks */
  gboolean new_pad; /* since the last pick */
};

static void
wake_and_unlock (LfxMaskQueue *self)
{
  g_cond_broadcast (&self->changed);
  g_mutex_unlock (&self->lock);
}

void
lfx_mask_queue_set_pad (LfxMaskQueue *self, GstPad *pad)
{
  GST_DEBUG_OBJECT (self->video_pad, "the mask is %" GST_PTR_FORMAT, pad);
  g_mutex_lock (&self->lock);
  self->pad = pad;
  self->new_pad = TRUE;
  g_cond_broadcast (&self->changed);
  /* The application may stop the source next, which must not be seeking. */
  while (!pad && self->n_seeks)
    g_cond_wait (&self->changed, &self->lock);

  g_clear_pointer (&self->current.sample, gst_sample_unref);
  g_clear_pointer (&self->next.sample, gst_sample_unref);
  self->mask = (LfxStream){ 0 };
  self->current.start = self->current.end = LONG_AGO;
  self->offset = 0;
  self->offset_unknown = self->restarted = FALSE;
  self->video_time = NO_TIME;
  g_mutex_unlock (&self->lock);
}

void
lfx_mask_queue_set_running (LfxMaskQueue *self, gboolean running)
{
  g_mutex_lock (&self->lock);
  self->video = (LfxStream){ .flushing = !running };
  g_atomic_int_set (&self->flow, GST_FLOW_OK);
  self->seeks = (LfxSeeks){ .mask_seqnum = self->seeks.mask_seqnum };
  wake_and_unlock (self);
}

GstFlowReturn
lfx_mask_queue_get_flow (LfxMaskQueue *self)
{
  return g_atomic_int_get (&self->flow);
}

/* Nobody waits for a refusal to end. */
gboolean
lfx_mask_queue_clear_flow (LfxMaskQueue *self, GstFlowReturn flow)
{
  return g_atomic_int_compare_and_exchange (&self->flow, flow, GST_FLOW_OK);
}

void
lfx_mask_queue_set_flow (LfxMaskQueue *self, GstFlowReturn flow)
{
  g_mutex_lock (&self->lock);
  g_atomic_int_set (&self->flow, flow);
  wake_and_unlock (self);
}

/* Containers round timestamps to as much as 1 ms, which the rate scales. */
static GstClockTimeDiff
rounding (const LfxMaskQueue *self)
{
  return (GstClockTimeDiff) (GST_MSECOND /
      MAX (ABS (self->video.segment.rate), 1e-3));
}

static gboolean
lasts_until (const LfxMaskQueue *self, GstClockTimeDiff time)
{
  const Frame *mask = &self->current;

  time += self->offset;
  /* Of a mask without a duration, only its own moment is known. */
  return mask->end == mask->start ? mask->start >= time - rounding (self)
                                  : mask->end > time + rounding (self);
}

static void
promote_next (LfxMaskQueue *self)
{
  if (!self->next.sample)
    return;
  g_clear_pointer (&self->current.sample, gst_sample_unref);
  self->current = self->next;
  self->next.sample = NULL;
  g_cond_broadcast (&self->changed);
}

/* The last mask so far stays, in case no other comes, but gives way to any. */
static void
expire_masks (LfxMaskQueue *self)
{
  /* The first of a new stream is not one of them. */
  if (!self->restarted || self->mask.n_frames == 0)
    promote_next (self);
  if (self->current.start != NO_TIME)
    self->current.start = self->current.end = LONG_AGO;
  self->video_time = NO_TIME;
}

static LfxMaskMover
mover (const LfxMaskQueue *self)
{
  return self->pad ? lfx_seeks_mover (&self->seeks, &self->video, &self->mask)
                   : LFX_MOVED_BY_NOBODY;
}

static gboolean
is_an_iteration_behind (const LfxMaskQueue *self)
{
  return mover (self) == LFX_MOVED_BY_OWN_SINK &&
      self->mask.iteration < self->video.iteration;
}

/* Takes the next mask if it is due at the video's running time @time. */
static void
advance (LfxMaskQueue *self, GstClockTimeDiff time)
{
  if (!self->next.sample || time == NO_TIME || self->n_seeks)
    return;
  if (self->offset_unknown)
    self->offset = self->next.start - time;
  self->offset_unknown = FALSE;
  if (self->next.start <= time + self->offset + rounding (self) ||
      (self->current.sample && self->current.start == LONG_AGO))
    promote_next (self);
}

static GstFlowReturn
await_room (LfxMaskQueue *self)
{
  while (self->pad && !self->mask.flushing) {
    GstFlowReturn flow =
        self->video.ended ? GST_FLOW_EOS : g_atomic_int_get (&self->flow);

    /* The application hears that a segment is done only when the mask's is. */
    if ((self->video.done && self->mask.seqnum == self->video.seqnum) ||
        is_an_iteration_behind (self))
      promote_next (self);
    if (!self->next.sample)
      return GST_FLOW_OK;
    if (flow != GST_FLOW_OK && !(flow == GST_FLOW_EOS && self->restarted))
      return flow;
    g_cond_wait (&self->changed, &self->lock);
  }
  return GST_FLOW_FLUSHING;
}

GstFlowReturn
lfx_mask_queue_push (LfxMaskQueue *self, GstBuffer *buffer, GstCaps *caps)
{
  g_mutex_lock (&self->lock);
  GstPad *pad = self->pad;
  GstFlowReturn flow = await_room (self);
  if (flow == GST_FLOW_OK) {
    self->mask.n_frames++;
    self->next = (Frame){
      gst_sample_new (buffer, caps, &self->mask.segment, NULL),
      lfx_stream_running_time (&self->mask, buffer->pts, buffer->duration,
          FALSE),
      lfx_stream_running_time (&self->mask, buffer->pts, buffer->duration,
          TRUE),
    };
    if (self->next.start == NO_TIME)
      promote_next (self);
    /* A mask that comes late must not wait for the next frame to make room, or
     * a backlog would never clear. */
    advance (self, self->video_time);
  }
  wake_and_unlock (self);
  gst_buffer_unref (buffer);

  /* A seek may bring the video back, but would not restart a camera. */
  return flow == GST_FLOW_EOS && lfx_pad_is_live (pad) ? GST_FLOW_OK : flow;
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
lfx_mask_queue_drain (LfxMaskQueue *self)
{
  g_mutex_lock (&self->lock);
  replace_with_copy (&self->current.sample);
  replace_with_copy (&self->next.sample);
  g_mutex_unlock (&self->lock);
}

/* A pipeline holds its state lock while it hands a seek to one sink after the
 * other. The sound's may come before ours, and one of the mask's own after it.
 * A change of state holds that lock too and may wait for us, so we only try it.
 */
static void
await_other_sinks (LfxMaskQueue *self, GstElement *pipeline)
{
  const gint64 end = g_get_monotonic_time () + DELIVERY_TIMEOUT_US;

  while (self->pad && self->n_seeks == 1 && g_get_monotonic_time () < end) {
    if (GST_STATE_TRYLOCK (pipeline)) {
      GST_STATE_UNLOCK (pipeline);
      return;
    }
    g_cond_wait_until (&self->changed, &self->lock,
        g_get_monotonic_time () + G_TIME_SPAN_MILLISECOND);
  }
}

static void
seek_mask (gpointer data, gpointer video_pad)
{
  LfxMaskQueue *self = data;
  GstElement *pipeline = lfx_pad_get_pipeline (video_pad);

  g_mutex_lock (&self->lock);
  if (self->video.iteration == 0)
    await_other_sinks (self, pipeline);
  /* Not the last reference, since a stop waits for this seek. */
  gst_object_unref (pipeline);

  GstPad *pad = self->pad;
  /* Of several that wait, the last does the work. */
  if (self->n_seeks == 1 && mover (self) == LFX_MOVED_BY_ELEMENT &&
      lfx_seeks_are_for_mask (&self->seeks, &self->video)) {
    GstClockTimeDiff delay;
    const GstSegment segment = lfx_seeks_mask_segment (&self->seeks,
        &self->video, &self->mask, &delay);
    const guint32 seqnum = self->seeks.mask_seqnum = gst_util_seqnum_next ();
    g_mutex_unlock (&self->lock);

    GstEvent *seek = lfx_seek_to_segment (pad, &segment, &delay);
    gst_event_set_seqnum (seek, seqnum);
    GST_DEBUG_OBJECT (pad, "sending %" GST_PTR_FORMAT, seek);
    if (!gst_pad_push_event (pad, seek))
      GST_DEBUG_OBJECT (pad, "cannot seek, so goes on from where it is");
    g_mutex_lock (&self->lock);
    /* The mask's running time starts again, even where the video's goes on. */
    if (self->mask.flush_seqnum == seqnum || self->mask.flushing)
      self->offset = -delay;
  }
  self->n_seeks--;
  wake_and_unlock (self);
}

/* Holds the video until the mask has been sent to the video's segment. Not from
 * the source pad's thread, which the flush would wait for if it came back on
 * the video too. */
static void
follow_video (LfxMaskQueue *self)
{
  if (mover (self) != LFX_MOVED_BY_ELEMENT)
    return;
  self->n_seeks++;
  g_thread_pool_push (self->seeker, self, NULL);
}

gboolean
lfx_mask_queue_seek (LfxMaskQueue *self, GstEvent *seek)
{
  const guint32 seqnum = gst_event_get_seqnum (seek);
  GstSeekType start_type;
  GstSeekFlags flags;

  GST_DEBUG_OBJECT (self->video_pad, "sending %" GST_PTR_FORMAT, seek);
  gst_event_parse_seek (seek, NULL, NULL, &flags, &start_type, NULL, NULL,
      NULL);
  g_mutex_lock (&self->lock);
  if ((flags & GST_SEEK_FLAG_KEY_UNIT) && mover (self) == LFX_MOVED_BY_ELEMENT)
    seek = lfx_seek_without_snapping (seek);
  /* A sink for the sound may have brought the video's source this seek. */
  if (self->video.seqnum == seqnum && self->seeks.video_seqnum != seqnum)
    follow_video (self);
  self->seeks.video_seqnum = seqnum;
  self->seeks.sets_start = start_type == GST_SEEK_TYPE_SET;
  g_mutex_unlock (&self->lock);
  return gst_pad_push_event (self->video_pad, seek);
}

gboolean
lfx_mask_queue_lacks_video (LfxMaskQueue *self, GTimeSpan timeout)
{
  const gint64 end = g_get_monotonic_time () + timeout;
  gboolean timed_out = FALSE;

  g_mutex_lock (&self->lock);
  while (!timed_out && self->pad && !self->mask.flushing &&
      !lfx_pad_has_source (self->video_pad))
    timed_out = !g_cond_wait_until (&self->changed, &self->lock, end);
  g_mutex_unlock (&self->lock);
  return timed_out && !lfx_pad_has_source (self->video_pad);
}

/* The two may differ in length, so each iteration starts them level again. */
static void
join_iteration (LfxMaskQueue *self, GstEvent *segment)
{
  while (self->pad && !self->mask.flushing && !self->video.ended &&
      mover (self) == LFX_MOVED_BY_OWN_SINK && !is_an_iteration_behind (self))
    g_cond_wait (&self->changed, &self->lock);
  lfx_stream_watch (&self->mask, segment);
  self->offset =
      lfx_stream_elapsed (&self->mask) - lfx_stream_elapsed (&self->video);
  expire_masks (self);
}

void
lfx_mask_queue_watch_mask (LfxMaskQueue *self, GstEvent *event)
{
  g_mutex_lock (&self->lock);
  if (GST_EVENT_TYPE (event) == GST_EVENT_STREAM_START && self->mask.n_frames &&
      (self->mask.ended || self->video.ended)) {
    GST_DEBUG_OBJECT (self->pad, "a new stream follows the end");
    self->mask.n_frames = self->offset = 0;
    self->mask.flush_seqnum = GST_SEQNUM_INVALID;
    self->video_time = NO_TIME;
    self->restarted = TRUE;
    if (self->video.ended)
      expire_masks (self);
  } else if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP) {
    if (gst_event_get_seqnum (event) != self->seeks.mask_seqnum)
      self->offset = 0;
    self->offset_unknown = self->restarted = FALSE;
    expire_masks (self);
    self->restarted = self->video.ended;
  } else if (mover (self) == LFX_MOVED_BY_OWN_SINK &&
      lfx_stream_begins_iteration (&self->mask, event)) {
    join_iteration (self, event);
  }

  /* The mask before a gap lasts until its end. */
  GstClockTimeDiff gap_end = lfx_stream_watch (&self->mask, event);
  if (gap_end != NO_TIME)
    (self->next.sample ? &self->next : &self->current)->end = gap_end;
  if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP &&
      self->mask.flush_seqnum == self->video.seqnum)
    follow_video (self);
  wake_and_unlock (self);
}

void
lfx_mask_queue_watch_video (LfxMaskQueue *self, GstEvent *event)
{
  LfxStream *video = &self->video;

  g_mutex_lock (&self->lock);
  const LfxStream last = *video;
  GstClockTimeDiff gap_end = lfx_stream_watch (video, event);

  if (gap_end != NO_TIME) {
    /* A source of both streams must not be held up by masks for no frame. */
    self->video_time = gap_end;
    advance (self, gap_end);
  } else if (GST_EVENT_TYPE (event) == GST_EVENT_SEGMENT) {
    self->restarted = FALSE;
    if (lfx_seeks_watch_segment (&self->seeks, video, &last))
      follow_video (self);
  } else if (GST_EVENT_TYPE (event) == GST_EVENT_EOS ||
      (GST_EVENT_TYPE (event) == GST_EVENT_STREAM_START && last.ended)) {
    expire_masks (self);
  } else if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP) {
    /* Running time starts again. Unless the mask's does too, it goes on from
     * where it is. */
    self->offset_unknown =
        self->mask.n_frames && self->mask.flush_seqnum != video->flush_seqnum;
    self->video_time = NO_TIME;
    g_atomic_int_set (&self->flow, GST_FLOW_OK);
  }
  wake_and_unlock (self);
}

/* Moves on to the newest mask that is due. TRUE if no better can come. */
static gboolean
has_best_mask (LfxMaskQueue *self, GstClockTimeDiff time)
{
  if (self->n_seeks || self->mask.flushing)
    return FALSE;
  if (is_an_iteration_behind (self))
    return self->mask.ended;
  /* Video without times takes the masks one for one. */
  if (time == NO_TIME && self->next.sample) {
    promote_next (self);
    return TRUE;
  }
  advance (self, time);

  /* In a loop, the video may begin the next iteration before the mask does. */
  gboolean done = self->mask.done &&
      (self->mask.seqnum == self->video.seqnum ||
          mover (self) == LFX_MOVED_BY_ELEMENT);
  return done || self->mask.ended || self->next.sample ||
      self->current.start == NO_TIME ||
      (time != NO_TIME && !self->offset_unknown && lasts_until (self, time));
}

/* Called with the lock, which it lets go of meanwhile. */
static gboolean
either_is_live (LfxMaskQueue *self)
{
  GstPad *pad = gst_object_ref (self->pad);

  g_mutex_unlock (&self->lock);
  gboolean live = lfx_pad_is_live (self->video_pad) || lfx_pad_is_live (pad);
  GST_LOG_OBJECT (pad, "waiting for the mask%s", live ? ", but live" : "");
  gst_object_unref (pad);
  g_mutex_lock (&self->lock);
  return live;
}

static LfxMask *
take_current (LfxMaskQueue *self, GstSample **sample)
{
  LfxMask *mask = &self->picked;
  const GstVideoInfo last = mask->info;

  mask->state = self->pad ? LFX_MASK_AWAITED : LFX_MASK_ABSENT;
  mask->buffer = NULL;
  if (self->pad && self->current.sample) {
    *sample = gst_sample_ref (self->current.sample);
    mask->state = LFX_MASK_PRESENT;
    mask->buffer = gst_sample_get_buffer (*sample);
    gst_video_info_from_caps (&mask->info, gst_sample_get_caps (*sample));
    mask->alpha_checked &=
        !self->new_pad && gst_video_info_is_equal (&mask->info, &last);
    self->new_pad = FALSE;
  }
  return mask;
}

LfxMask *
lfx_mask_queue_pick (LfxMaskQueue *self, GstBuffer *frame, GstClockTime timeout,
    GstSample **sample)
{
  const gint64 begun = g_get_monotonic_time ();
  gboolean live = FALSE;
  gint64 deadline = 0;

  g_mutex_lock (&self->lock);
  const GstClockTimeDiff time = lfx_stream_running_time (&self->video,
      frame->pts, frame->duration, FALSE);
  while (!self->video.flushing && self->pad && !has_best_mask (self, time)) {
    gint64 now = g_get_monotonic_time ();

    if (live) {
      gboolean kept_up =
          self->video_time == NO_TIME || lasts_until (self, self->video_time);

      deadline = begun + (kept_up ? (gint64) (timeout / GST_USECOND) : 0);
      if (now >= deadline)
        break;
    } else if (now >= deadline) {
      live = either_is_live (self);
      deadline = now + RECHECK_LIVE_US;
      continue;
    }
    g_cond_wait_until (&self->changed, &self->lock, deadline);
  }

  LfxMask *mask = self->video.flushing ? NULL : take_current (self, sample);
  self->video_time = self->n_seeks ? NO_TIME : time;
  g_mutex_unlock (&self->lock);
  return mask;
}

LfxMaskQueue *
lfx_mask_queue_new (GstPad *video_pad)
{
  LfxMaskQueue *self = g_new0 (LfxMaskQueue, 1);

  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  self->video_pad = video_pad;
  self->seeker = g_thread_pool_new (seek_mask, video_pad, 1, FALSE, NULL);
  return self;
}

void
lfx_mask_queue_free (LfxMaskQueue *self)
{
  g_thread_pool_free (self->seeker, FALSE, TRUE);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->changed);
  g_free (self);
}
