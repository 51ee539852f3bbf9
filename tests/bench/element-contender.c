/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "bench/contenders.h"

#include "effects/scenes.h"

typedef struct {
  Contender contender;
  gchar *description;
  GstVideoInfo info;
  ElementOptions options;
  Rig *rig;
  GstBuffer *frame;
  gint n_frames;
  GstClockTime time;
  gdouble came_out;
} Element;

/* On the element's own thread, so that waking ours does not count. */
static GstPadProbeReturn
note_arrival (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Element *self = data;
  GstMapInfo map;

  /* Mapping is what finishes a download. */
  if (gst_buffer_map (probe->data, &map, GST_MAP_READ))
    gst_buffer_unmap (probe->data, &map);
  self->came_out = self->options & CPU_TIME ? cpu_ms () : now_ms ();
  return GST_PAD_PROBE_OK;
}

static void
load_shader (GstElement *element, const gchar *name)
{
  g_autofree gchar *path = g_build_filename (BENCH_FOLDER, name, NULL);
  g_autofree gchar *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_object_set (element, "fragment", text, NULL);
}

static void
start_element (Element *self)
{
  gboolean is_shader = g_str_has_suffix (self->description, ".frag");

  g_clear_pointer (&self->rig, rig_free);
  self->rig = rig_new ("%s", is_shader ? "glshader" : self->description);

  if (is_shader)
    load_shader (self->rig->element, self->description);
  gst_pad_add_probe (self->rig->video->sinkpad, GST_PAD_PROBE_TYPE_BUFFER,
      note_arrival, self, NULL);
  rig_set_info (self->rig, &self->info);
  if (self->options & WITH_MASK) {
    g_autoptr (Picture) mask =
        scene_branches (self->info.width, self->info.height);
    GstVideoInfo info =
        video_info (element_is_gl (self->description) ? "RGBA" : "GRAY8",
            mask->width, mask->height, NULL);

    rig_push_mask (self->rig, &info, picture_encode (mask, &info));
  }
}

static void
show_small_frame (Element *self)
{
  GstVideoInfo small =
      video_info (GST_VIDEO_INFO_NAME (&self->info), 320, 180, NULL);
  GstBuffer *frame = clip_frame (&small, 0);

  rig_set_info (self->rig, &small);
  gst_buffer_unref (rig_process (self->rig, frame, self->time));
  rig_set_info (self->rig, &self->info);
}

static gdouble
run_element (Contender *contender)
{
  Element *self = (Element *) contender;
  GstBuffer *next = clip_frame (&self->info, self->n_frames++);
  GstMapInfo map;

  if (!self->rig || self->options & FIRST_FRAME)
    start_element (self);
  if (self->options & RESIZING)
    show_small_frame (self);

  /* An element that works in place hands the same memory back for reuse. */
  gpointer memory = gst_buffer_peek_memory (self->frame, 0);
  gst_buffer_map (self->frame, &map, GST_MAP_WRITE);
  gst_buffer_extract (next, 0, map.data, map.size);
  evict (map.data, map.size);
  gst_buffer_unmap (self->frame, &map);
  GST_BUFFER_PTS (self->frame) = self->time;
  self->time += GST_SECOND / 30;

  gdouble start = self->options & CPU_TIME ? cpu_ms () : now_ms ();
  gst_harness_push (self->rig->video, self->frame);
  self->frame = gst_harness_pull (self->rig->video);
  if (!self->frame)
    g_error ("%s gave no frame", self->description);
  if (gst_buffer_peek_memory (self->frame, 0) != memory) {
    gst_buffer_unref (self->frame);
    self->frame = gst_buffer_copy_deep (next);
  }
  return self->came_out - start;
}

static void
clear_element (Contender *contender)
{
  Element *self = (Element *) contender;

  g_clear_pointer (&self->rig, rig_free);
  gst_buffer_unref (self->frame);
  g_free (self->description);
}

Contender *
element_contender (const gchar *description, const GstVideoInfo *info,
    ElementOptions options)
{
  g_autofree gchar *name = g_strndup (description, strcspn (description, " "));
  g_autoptr (GstElementFactory) factory = gst_element_factory_find (
      g_str_has_suffix (name, ".frag") ? "glshader" : name);

  if (!factory)
    return NULL;

  Element *self = contender_new (sizeof (Element), g_strdup (description),
      run_element, clear_element);
  /* In software, a literal shader takes seconds. */
  self->contender.every = g_str_has_suffix (name, ".frag") ? 3 : 1;
  self->description = g_strdup (description);
  self->info = *info;
  self->options = options;
  self->frame = gst_buffer_copy_deep (clip_frame (info, 0));
  return &self->contender;
}
