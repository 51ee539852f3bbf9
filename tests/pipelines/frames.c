/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pipelines/frames.h"

GStrv
formats_of (const gchar *element, const gchar *pad)
{
  g_autoptr (GstElement) instance = gst_object_ref_sink (
      gst_element_factory_make (element_is_gl (element) ? element
                                                        : cpu_twin (element),
          NULL));
  GstPadTemplate *template = gst_element_get_pad_template (instance, pad);
  const GValue *formats =
      gst_structure_get_value (gst_caps_get_structure (template->caps, 0),
          "format");
  gboolean is_list = GST_VALUE_HOLDS_LIST (formats);
  guint n = is_list ? gst_value_list_get_size (formats) : 1;
  GStrv names = g_new0 (gchar *, n + 1);

  for (guint i = 0; i < n; i++)
    names[i] = g_value_dup_string (
        is_list ? gst_value_list_get_value (formats, i) : formats);
  return names;
}

const gchar *
camera_format (const gchar *element)
{
  return element_is_gl (element) ? "RGBA" : "I420";
}

GstBuffer *
photo_frame (const GstVideoInfo *info)
{
  static Picture *photo;

  if (!photo)
    photo = picture_load ("rays-forest.jpg", 320, 240);

  g_autoptr (Picture) picture = picture_new (info->width, info->height);
  for (gint y = 0; y < info->height; y++) {
    for (gint x = 0; x < info->width; x++)
      memcpy (picture_at (picture, x, y),
          picture_at (photo, (2 * x + 1) * 160 / info->width,
              (2 * y + 1) * 120 / info->height),
          sizeof (gdouble[4]));
  }
  return picture_encode (picture, info);
}

Rig *
rig_with_info (const gchar *description, const GstVideoInfo *info)
{
  Rig *rig = rig_new ("%s", description);

  rig_set_info (rig, info);
  return rig;
}

GstBuffer *
render_once (const gchar *description, const GstVideoInfo *info,
    GstBuffer *input)
{
  g_autoptr (Rig) rig = rig_with_info (description, info);

  return rig_process (rig, input, 0);
}

GstBuffer *
push_and_pull (Rig *rig, GstBuffer *buffer, GstClockTime pts)
{
  GST_BUFFER_PTS (buffer) = pts;
  fail_unless_equals_int (gst_harness_push (rig->video, buffer), GST_FLOW_OK);

  GstBuffer *output = gst_harness_pull (rig->video);
  fail_unless (output != NULL);
  return output;
}

const gchar *
without_noise (const gchar *element)
{
  g_autoptr (GstElement) instance =
      gst_object_ref_sink (gst_element_factory_make (element, NULL));

  return g_object_class_find_property (G_OBJECT_GET_CLASS (instance), "noise")
      ? " noise=0"
      : "";
}
