/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "support/rig.h"

#include <gst/check/gstcheck.h>

gboolean
element_is_gl (const gchar *name)
{
  return g_str_has_prefix (name, "gl");
}

const gchar *
cpu_twin (const gchar *name)
{
  if (g_str_has_prefix (name, "auto"))
    return name + strlen ("auto");
  return element_is_gl (name) ? name + strlen ("gl") : name;
}

gboolean
element_takes_mask (const gchar *name)
{
  g_autoptr (GstElementFactory) factory = gst_element_factory_find (name);

  return gst_element_factory_get_num_pad_templates (factory) == 3;
}

static const gchar *
plugins_under_test (void)
{
  const gchar *plugins = g_getenv ("LIGHTFX_TEST_PLUGINS");

  return plugins ? plugins : "lightfx";
}

const gchar *
twin_prefix (void)
{
  if (g_str_equal (plugins_under_test (), "auto"))
    return "auto";
  return g_str_equal (plugins_under_test (), "lightfxgl") ? "gl" : "";
}

static gint
compare_names (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (GST_OBJECT_NAME (a), GST_OBJECT_NAME (b));
}

static const GPtrArray *
all_elements (void)
{
  static GPtrArray *names;

  if (names)
    return names;

  g_auto (GStrv) plugins = g_strsplit (plugins_under_test (), ",", -1);
  names = g_ptr_array_new ();
  for (gchar **plugin = plugins; *plugin; plugin++) {
    const gboolean autos = g_str_equal (*plugin, "auto");
    GList *features =
        g_list_sort (gst_registry_get_feature_list_by_plugin (
                         gst_registry_get (), autos ? "lightfx" : *plugin),
            compare_names);

    if (!features)
      g_error ("plugin %s is not in the registry", *plugin);
    for (const GList *feature = features; feature; feature = feature->next) {
      const gchar *name = GST_OBJECT_NAME (feature->data);

      if (g_str_has_prefix (name, "auto") == autos)
        g_ptr_array_add (names, (gpointer) g_intern_string (name));
    }
    gst_plugin_feature_list_free (features);
  }
  return names;
}

gint
n_elements (void)
{
  return (gint) all_elements ()->len;
}

const gchar *
element_name (gint index)
{
  return all_elements ()->pdata[index];
}

static gboolean
is_gl (const Rig *rig)
{
  return element_is_gl (
      GST_OBJECT_NAME (gst_element_get_factory (rig->element)));
}

static void
expose (Rig *rig, GstElement *element, const gchar *pad_name, const gchar *as)
{
  g_autoptr (GstPad) pad = gst_element_get_static_pad (element, pad_name);
  GstPad *ghost = gst_ghost_pad_new (as, pad);

  gst_pad_set_active (ghost, GST_STATE (rig->pipeline) > GST_STATE_READY);
  gst_element_add_pad (rig->pipeline, ghost);
}

static void
expose_input (Rig *rig, const gchar *pad_name, const gchar *as)
{
  if (!is_gl (rig)) {
    expose (rig, rig->element, pad_name, as);
    return;
  }

  GstElement *upload = gst_element_factory_make ("glupload", NULL);
  gst_bin_add (GST_BIN (rig->pipeline), upload);
  fail_unless (gst_element_link_pads (upload, "src", rig->element, pad_name));
  gst_element_sync_state_with_parent (upload);
  expose (rig, upload, "sink", as);
}

/* With LIGHTFX_TEST_ONE_GL_CONTEXT, later rigs draw in the first one's context.
 * They find it through its display. */
static GstContext *shared_display;
static GstObject *shared_gl_context;

static void
drop_shared_context (void)
{
  gst_clear_object (&shared_gl_context);
  g_clear_pointer (&shared_display, gst_context_unref);
}

static void
keep_context_of (const Rig *rig)
{
  if (shared_display || !rig->download ||
      !g_getenv ("LIGHTFX_TEST_ONE_GL_CONTEXT"))
    return;

  g_object_get (rig->download, "context", &shared_gl_context, NULL);
  if (shared_gl_context) {
    shared_display =
        gst_element_get_context (rig->pipeline, "gst.gl.GLDisplay");
    g_assert_nonnull (shared_display);
    atexit (drop_shared_context);
  }
}

Rig *
rig_new (const gchar *description, ...)
{
  Rig *rig = g_new0 (Rig, 1);
  g_autoptr (GError) error = NULL;
  va_list arguments;

  va_start (arguments, description);
  g_autofree gchar *text = g_strdup_vprintf (description, arguments);
  va_end (arguments);

  rig->element = gst_parse_launch (text, &error);
  fail_if (error, "%s: %s", text, error ? error->message : "");
  rig->pipeline = gst_object_ref_sink (gst_bin_new (NULL));
  rig->bus = gst_bus_new ();
  gst_element_set_bus (rig->pipeline, rig->bus);
  if (shared_display)
    gst_element_set_context (rig->pipeline, shared_display);
  gst_bin_add (GST_BIN (rig->pipeline), rig->element);

  GstElement *last = rig->element;
  if (is_gl (rig)) {
    last = rig->download = gst_element_factory_make ("gldownload", NULL);
    gst_bin_add (GST_BIN (rig->pipeline), last);
    fail_unless (gst_element_link (rig->element, last));
  }
  expose_input (rig, GST_OBJECT_NAME (rig->element->sinkpads->data), "sink");
  expose (rig, last, "src", "src");

  rig->video = gst_harness_new_with_element (rig->pipeline, "sink", "src");
  gst_harness_set_live (rig->video, FALSE);
  gst_harness_set_sink_caps_str (rig->video, "video/x-raw");
  return rig;
}

void
rig_free (Rig *rig)
{
  keep_context_of (rig);
  if (rig->mask)
    gst_harness_teardown (rig->mask);
  gst_harness_teardown (rig->video);
  gst_bus_set_flushing (rig->bus, TRUE);
  gst_object_unref (rig->pipeline);
  gst_object_unref (rig->bus);
  g_free (rig);
}

void
rig_set_info (Rig *rig, const GstVideoInfo *info)
{
  rig->info = *info;
  gst_harness_set_src_caps (rig->video, gst_video_info_to_caps (info));
}

void
rig_push_mask (Rig *rig, const GstVideoInfo *info, GstBuffer *buffer)
{
  if (!rig->mask) {
    gst_object_unref (gst_element_request_pad_simple (rig->element, "mask"));
    expose_input (rig, "mask", "mask");
    rig->mask = gst_harness_new_with_element (rig->pipeline, "mask", NULL);
    gst_harness_set_live (rig->mask, FALSE);
  }
  gst_harness_set_src_caps (rig->mask, gst_video_info_to_caps (info));
  fail_unless_equals_int (gst_harness_push (rig->mask, buffer), GST_FLOW_OK);
}

GstBuffer *
rig_process (Rig *rig, GstBuffer *buffer, GstClockTime pts)
{
  GstBuffer *copy = gst_buffer_copy_deep (buffer);

  GST_BUFFER_PTS (copy) = pts;
  fail_unless_equals_int (gst_harness_push (rig->video, copy), GST_FLOW_OK);

  GstBuffer *output = gst_harness_pull (rig->video);
  fail_unless (output != NULL);
  /* A buffer in GL memory would not outlive the rig. */
  if (is_gl (rig)) {
    g_autoptr (GstBuffer) downloaded = output;
    GstMapInfo map;

    fail_unless (gst_buffer_map (downloaded, &map, GST_MAP_READ));
    output = gst_buffer_new_memdup (map.data, map.size);
    gst_buffer_unmap (downloaded, &map);
    gst_buffer_copy_into (output, downloaded,
        GST_BUFFER_COPY_FLAGS | GST_BUFFER_COPY_TIMESTAMPS, 0, -1);
  }
  return output;
}

Picture *
rig_render (Rig *rig, const Picture *picture, GstClockTime pts)
{
  if (rig->info.width != picture->width ||
      rig->info.height != picture->height) {
    GstVideoInfo info =
        video_info ("RGBA", picture->width, picture->height, NULL);
    rig_set_info (rig, &info);
  }

  g_autoptr (GstBuffer) input = picture_encode (picture, &rig->info);
  g_autoptr (GstBuffer) output = rig_process (rig, input, pts);
  return picture_decode (output, &rig->info);
}

void
rig_seek (Rig *rig, GstClockTime position)
{
  GstEvent *start = gst_event_new_flush_start (),
           *stop = gst_event_new_flush_stop (TRUE);
  GstSegment segment;

  gst_segment_init (&segment, GST_FORMAT_TIME);
  segment.start = segment.time = segment.position = position;
  gst_event_set_seqnum (stop, gst_event_get_seqnum (start));
  fail_unless (gst_harness_push_event (rig->video, start));
  fail_unless (gst_harness_push_event (rig->video, stop));
  fail_unless (
      gst_harness_push_event (rig->video, gst_event_new_segment (&segment)));
}
