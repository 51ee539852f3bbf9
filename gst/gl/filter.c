/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "gl/adapters.h"

#include "core/debug.h"
#include "core/video-buffer.h"
#include "element/register.h"
#include "element/frames.h"
#include "gl/backend.h"
#include "gl/caps.h"

#define PARENT_CLASS \
  ((GstBaseTransformClass *) g_type_class_peek (GST_TYPE_GL_FILTER))
#define RENDERER(self) (((FilterClass *) G_OBJECT_GET_CLASS (self))->renderer)

typedef struct {
  GstGLFilter parent;
  LfxFrames *frames;
  GstGLContext *probe_context;
  LfxGlBackend *backend;
  const LfxFrameParams *frame; /* NULL while mix is 0 */
} Filter;

typedef struct {
  GstGLFilterClass parent;
  const LfxGlRenderer *renderer;
} FilterClass;

static gboolean
start (GstBaseTransform *transform)
{
  Filter *self = (Filter *) transform;

  return lfx_frames_start (self->frames) &&
      lfx_gl_try_context (GST_ELEMENT (self), RENDERER (self)->effect,
          GST_GL_BASE_FILTER (self)->display, &self->probe_context) &&
      PARENT_CLASS->start (transform);
}

static gboolean
stop (GstBaseTransform *transform)
{
  gst_clear_object (&((Filter *) transform)->probe_context);
  lfx_frames_stop (((Filter *) transform)->frames);
  return PARENT_CLASS->stop (transform);
}

static void
gl_stop (GstGLBaseFilter *filter)
{
  g_clear_pointer (&((Filter *) filter)->backend, lfx_gl_backend_free);
  ((GstGLBaseFilterClass *) PARENT_CLASS)->gl_stop (filter);
}

static gboolean
gl_start (GstGLBaseFilter *filter)
{
  Filter *self = (Filter *) filter;

  g_clear_pointer (&self->backend, lfx_gl_backend_free);
  self->backend =
      lfx_gl_backend_new (GST_ELEMENT (self), RENDERER (self), filter->context);
  return self->backend != NULL;
}

static GstCaps *
keep_size (GstGLFilter *filter, GstPadDirection direction, GstCaps *caps,
    GstCaps *wanted)
{
  return gst_caps_copy (caps);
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
  lfx_gl_caps_amend_answer (GST_ELEMENT (transform), query);
  return TRUE;
}

static gboolean
decide_allocation (GstBaseTransform *transform, GstQuery *query)
{
  g_autoptr (GstBufferPool) pool = NULL;
  guint min, max;

  if (!PARENT_CLASS->decide_allocation (transform, query))
    return FALSE;
  gst_query_parse_nth_allocation_pool (query, 0, &pool, NULL, &min, &max);
  GST_DEBUG_OBJECT (transform,
      "drawing into %" GST_PTR_FORMAT ", min %u, max %u", pool, min, max);
  return TRUE;
}

static gboolean
sink_event (GstBaseTransform *transform, GstEvent *event)
{
  lfx_frames_watch_event (((Filter *) transform)->frames, event);
  return PARENT_CLASS->sink_event (transform, event);
}

static GstFlowReturn
prepare_output_buffer (GstBaseTransform *transform, GstBuffer *input,
    GstBuffer **output)
{
  Filter *self = (Filter *) transform;

  self->frame = lfx_frames_next (self->frames, &self->parent.in_info, input);
  if (self->frame)
    return PARENT_CLASS->prepare_output_buffer (transform, input, output);
  *output = input;
  return GST_FLOW_OK;
}

static GstFlowReturn
transform_buffer (GstBaseTransform *transform, GstBuffer *input,
    GstBuffer *output)
{
  Filter *self = (Filter *) transform;
  const GstVideoInfo *info = &self->parent.in_info;

  if (!self->backend)
    return GST_FLOW_NOT_NEGOTIATED;
  if (!lfx_video_buffer_is_whole (GST_ELEMENT (self), info, input))
    return GST_BASE_TRANSFORM_FLOW_DROPPED;
  if (self->frame &&
      !lfx_gl_backend_render (self->backend, self->frame, info, input, NULL,
          output))
    return GST_FLOW_ERROR;
  if (self->frame)
    lfx_frames_drawn (self->frames, input);
  lfx_gl_backend_look_ahead (self->backend, self->frames, info, NULL);
  return GST_FLOW_OK;
}

static gboolean
copy_metadata (GstBaseTransform *transform, GstBuffer *input, GstBuffer *output)
{
  lfx_video_buffer_copy_metadata (output, input,
      &GST_GL_FILTER (transform)->in_info);
  return TRUE;
}

static void
class_init (gpointer klass, gpointer renderer)
{
  GstBaseTransformClass *transform_class = klass;
  GstGLBaseFilterClass *gl_class = klass;

  ((FilterClass *) klass)->renderer = renderer;
  lfx_element_class_describe (klass, ((LfxGlRenderer *) renderer)->effect, TRUE,
      LFX_GL_CAPS, NULL);
  transform_class->start = start;
  transform_class->stop = stop;
  transform_class->set_caps = set_caps;
  transform_class->query = answer_query;
  transform_class->decide_allocation = decide_allocation;
  transform_class->sink_event = sink_event;
  transform_class->prepare_output_buffer = prepare_output_buffer;
  transform_class->copy_metadata = copy_metadata;
  transform_class->transform = transform_buffer;
  gl_class->gl_start = gl_start;
  gl_class->gl_stop = gl_stop;
  /* It would make a framebuffer with a depth buffer, which no pass uses. */
  gl_class->gl_set_caps = NULL;
  ((GstGLFilterClass *) klass)->transform_internal_caps = keep_size;
}

static void
instance_init (GTypeInstance *instance, gpointer klass)
{
  lfx_gl_caps_guard_links (GST_ELEMENT (instance));
  ((Filter *) instance)->frames = lfx_frames_attach (GST_ELEMENT (instance),
      ((FilterClass *) klass)->renderer->effect);
}

gboolean
lfx_gl_filter_register (GstPlugin *plugin, const LfxGlRenderer *renderer)
{
  const GTypeInfo info = {
    .class_size = sizeof (FilterClass),
    .class_init = class_init,
    .class_data = renderer,
    .instance_size = sizeof (Filter),
    .instance_init = instance_init,
  };

  return lfx_element_register (plugin, renderer->effect, TRUE,
      GST_TYPE_GL_FILTER, &info);
}
