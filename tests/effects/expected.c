/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/expected.h"

#include "effects/reference.h"

static GstBuffer *
draw (const Rig *rig, GstBuffer *input, const Picture *mask)
{
  const GstVideoInfo *info = &rig->info;
  g_autoptr (Picture) video = picture_decode (input, info);
  g_autoptr (Picture) luma =
      GST_VIDEO_INFO_IS_YUV (info) ? picture_decode_y (input, info) : NULL;
  g_autoptr (Picture) result = reference_render (rig->element,
      &(Scene){ video, luma, mask, (gdouble) info->par_n / info->par_d,
          DEFINING_TAPS });

  return picture_encode (result, info);
}

static void
add_bytes (GChecksum *key, gconstpointer bytes, gsize size)
{
  g_checksum_update (key, (const guchar *) &size, sizeof size);
  g_checksum_update (key, bytes, (gssize) size);
}

static void
add_text (GChecksum *key, const gchar *text)
{
  add_bytes (key, text, strlen (text));
}

/* An image counts by what it holds, not by its name. */
static void
add_property (GChecksum *key, GstElement *element, const gchar *name)
{
  g_auto (GValue) value = G_VALUE_INIT;
  g_autofree gchar *text = NULL;
  gsize size;

  g_object_get_property (G_OBJECT (element), name, &value);
  if (g_str_has_suffix (name, "-location") && g_value_get_string (&value)) {
    g_assert_true (
        g_file_get_contents (g_value_get_string (&value), &text, &size, NULL));
  } else {
    text = gst_value_serialize (&value);
    size = text ? strlen (text) : 0;
  }
  add_text (key, name);
  add_bytes (key, text, size);
}

static gchar *
name_of_frame (const Rig *rig, GstBuffer *input, const Picture *mask)
{
  g_autoptr (GChecksum) key = g_checksum_new (G_CHECKSUM_MD5);
  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&rig->info);
  g_autofree gchar *format = gst_caps_to_string (caps);
  g_autofree GParamSpec **specs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (rig->element), NULL);
  GstMapInfo map;

  add_text (key,
      cpu_twin (GST_OBJECT_NAME (gst_element_get_factory (rig->element))));
  for (GParamSpec **spec = specs; *spec; spec++) {
    if (reference_may_read (rig->element, (*spec)->name))
      add_property (key, rig->element, (*spec)->name);
  }
  add_text (key, format);
  g_assert_true (gst_buffer_map (input, &map, GST_MAP_READ));
  add_bytes (key, map.data, map.size);
  gst_buffer_unmap (input, &map);
  if (mask)
    add_bytes (key, mask,
        sizeof *mask + sizeof *mask->pixels * mask->width * mask->height);
  return g_strdup (g_checksum_get_string (key));
}

GstBuffer *
expected_frame (const Rig *rig, GstBuffer *input, const Picture *mask)
{
  const gchar *folder = g_getenv ("LIGHTFX_TEST_FRAMES");

  if (!folder)
    return draw (rig, input, mask);

  g_autofree gchar *name = name_of_frame (rig, input, mask);
  g_autofree gchar *path = g_build_filename (folder, name, NULL);
  g_autofree gchar *bytes = NULL;
  gsize size;

  if (g_file_get_contents (path, &bytes, &size, NULL) && size == rig->info.size)
    return gst_buffer_new_wrapped (g_steal_pointer (&bytes), size);

  GstBuffer *frame = draw (rig, input, mask);
  g_autoptr (GError) error = NULL;
  GstMapInfo map;

  g_assert_true (gst_buffer_map (frame, &map, GST_MAP_READ));
  g_file_set_contents (path, (const gchar *) map.data, (gssize) map.size,
      &error);
  g_assert_no_error (error);
  gst_buffer_unmap (frame, &map);
  return frame;
}
