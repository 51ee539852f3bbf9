/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "mask/pairing.h"

#include "core/debug.h"
#include "core/video-buffer.h"
#include "mask/mask-pad.h"

#define GET_CLASS(self) ((LfxPairingClass *) G_OBJECT_GET_CLASS (self))

/* How long live video waits for its mask, at most and at an unknown rate. */
#define MAX_LIVE_TIMEOUT (16 * GST_MSECOND)
/* How long a source may take to link to the video pad, once the mask flows. */
#define LINK_TIMEOUT (2 * G_TIME_SPAN_SECOND)

static GstFlowReturn
sink_event_pre_queue (GstAggregator *aggregator, GstAggregatorPad *pad,
    GstEvent *event)
{
  LfxPairing *self = (LfxPairing *) aggregator;
  GstEventType type = GST_EVENT_TYPE (event);
  GstFlowReturn flow = GST_FLOW_OK;
  GstCaps *caps = NULL;
  GstVideoInfo info;

  GST_DEBUG_OBJECT (pad, "received %" GST_PTR_FORMAT, event);
  if (type == GST_EVENT_CAPS)
    gst_event_parse_caps (event, &caps);

  /* Refuse now, before upstream allocates a frame. */
  if (caps && !lfx_video_info_from_caps (GST_ELEMENT (self), &info, caps)) {
    flow = GST_FLOW_NOT_NEGOTIATED;
  } else if (pad != self->video) {
    /* Only a warning, since a slow source may link yet. */
    if (type == GST_EVENT_STREAM_START &&
        lfx_mask_queue_lacks_video (self->masks, LINK_TIMEOUT))
      GST_ELEMENT_WARNING (self, CORE, PAD,
          ("The pad \"video\" is not linked, only \"mask\". Grey video needs a "
           "videoconvert before it, or it is taken for the mask."),
          (NULL));
    lfx_mask_queue_watch_mask (self->masks, event);
  } else if (type == GST_EVENT_FLUSH_START || type == GST_EVENT_FLUSH_STOP) {
    lfx_mask_queue_watch_video (self->masks, event);
    g_rec_mutex_lock (&self->pads_lock);
    lfx_mask_pad_share_flush (aggregator, pad, event);
    g_rec_mutex_unlock (&self->pads_lock);
  } else {
    if (type == GST_EVENT_SEGMENT)
      lfx_mask_queue_clear_flow (self->masks, GST_FLOW_EOS);
    return LFX_AGGREGATOR_CLASS->sink_event_pre_queue (aggregator, pad, event);
  }
  gst_event_unref (event);
  return flow;
}

/* Only the video's events come here. */
static gboolean
sink_event (GstAggregator *aggregator, GstAggregatorPad *pad, GstEvent *event)
{
  LfxPairing *self = (LfxPairing *) aggregator;
  GstCaps *caps;

  lfx_frames_watch_event (self->frames, event);
  switch (GST_EVENT_TYPE (event)) {
    case GST_EVENT_FLUSH_START:
    case GST_EVENT_FLUSH_STOP:
      lfx_qos_reset (&self->qos, GST_ELEMENT (self));
      return LFX_AGGREGATOR_CLASS->sink_event (aggregator, pad, event);
    case GST_EVENT_CAPS:
      gst_event_parse_caps (event, &caps);
      gst_video_info_from_caps (&self->info, caps);
      gst_pad_mark_reconfigure (aggregator->srcpad);
      break;
    case GST_EVENT_SEGMENT:
      LFX_AGGREGATOR_CLASS->sink_event (aggregator, pad, gst_event_ref (event));
      gst_aggregator_update_segment (aggregator, &pad->segment);
      lfx_mask_queue_clear_flow (self->masks, GST_FLOW_EOS);
      break;
    case GST_EVENT_EOS:
      /* Upstream never hears what became of its last frames. */
      if (lfx_mask_queue_get_flow (self->masks) == GST_FLOW_NOT_NEGOTIATED)
        GST_ELEMENT_FLOW_ERROR (self, GST_FLOW_NOT_NEGOTIATED);
      break;
    default:
      break;
  }
  lfx_mask_queue_watch_video (self->masks, event);

  /* Sticky events wait on the pad for a peer; the next frame tells if not. */
  gboolean sticky = GST_EVENT_IS_STICKY (event);
  return gst_pad_push_event (aggregator->srcpad, event) || sticky;
}

/* Downstream may have been linked, or may now take the caps. */
static void
retry_downstream (LfxPairing *self, GstEvent *reconfigure)
{
  g_autoptr (GstPad) mask =
      gst_element_get_static_pad (GST_ELEMENT (self), "mask");

  if ((lfx_mask_queue_clear_flow (self->masks, GST_FLOW_NOT_LINKED) ||
          lfx_mask_queue_clear_flow (self->masks, GST_FLOW_NOT_NEGOTIATED)) &&
      mask)
    gst_pad_push_event (mask, gst_event_ref (reconfigure));
}

static gboolean
src_event (GstAggregator *aggregator, GstEvent *event)
{
  LfxPairing *self = (LfxPairing *) aggregator;

  if (GST_EVENT_TYPE (event) == GST_EVENT_SEEK)
    return lfx_mask_queue_seek (self->masks, event);
  if (GST_EVENT_TYPE (event) == GST_EVENT_QOS)
    lfx_qos_update (&self->qos, GST_ELEMENT (self), event);
  if (GST_EVENT_TYPE (event) == GST_EVENT_RECONFIGURE)
    retry_downstream (self, event);
  return gst_pad_push_event (GST_PAD (self->video), event);
}

static gboolean
sink_query (GstAggregator *aggregator, GstAggregatorPad *pad, GstQuery *query)
{
  LfxPairing *self = (LfxPairing *) aggregator;

  if (GST_QUERY_TYPE (query) == LFX_QUERY_BARRIER)
    return TRUE;
  if (GST_QUERY_TYPE (query) == GST_QUERY_CONTEXT)
    return gst_pad_peer_query (aggregator->srcpad, query);
  if (GST_QUERY_TYPE (query) != GST_QUERY_ALLOCATION)
    return gst_pad_query_default (GST_PAD (pad), GST_OBJECT (self), query);
  if (!GET_CLASS (self)->propose (self, pad != self->video, query))
    return FALSE;
  /* Each pad holds two buffers, which a camera's small pool must allow for. */
  lfx_video_buffer_reserve (query, 2);
  GST_DEBUG_OBJECT (pad, "proposing %" GST_PTR_FORMAT, query);
  return TRUE;
}

static gboolean
sink_query_pre_queue (GstAggregator *aggregator, GstAggregatorPad *pad,
    GstQuery *query)
{
  LfxPairing *self = (LfxPairing *) aggregator;

  /* At a flush, 1.22 hands a queued query back for upstream to free, even while
   * it is being answered. So queue a barrier, and answer in this thread. */
  if (pad == self->video && GST_QUERY_IS_SERIALIZED (query) &&
      !LFX_AGGREGATOR_CLASS->sink_query_pre_queue (aggregator, pad,
          self->barrier))
    return FALSE;
  if (pad != self->video && GST_QUERY_TYPE (query) == GST_QUERY_DRAIN) {
    lfx_mask_queue_drain (self->masks);
    return TRUE;
  }
  return GST_AGGREGATOR_GET_CLASS (aggregator)
      ->sink_query (aggregator, pad, query);
}

static gboolean
src_query (GstAggregator *aggregator, GstQuery *query)
{
  if (GST_QUERY_TYPE (query) == GST_QUERY_LATENCY)
    return LFX_AGGREGATOR_CLASS->src_query (aggregator, query);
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

static GstPadProbeReturn
tell_upstream (GstPad *pad, GstPadProbeInfo *probe, gpointer masks)
{
  GstFlowReturn flow = lfx_mask_queue_get_flow (masks);

  if (flow == GST_FLOW_OK)
    return GST_PAD_PROBE_OK;
  gst_buffer_unref (probe->data);
  GST_PAD_PROBE_INFO_FLOW_RETURN (probe) = flow;
  return GST_PAD_PROBE_HANDLED;
}

static GstClockTime
live_timeout (LfxPairing *self)
{
  GstClockTime half_frame = MAX_LIVE_TIMEOUT, latency;

  if (self->info.fps_n > 0)
    half_frame = gst_util_uint64_scale_int (GST_SECOND / 2, self->info.fps_d,
        self->info.fps_n);
  g_object_get (self, "latency", &latency, NULL);
  return MIN (half_frame, MAX_LIVE_TIMEOUT) + latency;
}

static GstSample *
peek_next_sample (GstAggregator *aggregator, GstAggregatorPad *pad)
{
  LfxPairing *self = (LfxPairing *) aggregator;
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (aggregator->srcpad);

  if (pad != self->video)
    return self->mask_sample ? gst_sample_ref (self->mask_sample) : NULL;
  return self->frame ? gst_sample_new (self->frame, caps, &pad->segment, NULL)
                     : NULL;
}

/* Replaces @buffer with the result, or with NULL if there is none. */
static GstFlowReturn
process (LfxPairing *self, GstBuffer **buffer)
{
  const GstSegment *segment = &self->video->segment;
  GstElement *element = GST_ELEMENT (self);

  if (GST_VIDEO_INFO_FORMAT (&self->info) == GST_VIDEO_FORMAT_UNKNOWN)
    return GST_FLOW_NOT_NEGOTIATED;

  LfxMask *mask = lfx_mask_queue_pick (self->masks, *buffer,
      live_timeout (self), &self->mask_sample);
  if (!mask || lfx_qos_is_late (&self->qos, element, segment, *buffer) ||
      !lfx_video_buffer_is_whole (element, &self->info, *buffer)) {
    gst_clear_buffer (buffer);
    return GST_FLOW_OK;
  }

  GST_LOG_OBJECT (self, "%" GST_PTR_FORMAT " takes the mask %" GST_PTR_FORMAT,
      *buffer, mask->buffer);
  gst_aggregator_selected_samples (GST_AGGREGATOR (self),
      GST_BUFFER_PTS (*buffer), GST_BUFFER_DTS (*buffer),
      GST_BUFFER_DURATION (*buffer), NULL);
  const LfxFrameParams *frame =
      lfx_frames_next (self->frames, &self->info, *buffer);
  const LfxPairingClass *klass = GET_CLASS (self);

  mask = lfx_frames_choose_mask (self->frames, mask);

  GstFlowReturn flow =
      frame ? klass->render (self, frame, mask, buffer) : GST_FLOW_OK;
  if (frame && flow == GST_FLOW_OK && *buffer)
    lfx_frames_drawn (self->frames, *buffer);
  if (flow == GST_FLOW_OK && klass->look_ahead &&
      !klass->look_ahead (self, mask))
    return GST_FLOW_ERROR;
  return flow;
}

static GstFlowReturn
aggregate (GstAggregator *aggregator, gboolean timeout)
{
  LfxPairing *self = (LfxPairing *) aggregator;

  self->frame = gst_aggregator_pad_pop_buffer (self->video);
  if (!self->frame)
    return GST_FLOW_OK;

  GstFlowReturn flow = process (self, &self->frame);
  GstBuffer *buffer = g_steal_pointer (&self->frame);
  g_clear_pointer (&self->mask_sample, gst_sample_unref);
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
  if (flow >= GST_FLOW_OK || flow == GST_FLOW_FLUSHING)
    return MIN (flow, GST_FLOW_OK);
  GST_DEBUG_OBJECT (self, "downstream says %s", gst_flow_get_name (flow));
  lfx_mask_queue_set_flow (self->masks, flow);
  /* Downstream was linked in between. */
  if (flow == GST_FLOW_NOT_LINKED &&
      gst_pad_needs_reconfigure (aggregator->srcpad))
    lfx_mask_queue_set_flow (self->masks, GST_FLOW_OK);
  return GST_FLOW_OK;
}

static gboolean
src_activate (GstAggregator *aggregator, GstPadMode mode, gboolean active)
{
  lfx_mask_queue_set_running (((LfxPairing *) aggregator)->masks, active);
  return TRUE;
}

static gboolean
start (GstAggregator *aggregator)
{
  LfxPairing *self = (LfxPairing *) aggregator;

  gst_video_info_init (&self->info);
  self->discont = FALSE;
  lfx_qos_reset (&self->qos, GST_ELEMENT (self));
  return lfx_frames_start (self->frames);
}

static gboolean
stop (GstAggregator *aggregator)
{
  lfx_frames_stop (((LfxPairing *) aggregator)->frames);
  return TRUE;
}

static GstPad *
request_new_pad (GstElement *element, GstPadTemplate *template,
    const gchar *name, const GstCaps *caps)
{
  LfxPairing *self = (LfxPairing *) element;

  g_rec_mutex_lock (&self->pads_lock);
  GstPad *pad = lfx_mask_pad_add (element, template, self->masks);
  g_rec_mutex_unlock (&self->pads_lock);
  if (pad && gst_pad_is_active (GST_AGGREGATOR_SRC_PAD (self)))
    gst_pad_set_active (pad, TRUE);
  return pad;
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
  LfxPairing *self = (LfxPairing *) object;

  lfx_mask_queue_free (self->masks);
  gst_query_unref (self->barrier);
  g_rec_mutex_clear (&self->pads_lock);
  G_OBJECT_CLASS (LFX_AGGREGATOR_CLASS)->finalize (object);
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
  g_object_class_install_property (object_class, 1,
      g_param_spec_boolean ("qos", "QoS",
          "Whether to drop frames that downstream reports it is too late for",
          TRUE, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));

  element_class->request_new_pad = request_new_pad;
  element_class->release_pad = lfx_mask_pad_release;

  aggregator_class->start = start;
  aggregator_class->stop = stop;
  aggregator_class->src_activate = src_activate;
  /* The video's caps go out with its other events. */
  aggregator_class->negotiate = NULL;
  aggregator_class->aggregate = aggregate;
  aggregator_class->peek_next_sample = peek_next_sample;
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
  GstPadTemplate *template =
      gst_element_class_get_pad_template (klass, "video");
  GstPad *video = gst_pad_new_from_template (template, "video");
  GstPad *src = GST_AGGREGATOR_SRC_PAD (self);

  self->video = GST_AGGREGATOR_PAD (video);
  self->barrier = gst_query_new_custom (LFX_QUERY_BARRIER,
      gst_structure_new_empty ("barrier"));
  g_rec_mutex_init (&self->pads_lock);
  self->masks = lfx_mask_queue_new (video);
  self->qos.enabled = TRUE;

  gst_pad_add_probe (video, GST_PAD_PROBE_TYPE_BUFFER, tell_upstream,
      self->masks, NULL);
  gst_pad_set_iterate_internal_links_function (src, iterate_video_pad);
  GST_PAD_SET_PROXY_CAPS (src);
  GST_PAD_SET_PROXY_CAPS (video);
  gst_element_add_pad (GST_ELEMENT (self), video);
}

GType
lfx_pairing_register (const gchar *type_name)
{
  GType type = g_type_from_name (type_name);

  if (!type) {
    type = g_type_register_static_simple (GST_TYPE_AGGREGATOR, type_name,
        sizeof (LfxPairingClass), class_init, sizeof (LfxPairing),
        instance_init, G_TYPE_FLAG_ABSTRACT);
    gst_type_mark_as_plugin_api (type, 0);
  }
  return type;
}
