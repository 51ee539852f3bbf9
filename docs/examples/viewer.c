/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A live viewer: keys switch the effect and the preset, and the mouse drags the
 * light.
 *
 *   viewer ["SOURCE"]    a camera, or else a test picture, unless SOURCE is
 * given
 */
#include "pipeline.h"

#include <gst/controller/controller.h>
#include <gst/video/video.h>

#define HELP                                                \
  "1 night vision, 2 god rays, 3 goggles, p next preset,\n" \
  "g goggles on or off, drag to move the light, q quit\n"
#define CAMERA "autovideosrc ! video/x-raw,width=[640,1920],height=[360,1080]"
#define GOGGLES_TIME (600 * GST_MSECOND)

enum {
  VISION,
  RAYS,
  GOGGLES,
  N_EFFECTS
};
static const gchar *const names[] = { "nightvision", "godrays",
  "nightgoggles" };

typedef struct {
  GstElement *pipeline, *effects[N_EFFECTS];
  gint chosen;
  guint n_presets_loaded;
  gboolean goggles_on, dragging;
} Viewer;

/* Eases a property from where it is now to @goal. */
static void
ease (GstElement *element, const gchar *property, gdouble goal)
{
  g_autoptr (GstControlSource) source = gst_interpolation_control_source_new ();
  gint64 now = 0;
  gdouble start;

  gst_element_query_position (element, GST_FORMAT_TIME, &now);
  g_object_get (element, property, &start, NULL);
  g_object_set (source, "mode", GST_INTERPOLATION_MODE_LINEAR, NULL);
  for (gint step = 0; step <= 16; step++) {
    gdouble share = step / 16.0;

    gst_timed_value_control_source_set (GST_TIMED_VALUE_CONTROL_SOURCE (source),
        step ? now + GOGGLES_TIME * step / 16 : 0,
        start + (goal - start) * share * share * (3 - 2 * share));
  }
  gst_object_add_control_binding (GST_OBJECT (element),
      gst_direct_control_binding_new_absolute (GST_OBJECT (element), property,
          source));
}

static void
wear_goggles (Viewer *viewer, gboolean on)
{
  viewer->goggles_on = on;
  ease (viewer->effects[GOGGLES], "mix", on ? 1 : 0);
  ease (viewer->effects[GOGGLES], "lens-radius", on ? 0.5 : 1.2);
}

/* An effect whose mix is 0 costs nothing, so the pipeline never changes. */
static void
choose_effect (Viewer *viewer, gint chosen)
{
  viewer->chosen = chosen;
  viewer->n_presets_loaded = 0;
  for (gint i = 0; i < GOGGLES; i++)
    g_object_set (viewer->effects[i], "mix", i == chosen ? 1.0 : 0.0, NULL);
  wear_goggles (viewer, chosen == GOGGLES);
  g_print ("%s\n", names[chosen]);
}

static void
load_next_preset (Viewer *viewer)
{
  GstPreset *effect = GST_PRESET (viewer->effects[viewer->chosen]);
  g_auto (GStrv) presets = gst_preset_get_preset_names (effect);
  const gchar *name =
      presets[viewer->n_presets_loaded++ % g_strv_length (presets)];

  if (gst_preset_load_preset (effect, name))
    g_print ("%s @preset=%s\n", names[viewer->chosen], name);
}

static void
press_key (Viewer *viewer, const gchar *key)
{
  if (key[0] >= '1' && key[0] < '1' + N_EFFECTS)
    choose_effect (viewer, key[0] - '1');
  else if (g_str_equal (key, "p"))
    load_next_preset (viewer);
  else if (g_str_equal (key, "g"))
    wear_goggles (viewer, !viewer->goggles_on);
  else if (g_str_equal (key, "q"))
    gst_element_post_message (viewer->pipeline, gst_message_new_eos (NULL));
}

static void
move_light (Viewer *viewer, GstPad *pad, GstEvent *event)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  GstObject *rays = GST_OBJECT (viewer->effects[RAYS]);
  GstVideoInfo info;
  gdouble x, y;

  if (!caps || !gst_video_info_from_caps (&info, caps) ||
      !gst_navigation_event_get_coordinates (event, &x, &y))
    return;
  gst_util_set_object_arg (G_OBJECT (rays), "light-mode", "fixed");
  g_object_set (rays, "light-x", CLAMP (x / info.width, 0, 1), "light-y",
      CLAMP (y / info.height, 0, 1), NULL);
}

/* The sink sends its window's keys and clicks upstream as navigation events. */
static GstPadProbeReturn
watch_input (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Viewer *viewer = data;
  GstEvent *event = GST_PAD_PROBE_INFO_EVENT (probe);
  const gchar *key;

  switch (gst_navigation_event_get_type (event)) {
    case GST_NAVIGATION_EVENT_KEY_PRESS:
      if (gst_navigation_event_parse_key_event (event, &key))
        press_key (viewer, key);
      break;
    case GST_NAVIGATION_EVENT_MOUSE_BUTTON_PRESS:
      viewer->dragging = TRUE;
      move_light (viewer, pad, event);
      break;
    case GST_NAVIGATION_EVENT_MOUSE_MOVE:
      if (viewer->dragging)
        move_light (viewer, pad, event);
      break;
    case GST_NAVIGATION_EVENT_MOUSE_BUTTON_RELEASE:
      viewer->dragging = FALSE;
      break;
    default:
      break;
  }
  return GST_PAD_PROBE_OK;
}

int
main (int argc, char **argv)
{
  gst_init (&argc, &argv);

  g_autofree gchar *description =
      g_strdup_printf ("%s ! videoconvert ! godrays name=godrays mix=0 "
                       "! nightvision name=nightvision "
                       "! nightgoggles name=nightgoggles mix=0 lens-radius=1.2 "
                       "! videoconvert ! autovideosink",
          argc > 1 ? argv[1] : CAMERA);
  g_autoptr (GstElement) pipeline = pipeline_new (description);
  Viewer viewer = { pipeline };

  for (gint i = 0; i < N_EFFECTS; i++)
    viewer.effects[i] = gst_bin_get_by_name (GST_BIN (pipeline), names[i]);
  gst_pad_add_probe (viewer.effects[GOGGLES]->srcpads->data,
      GST_PAD_PROBE_TYPE_EVENT_UPSTREAM, watch_input, &viewer, NULL);

  g_print (HELP);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  int status = pipeline_finish (pipeline);

  for (gint i = 0; i < N_EFFECTS; i++)
    gst_object_unref (viewer.effects[i]);
  return status;
}
