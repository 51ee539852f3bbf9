/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Holds the mask stream, and picks the mask for each video frame.
 *
 * It replaces GstAggregator's queue on the mask pad, which would make the video
 * wait for a mask that is slow, has stalled, or does not flush in a seek. */
#pragma once

#include "core/mask.h"

typedef struct {
  GstBuffer *buffer;
  GstVideoInfo info;
  guint caps_serial;
  GstClockTimeDiff start, end; /* running time, or GST_CLOCK_STIME_NONE */
} LfxMaskFrame;

typedef struct {
  GMutex lock;
  GCond changed;
  GstPad *pad; /* NULL when there is no mask */

  /* The stream, as its events describe it. */
  GstVideoInfo info;
  guint caps_serial;
  GstSegment segment;
  guint64 n_buffers;
  gboolean flushing, ended, segment_done, is_still;
  guint32 stream_seqnum, segment_seqnum, flush_seqnum;

  LfxMaskFrame current, next;
  /* Subtracted from the times of a mask that seeks have put out of step. */
  GstClockTimeDiff offset;
  gboolean adrift;

  gint seeking; /* flushing seeks under way */
  gboolean refused_seek;

  /* In a gapless loop each stream's running time grows by its own length. */
  GstClockTimeDiff lap, video_lap;
  gboolean in_next_round; /* the mask is, and the video is not yet */

  /* The video. */
  gboolean video_active, video_flushing;
  guint32 video_stream_seqnum, video_segment_seqnum, video_done_seqnum;
  GstFlowReturn video_flow;
  GstClockTimeDiff last_video_time;

  /* For the video's thread alone. */
  LfxMask picked;
  guint picked_serial;
} LfxMaskFeed;

void lfx_mask_feed_init (LfxMaskFeed *feed);
void lfx_mask_feed_clear (LfxMaskFeed *feed);

/* Begins or, with NULL, ends a mask stream. Forgets the last one. */
void lfx_mask_feed_set_pad (LfxMaskFeed *feed, GstPad *pad);
/* Forgets the stream so far, and keeps the pad. */
void lfx_mask_feed_reset (LfxMaskFeed *feed);
/* The pad with a new reference, or NULL. */
GstPad *lfx_mask_feed_get_pad (LfxMaskFeed *feed);

/* From the mask's side. Each takes what it is given. */
void lfx_mask_feed_activate (LfxMaskFeed *feed, gboolean active);
GstFlowReturn lfx_mask_feed_push (LfxMaskFeed *feed, GstPad *pad,
    GstBuffer *buffer);
gboolean lfx_mask_feed_event (LfxMaskFeed *feed, GstElement *element,
    GstEvent *event);
/* Gives upstream its buffers back, and keeps copies. */
void lfx_mask_feed_drain (LfxMaskFeed *feed);

/* From the video's side. */
void lfx_mask_feed_activate_video (LfxMaskFeed *feed, gboolean active);
void lfx_mask_feed_watch_video (LfxMaskFeed *feed, const GstSegment *segment,
    GstEvent *event);
/* Anything but GST_FLOW_OK stops a mask source that would have to wait. */
void lfx_mask_feed_set_video_flow (LfxMaskFeed *feed, GstFlowReturn flow);

/* Sends @seek up the @video pad and, if that works, up the mask pad. */
gboolean lfx_mask_feed_seek (LfxMaskFeed *feed, GstPad *video, GstEvent *seek);

/* The mask for the frame at running time @time, until the next call; or NULL if
 * the video flushes or stops. It waits for the mask, but on live streams only
 * for @patience, and only for one that has kept up so far. */
LfxMask *lfx_mask_feed_pick (LfxMaskFeed *feed, GstPad *video,
    GstClockTimeDiff time, GstClockTime patience);
/* Lets go of the picked buffer. */
void lfx_mask_feed_done (LfxMaskFeed *feed);

/* When @buffer begins or ends in running time, or GST_CLOCK_STIME_NONE. */
GstClockTimeDiff lfx_running_time (const GstSegment *segment, GstBuffer *buffer,
    gboolean end);
