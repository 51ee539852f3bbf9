/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Holds the mask stream, and picks the mask for each video frame. */
#pragma once

#include "core/mask.h"
#include "element/stream.h"

typedef struct {
  GstSample *sample;
  GstClockTimeDiff start, end; /* running time, or GST_CLOCK_STIME_NONE */
} LfxMaskFrame;

typedef struct {
  GMutex lock;
  GCond changed;
  GstPad *pad, *video_pad; /* pad is NULL unless a mask pad is active */
  LfxStream mask, video;
  GstFlowReturn flow; /* atomic: downstream's refusal, for upstream to hear */

  LfxMaskFrame current, next;
  gint64 n_frames;
  gboolean restarted; /* the mask has, for the video's next stream */
  GstClockTimeDiff video_time; /* of the last frame */
  GstClockTimeDiff offset; /* by which seeks have put the mask's times ahead */
  gboolean adrift; /* the video has flushed alone, so the offset is unknown */

  guint32 seek_seqnum; /* of the last seek from downstream */
  gboolean seek_sets_start;
  GstClockTimeDiff lead; /* a negative pad offset of the video's, negated */
  guint32 own_seqnum; /* of the last one that was sent to the mask */
  gint n_seeks; /* on their way to the mask, for frames to wait for */
  GThreadPool *seeker;

  gboolean new_pad; /* since the last pick */
  GstSample *picked;
  LfxMask picked_mask;
} LfxMaskFeed;

/* Lets go of the lock, and has whoever waits look again. */
void lfx_mask_feed_unlock (LfxMaskFeed *feed);

/* Begins or, with NULL, ends a mask stream. Forgets the last one. */
void lfx_mask_feed_set_pad (LfxMaskFeed *feed, GstPad *pad);
void lfx_mask_feed_set_running (LfxMaskFeed *feed, gboolean running);
void lfx_mask_feed_set_flow (LfxMaskFeed *feed, GstFlowReturn flow);

/* Takes @buffer, which must be a whole frame of @caps. */
GstFlowReturn lfx_mask_feed_push (LfxMaskFeed *feed, GstBuffer *buffer,
    GstCaps *caps);
/* Gives upstream its buffers back, and keeps copies. */
void lfx_mask_feed_drain (LfxMaskFeed *feed);
/* Each returns whether, after @event, the mask must follow a seek. */
gboolean lfx_mask_feed_watch_mask (LfxMaskFeed *feed, GstEvent *event);
gboolean lfx_mask_feed_watch_video (LfxMaskFeed *feed, GstEvent *event);
/* With the lock: whether the mask's source gets the video's seeks by itself. */
gboolean lfx_mask_feed_moves_with_video (const LfxMaskFeed *feed);

/* Waits for the mask of @frame; on live streams only for @patience, and only if
 * it has kept up so far. The caller clears feed->picked when done with it.
 * Returns NULL if the video flushes or stops. */
LfxMask *lfx_mask_feed_pick (LfxMaskFeed *feed, GstBuffer *frame,
    GstClockTime patience);
