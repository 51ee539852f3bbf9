/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/**
 * SECTION:element-autonightvision
 *
 * `nightvision` for any raw video: it draws in GL while the frames are in GL
 * memory, and on the CPU otherwise.
 *
 * ```
 * gst-launch-1.0 videotestsrc ! autonightvision preset=gen3 ! autovideosink
 * ```
 */

/**
 * SECTION:element-autonightgoggles
 *
 * `nightgoggles` for any raw video: it draws in GL while the frames are in GL
 * memory, and on the CPU otherwise.
 *
 * ```
 * gst-launch-1.0 gltestsrc ! autonightgoggles preset=green ! glimagesink
 * ```
 */

/**
 * SECTION:element-autogodrays
 *
 * `godrays` for any raw video and mask: it draws in GL while the video is in GL
 * memory, and on the CPU otherwise.
 *
 * ```
 * gst-launch-1.0 videotestsrc pattern=pinwheel ! autogodrays ! autovideosink
 * ```
 */

/* The bin has the settings and its twin follows them, so nothing is copied when
 * one twin takes over from the other. */
#include "auto/bin.h"

#include "auto/branch.h"
#include "auto/mask-relay.h"
#include "core/debug.h"
#include "element/register.h"
#include "element/settings.h"

/* Those of the twins' base classes that the manual speaks of. The ids below
 * them are the settings'. */
enum {
  PROP_QOS = 1000,
  PROP_LATENCY
};

typedef struct {
  GstBin parent;
  LfxSettings *settings;
  GstPad *sink, *src;

  /* Under the object lock. */
  gboolean qos;
  guint64 latency;

  /* Held while branches or masks change, and never while data is pushed. */
  GRecMutex lock;
  LfxBranch *branch; /* from the ready state on */
  GstPad *mask;
} AutoBin;

typedef struct {
  GstBinClass parent;
  const LfxEffect *effect;
  GObjectSetPropertyFunc set_setting;
  GObjectGetPropertyFunc get_setting;
} AutoBinClass;

#define CLASS_OF(self) ((AutoBinClass *) G_OBJECT_GET_CLASS (self))
#define PARENT_CLASS ((GstElementClass *) g_type_class_peek (GST_TYPE_BIN))

static gboolean
connect_mask (AutoBin *self, LfxBranch *branch)
{
  if (!self->mask || !branch)
    return TRUE;

  GstPad *target = lfx_branch_add_mask (branch);
  lfx_mask_relay_connect (self->mask, target, branch->route.gl_twin);
  return target != NULL;
}

/* Starts @branch, which may be NULL, and stops the one before. */
static gboolean
use_branch (AutoBin *self, LfxBranch *branch)
{
  gboolean started = TRUE;

  gst_ghost_pad_set_target (GST_GHOST_PAD (self->src),
      branch ? branch->src : NULL);
  gst_ghost_pad_set_target (GST_GHOST_PAD (self->sink),
      branch ? branch->sink : NULL);
  if (branch) {
    g_object_bind_property (self, "qos", branch->twin, "qos",
        G_BINDING_SYNC_CREATE);
    if (CLASS_OF (self)->effect->takes_mask)
      g_object_bind_property (self, "latency", branch->twin, "latency",
          G_BINDING_SYNC_CREATE);
    started = gst_element_sync_state_with_parent (branch->bin) &&
        connect_mask (self, branch);
  }
  if (self->mask && (!branch || !started))
    lfx_mask_relay_connect (self->mask, NULL, FALSE);
  g_clear_pointer (&self->branch, lfx_branch_free);
  self->branch = branch;
  return started;
}

static gboolean
take_route (AutoBin *self, LfxRoute route)
{
  LfxBranch *branch = lfx_branch_new (GST_ELEMENT (self), route);

  GST_DEBUG_OBJECT (self, "drawing %s", route.gl_twin ? "in GL" : "on the CPU");
  return branch && use_branch (self, branch);
}

static gboolean
follow_caps (AutoBin *self, GstCaps *caps)
{
  g_autoptr (GstCaps) downstream = gst_pad_peer_query_caps (self->src, NULL);
  LfxRoute route = lfx_route_choose (CLASS_OF (self)->effect, caps, downstream);

  /* Only this thread changes the branch while there is a stream. */
  if (memcmp (&route, &self->branch->route, sizeof route) == 0) {
    GST_DEBUG_OBJECT (self, "keeping the branch for %" GST_PTR_FORMAT, caps);
    return TRUE;
  }

  GST_DEBUG_OBJECT (self, "changing the branch for %" GST_PTR_FORMAT, caps);
  /* An aggregator still holds the last frames. */
  if (gst_pad_has_current_caps (self->sink)) {
    g_autoptr (GstQuery) drain = gst_query_new_drain ();

    gst_pad_query (self->branch->sink, drain);
  }
  g_rec_mutex_lock (&self->lock);
  gboolean followed =
      !GST_PAD_IS_FLUSHING (self->sink) && take_route (self, route);
  g_rec_mutex_unlock (&self->lock);
  return followed;
}

static gboolean
sink_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  AutoBin *self = (AutoBin *) parent;
  GstCaps *caps;

  if (GST_EVENT_TYPE (event) == GST_EVENT_CAPS) {
    gst_event_parse_caps (event, &caps);
    if (!lfx_auto_check_event (GST_ELEMENT (self), event) ||
        !follow_caps (self, caps)) {
      gst_event_unref (event);
      return FALSE;
    }
  } else if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_START) {
    /* The pad is flushing, so after a change that is under way none begins. */
    g_rec_mutex_lock (&self->lock);
    g_rec_mutex_unlock (&self->lock);
  }
  return gst_pad_event_default (pad, parent, event);
}

/* A branch would speak only of its own memory. */
static gboolean
answer_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  AutoBin *self = (AutoBin *) parent;
  GstCaps *asked;

  if (GST_QUERY_TYPE (query) != GST_QUERY_CAPS &&
      GST_QUERY_TYPE (query) != GST_QUERY_ACCEPT_CAPS)
    return gst_pad_query_default (pad, parent, query);

  g_autoptr (GstCaps) beyond =
      gst_pad_peer_query_caps (pad == self->sink ? self->src : self->sink,
          NULL);
  g_autoptr (GstCaps) caps =
      lfx_auto_caps_given (CLASS_OF (self)->effect, beyond);

  if (GST_QUERY_TYPE (query) == GST_QUERY_ACCEPT_CAPS) {
    gst_query_parse_accept_caps (query, &asked);
    gst_query_set_accept_caps_result (query,
        gst_caps_can_intersect (asked, caps));
    return TRUE;
  }
  gst_query_parse_caps (query, &asked);
  if (asked)
    gst_caps_take (&caps,
        gst_caps_intersect_full (caps, asked, GST_CAPS_INTERSECT_FIRST));
  gst_query_set_caps_result (query, caps);
  return TRUE;
}

static GstPad *
request_new_pad (GstElement *element, GstPadTemplate *template,
    const gchar *name, const GstCaps *caps)
{
  AutoBin *self = (AutoBin *) element;
  GstPad *pad = NULL;

  g_rec_mutex_lock (&self->lock);
  if (!self->mask) {
    pad = self->mask = lfx_mask_relay_new (template);
    connect_mask (self, self->branch);
    gst_element_add_pad (element, pad);
  }
  g_rec_mutex_unlock (&self->lock);
  return pad;
}

static void
release_pad (GstElement *element, GstPad *pad)
{
  AutoBin *self = (AutoBin *) element;

  g_rec_mutex_lock (&self->lock);
  /* The twin lets go of the mask's thread, and then the pad can stop. */
  if (self->branch)
    lfx_branch_remove_mask (self->branch);
  gst_pad_set_active (pad, FALSE);
  lfx_mask_relay_connect (pad, NULL, FALSE);
  self->mask = NULL;
  gst_element_remove_pad (element, pad);
  g_rec_mutex_unlock (&self->lock);
}

/* Whatever comes before the caps needs a branch too, so it starts on the CPU.
 */
static gboolean
reset_branch (AutoBin *self, gboolean wanted)
{
  g_rec_mutex_lock (&self->lock);
  gboolean done = use_branch (self, NULL) &&
      (!wanted || take_route (self, (LfxRoute){ 0 }));
  g_rec_mutex_unlock (&self->lock);
  return done;
}

static GstStateChangeReturn
change_state (GstElement *element, GstStateChange transition)
{
  AutoBin *self = (AutoBin *) element;

  if (transition == GST_STATE_CHANGE_NULL_TO_READY &&
      !reset_branch (self, TRUE))
    return GST_STATE_CHANGE_FAILURE;
  if (transition == GST_STATE_CHANGE_READY_TO_PAUSED &&
      !lfx_settings_start (self->settings))
    return GST_STATE_CHANGE_FAILURE;

  GstStateChangeReturn result =
      PARENT_CLASS->change_state (element, transition);
  if (transition == GST_STATE_CHANGE_PAUSED_TO_READY) {
    reset_branch (self, TRUE);
    lfx_settings_stop (self->settings);
  }
  if (transition == GST_STATE_CHANGE_READY_TO_NULL ||
      (transition == GST_STATE_CHANGE_NULL_TO_READY &&
          result == GST_STATE_CHANGE_FAILURE))
    reset_branch (self, FALSE);
  return result;
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  if (id < PROP_QOS) {
    CLASS_OF (object)->set_setting (object, id, value, spec);
    return;
  }
  GST_OBJECT_LOCK (object);
  if (id == PROP_QOS)
    ((AutoBin *) object)->qos = g_value_get_boolean (value);
  else
    ((AutoBin *) object)->latency = g_value_get_uint64 (value);
  GST_OBJECT_UNLOCK (object);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id < PROP_QOS) {
    CLASS_OF (object)->get_setting (object, id, value, spec);
    return;
  }
  GST_OBJECT_LOCK (object);
  if (id == PROP_QOS)
    g_value_set_boolean (value, ((AutoBin *) object)->qos);
  else
    g_value_set_uint64 (value, ((AutoBin *) object)->latency);
  GST_OBJECT_UNLOCK (object);
}

static void
finalize (GObject *object)
{
  g_rec_mutex_clear (&((AutoBin *) object)->lock);
  G_OBJECT_CLASS (PARENT_CLASS)->finalize (object);
}

static void
add_base_properties (AutoBinClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags =
      G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING;

  klass->set_setting = object_class->set_property;
  klass->get_setting = object_class->get_property;
  object_class->set_property = set_property;
  object_class->get_property = get_property;
  g_object_class_install_property (object_class, PROP_QOS,
      g_param_spec_boolean ("qos", "QoS",
          "Whether to drop frames that downstream reports it is too late for",
          TRUE, flags));
  if (klass->effect->takes_mask)
    g_object_class_install_property (object_class, PROP_LATENCY,
        g_param_spec_uint64 ("latency", "Latency",
            "Time that a frame may wait for a live mask, in nanoseconds", 0,
            G_MAXUINT64 - 1, 0, flags));
}

static void
class_init (gpointer klass, gpointer effect)
{
  GstElementClass *element_class = klass;

  ((AutoBinClass *) klass)->effect = effect;
  lfx_element_class_describe_auto (klass, effect, LFX_AUTO_CAPS);
  add_base_properties (klass);
  ((GObjectClass *) klass)->finalize = finalize;
  element_class->change_state = change_state;
  element_class->request_new_pad = request_new_pad;
  element_class->release_pad = release_pad;
}

static GstPad *
add_ghost_pad (AutoBin *self, GstElementClass *klass, const gchar *name)
{
  GstPad *pad = gst_ghost_pad_new_no_target_from_template (name,
      gst_element_class_get_pad_template (klass, name));

  gst_pad_set_query_function (pad, answer_query);
  gst_element_add_pad (GST_ELEMENT (self), pad);
  return pad;
}

static void
instance_init (GTypeInstance *instance, gpointer klass)
{
  AutoBin *self = (AutoBin *) instance;
  const LfxEffect *effect = ((AutoBinClass *) klass)->effect;

  g_rec_mutex_init (&self->lock);
  self->settings = lfx_settings_attach (GST_ELEMENT (self), effect);
  self->sink =
      add_ghost_pad (self, klass, effect->takes_mask ? "video" : "sink");
  self->src = add_ghost_pad (self, klass, "src");
  gst_pad_set_event_function (self->sink, sink_event);
  self->qos = TRUE;
}

gboolean
lfx_auto_bin_register (GstPlugin *plugin, const LfxEffect *effect)
{
  const GTypeInfo info = {
    .class_size = sizeof (AutoBinClass),
    .class_init = class_init,
    .class_data = effect,
    .instance_size = sizeof (AutoBin),
    .instance_init = instance_init,
  };

  return lfx_element_register_auto (plugin, effect, &info);
}
