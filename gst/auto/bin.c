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

/* The bin has the settings, and its pairer the mask. The twin inside the switch
 * follows both, so nothing is copied when another takes over. */
#include "auto/bin.h"

#include "auto/caps.h"
#include "auto/pairer.h"
#include "auto/switch.h"
#include "element/register.h"
#include "settings/settings.h"

/* Those of the twins' base classes that the manual speaks of. The ids below
 * them are the settings'. */
enum {
  PROP_QOS = 1000,
  PROP_LATENCY
};

typedef struct {
  GstBin parent;
  LfxSettings *settings;
  GstElement *pairer; /* for an effect that takes a mask */
  GstElement *switcher;
  gint qos; /* atomic */
} AutoBin;

typedef struct {
  GstBinClass parent;
  const LfxEffect *effect;
  GObjectSetPropertyFunc set_setting;
  GObjectGetPropertyFunc get_setting;
} AutoBinClass;

#define CLASS_OF(self) ((AutoBinClass *) G_OBJECT_GET_CLASS (self))
#define PARENT_CLASS ((GstElementClass *) g_type_class_peek (GST_TYPE_BIN))

/* A converter would allocate before the twin could refuse a size. */
static gboolean
check_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GstCaps *caps = NULL;
  GstVideoInfo info;

  if (GST_EVENT_TYPE (event) == GST_EVENT_CAPS)
    gst_event_parse_caps (event, &caps);
  if (!caps || lfx_video_info_from_caps (GST_ELEMENT (parent), &info, caps))
    return gst_pad_event_default (pad, parent, event);
  gst_event_unref (event);
  return FALSE;
}

static GstPad *
expose (AutoBin *self, GstPad *target, GstPadTemplate *template)
{
  GstPad *pad = gst_ghost_pad_new_from_template (template->name_template,
      target, template);

  gst_pad_set_event_function (pad, check_event);
  gst_element_add_pad (GST_ELEMENT (self), pad);
  return pad;
}

static GstPad *
request_new_pad (GstElement *element, GstPadTemplate *template,
    const gchar *name, const GstCaps *caps)
{
  AutoBin *self = (AutoBin *) element;
  g_autoptr (GstPad) existing = gst_element_get_static_pad (element, "mask");
  g_autoptr (GstPad) target =
      existing ? NULL : gst_element_request_pad_simple (self->pairer, "mask");

  return target ? expose (self, target, template) : NULL;
}

static void
release_pad (GstElement *element, GstPad *pad)
{
  g_autoptr (GstPad) target = gst_ghost_pad_get_target (GST_GHOST_PAD (pad));

  /* The pairer lets go of the mask's thread, and then the pad can stop. There
   * is no target when the bin is disposed of. */
  if (target)
    gst_element_release_request_pad (((AutoBin *) element)->pairer, target);
  gst_pad_set_active (pad, FALSE);
  gst_element_remove_pad (element, pad);
}

static GstStateChangeReturn
change_state (GstElement *element, GstStateChange transition)
{
  AutoBin *self = (AutoBin *) element;

  if (transition == GST_STATE_CHANGE_NULL_TO_READY &&
      !lfx_switch_reset (self->switcher, TRUE))
    return GST_STATE_CHANGE_FAILURE;
  if (transition == GST_STATE_CHANGE_READY_TO_PAUSED &&
      !lfx_settings_start (self->settings))
    return GST_STATE_CHANGE_FAILURE;

  GstStateChangeReturn result =
      PARENT_CLASS->change_state (element, transition);
  if (transition == GST_STATE_CHANGE_PAUSED_TO_READY) {
    lfx_switch_reset (self->switcher, TRUE);
    lfx_settings_stop (self->settings);
  }
  if (transition == GST_STATE_CHANGE_READY_TO_NULL ||
      (transition == GST_STATE_CHANGE_NULL_TO_READY &&
          result == GST_STATE_CHANGE_FAILURE))
    lfx_switch_reset (self->switcher, FALSE);
  return result;
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  AutoBin *self = (AutoBin *) object;

  if (id == PROP_QOS)
    g_atomic_int_set (&self->qos, g_value_get_boolean (value));
  else if (id == PROP_LATENCY)
    g_object_set_property (G_OBJECT (self->pairer), spec->name, value);
  else
    CLASS_OF (self)->set_setting (object, id, value, spec);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  AutoBin *self = (AutoBin *) object;

  if (id == PROP_QOS)
    g_value_set_boolean (value, g_atomic_int_get (&self->qos));
  else if (id == PROP_LATENCY)
    g_object_get_property (G_OBJECT (self->pairer), spec->name, value);
  else
    CLASS_OF (self)->get_setting (object, id, value, spec);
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
  element_class->change_state = change_state;
  element_class->request_new_pad = request_new_pad;
  element_class->release_pad = release_pad;
}

static void
expose_always (AutoBin *self, GstElementClass *klass, GstElement *child,
    const gchar *name)
{
  g_autoptr (GstPad) target = gst_element_get_static_pad (child, name);

  expose (self, target, gst_element_class_get_pad_template (klass, name));
}

static void
instance_init (GTypeInstance *instance, gpointer klass)
{
  AutoBin *self = (AutoBin *) instance;
  const LfxEffect *effect = ((AutoBinClass *) klass)->effect;

  self->qos = TRUE;
  self->settings = lfx_settings_attach (GST_ELEMENT (self), effect);
  self->pairer = effect->takes_mask ? lfx_pairer_new () : NULL;
  self->switcher = lfx_switch_new (GST_ELEMENT (self), self->pairer);
  gst_bin_add (GST_BIN (self), self->switcher);
  if (self->pairer) {
    gst_bin_add (GST_BIN (self), self->pairer);
    gst_element_link_pads_full (self->pairer, "src", self->switcher, "sink",
        GST_PAD_LINK_CHECK_NOTHING);
    expose_always (self, klass, self->pairer, "video");
  } else {
    expose_always (self, klass, self->switcher, "sink");
  }
  expose_always (self, klass, self->switcher, "src");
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
