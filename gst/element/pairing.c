/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "element/pairing.h"

#include "core/debug.h"
#include "core/video-buffer.h"

#define PARENT_CLASS \
  ((GstAggregatorClass *) g_type_class_peek (GST_TYPE_AGGREGATOR))
#define GET_CLASS(self) ((LfxPairingClass *) G_OBJECT_GET_CLASS (self))

/* How long live video waits for its mask, at most and at an unknown rate. */
#define MAX_PATIENCE (16 * GST_MSECOND)

enum {
  PROP_QOS = 1
};

static GstPad *
video_pad (const LfxPairing *self)
{
  return GST_PAD (self->video);
}

/* The base class waits for every pad that has not ended. The mask goes to the
 * feed instead, so as far as the base class knows, it always has. */
static void
hide_from_base (LfxPairing *self, GstPad *mask)
{
  PARENT_CLASS->sink_event (GST_AGGREGATOR (self), GST_AGGREGATOR_PAD (mask),
      gst_event_new_eos ());
}

static GstFlowReturn
chain_mask (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  return lfx_mask_feed_push (&((LfxPairing *) parent)->feed, pad, buffer);
}

static gboolean
activate_mask (GstPad *pad, GstObject *parent, GstPadMode mode, gboolean active)
{
  lfx_mask_feed_activate (&((LfxPairing *) parent)->feed, active);
  if (active)
    hide_from_base ((LfxPairing *) parent, pad);
  return TRUE;
}

static GstAggregatorPad *
new_pad (GstPadTemplate *template)
{
  return g_object_new (GST_TYPE_AGGREGATOR_PAD, "name", template->name_template,
      "direction", GST_PAD_SINK, "template", template, NULL);
}

static GstPad *
request_new_pad (GstElement *element, GstPadTemplate *template,
    const gchar *name, const GstCaps *caps)
{
  LfxPairing *self = (LfxPairing *) element;
  GstPad *pad = lfx_mask_feed_get_pad (&self->feed);

  if (pad) {
    GST_WARNING_OBJECT (self, "there is a mask pad already");
    gst_object_unref (pad);
    return NULL;
  }

  pad = GST_PAD (new_pad (template));
  gst_pad_set_chain_function (pad, chain_mask);
  gst_pad_set_activatemode_function (pad, activate_mask);
  hide_from_base (self, pad);
  lfx_mask_feed_set_pad (&self->feed, pad);
  gst_element_add_pad (element, pad);
  if (gst_pad_is_active (GST_AGGREGATOR_SRC_PAD (self)))
    gst_pad_set_active (pad, TRUE);
  return pad;
}

static void
release_pad (GstElement *element, GstPad *pad)
{
  gst_pad_set_active (pad, FALSE);
  lfx_mask_feed_set_pad (&((LfxPairing *) element)->feed, NULL);
  GST_ELEMENT_CLASS (PARENT_CLASS)->release_pad (element, pad);
}

static gboolean
flush_pad (GstElement *element, GstPad *pad, gpointer event)
{
  PARENT_CLASS->sink_event (GST_AGGREGATOR (element), GST_AGGREGATOR_PAD (pad),
      gst_event_ref (event));
  if (pad != video_pad ((LfxPairing *) element))
    hide_from_base ((LfxPairing *) element, pad);
  return TRUE;
}

static guint32
pads_cookie (GstElement *element)
{
  GST_OBJECT_LOCK (element);
  guint32 cookie = element->pads_cookie;
  GST_OBJECT_UNLOCK (element);
  return cookie;
}

/* The base class flushes only once every pad has, so the mask pad is told
 * whatever the video pad is; and again if it came or went meanwhile. */
static gboolean
flush_all_pads (GstElement *element, GstEvent *event)
{
  guint32 cookie;

  do {
    cookie = pads_cookie (element);
    gst_element_foreach_sink_pad (element, flush_pad, event);
  } while (cookie != pads_cookie (element));
  gst_event_unref (event);
  return TRUE;
}

static void
set_flow (LfxPairing *self, GstFlowReturn flow)
{
  g_atomic_int_set (&self->flow, flow);
  lfx_mask_feed_set_video_flow (&self->feed, flow);
}

/* Downstream may have been linked, or may now take the caps. */
static void
retry_downstream (LfxPairing *self, GstEvent *reconfigure)
{
  GstFlowReturn flow = g_atomic_int_get (&self->flow);

  if (flow != GST_FLOW_NOT_LINKED && flow != GST_FLOW_NOT_NEGOTIATED)
    return;
  set_flow (self, GST_FLOW_OK);

  GstPad *mask = lfx_mask_feed_get_pad (&self->feed);
  if (mask) {
    gst_pad_push_event (mask, gst_event_ref (reconfigure));
    gst_object_unref (mask);
  }
}

static GstFlowReturn
sink_event_pre_queue (GstAggregator *aggregator, GstAggregatorPad *pad,
    GstEvent *event)
{
  LfxPairing *self = (LfxPairing *) aggregator;
  GstVideoInfo info;
  GstCaps *caps;

  if (pad != self->video)
    return lfx_mask_feed_event (&self->feed, GST_ELEMENT (self), event)
        ? GST_FLOW_OK
        : GST_FLOW_NOT_NEGOTIATED;

  /* Refuse now, before upstream allocates a frame. */
  if (GST_EVENT_TYPE (event) == GST_EVENT_CAPS) {
    gst_event_parse_caps (event, &caps);
    if (!lfx_video_info_from_caps (GST_ELEMENT (self), &info, caps)) {
      gst_event_unref (event);
      return GST_FLOW_NOT_NEGOTIATED;
    }
  }
  if (GST_EVENT_TYPE (event) == GST_EVENT_SEGMENT)
    g_atomic_int_compare_and_exchange (&self->flow, GST_FLOW_EOS, GST_FLOW_OK);
  return PARENT_CLASS->sink_event_pre_queue (aggregator, pad, event);
}

static gboolean
has_failed (GstFlowReturn flow)
{
  return flow == GST_FLOW_NOT_LINKED || flow < GST_FLOW_EOS;
}

/* Upstream never hears what became of its last frames. */
static void
report_lost_flow (LfxPairing *self)
{
  GstFlowReturn flow = g_atomic_int_get (&self->flow);

  if (flow == GST_FLOW_NOT_NEGOTIATED)
    GST_ELEMENT_FLOW_ERROR (self, flow);
}

/* Only the video's events come here. */
static gboolean
sink_event (GstAggregator *aggregator, GstAggregatorPad *pad, GstEvent *event)
{
  LfxPairing *self = (LfxPairing *) aggregator;
  GstCaps *caps;

  lfx_settings_watch_event (self->settings, event);
  lfx_mask_feed_watch_video (&self->feed, &pad->segment, event);
  switch (GST_EVENT_TYPE (event)) {
    case GST_EVENT_FLUSH_START:
      return flush_all_pads (GST_ELEMENT (self), event);
    case GST_EVENT_FLUSH_STOP:
      lfx_qos_reset (&self->qos, GST_ELEMENT (self));
      g_atomic_int_set (&self->flow, GST_FLOW_OK);
      return flush_all_pads (GST_ELEMENT (self), event);
    case GST_EVENT_CAPS:
      gst_event_parse_caps (event, &caps);
      gst_video_info_from_caps (&self->info, caps);
      break;
    case GST_EVENT_SEGMENT:
      PARENT_CLASS->sink_event (aggregator, pad, gst_event_ref (event));
      gst_aggregator_update_segment (aggregator, &pad->segment);
      if (!has_failed (g_atomic_int_get (&self->flow)))
        set_flow (self, GST_FLOW_OK);
      break;
    case GST_EVENT_EOS:
      report_lost_flow (self);
      break;
    default:
      break;
  }

  /* Sticky events wait on the pad for a peer; the next frame tells if not. */
  gboolean sticky = GST_EVENT_IS_STICKY (event);
  return gst_pad_push_event (aggregator->srcpad, event) || sticky;
}

static gboolean
src_event (GstAggregator *aggregator, GstEvent *event)
{
  LfxPairing *self = (LfxPairing *) aggregator;

  if (GST_EVENT_TYPE (event) == GST_EVENT_SEEK)
    return lfx_mask_feed_seek (&self->feed, video_pad (self), event);
  if (GST_EVENT_TYPE (event) == GST_EVENT_QOS)
    lfx_qos_update (&self->qos, GST_ELEMENT (self), event);
  if (GST_EVENT_TYPE (event) == GST_EVENT_RECONFIGURE)
    retry_downstream (self, event);
  return gst_pad_push_event (video_pad (self), event);
}

/* Each pad holds two buffers, which a camera's small pool must allow for. */
static void
reserve_buffers (GstQuery *query)
{
  GstVideoInfo info;
  GstCaps *caps;

  gst_query_parse_allocation (query, &caps, NULL);
  if (gst_query_get_n_allocation_pools (query) == 0 && caps &&
      gst_video_info_from_caps (&info, caps))
    gst_query_add_allocation_pool (query, NULL, info.size, 0, 0);

  for (guint i = 0; i < gst_query_get_n_allocation_pools (query); i++) {
    GstBufferPool *pool;
    guint size, min, max;

    gst_query_parse_nth_allocation_pool (query, i, &pool, &size, &min, &max);
    gst_query_set_nth_allocation_pool (query, i, pool, size,
        max ? MIN (min + 2, max) : min + 2, max);
    gst_clear_object (&pool);
  }
}

static gboolean
sink_query (GstAggregator *aggregator, GstAggregatorPad *pad, GstQuery *query)
{
  LfxPairing *self = (LfxPairing *) aggregator;

  if (GST_QUERY_TYPE (query) != GST_QUERY_ALLOCATION)
    return gst_pad_query_default (GST_PAD (pad), GST_OBJECT (self), query);
  if (!GET_CLASS (self)->propose (self, pad != self->video, query))
    return FALSE;
  reserve_buffers (query);
  return TRUE;
}

static gboolean
sink_query_pre_queue (GstAggregator *aggregator, GstAggregatorPad *pad,
    GstQuery *query)
{
  LfxPairing *self = (LfxPairing *) aggregator;

  if (pad == self->video)
    return PARENT_CLASS->sink_query_pre_queue (aggregator, pad, query);
  if (GST_QUERY_TYPE (query) == GST_QUERY_DRAIN) {
    lfx_mask_feed_drain (&self->feed);
    return TRUE;
  }
  return GST_AGGREGATOR_GET_CLASS (aggregator)
      ->sink_query (aggregator, pad, query);
}

static gboolean
src_query (GstAggregator *aggregator, GstQuery *query)
{
  if (GST_QUERY_TYPE (query) == GST_QUERY_LATENCY)
    return PARENT_CLASS->src_query (aggregator, query);
  return gst_pad_query_default (aggregator->srcpad, GST_OBJECT (aggregator),
      query);
}

/* Latency, duration and the rest are the video's alone. */
static GstIterator *
iterate_video_pad (GstPad *pad, GstObject *parent)
{
  GValue video = G_VALUE_INIT;

  g_value_init (&video, GST_TYPE_PAD);
  g_value_set_object (&video, ((LfxPairing *) parent)->video);
  GstIterator *iterator = gst_iterator_new_single (GST_TYPE_PAD, &video);
  g_value_unset (&video);
  return iterator;
}

static GstFlowReturn
chain_video (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  LfxPairing *self = (LfxPairing *) parent;
  GstFlowReturn flow = g_atomic_int_get (&self->flow);

  if (flow != GST_FLOW_OK) {
    gst_buffer_unref (buffer);
    return flow;
  }
  return self->queue_video (pad, parent, buffer);
}

static GstClockTime
live_patience (LfxPairing *self)
{
  GstClockTime half_frame = MAX_PATIENCE, latency;

  if (self->info.fps_n > 0)
    half_frame = gst_util_uint64_scale_int (GST_SECOND / 2, self->info.fps_d,
        self->info.fps_n);
  g_object_get (self, "latency", &latency, NULL);
  return MIN (half_frame, MAX_PATIENCE) + latency;
}

/* Replaces @buffer with the result, or with NULL if there is none. */
static GstFlowReturn
process (LfxPairing *self, GstBuffer **buffer)
{
  const GstSegment *segment = &self->video->segment;
  GstElement *element = GST_ELEMENT (self);

  if (GST_VIDEO_INFO_FORMAT (&self->info) == GST_VIDEO_FORMAT_UNKNOWN)
    return GST_FLOW_NOT_NEGOTIATED;

  LfxMask *mask = lfx_mask_feed_pick (&self->feed, video_pad (self),
      lfx_running_time (segment, *buffer, FALSE), live_patience (self));
  if (!mask || lfx_qos_is_late (&self->qos, element, segment, *buffer) ||
      !lfx_video_buffer_is_whole (element, &self->info, *buffer)) {
    gst_clear_buffer (buffer);
    return GST_FLOW_OK;
  }

  gst_aggregator_selected_samples (GST_AGGREGATOR (self),
      GST_BUFFER_PTS (*buffer), GST_BUFFER_DTS (*buffer),
      GST_BUFFER_DURATION (*buffer), NULL);
  const LfxFrameParams *frame =
      lfx_settings_next_frame (self->settings, &self->info, *buffer);
  if (!frame)
    return GST_FLOW_OK;

  GstFlowReturn flow = GET_CLASS (self)->render (self, frame, mask, buffer);
  if (flow == GST_FLOW_OK && *buffer)
    lfx_settings_frame_drawn (self->settings, *buffer);
  return flow;
}

static GstFlowReturn
aggregate (GstAggregator *aggregator, gboolean timeout)
{
  LfxPairing *self = (LfxPairing *) aggregator;
  GstBuffer *buffer = gst_aggregator_pad_pop_buffer (self->video);

  if (!buffer)
    return GST_FLOW_OK;

  GstFlowReturn flow = process (self, &buffer);
  lfx_mask_feed_done (&self->feed);
  if (flow == GST_FLOW_OK && buffer) {
    if (self->discont) {
      buffer = gst_buffer_make_writable (buffer);
      GST_BUFFER_FLAG_SET (buffer, GST_BUFFER_FLAG_DISCONT);
    }
    self->discont = FALSE;
    flow = gst_pad_push (aggregator->srcpad, buffer);
  } else {
    self->discont = TRUE;
    gst_clear_buffer (&buffer);
  }

  /* The base class would stop until the next flush, and make up an EOS. As a
   * queue does, tell upstream instead, and pass on what it then sends. */
  if (flow == GST_FLOW_FLUSHING)
    return flow;
  if (flow < GST_FLOW_OK)
    set_flow (self, flow);
  /* Downstream was linked in between. */
  if (flow == GST_FLOW_NOT_LINKED &&
      gst_pad_needs_reconfigure (aggregator->srcpad))
    set_flow (self, GST_FLOW_OK);
  return GST_FLOW_OK;
}

/* The video's caps go out with its other events. */
static gboolean
negotiate (GstAggregator *aggregator)
{
  return TRUE;
}

static gboolean
src_activate (GstAggregator *aggregator, GstPadMode mode, gboolean active)
{
  lfx_mask_feed_activate_video (&((LfxPairing *) aggregator)->feed, active);
  return TRUE;
}

static gboolean
start (GstAggregator *aggregator)
{
  LfxPairing *self = (LfxPairing *) aggregator;

  gst_video_info_init (&self->info);
  self->discont = FALSE;
  lfx_qos_reset (&self->qos, GST_ELEMENT (self));
  set_flow (self, GST_FLOW_OK);
  return lfx_settings_start (self->settings);
}

static gboolean
stop (GstAggregator *aggregator)
{
  LfxPairing *self = (LfxPairing *) aggregator;

  lfx_mask_feed_reset (&self->feed);
  lfx_settings_stop (self->settings);
  return TRUE;
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  GST_OBJECT_LOCK (object);
  ((LfxPairing *) object)->qos.enabled = g_value_get_boolean (value);
  GST_OBJECT_UNLOCK (object);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  GST_OBJECT_LOCK (object);
  g_value_set_boolean (value, ((LfxPairing *) object)->qos.enabled);
  GST_OBJECT_UNLOCK (object);
}

static void
finalize (GObject *object)
{
  lfx_mask_feed_clear (&((LfxPairing *) object)->feed);
  G_OBJECT_CLASS (PARENT_CLASS)->finalize (object);
}

static void
class_init (gpointer klass, gpointer data)
{
  GObjectClass *object_class = klass;
  GstElementClass *element_class = klass;
  GstAggregatorClass *aggregator_class = klass;

  object_class->set_property = set_property;
  object_class->get_property = get_property;
  object_class->finalize = finalize;
  g_object_class_install_property (object_class, PROP_QOS,
      g_param_spec_boolean ("qos", "QoS",
          "Whether to drop frames that downstream reports it is too late for",
          TRUE, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));

  element_class->request_new_pad = request_new_pad;
  element_class->release_pad = release_pad;

  aggregator_class->start = start;
  aggregator_class->stop = stop;
  aggregator_class->src_activate = src_activate;
  aggregator_class->negotiate = negotiate;
  aggregator_class->aggregate = aggregate;
  aggregator_class->sink_event_pre_queue = sink_event_pre_queue;
  aggregator_class->sink_event = sink_event;
  aggregator_class->src_event = src_event;
  aggregator_class->sink_query_pre_queue = sink_query_pre_queue;
  aggregator_class->sink_query = sink_query;
  aggregator_class->src_query = src_query;
}

static void
instance_init (GTypeInstance *instance, gpointer klass)
{
  LfxPairing *self = (LfxPairing *) instance;
  GstPad *src = GST_AGGREGATOR_SRC_PAD (self);

  lfx_mask_feed_init (&self->feed);
  self->qos.enabled = TRUE;
  self->video = new_pad (gst_element_class_get_pad_template (klass, "video"));
  self->queue_video = GST_PAD_CHAINFUNC (self->video);
  gst_pad_set_chain_function (video_pad (self), chain_video);

  gst_pad_set_iterate_internal_links_function (src, iterate_video_pad);
  GST_PAD_SET_PROXY_CAPS (src);
  GST_PAD_SET_PROXY_CAPS (self->video);
  gst_element_add_pad (GST_ELEMENT (self), video_pad (self));
}

GType
lfx_pairing_register (const gchar *type_name)
{
  const GTypeInfo info = {
    .class_size = sizeof (LfxPairingClass),
    .class_init = class_init,
    .instance_size = sizeof (LfxPairing),
    .instance_init = instance_init,
  };
  GType type = g_type_from_name (type_name);

  if (!type) {
    type = g_type_register_static (GST_TYPE_AGGREGATOR, type_name, &info,
        G_TYPE_FLAG_ABSTRACT);
    gst_type_mark_as_plugin_api (type, 0);
  }
  return type;
}
