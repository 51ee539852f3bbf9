/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "mask/mask-pad.h"

#include "core/video-buffer.h"

static void
mark_as_ended (LfxPairing *self, GstPad *pad)
{
  LFX_AGGREGATOR_CLASS->sink_event (GST_AGGREGATOR (self),
      GST_AGGREGATOR_PAD (pad), gst_event_new_eos ());
}

static GstFlowReturn
chain (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  GstVideoInfo info;

  if (caps && gst_video_info_from_caps (&info, caps) &&
      lfx_video_buffer_is_whole (GST_ELEMENT (parent), &info, buffer))
    return lfx_mask_feed_push (&((LfxPairing *) parent)->feed,
        lfx_video_buffer_join_planes (&info, buffer), caps);
  gst_buffer_unref (buffer);
  return caps ? GST_FLOW_OK : GST_FLOW_NOT_NEGOTIATED;
}

static gboolean
activate (GstPad *pad, GstObject *parent, GstPadMode mode, gboolean active)
{
  mark_as_ended ((LfxPairing *) parent, pad);
  lfx_mask_feed_set_pad (&((LfxPairing *) parent)->feed, active ? pad : NULL);
  return TRUE;
}

GstPad *
lfx_mask_pad_request (GstElement *element, GstPadTemplate *template,
    const gchar *name, const GstCaps *caps)
{
  LfxPairing *self = (LfxPairing *) element;
  g_autoptr (GstPad) existing = gst_element_get_static_pad (element, "mask");

  if (existing)
    return NULL;

  GstPad *pad = gst_pad_new_from_template (template, "mask");
  gst_pad_set_chain_function (pad, chain);
  gst_pad_set_activatemode_function (pad, activate);
  /* Nothing that comes in here goes out. */
  gst_pad_set_iterate_internal_links_function (pad, NULL);
  mark_as_ended (self, pad);
  g_rec_mutex_lock (&self->pads_lock);
  gst_element_add_pad (element, pad);
  g_rec_mutex_unlock (&self->pads_lock);
  if (gst_pad_is_active (GST_AGGREGATOR_SRC_PAD (self)))
    gst_pad_set_active (pad, TRUE);
  return pad;
}

void
lfx_mask_pad_release (GstElement *element, GstPad *pad)
{
  gst_pad_set_active (pad, FALSE);
  GST_ELEMENT_CLASS (LFX_AGGREGATOR_CLASS)->release_pad (element, pad);
}

void
lfx_mask_pad_share_flush (LfxPairing *self, GstEvent *event)
{
  GstAggregator *base = GST_AGGREGATOR (self);

  g_rec_mutex_lock (&self->pads_lock);
  GstPad *mask = gst_element_get_static_pad (GST_ELEMENT (self), "mask");
  if (mask) {
    LFX_AGGREGATOR_CLASS->sink_event_pre_queue (base, GST_AGGREGATOR_PAD (mask),
        gst_event_ref (event));
    mark_as_ended (self, mask);
    gst_object_unref (mask);
  }
  /* Last, since 1.29.2 queues the stop on the pad that completes it. */
  LFX_AGGREGATOR_CLASS->sink_event_pre_queue (base, self->video,
      gst_event_ref (event));
  g_rec_mutex_unlock (&self->pads_lock);
}
