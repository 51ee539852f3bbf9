/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* An application that renders its own frames and occlusion mask, as a game
 * does, and gives godrays the sun by direction. The camera turns past a
 * colonnade.
 *
 *   renderer ["SINK"]    a window, unless SINK is given
 */
#include "pipeline.h"

#include <gst/app/gstappsrc.h>
#include <gst/controller/controller.h>
#include <math.h>

#define WIDTH 640
#define HEIGHT 360
#define RATE 30
#define N_FRAMES 120
#define FIELD_OF_VIEW 60.0
#define RADIANS (G_PI / 180)

typedef struct {
  GstAppSrc *video, *mask;
  GstTimedValueControlSource *azimuth;
  guint64 n_frames;
} Renderer;

/* Whether the pixel shows ground or stone, when the camera faces @heading.
 * The camera also walks, so the columns pass in front of the sun. */
static gboolean
is_solid (gint x, gint y, gdouble heading)
{
  gdouble focal_length = HEIGHT / (2 * tan (FIELD_OF_VIEW / 2 * RADIANS));
  gdouble right = x - WIDTH / 2.0, up = HEIGHT / 2.0 - y;
  gdouble bearing = heading + atan2 (right, focal_length) / RADIANS;
  gdouble height = up / hypot (right, focal_length);

  return height < -0.2 || fabs (height - 0.36) < 0.04 ||
      (height < 0.36 && fabs (remainder (bearing + heading / 2, 9)) > 3);
}

static void
push (GstAppSrc *source, gpointer pixels, gsize size, GstClockTime time)
{
  GstBuffer *buffer = gst_buffer_new_wrapped (pixels, size);

  GST_BUFFER_PTS (buffer) = time;
  GST_BUFFER_DURATION (buffer) = GST_SECOND / RATE;
  gst_app_src_push_buffer (source, buffer);
}

static void
render_frame (GstAppSrc *source, guint length, gpointer data)
{
  Renderer *renderer = data;

  if (renderer->n_frames == N_FRAMES) {
    gst_app_src_end_of_stream (renderer->mask);
    gst_app_src_end_of_stream (renderer->video);
    return;
  }

  const gsize n_pixels = (gsize) WIDTH * HEIGHT;
  GstClockTime time = renderer->n_frames * GST_SECOND / RATE;
  gdouble heading = 60.0 * renderer->n_frames++ / N_FRAMES - 30;
  guint32 *color = g_new (guint32, n_pixels);
  guint8 *mask = g_new (guint8, n_pixels);

  for (gint i = 0; i < WIDTH * HEIGHT; i++) {
    gint y = i / WIDTH;

    mask[i] = is_solid (i % WIDTH, y, heading) ? 255 : 0;
    color[i] = GUINT32_TO_LE (mask[i] ? 0x18100c : 0x203860 + (y / 3 << 16));
  }

  /* Frames queue up, so the direction goes by timestamp, not by g_object_set.
   * The sun is at bearing 0. */
  gst_timed_value_control_source_set (renderer->azimuth, time, -heading);
  push (renderer->mask, mask, n_pixels, time);
  push (renderer->video, color, 4 * n_pixels, time);
}

int
main (int argc, char **argv)
{
  gst_init (&argc, &argv);

  g_autofree gchar *size = g_strdup_printf ("width=%d,height=%d,framerate=%d/1",
      WIDTH, HEIGHT, RATE);
  g_autofree gchar *description = g_strdup_printf (
      "godrays name=rays light-mode=direction light-elevation=10 "
      "field-of-view=%d color=0xffffd090 intensity=2 ! videoconvert ! %s "
      "appsrc name=video format=time caps=video/x-raw,format=BGRx,%s "
      "! rays.video "
      "appsrc name=mask format=time caps=video/x-raw,format=GRAY8,%s "
      "! rays.mask",
      (gint) FIELD_OF_VIEW, argc > 1 ? argv[1] : "autovideosink", size, size);
  g_autoptr (GstElement) pipeline = pipeline_new (description);
  GstBin *bin = GST_BIN (pipeline);
  g_autoptr (GstElement) rays = gst_bin_get_by_name (bin, "rays");
  g_autoptr (GstElement) video = gst_bin_get_by_name (bin, "video");
  g_autoptr (GstElement) mask = gst_bin_get_by_name (bin, "mask");
  g_autoptr (GstControlSource) azimuth =
      gst_interpolation_control_source_new ();
  Renderer renderer = { GST_APP_SRC (video), GST_APP_SRC (mask),
    GST_TIMED_VALUE_CONTROL_SOURCE (azimuth) };

  gst_object_add_control_binding (GST_OBJECT (rays),
      gst_direct_control_binding_new_absolute (GST_OBJECT (rays),
          "light-azimuth", azimuth));
  g_signal_connect (video, "need-data", G_CALLBACK (render_frame), &renderer);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  return pipeline_finish (pipeline);
}
