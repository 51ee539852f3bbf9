/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Holds the mask stream, sends it after the video's seeks, and picks the mask
 * for each video frame. Any thread may call these. */
#pragma once

#include "core/mask.h"

typedef struct _LfxMaskQueue LfxMaskQueue;

LfxMaskQueue *lfx_mask_queue_new (GstPad *video_pad);
void lfx_mask_queue_free (LfxMaskQueue *self);

/* Begins or, with NULL, ends a mask stream. Forgets the last one. */
void lfx_mask_queue_set_pad (LfxMaskQueue *self, GstPad *pad);
void lfx_mask_queue_set_running (LfxMaskQueue *self, gboolean running);

/* Downstream's refusal, for upstream to hear. */
GstFlowReturn lfx_mask_queue_get_flow (LfxMaskQueue *self);
void lfx_mask_queue_set_flow (LfxMaskQueue *self, GstFlowReturn flow);
/* Forgets the refusal if it is @flow, and returns whether it was. */
gboolean lfx_mask_queue_clear_flow (LfxMaskQueue *self, GstFlowReturn flow);

/* Takes @buffer, which must be a whole frame of @caps. */
GstFlowReturn lfx_mask_queue_push (LfxMaskQueue *self, GstBuffer *buffer,
    GstCaps *caps);
/* Gives upstream its buffers back, and keeps copies. */
void lfx_mask_queue_drain (LfxMaskQueue *self);
void lfx_mask_queue_watch_mask (LfxMaskQueue *self, GstEvent *event);
void lfx_mask_queue_watch_video (LfxMaskQueue *self, GstEvent *event);
/* Takes @seek and sends it to the video. Returns whether the video took it. */
gboolean lfx_mask_queue_seek (LfxMaskQueue *self, GstEvent *seek);

/* Whether the video pad has no source, even after @timeout. FALSE as soon as
 * the video starts, or the mask flushes or stops. */
gboolean lfx_mask_queue_lacks_video (LfxMaskQueue *self, GTimeSpan timeout);

/* Waits for the mask of @frame; on live streams only for @timeout, and only if
 * it has kept up so far. A mask that is present lasts as long as @sample, which
 * is the caller's. Returns NULL if the video flushes or stops. */
LfxMask *lfx_mask_queue_pick (LfxMaskQueue *self, GstBuffer *frame,
    GstClockTime timeout, GstSample **sample);
