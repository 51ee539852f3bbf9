/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The base of both aggregators. To the video it is a filter: caps, events and
 * queries pass straight through. The mask only rides along. */
#pragma once

#include "element/frames.h"
#include "element/qos.h"
#include "mask/mask-queue.h"

#include <gst/base/gstaggregator.h>

typedef struct {
  GstAggregator parent;

  LfxFrames *frames; /* attached by the subclass */
  GstAggregatorPad *video;
  GRecMutex pads_lock; /* keeps a new mask pad out of a flush under way */
  GstQuery *barrier; /* queued in the place of each serialized query */
  LfxMaskQueue *masks;
  LfxQos qos;

  /* For the source pad's thread. */
  GstVideoInfo info;
  GstBuffer *frame;
  GstSample *mask_sample; /* the mask of that frame, if it has one */
  gboolean discont;
} LfxPairing;

typedef struct {
  GstAggregatorClass parent;

  /* Replaces @buffer with the result, or with NULL to drop it. */
  GstFlowReturn (*render) (LfxPairing *self, const LfxFrameParams *frame,
      LfxMask *mask, GstBuffer **buffer);
  /* If set, follows each frame, also one that mix leaves undrawn. */
  gboolean (*look_ahead) (LfxPairing *self, LfxMask *mask);
  /* Answers an allocation query on either sink pad. */
  gboolean (*propose) (LfxPairing *self, gboolean for_mask, GstQuery *query);
} LfxPairingClass;

/* The video pad answers it once all frames before it have been pushed, and does
 * not pass it on. */
#define LFX_QUERY_BARRIER                        \
  ((GstQueryType) GST_QUERY_MAKE_TYPE (0x4c4658, \
      GST_QUERY_TYPE_DOWNSTREAM | GST_QUERY_TYPE_SERIALIZED))

/* Each plugin has its own copy of this code, so each names its own type. */
GType lfx_pairing_register (const gchar *type_name);
