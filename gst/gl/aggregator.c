/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* GstGLMixer is private before GStreamer 1.24, so this finds its own context
 * and keeps its own pool. */
#include "gl/adapters.h"

#include "core/debug.h"
#include "core/video-buffer.h"
#include "mask/pairing.h"
#include "element/register.h"
#include "gl/backend.h"
#include "gl/caps.h"

#define RENDERER(self) \
  (((AggregatorClass *) G_OBJECT_GET_CLASS (self))->renderer)

typedef struct {
  LfxPairing parent;

  /* Under the object lock: any thread may set or ask for a context. */
  GstGLDisplay *display;
  GstGLContext *shared, *context;

  GstGLContext *probe_context;

  /* For the source pad's thread. */
  LfxGlBackend *backend;
  GstBufferPool *pool;
  GstVideoInfo pool_info;
} Aggregator;

typedef struct {
  LfxPairingClass parent;
  const LfxGlRenderer *renderer;
} AggregatorClass;

static GstAggregatorClass *parent_class;

static gpointer
ref_field (Aggregator *self, gpointer field)
{
  GST_OBJECT_LOCK (self);
  gpointer object = *(gpointer *) field;
  if (object)
    gst_object_ref (object);
  GST_OBJECT_UNLOCK (self);
  return object;
}

/* Takes @object. */
static void
set_field (Aggregator *self, gpointer field, gpointer object)
{
  GST_OBJECT_LOCK (self);
  gpointer old = *(gpointer *) field;
  *(gpointer *) field = object;
  GST_OBJECT_UNLOCK (self);
  gst_clear_object (&old);
}

static void
set_context (GstElement *element, GstContext *context)
{
  Aggregator *self = (Aggregator *) element;
  GstGLDisplay *display = NULL;
  GstGLContext *shared = NULL;

  gst_gl_handle_set_context (element, context, &display, &shared);
  if (display)
    set_field (self, &self->display, display);
  if (shared)
    set_field (self, &self->shared, shared);
  GST_ELEMENT_CLASS (parent_class)->set_context (element, context);
}

static gboolean
answer_context_query (Aggregator *self, GstQuery *query)
{
  if (GST_QUERY_TYPE (query) != GST_QUERY_CONTEXT)
    return FALSE;

  g_autoptr (GstGLDisplay) display = ref_field (self, &self->display);
  g_autoptr (GstGLContext) context = ref_field (self, &self->context);
  g_autoptr (GstGLContext) shared = ref_field (self, &self->shared);
  return gst_gl_handle_context_query (GST_ELEMENT (self), query, display,
      context, shared);
}

static gboolean
sink_query (GstAggregator *aggregator, GstAggregatorPad *pad, GstQuery *query)
{
  if (!answer_context_query ((Aggregator *) aggregator, query) &&
      !parent_class->sink_query (aggregator, pad, query))
    return FALSE;
  lfx_gl_caps_amend_answer (GST_ELEMENT (aggregator), query);
  return TRUE;
}

static gboolean
src_query (GstAggregator *aggregator, GstQuery *query)
{
  if (!answer_context_query ((Aggregator *) aggregator, query) &&
      !parent_class->src_query (aggregator, query))
    return FALSE;
  lfx_gl_caps_amend_answer (GST_ELEMENT (aggregator), query);
  return TRUE;
}

/* A new reference, or NULL after an error on the bus. */
static GstGLContext *
get_context (Aggregator *self)
{
  GstGLContext *context = ref_field (self, &self->context);

  if (context)
    return context;

  g_autoptr (GstGLDisplay) display = ref_field (self, &self->display);
  g_autoptr (GstGLContext) shared = ref_field (self, &self->shared);
  context = lfx_gl_find_context (GST_ELEMENT (self), RENDERER (self)->effect,
      display, shared);

  /* The other pad's thread may have got there first. */
  GST_OBJECT_LOCK (self);
  if (!self->context)
    self->context = g_steal_pointer (&context);
  GST_OBJECT_UNLOCK (self);
  gst_clear_object (&context);
  return ref_field (self, &self->context);
}

static GstBufferPool *
new_pool (GstGLContext *context, GstCaps *caps, guint size)
{
  GstBufferPool *pool = gst_gl_buffer_pool_new (context);
  GstStructure *config = gst_buffer_pool_get_config (pool);

  gst_buffer_pool_config_set_params (config, caps, size, 0, 0);
  gst_buffer_pool_config_add_option (config, GST_BUFFER_POOL_OPTION_VIDEO_META);
  gst_buffer_pool_config_add_option (config,
      GST_BUFFER_POOL_OPTION_GL_SYNC_META);
  gst_buffer_pool_set_config (pool, config);
  return pool;
}

static gboolean
propose (LfxPairing *pairing, gboolean for_mask, GstQuery *query)
{
  g_autoptr (GstGLContext) context = get_context ((Aggregator *) pairing);
  GstVideoInfo info;
  gboolean needs_pool;
  GstCaps *caps;

  gst_query_parse_allocation (query, &caps, &needs_pool);
  if (!context || !caps || !gst_video_info_from_caps (&info, caps))
    return FALSE;

  GstBufferPool *pool = needs_pool ? new_pool (context, caps, info.size) : NULL;
  GST_DEBUG_OBJECT (pairing,
      "offering %" GST_PTR_FORMAT " for %" GST_PTR_FORMAT, pool, caps);
  gst_query_add_allocation_pool (query, pool, info.size, 0, 0);
  gst_query_add_allocation_meta (query, GST_GL_SYNC_META_API_TYPE, NULL);
  gst_clear_object (&pool);
  return TRUE;
}

/* GL elements downstream look for their context when this query comes. */
static gboolean
negotiate (GstAggregator *aggregator)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (aggregator->srcpad);
  g_autoptr (GstQuery) query = gst_query_new_allocation (caps, FALSE);

  if (caps && !gst_pad_peer_query (aggregator->srcpad, query))
    GST_DEBUG_OBJECT (aggregator, "downstream has no wishes for allocation");
  return TRUE;
}

static void
clear_pool (Aggregator *self)
{
  if (self->pool)
    gst_buffer_pool_set_active (self->pool, FALSE);
  gst_clear_object (&self->pool);
}

static gboolean
prepare (Aggregator *self)
{
  const GstVideoInfo *info = &self->parent.info;
  g_autoptr (GstGLContext) context = get_context (self);

  if (context && !self->backend)
    self->backend =
        lfx_gl_backend_new (GST_ELEMENT (self), RENDERER (self), context);
  if (!self->backend)
    return FALSE;
  if (self->pool && gst_video_info_is_equal (info, &self->pool_info))
    return TRUE;

  GstCaps *caps = gst_video_info_to_caps (info);
  GST_DEBUG_OBJECT (self, "drawing into a new pool of %" GST_PTR_FORMAT, caps);
  clear_pool (self);
  self->pool = new_pool (context, caps, info->size);
  self->pool_info = *info;
  gst_caps_unref (caps);
  gst_buffer_pool_set_active (self->pool, TRUE);
  return TRUE;
}

static GstFlowReturn
render (LfxPairing *pairing, const LfxFrameParams *frame, LfxMask *mask,
    GstBuffer **buffer)
{
  Aggregator *self = (Aggregator *) pairing;
  GstBuffer *output = NULL;

  if (!prepare (self))
    return GST_FLOW_ERROR;
  if (gst_buffer_pool_acquire_buffer (self->pool, &output, NULL) !=
      GST_FLOW_OK) {
    lfx_gl_post_error (GST_ELEMENT (self), RENDERER (self)->effect,
        "A texture could not be allocated");
    return GST_FLOW_ERROR;
  }

  lfx_video_buffer_copy_metadata (output, *buffer, &pairing->info);
  gboolean drawn = lfx_gl_backend_render (self->backend, frame, &pairing->info,
      *buffer, mask, output);
  gst_buffer_unref (*buffer);
  *buffer = output;
  return drawn ? GST_FLOW_OK : GST_FLOW_ERROR;
}

static gboolean
look_ahead (LfxPairing *pairing, LfxMask *mask)
{
  Aggregator *self = (Aggregator *) pairing;

  if (!self->backend && !prepare (self))
    return FALSE;
  lfx_gl_backend_look_ahead (self->backend, pairing->frames, &pairing->info,
      mask);
  return TRUE;
}

static gboolean
start (GstAggregator *aggregator)
{
  Aggregator *self = (Aggregator *) aggregator;
  g_autoptr (GstGLDisplay) display = ref_field (self, &self->display);

  return parent_class->start (aggregator) &&
      lfx_gl_try_context (GST_ELEMENT (self), RENDERER (self)->effect, display,
          &self->probe_context);
}

static gboolean
stop (GstAggregator *aggregator)
{
  Aggregator *self = (Aggregator *) aggregator;

  clear_pool (self);
  g_clear_pointer (&self->backend, lfx_gl_backend_free);
  set_field (self, &self->context, NULL);
  gst_clear_object (&self->probe_context);
  return parent_class->stop (aggregator);
}

static void
forget_display (Aggregator *self)
{
  set_field (self, &self->display, NULL);
  set_field (self, &self->shared, NULL);
}

static GstStateChangeReturn
change_state (GstElement *element, GstStateChange transition)
{
  Aggregator *self = (Aggregator *) element;

  if (transition == GST_STATE_CHANGE_NULL_TO_READY &&
      !gst_gl_ensure_element_data (element, &self->display, &self->shared)) {
    lfx_gl_post_error (element, RENDERER (self)->effect,
        "There is no GL display");
    return GST_STATE_CHANGE_FAILURE;
  }

  GstStateChangeReturn result =
      GST_ELEMENT_CLASS (parent_class)->change_state (element, transition);
  if (transition == GST_STATE_CHANGE_READY_TO_NULL)
    forget_display (self);
  return result;
}

static void
finalize (GObject *object)
{
  forget_display ((Aggregator *) object);
  G_OBJECT_CLASS (parent_class)->finalize (object);
}

static void
class_init (gpointer klass, gpointer renderer)
{
  parent_class = g_type_class_peek_parent (klass);
  ((AggregatorClass *) klass)->renderer = renderer;
  lfx_element_class_describe (klass, ((LfxGlRenderer *) renderer)->effect, TRUE,
      LFX_GL_CAPS, LFX_GL_CAPS);
  ((GObjectClass *) klass)->finalize = finalize;
  ((GstElementClass *) klass)->set_context = set_context;
  ((GstElementClass *) klass)->change_state = change_state;
  ((GstAggregatorClass *) klass)->start = start;
  ((GstAggregatorClass *) klass)->stop = stop;
  ((GstAggregatorClass *) klass)->negotiate = negotiate;
  ((GstAggregatorClass *) klass)->sink_query = sink_query;
  ((GstAggregatorClass *) klass)->src_query = src_query;
  ((LfxPairingClass *) klass)->render = render;
  ((LfxPairingClass *) klass)->look_ahead = look_ahead;
  ((LfxPairingClass *) klass)->propose = propose;
}

static void
instance_init (GTypeInstance *instance, gpointer klass)
{
  lfx_gl_caps_guard_links (GST_ELEMENT (instance));
  ((LfxPairing *) instance)->frames = lfx_frames_attach (GST_ELEMENT (instance),
      ((AggregatorClass *) klass)->renderer->effect);
}

gboolean
lfx_gl_aggregator_register (GstPlugin *plugin, const LfxGlRenderer *renderer)
{
  const GTypeInfo info = {
    .class_size = sizeof (AggregatorClass),
    .class_init = class_init,
    .class_data = renderer,
    .instance_size = sizeof (Aggregator),
    .instance_init = instance_init,
  };

  return lfx_element_register (plugin, renderer->effect, TRUE,
      lfx_pairing_register ("GstGLLightFxAggregator"), &info);
}
