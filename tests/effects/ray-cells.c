/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* In large frames, the CPU finds soft rays for cells of 2 by 2 pixels. The
 * reference is too slow there, so they are held to the rays of every pixel,
 * which accuracy.c holds to it. */
#include "effects/scenes.h"

/* Outlines need every pixel, and these are too faint to show. */
#define EVERY_PIXEL "edges=1e-9"

static const struct {
  const gchar *settings;
  gdouble db;
} looks[] = {
  { "", 54 },
  { "color=0xffff8020 intensity=2 light-size=2 threshold=0.3", 50 },
  { "blend=screen color=0xff4080ff noise=1 light-x=0.1 light-y=0.8", 50 },
  { "blend=screen feather=1 streaks=1 light-size=3 threshold=0.2", 48 },
  { "blend=darken length=0.5 mix=0.7 light-size=2", 50 },
  { "output=rays light-x=1.2 light-y=-0.2 light-size=4 threshold=0.4", 50 },
  { "preset=auto light-mode=track", 46 },
  { "preset=cathedral light-mode=track lights=3 light-size=0.5 noise=0.1", 46 },
};
#define N_LOOKS ((gint) G_N_ELEMENTS (looks))

static const gchar *const formats[] = { "NV12", "I420", "NV21", "P010_10LE",
  "I420_10LE", "YUY2", "Y444", "BGRx", "RGB" };
#define N_FORMATS ((gint) G_N_ELEMENTS (formats))

/* The width leaves a remainder after the kernels' blocks. */
static GstVideoInfo
large_info (gint index)
{
  const gchar *format = formats[index % N_FORMATS];

  return video_info (format, 748, 722,
      index % 4 == 1 && !strchr (format, 'R') ? "colorimetry=1:4:0:0" : NULL);
}

static GstBuffer *
noisy_photo (gint index, const GstVideoInfo *info)
{
  g_autoptr (Picture) photo = scene_photo (index, info->width, info->height);

  scene_add_noise (photo, 0.01, index);
  return picture_encode (photo, info);
}

static GstBuffer *
render (const gchar *settings, const gchar *more, const GstVideoInfo *info,
    GstBuffer *input)
{
  g_autoptr (Rig) rig = rig_new ("godrays %s %s", settings, more);

  rig_set_info (rig, info);
  return rig_process (rig, input, 0);
}

GST_START_TEST (cells_look_like_pixels_on_any_number_of_threads)
{
  const GstVideoInfo info = large_info (__i__);
  g_autoptr (GstBuffer) input = noisy_photo (__i__ % 2, &info);

  /* Each format comes twice, for half of the looks in all. */
  for (gint i = __i__ % 4; i < N_LOOKS; i += 4) {
    const gchar *settings = looks[i].settings;
    g_autoptr (GstBuffer) pixels = render (settings, EVERY_PIXEL, &info, input);
    g_autoptr (GstBuffer) cells =
        render (settings, "n-threads=1", &info, input);
    g_autoptr (GstBuffer) threaded =
        render (settings, "n-threads=3", &info, input);
    const gdouble db = frames_psnr (pixels, cells, &info);

    GST_INFO ("%.1f dB: %s %s", db, GST_VIDEO_INFO_NAME (&info), settings);
    fail_unless (isfinite (db) && db >= looks[i].db, "%.1f dB: %s %s", db,
        GST_VIDEO_INFO_NAME (&info), settings);
    fail_unless_equals_int (frames_differ_by (cells, threaded, &info), 0);
  }
}
GST_END_TEST;

GST_START_TEST (magnified_shafts_are_right_beside_hard_edges)
{
  const gchar *settings = "light-mode=track auto-intensity=true intensity=1.6 "
                          "length=0.9 shimmer=0.3 definition=1";
  const GstVideoInfo info = large_info (0);
  g_autoptr (Picture) strokes = scene_strokes (info.width, info.height, FALSE);
  g_autoptr (GstBuffer) input = picture_encode (strokes, &info);
  g_autoptr (GstBuffer) pixels = render (settings, EVERY_PIXEL, &info, input);
  g_autoptr (GstBuffer) chosen = render (settings, "", &info, input);
  const gdouble db = frames_psnr (pixels, chosen, &info);

  fail_unless (frames_differ_by (input, chosen, &info) > 10);
  fail_unless (db >= 50, "%.1f dB", db);
}
GST_END_TEST;

/* A mix blends each pixel by itself. */
GST_START_TEST (fast_quality_keeps_the_color_of_strong_grain)
{
  const gchar *settings = "quality=fast intensity=8 noise=1 color=0xffff8020 "
                          "light-size=2 threshold=0.3";
  const GstVideoInfo info = video_info ("NV12", 640, 360, NULL);
  g_autoptr (GstBuffer) input = noisy_photo (0, &info);
  g_autoptr (GstBuffer) pixels = render (settings, "mix=0.9999", &info, input);
  g_autoptr (GstBuffer) chosen = render (settings, "", &info, input);
  const gdouble db = frames_psnr (pixels, chosen, &info);

  fail_unless (db >= 50, "%.1f dB", db);
}
GST_END_TEST;

/* The shoulder flattens the grain of bright rays, in whatever unit cells hold
 * them. */
GST_START_TEST (added_cells_have_the_grain_of_blended_pixels)
{
  const gchar *settings =
      "auto-intensity=true light-mode=track intensity=1.6 light-size=8 "
      "threshold=0.3 reach=1 feather=0 definition=0.9 streaks=1 noise=0.3";
  const GstVideoInfo info = video_info ("NV12", 1280, 720, NULL);
  g_autoptr (Picture) strokes = scene_strokes (info.width, info.height, FALSE);
  g_autoptr (GstBuffer) input = picture_encode (strokes, &info);
  g_autoptr (GstBuffer) pixels = render (settings, "mix=0.9999", &info, input);
  g_autoptr (GstBuffer) cells = render (settings, "", &info, input);
  g_autoptr (Picture) expected = picture_decode (pixels, &info),
                      actual = picture_decode (cells, &info);
  gdouble excess = 0;
  gint n_bright = 0;

  for (gint i = 0; i < info.width * info.height; i++) {
    const gdouble luma = pixel_luma (expected->pixels[i]);

    if (luma - pixel_luma (strokes->pixels[i]) > 0.3) {
      excess += pixel_luma (actual->pixels[i]) - luma;
      n_bright++;
    }
  }
  fail_unless (n_bright > 1000);
  fail_unless (fabs (255 * excess / n_bright) < 0.1, "%.2f levels",
      255 * excess / n_bright);
}
GST_END_TEST;

/* Outlines also keep it from its short way through bytes. */
GST_START_TEST (fast_quality_is_the_same_from_bytes)
{
  const GstVideoInfo info = video_info ("NV12", 640, 360, NULL);
  g_autoptr (GstBuffer) input = noisy_photo (__i__, &info);
  g_autoptr (GstBuffer) levels =
      render ("quality=fast", EVERY_PIXEL, &info, input);
  g_autoptr (GstBuffer) bytes = render ("quality=fast", "", &info, input);

  fail_unless (frames_differ_by (input, bytes, &info) > 10);
  fail_unless (frames_differ_by (levels, bytes, &info) <= 1);
}
GST_END_TEST;

/* Random samples are out of range and out of gamut too. */
GST_START_TEST (a_sample_without_light_keeps_every_bit)
{
  const GstVideoInfo info = large_info (__i__);
  g_autoptr (GstBuffer) input = gst_buffer_new_allocate (NULL, info.size, NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (__i__);
  GstMapInfo map;

  gst_buffer_map (input, &map, GST_MAP_WRITE);
  for (gsize i = 0; i < map.size; i++)
    map.data[i] = g_rand_int (random);
  gst_buffer_unmap (input, &map);

  for (gint screens = 0; screens < 2; screens++) {
    g_autoptr (GstBuffer) output = render ("color=0xff000000",
        screens ? "blend=screen" : "", &info, input);

    fail_unless_equals_int (frames_differ_by (input, output, &info), 0);
  }
}
GST_END_TEST;

static Suite *
ray_cells_suite (void)
{
  Suite *suite = suite_create ("ray-cells");
  TCase *tests = tcase_create ("ray-cells");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, cells_look_like_pixels_on_any_number_of_threads,
      0, 2 * N_FORMATS);
  tcase_add_loop_test (tests, a_sample_without_light_keeps_every_bit, 0,
      N_FORMATS);
  tcase_add_loop_test (tests, fast_quality_is_the_same_from_bytes, 0, 2);
  tcase_add_test (tests, magnified_shafts_are_right_beside_hard_edges);
  tcase_add_test (tests, fast_quality_keeps_the_color_of_strong_grain);
  tcase_add_test (tests, added_cells_have_the_grain_of_blended_pixels);
  return suite;
}

GST_CHECK_MAIN (ray_cells);
