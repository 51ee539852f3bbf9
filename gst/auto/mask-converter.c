/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "auto/mask-converter.h"

#include "auto/caps.h"
#include "auto/chain.h"
#include "core/debug.h"

struct _LfxMaskConverter {
  GstElement *parent, *chain;
  GstPad *twin_pad, *feeder, *collector;
  gboolean for_gl;
  GstSample *input, *output;
};

static GstFlowReturn
collect (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  LfxMaskConverter *self = gst_pad_get_element_private (pad);
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);

  g_clear_pointer (&self->output, gst_sample_unref);
  self->output = gst_sample_new (buffer, caps, NULL, NULL);
  gst_buffer_unref (buffer);
  return GST_FLOW_OK;
}

static gboolean
take_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  gst_event_unref (event);
  return TRUE;
}

static gboolean
answer_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  const LfxMaskConverter *self = gst_pad_get_element_private (pad);

  if (GST_QUERY_TYPE (query) == GST_QUERY_CONTEXT)
    return gst_pad_query (self->twin_pad, query);
  if (GST_QUERY_TYPE (query) != GST_QUERY_ALLOCATION)
    return gst_pad_query_default (pad, parent, query);
  gst_query_add_allocation_meta (query, GST_VIDEO_META_API_TYPE, NULL);
  return TRUE;
}

LfxMaskConverter *
lfx_mask_converter_new (GstElement *parent, GstPad *twin_pad, gboolean for_gl)
{
  LfxMaskConverter *self = g_new0 (LfxMaskConverter, 1);

  self->parent = parent;
  self->twin_pad = twin_pad;
  self->for_gl = for_gl;
  self->feeder = gst_object_ref_sink (gst_pad_new ("feeder", GST_PAD_SRC));

  /* It takes what the twin's own mask pad would. */
  GstPadTemplate *template =
      gst_element_get_pad_template (GST_PAD_PARENT (twin_pad), "mask");
  self->collector = gst_object_ref_sink (g_object_new (GST_TYPE_PAD, "name",
      "collector", "direction", GST_PAD_SINK, "template", template, NULL));
  gst_pad_set_element_private (self->collector, self);
  gst_pad_set_chain_function (self->collector, collect);
  gst_pad_set_event_function (self->collector, take_event);
  gst_pad_set_query_function (self->collector, answer_query);
  return self;
}

static void
clear (LfxMaskConverter *self)
{
  g_clear_pointer (&self->chain, lfx_chain_remove);
  gst_pad_set_active (self->feeder, FALSE);
  gst_pad_set_active (self->collector, FALSE);
  g_clear_pointer (&self->input, gst_sample_unref);
  g_clear_pointer (&self->output, gst_sample_unref);
}

void
lfx_mask_converter_free (LfxMaskConverter *self)
{
  clear (self);
  gst_object_unref (self->feeder);
  gst_object_unref (self->collector);
  g_free (self);
}

static const gchar *
describe_chain (gboolean gl_in, gboolean gl_out)
{
  if (!gl_out)
    return gl_in ? LFX_DOWNLOAD : LFX_CONVERT;
  /* glcolorconvert would misread full-range YUV and cut deep grey to 8 bits. */
  return gl_in ? LFX_GL_CONVERT
               : LFX_CONVERT
      " ! video/x-raw,format={RGBA,ARGB64} ! " LFX_UPLOAD;
}

static gboolean
start (LfxMaskConverter *self, GstCaps *caps)
{
  GstSegment segment;

  GST_DEBUG_OBJECT (self->parent, "the mask is now %" GST_PTR_FORMAT, caps);
  clear (self);
  self->chain = lfx_chain_add (self->parent,
      describe_chain (lfx_caps_are_gl (caps), self->for_gl));
  if (!self->chain)
    return FALSE;

  g_autoptr (GstPad) sink = gst_element_get_static_pad (self->chain, "sink");
  g_autoptr (GstPad) src = gst_element_get_static_pad (self->chain, "src");
  gst_pad_link_full (self->feeder, sink, GST_PAD_LINK_CHECK_NOTHING);
  gst_pad_link_full (src, self->collector, GST_PAD_LINK_CHECK_NOTHING);
  gst_pad_set_active (self->collector, TRUE);
  gst_element_sync_state_with_parent (self->chain);
  gst_pad_set_active (self->feeder, TRUE);

  gst_segment_init (&segment, GST_FORMAT_TIME);
  gst_pad_push_event (self->feeder, gst_event_new_stream_start ("mask"));
  gst_pad_push_event (self->feeder, gst_event_new_caps (caps));
  gst_pad_push_event (self->feeder, gst_event_new_segment (&segment));
  return TRUE;
}

GstSample *
lfx_mask_converter_run (LfxMaskConverter *self, GstSample *mask)
{
  GstCaps *caps = gst_sample_get_caps (mask);

  if (mask == self->input)
    return self->output;
  if ((!self->input ||
          !gst_caps_is_equal (caps, gst_sample_get_caps (self->input))) &&
      !start (self, caps))
    return NULL;

  gst_mini_object_replace ((GstMiniObject **) &self->input,
      (GstMiniObject *) mask);
  g_clear_pointer (&self->output, gst_sample_unref);
  GstFlowReturn flow = gst_pad_push (self->feeder,
      gst_buffer_ref (gst_sample_get_buffer (mask)));
  if (flow <= GST_FLOW_NOT_NEGOTIATED)
    GST_ELEMENT_ERROR (self->parent, STREAM, FORMAT,
        ("Could not convert the mask."), ("%" GST_PTR_FORMAT, caps));
  return self->output;
}
