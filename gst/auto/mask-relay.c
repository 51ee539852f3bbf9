/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "auto/mask-relay.h"

#include "auto/caps.h"
#include "core/debug.h"

#define RELAY_QUARK g_quark_from_static_string ("lightfx-mask-relay")

/* As many as a twin holds: the one in use, and those that wait. */
#define N_REMEMBERED 4

typedef struct {
  GstPad *pad;
  /* Under the pad's object lock: a source pad that is linked to the target. */
  GstPad *feeder;
  gboolean takes_gl;

  /* Under its stream lock. */
  GstPad *primed; /* the feeder that has been given the past */
  GQueue recent; /* buffers since the last caps or segment */
} Relay;

static Relay *
relay_of (GstPad *pad)
{
  return g_object_get_qdata (G_OBJECT (pad), RELAY_QUARK);
}

static void
forget_buffers (Relay *self)
{
  g_queue_clear_full (&self->recent, (GDestroyNotify) gst_buffer_unref);
}

static void
free_relay (gpointer data)
{
  Relay *self = data;

  forget_buffers (self);
  gst_clear_object (&self->feeder);
  gst_clear_object (&self->primed);
  g_free (self);
}

static GstPad *
ref_feeder (Relay *self)
{
  GST_OBJECT_LOCK (self->pad);
  GstPad *feeder = self->feeder ? gst_object_ref (self->feeder) : NULL;
  GST_OBJECT_UNLOCK (self->pad);
  return feeder;
}

static gboolean
push_event (Relay *self, GstPad *feeder, GstEvent *event)
{
  GstCaps *caps = NULL;

  if (GST_EVENT_TYPE (event) == GST_EVENT_CAPS)
    gst_event_parse_caps (event, &caps);
  GST_OBJECT_LOCK (self->pad);
  gboolean disguise = caps && lfx_caps_are_gl (caps) && !self->takes_gl;
  GST_OBJECT_UNLOCK (self->pad);
  if (!disguise)
    return gst_pad_push_event (feeder, gst_event_ref (event));

  g_autoptr (GstCaps) plain = gst_caps_copy (caps);
  GST_DEBUG_OBJECT (self->pad, "the CPU will map a mask that is in GL memory");
  gst_caps_set_features (plain, 0, NULL);
  gst_structure_remove_field (gst_caps_get_structure (plain, 0),
      "texture-target");
  return gst_pad_push_event (feeder, gst_event_new_caps (plain));
}

static gboolean
replay_event (GstPad *pad, GstEvent **event, gpointer feeder)
{
  if (GST_EVENT_TYPE (*event) != GST_EVENT_EOS)
    push_event (relay_of (pad), feeder, *event);
  return TRUE;
}

static void
prime (Relay *self, GstPad *feeder)
{
  if (feeder == self->primed)
    return;

  g_autoptr (GstEvent) end =
      gst_pad_get_sticky_event (self->pad, GST_EVENT_EOS, 0);
  GST_DEBUG_OBJECT (self->pad, "giving a new twin %u masks%s",
      self->recent.length, end ? " and the end" : "");
  gst_object_replace ((GstObject **) &self->primed, GST_OBJECT (feeder));
  gst_pad_sticky_events_foreach (self->pad, replay_event, feeder);
  for (const GList *l = self->recent.head; l; l = l->next)
    gst_pad_push (feeder, gst_buffer_ref (l->data));
  if (end)
    push_event (self, feeder, end);
}

/* Passes on a buffer or a serialized event. A twin that is stopped meanwhile
 * refuses it, and then its successor gets it. */
static GstFlowReturn
pass_on (Relay *self, gpointer item)
{
  for (;;) {
    g_autoptr (GstPad) feeder = ref_feeder (self);
    GstFlowReturn flow;

    if (!feeder)
      return GST_FLOW_NOT_LINKED;
    prime (self, feeder);
    if (GST_IS_BUFFER (item))
      flow = gst_pad_push (feeder, gst_buffer_ref (item));
    else
      flow = push_event (self, feeder, item) ? GST_FLOW_OK : GST_FLOW_ERROR;

    g_autoptr (GstPad) successor = ref_feeder (self);
    if (flow == GST_FLOW_OK || successor == feeder)
      return flow;
  }
}

static GstFlowReturn
chain (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  Relay *self = relay_of (pad);
  GstFlowReturn flow = pass_on (self, buffer);

  g_queue_push_tail (&self->recent, buffer);
  if (self->recent.length > N_REMEMBERED)
    gst_buffer_unref (g_queue_pop_head (&self->recent));
  return flow;
}

static gboolean
sink_event (GstPad *pad, GstObject *parent, GstEvent *taken)
{
  Relay *self = relay_of (pad);
  g_autoptr (GstEvent) event = taken;
  const GstEventType type = GST_EVENT_TYPE (event);

  if (!GST_EVENT_IS_SERIALIZED (event)) {
    g_autoptr (GstPad) feeder = ref_feeder (self);

    return feeder && push_event (self, feeder, event);
  }

  if (!lfx_auto_check_event (GST_ELEMENT (parent), event))
    return FALSE;

  gboolean taken_on = pass_on (self, event) == GST_FLOW_OK;
  if (type == GST_EVENT_CAPS || type == GST_EVENT_SEGMENT ||
      type == GST_EVENT_FLUSH_STOP)
    forget_buffers (self);
  return taken_on;
}

/* Lets upstream have its own back. */
static void
copy_buffers (Relay *self)
{
  for (GList *l = self->recent.head; l; l = l->next) {
    g_autoptr (GstBuffer) borrowed = l->data;

    l->data = gst_buffer_copy_deep (borrowed);
  }
}

/* No answer may depend on the twin, which can change without notice. */
static gboolean
sink_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  g_autoptr (GstPad) feeder = ref_feeder (relay_of (pad));

  switch (GST_QUERY_TYPE (query)) {
    case GST_QUERY_CAPS:
    case GST_QUERY_ACCEPT_CAPS:
      return gst_pad_query_default (pad, parent, query);
    case GST_QUERY_ALLOCATION:
      gst_query_add_allocation_meta (query, GST_VIDEO_META_API_TYPE, NULL);
      lfx_video_buffer_reserve (query, N_REMEMBERED);
      return TRUE;
    case GST_QUERY_DRAIN:
      copy_buffers (relay_of (pad));
      return feeder && gst_pad_peer_query (feeder, query);
    default:
      return feeder && gst_pad_peer_query (feeder, query);
  }
}

static gboolean
activate (GstPad *pad, GstObject *parent, GstPadMode mode, gboolean active)
{
  GST_PAD_STREAM_LOCK (pad);
  forget_buffers (relay_of (pad));
  GST_PAD_STREAM_UNLOCK (pad);
  return mode == GST_PAD_MODE_PUSH;
}

GstPad *
lfx_mask_relay_new (GstPadTemplate *template)
{
  Relay *self = g_new0 (Relay, 1);

  self->pad = gst_pad_new_from_template (template, "mask");
  g_object_set_qdata_full (G_OBJECT (self->pad), RELAY_QUARK, self, free_relay);
  gst_pad_set_chain_function (self->pad, chain);
  gst_pad_set_event_function (self->pad, sink_event);
  gst_pad_set_query_function (self->pad, sink_query);
  gst_pad_set_activatemode_function (self->pad, activate);
  return self->pad;
}

static gboolean
feeder_event (GstPad *feeder, GstObject *parent, GstEvent *event)
{
  return gst_pad_push_event (gst_pad_get_element_private (feeder), event);
}

static gboolean
feeder_query (GstPad *feeder, GstObject *parent, GstQuery *query)
{
  return GST_QUERY_TYPE (query) == GST_QUERY_CAPS
      ? gst_pad_query_default (feeder, parent, query)
      : gst_pad_peer_query (gst_pad_get_element_private (feeder), query);
}

static void
prime_when_idle (GstElement *element, gpointer pad)
{
  GST_PAD_STREAM_LOCK (pad);
  g_autoptr (GstPad) feeder = ref_feeder (relay_of (pad));
  if (feeder)
    prime (relay_of (pad), feeder);
  GST_PAD_STREAM_UNLOCK (pad);
}

void
lfx_mask_relay_connect (GstPad *relay, GstPad *target, gboolean takes_gl)
{
  Relay *self = relay_of (relay);
  GstPad *feeder = NULL;

  if (target) {
    feeder = gst_object_ref_sink (gst_pad_new ("feeder", GST_PAD_SRC));
    gst_pad_set_element_private (feeder, relay);
    gst_pad_set_event_function (feeder, feeder_event);
    gst_pad_set_query_function (feeder, feeder_query);
    gst_pad_set_active (feeder, TRUE);
    gst_pad_link_full (feeder, target, GST_PAD_LINK_CHECK_NOTHING);
  }

  GST_OBJECT_LOCK (relay);
  g_autoptr (GstPad) old = self->feeder;
  self->feeder = feeder;
  self->takes_gl = takes_gl;
  GST_OBJECT_UNLOCK (relay);

  /* In another thread, since the twin may want video before it takes more. */
  if (old && feeder)
    gst_element_call_async (GST_PAD_PARENT (relay), prime_when_idle,
        gst_object_ref (relay), gst_object_unref);
}
