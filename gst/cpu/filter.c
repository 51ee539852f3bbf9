/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "cpu/adapters.h"

#include "core/debug.h"
#include "core/video-buffer.h"
#include "cpu/backend.h"
#include "element/register.h"
#include "element/frames.h"

#include <gst/video/gstvideofilter.h>

#define PARENT_CLASS \
  ((GstBaseTransformClass *) g_type_class_peek (GST_TYPE_VIDEO_FILTER))

typedef struct {
  GstVideoFilter parent;
  LfxFrames *frames;
  LfxCpuBackend *backend;
} Filter;

typedef struct {
  GstVideoFilterClass parent;
  const LfxCpuRenderer *renderer;
} FilterClass;

static gboolean
start (GstBaseTransform *transform)
{
  Filter *self = (Filter *) transform;

  if (!lfx_frames_start (self->frames))
    return FALSE;
  self->backend = lfx_cpu_backend_new (GST_ELEMENT (self),
      ((FilterClass *) G_OBJECT_GET_CLASS (self))->renderer);
  return TRUE;
}

static gboolean
stop (GstBaseTransform *transform)
{
  Filter *self = (Filter *) transform;

  g_clear_pointer (&self->backend, lfx_cpu_backend_free);
  lfx_frames_stop (self->frames);
  return TRUE;
}

static gboolean
set_caps (GstBaseTransform *transform, GstCaps *in, GstCaps *out)
{
  GstVideoInfo info;

  GST_DEBUG_OBJECT (transform, "negotiated %" GST_PTR_FORMAT, in);
  return lfx_video_info_from_caps (GST_ELEMENT (transform), &info, in) &&
      PARENT_CLASS->set_caps (transform, in, out);
}

static gboolean
answer_query (GstBaseTransform *transform, GstPadDirection direction,
    GstQuery *query)
{
  if (!PARENT_CLASS->query (transform, direction, query))
    return FALSE;
  lfx_cpu_order_caps (GST_ELEMENT (transform), query);
  return TRUE;
}

static gboolean
sink_event (GstBaseTransform *transform, GstEvent *event)
{
  lfx_frames_watch_event (((Filter *) transform)->frames, event);
  return PARENT_CLASS->sink_event (transform, event);
}

static gboolean
propose_allocation (GstBaseTransform *transform, GstQuery *decided,
    GstQuery *query)
{
  return lfx_cpu_backend_propose (transform->srcpad, query);
}

/* The base class would choose between in place and a copy once for all frames,
 * and copy a shared frame before it is drawn over. */
static GstFlowReturn
generate_output (GstBaseTransform *transform, GstBuffer **buffer)
{
  Filter *self = (Filter *) transform;
  const GstVideoInfo *info = &self->parent.in_info;
  GstFlowReturn flow = GST_FLOW_OK;

  *buffer = g_steal_pointer (&transform->queued_buf);
  if (!*buffer)
    return GST_FLOW_OK;

  if (!self->parent.negotiated) {
    flow = GST_FLOW_NOT_NEGOTIATED;
  } else if (!lfx_video_buffer_is_whole (GST_ELEMENT (self), info, *buffer)) {
    flow = GST_BASE_TRANSFORM_FLOW_DROPPED;
  } else {
    const LfxFrameParams *frame = lfx_frames_next (self->frames, info, *buffer);

    if (frame)
      flow = lfx_cpu_backend_render (self->backend, frame, info, NULL, buffer);
    if (frame && flow == GST_FLOW_OK && *buffer)
      lfx_frames_drawn (self->frames, *buffer);
  }
  if (flow != GST_FLOW_OK)
    gst_clear_buffer (buffer);
  return flow == GST_FLOW_OK && !*buffer ? GST_BASE_TRANSFORM_FLOW_DROPPED
                                         : flow;
}

static void
class_init (gpointer klass, gpointer renderer)
{
  GstBaseTransformClass *transform_class = klass;

  ((FilterClass *) klass)->renderer = renderer;
  lfx_element_class_describe (klass, ((LfxCpuRenderer *) renderer)->effect,
      FALSE, LFX_CPU_CAPS, NULL);
  transform_class->start = start;
  transform_class->stop = stop;
  transform_class->set_caps = set_caps;
  transform_class->query = answer_query;
  transform_class->sink_event = sink_event;
  transform_class->propose_allocation = propose_allocation;
  transform_class->generate_output = generate_output;
}

static void
instance_init (GTypeInstance *instance, gpointer klass)
{
  ((Filter *) instance)->frames = lfx_frames_attach (GST_ELEMENT (instance),
      ((FilterClass *) klass)->renderer->effect);
}

gboolean
lfx_cpu_filter_register (GstPlugin *plugin, const LfxCpuRenderer *renderer)
{
  const GTypeInfo info = {
    .class_size = sizeof (FilterClass),
    .class_init = class_init,
    .class_data = renderer,
    .instance_size = sizeof (Filter),
    .instance_init = instance_init,
  };

  return lfx_element_register (plugin, renderer->effect, FALSE,
      GST_TYPE_VIDEO_FILTER, &info);
}
