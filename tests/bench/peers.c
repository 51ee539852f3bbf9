/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "bench/contenders.h"

#include "effects/reference.h"

#include <glib/gstdio.h>
#include <sys/resource.h>

#define FFMPEG_FRAMES 12

typedef struct {
  Contender contender;
  GstElement *settings;
  Picture *photo;
} Reference;

static gdouble
run_reference (Contender *contender)
{
  Reference *self = (Reference *) contender;
  gdouble start = now_ms ();

  g_free (reference_render (self->settings,
      &(Scene){ self->photo, NULL, NULL, 1, DEFINING_TAPS }));
  return now_ms () - start;
}

static void
clear_reference (Contender *contender)
{
  gst_object_unref (((Reference *) contender)->settings);
  g_free (((Reference *) contender)->photo);
}

Contender *
reference_contender (const gchar *description, const GstVideoInfo *info)
{
  Reference *self = contender_new (sizeof (Reference), g_strdup (description),
      run_reference, clear_reference);
  GstBuffer *frame = clip_frame (info, 0);

  self->contender.every = 5;
  self->settings = gst_object_ref_sink (gst_parse_launch (description, NULL));
  self->photo = picture_decode (frame, info);
  return &self->contender;
}

typedef struct {
  Contender contender;
  gchar *graph, *input, *size;
} Ffmpeg;

static gdouble
children_cpu_ms (void)
{
  struct rusage usage;

  getrusage (RUSAGE_CHILDREN, &usage);
  return (gdouble) (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
      (gdouble) (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
}

static gdouble
time_graph (const Ffmpeg *self, const gchar *graph, gint n_frames)
{
  g_autofree gchar *loops = g_strdup_printf ("%d", n_frames - 1);
  const gchar *command[] = { "ffmpeg", "-nostdin", "-v", "error",
    "-filter_complex_threads", "1", "-f", "rawvideo", "-pix_fmt", "yuv420p",
    "-s", self->size, "-stream_loop", loops, "-i", self->input,
    "-filter_complex", graph, "-f", "null", "-", NULL };
  gdouble start = children_cpu_ms ();
  gint status = -1;

  g_spawn_sync (NULL, (gchar **) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
      NULL, NULL, &status, NULL);
  g_assert_cmpint (status, ==, 0);
  return children_cpu_ms () - start;
}

/* Two frames with the graph cancel its set-up, and none with it the reading. */
static gdouble
run_ffmpeg (Contender *contender)
{
  Ffmpeg *self = (Ffmpeg *) contender;
  gdouble with = time_graph (self, self->graph, FFMPEG_FRAMES + 2) -
      time_graph (self, self->graph, 2);
  gdouble without = time_graph (self, "null", FFMPEG_FRAMES + 2) -
      time_graph (self, "null", 2);

  return (with - without) / FFMPEG_FRAMES;
}

static void
clear_ffmpeg (Contender *contender)
{
  Ffmpeg *self = (Ffmpeg *) contender;

  g_unlink (self->input);
  g_free (self->input);
  g_free (self->graph);
  g_free (self->size);
}

Contender *
ffmpeg_contender (const gchar *label, const gchar *graph, gint width,
    gint height)
{
  g_autofree gchar *program = g_find_program_in_path ("ffmpeg");

  if (!program)
    return NULL;

  Ffmpeg *self = contender_new (sizeof (Ffmpeg), g_strdup (label), run_ffmpeg,
      clear_ffmpeg);
  GstVideoInfo info = video_info ("I420", width, height, NULL);
  GstBuffer *frame = clip_frame (&info, 0);
  GstMapInfo map;

  self->contender.every = 3;
  self->graph = g_strdup (graph);
  self->size = g_strdup_printf ("%dx%d", width, height);
  g_close (g_file_open_tmp ("frame-XXXXXX.yuv", &self->input, NULL), NULL);
  gst_buffer_map (frame, &map, GST_MAP_READ);
  g_assert_true (g_file_set_contents (self->input, (const gchar *) map.data,
      (gssize) map.size, NULL));
  gst_buffer_unmap (frame, &map);
  return &self->contender;
}
