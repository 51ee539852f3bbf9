/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* viewer ["SOURCE"] shows a camera, or else a test picture. Keys switch the
 * effect and the preset, and the mouse drags the light. */
#include "pipeline.h"

#include <gst/video/video.h>

#define HELP                                                \
  "1 night vision, 2 god rays, 3 goggles, p next preset,\n" \
  "g goggles on or off, drag to move the light, q quit\n"
#define CAMERA "autovideosrc ! video/x-raw,width=[640,1920],height=[360,1080]"

enum {
  VISION,
  RAYS,
  GOGGLES,
  N_EFFECTS
};
static const gchar *const names[] = { "nightvision", "godrays",
  "nightgoggles" };

static GstElement *pipeline, *effects[N_EFFECTS];
static gint chosen;
static guint n_presets_loaded;
static gboolean goggles_on, dragging;

static void
wear_goggles (gboolean on)
{
  if (on != goggles_on)
    g_object_set (effects[GOGGLES], "preset",
        on ? "green,power-on" : "green,power-off", "mix", 1.0, NULL);
  goggles_on = on;
}

/* An effect whose mix is 0 costs nothing, so the pipeline never changes. */
static void
choose_effect (gint effect)
{
  chosen = effect;
  n_presets_loaded = 0;
  for (gint i = 0; i < GOGGLES; i++)
    g_object_set (effects[i], "mix", i == chosen ? 1.0 : 0.0, NULL);
  wear_goggles (chosen == GOGGLES);
  g_print ("%s\n", names[chosen]);
}

static void
load_next_preset (void)
{
  g_auto (GStrv) all =
      gst_preset_get_preset_names (GST_PRESET (effects[chosen]));
  const gchar *name = all[n_presets_loaded++ % g_strv_length (all)];

  g_object_set (effects[chosen], "preset", name, NULL);
  g_print ("%s preset=%s\n", names[chosen], name);
}

static void
press_key (const gchar *key)
{
  if (key[0] >= '1' && key[0] < '1' + N_EFFECTS)
    choose_effect (key[0] - '1');
  else if (g_str_equal (key, "p"))
    load_next_preset ();
  else if (g_str_equal (key, "g"))
    wear_goggles (!goggles_on);
  else if (g_str_equal (key, "q"))
    gst_element_post_message (pipeline, gst_message_new_eos (NULL));
}

static void
move_light (GstPad *pad, gdouble x, gdouble y)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  GstVideoInfo info;

  if (!caps || !gst_video_info_from_caps (&info, caps))
    return;
  gst_util_set_object_arg (G_OBJECT (effects[RAYS]), "light-mode", "fixed");
  g_object_set (effects[RAYS], "light-x", CLAMP (x / info.width, 0, 1),
      "light-y", CLAMP (y / info.height, 0, 1), NULL);
}

/* The sink sends its window's keys and clicks upstream as navigation events. */
static GstPadProbeReturn
watch_input (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  GstEvent *event = GST_PAD_PROBE_INFO_EVENT (probe);
  GstNavigationEventType type = gst_navigation_event_get_type (event);
  const gchar *key;
  gdouble x, y;

  if (type == GST_NAVIGATION_EVENT_KEY_PRESS &&
      gst_navigation_event_parse_key_event (event, &key))
    press_key (key);
  dragging |= type == GST_NAVIGATION_EVENT_MOUSE_BUTTON_PRESS;
  dragging &= type != GST_NAVIGATION_EVENT_MOUSE_BUTTON_RELEASE;
  if (dragging && type != GST_NAVIGATION_EVENT_INVALID &&
      gst_navigation_event_get_coordinates (event, &x, &y))
    move_light (pad, x, y);
  return GST_PAD_PROBE_OK;
}

int
main (int argc, char **argv)
{
  gst_init (&argc, &argv);

  g_autofree gchar *description =
      g_strdup_printf ("%s ! autogodrays name=godrays mix=0 "
                       "! autonightvision name=nightvision "
                       "! autonightgoggles name=nightgoggles mix=0 "
                       "! autovideosink",
          argc > 1 ? argv[1] : CAMERA);
  pipeline = pipeline_new (description);
  for (gint i = 0; i < N_EFFECTS; i++) {
    effects[i] = gst_bin_get_by_name (GST_BIN (pipeline), names[i]);
    gst_object_unref (effects[i]); /* the pipeline holds it */
  }
  gst_pad_add_probe (effects[GOGGLES]->srcpads->data,
      GST_PAD_PROBE_TYPE_EVENT_UPSTREAM, watch_input, NULL, NULL);

  g_print (HELP);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  int status = pipeline_finish (pipeline);
  gst_object_unref (pipeline);
  return status;
}
