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

#include "mask/pairing.h"

/* GstElement's virtual methods. */
GstPad *lfx_mask_pad_request (GstElement *element, GstPadTemplate *template,
    const gchar *name, const GstCaps *caps);
void lfx_mask_pad_release (GstElement *element, GstPad *pad);

/* Gives the base class the video's flush @event on every pad. */
void lfx_mask_pad_share_flush (LfxPairing *self, GstEvent *event);
