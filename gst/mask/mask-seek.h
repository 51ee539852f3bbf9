/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The rules for keeping a mask with the video through seeks. They take no lock.
 *
 * What a seek means depends on the source: on its position, length, rate and
 * key frames. So only the video gets it. The segment that comes back says where
 * the video went, and the mask gets a flushing, accurate seek to that range. */
#pragma once

#include "mask/stream.h"

typedef struct {
  guint32 video_seqnum; /* of the last seek from downstream */
  gboolean sets_start; /* that seek does */
  guint32 mask_seqnum; /* of the last one that the element sent to the mask */
  GstClockTimeDiff negative_offset; /* of the video's pad, negated */
} LfxSeeks;

/* Who takes the mask to where a seek or a loop takes the video. */
typedef enum {
  LFX_MOVED_BY_NOBODY, /* it is a still */
  LFX_MOVED_BY_ELEMENT,
  LFX_MOVED_BY_VIDEO, /* the video's seeks reach its source too */
  LFX_MOVED_BY_OWN_SINK /* in a loop, which a flush of ours would break */
} LfxMaskMover;

LfxMaskMover lfx_seeks_mover (const LfxSeeks *seeks, const LfxStream *video,
    const LfxStream *mask);

/* Whether the segment of @video, after @last, may be the work of a seek. */
gboolean lfx_seeks_watch_segment (LfxSeeks *seeks, const LfxStream *video,
    const LfxStream *last);

/* A seek that the application sent to the video's source alone is not. */
gboolean lfx_seeks_are_for_mask (const LfxSeeks *seeks, const LfxStream *video);

/* The part of the video's segment that the mask must play, for pad offsets to
 * hold. @delay gets the running time that the video plays before that. */
GstSegment lfx_seeks_mask_segment (LfxSeeks *seeks, const LfxStream *video,
    const LfxStream *mask, GstClockTimeDiff *delay);

/* Adds to @delay what a mask that is too short leaves uncovered. */
GstEvent *lfx_seek_to_segment (GstPad *mask, const GstSegment *segment,
    GstClockTimeDiff *delay);

/* Takes @seek. */
GstEvent *lfx_seek_without_snapping (GstEvent *seek);
