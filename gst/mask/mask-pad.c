/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "mask/mask-pad.h"

#include "core/video-buffer.h"

static void
mark_as_ended (gpointer base, GstPad *pad)
{
  LFX_AGGREGATOR_CLASS->sink_event (base, GST_AGGREGATOR_PAD (pad),
      gst_event_new_eos ());
}

static GstFlowReturn
chain (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  GstVideoInfo info;

  if (caps && gst_video_info_from_caps (&info, caps) &&
      lfx_video_buffer_is_whole (GST_ELEMENT (parent), &info, buffer))
    return lfx_mask_queue_push (pad->chaindata,
        lfx_video_buffer_join_planes (&info, buffer), caps);
  gst_buffer_unref (buffer);
  return caps ? GST_FLOW_OK : GST_FLOW_NOT_NEGOTIATED;
}

static gboolean
activate (GstPad *pad, GstObject *parent, GstPadMode mode, gboolean active)
{
  mark_as_ended (parent, pad);
  lfx_mask_queue_set_pad (pad->chaindata, active ? pad : NULL);
  return TRUE;
}

GstPad *
lfx_mask_pad_add (GstElement *element, GstPadTemplate *template,
    LfxMaskQueue *masks)
{
  g_autoptr (GstPad) existing = gst_element_get_static_pad (element, "mask");

  if (existing)
    return NULL;

  GstPad *pad = gst_pad_new_from_template (template, "mask");
  gst_pad_set_chain_function_full (pad, chain, masks, NULL);
  gst_pad_set_activatemode_function (pad, activate);
  /* Nothing that comes in here goes out. */
  gst_pad_set_iterate_internal_links_function (pad, NULL);
  mark_as_ended (element, pad);
  gst_element_add_pad (element, pad);
  return pad;
}

void
lfx_mask_pad_release (GstElement *element, GstPad *pad)
{
  gst_pad_set_active (pad, FALSE);
  GST_ELEMENT_CLASS (LFX_AGGREGATOR_CLASS)->release_pad (element, pad);
}

void
lfx_mask_pad_share_flush (GstAggregator *base, GstAggregatorPad *video,
    GstEvent *event)
{
  g_autoptr (GstPad) mask =
      gst_element_get_static_pad (GST_ELEMENT (base), "mask");

  if (mask) {
    LFX_AGGREGATOR_CLASS->sink_event_pre_queue (base, GST_AGGREGATOR_PAD (mask),
        gst_event_ref (event));
    mark_as_ended (base, mask);
  }
  /* Last, since 1.29.2 queues the stop on the pad that completes it. */
  LFX_AGGREGATOR_CLASS->sink_event_pre_queue (base, video,
      gst_event_ref (event));
}
