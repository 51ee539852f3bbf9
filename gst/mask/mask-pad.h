/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The mask pad, and all that the pairing needs beyond GstAggregator's
 * documented virtual methods.
 *
 * GstAggregator calls a subclass only while every pad has a buffer or has
 * ended, unless a live clock times out, and passes a flush on only when every
 * pad has had it. The video would thus stall on a mask that has no times, and
 * on one that takes no part in a seek: a still, a camera, an appsrc. No virtual
 * method lifts either rule. So the mask's buffers bypass the base class, which
 * is told that the pad has ended, and that it flushes when the video does. */
#pragma once

#include "mask/mask-queue.h"

#include <gst/base/gstaggregator.h>

#define LFX_AGGREGATOR_CLASS \
  ((GstAggregatorClass *) g_type_class_peek (GST_TYPE_AGGREGATOR))

/* Adds the pad, not yet active, that fills @masks. NULL if there is one. */
GstPad *lfx_mask_pad_add (GstElement *element, GstPadTemplate *template,
    LfxMaskQueue *masks);
void lfx_mask_pad_release (GstElement *element, GstPad *pad);

/* Gives the base class the flush @event of @video on every pad. No pad may be
 * added meanwhile. */
void lfx_mask_pad_share_flush (GstAggregator *base, GstAggregatorPad *video,
    GstEvent *event);
