/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What nightgoggles does beyond its formula: its gain, and its presets on every
 * shape of frame. */
#include "effects/expected.h"
#include "effects/scenes.h"

static const gint sizes[][2] = { { 216, 384 }, { 256, 256 }, { 320, 180 },
  { 512, 144 } };
#define N_SIZES ((gint) G_N_ELEMENTS (sizes))

static Picture *
show (const gchar *preset, const Picture *scene, gdouble seconds)
{
  g_autoptr (Rig) rig =
      rig_new ("%snightgoggles @preset=%s", twin_prefix (), preset);

  return rig_render (rig, scene, (GstClockTime) (seconds * GST_SECOND));
}

GST_START_TEST (auto_shows_a_dark_scene_as_bright_and_green)
{
  g_autoptr (Picture) photo = scene_photo (__i__, 320, 180);
  g_autoptr (Picture) seen = show ("auto", photo, 0);

  scene_scale (photo, 0.125);

  g_autoptr (Picture) seen_darker = show ("auto", photo, 0);
  assert_near (scene_mean (seen_darker, 1) / scene_mean (seen, 1), 1, 0.1);
  fail_unless (scene_mean (seen, 1) >
      1.8 * MAX (scene_mean (seen, 0), scene_mean (seen, 2)));
}
GST_END_TEST;

static const struct {
  const gchar *preset;
  gdouble seconds;
} closed[] = { { "auto" }, { "green" }, { "binocular" }, { "panoramic" },
  { "power-on", 2 }, { "power-off", 0 } };

GST_START_TEST (every_preset_fits_every_frame)
{
  const gint width = sizes[__i__ % N_SIZES][0],
             height = sizes[__i__ % N_SIZES][1];
  g_autoptr (Picture) wall = scene_flat (width, height, 0.5);
  g_autoptr (Picture) seen = show (closed[__i__ / N_SIZES].preset, wall,
      closed[__i__ / N_SIZES].seconds);

  for (gint x = 0; x < width; x++)
    assert_near (picture_at (seen, x, 0)[1] +
            picture_at (seen, x, height - 1)[1],
        0, 0.04);
  for (gint y = 0; y < height; y++)
    assert_near (picture_at (seen, 0, y)[1] +
            picture_at (seen, width - 1, y)[1],
        0, 0.04);
  fail_unless (picture_at (seen, width / 2, height / 2)[1] > 0.4);
}
GST_END_TEST;

GST_START_TEST (the_open_end_shows_the_whole_frame)
{
  const gboolean off = __i__ >= N_SIZES;
  g_autoptr (Picture) wall =
      scene_flat (sizes[__i__ % N_SIZES][0], sizes[__i__ % N_SIZES][1], 1);
  g_autoptr (Picture) seen =
      show (off ? "power-off" : "power-on", wall, off ? 2 : 0);

  fail_unless (pictures_are_equal (seen, wall));
}
GST_END_TEST;

GST_START_TEST (current_gain_is_the_last_frames)
{
  g_autoptr (Rig) rig = rig_new ("%s%s gain=2 auto-gain=true", twin_prefix (),
      __i__ ? "nightvision" : "nightgoggles");
  g_autoptr (Picture) wall = scene_flat (64, 36, 0.2);
  gdouble gain;

  g_free (rig_render (rig, wall, 0));
  g_object_get (rig->element, "current-gain", &gain, NULL);
  assert_near (gain, 2 * 0.3 / 0.2, 0.01);

  scene_set (rig->element, "auto-gain=false");
  g_free (rig_render (rig, wall, GST_SECOND));
  g_object_get (rig->element, "current-gain", &gain, NULL);
  assert_near (gain, 2, 0);
}
GST_END_TEST;

/* Each deviation is under 2.6 pixels, as the default is at 720p. */
static const struct {
  const gchar *settings;
  gboolean is_colored, is_chroma_only;
} sharp_looks[] = { { "blur=0.01 gain=11" }, { "blur=0.01 gain=11", TRUE },
  { "blur=0.013 gain=16 glow=0", TRUE }, { "blur=0.01", TRUE, TRUE } };

GST_START_TEST (a_small_blur_is_right_beside_hard_edges)
{
  const gchar *settings = sharp_looks[__i__].settings;
  const GstVideoInfo info = video_info ("NV12", 320, 180, NULL);
  g_autoptr (Picture) strokes =
      scene_strokes (320, 180, sharp_looks[__i__].is_colored);
  g_autoptr (GstBuffer) input = picture_encode (strokes, &info);
  g_autoptr (Rig) rig = rig_new ("nightgoggles lens-shape=none %s", settings);

  rig_set_info (rig, &info);
  g_autoptr (GstBuffer) output = rig_process (rig, input, 0);
  g_autoptr (GstBuffer) expected = expected_frame (rig, input, NULL);
  if (sharp_looks[__i__].is_chroma_only) {
    output = gst_buffer_make_writable (output);
    expected = gst_buffer_make_writable (expected);
    gst_buffer_memset (output, 0, 0, info.offset[1]);
    gst_buffer_memset (expected, 0, 0, info.offset[1]);
  }

  const gdouble db = frames_psnr (output, expected, &info);
  /* The manual's figure for a plane of YUV. */
  fail_unless (db >= 40, "%.1f dB: %s", db, settings);
}
GST_END_TEST;

static Suite *
goggles_suite (void)
{
  Suite *suite = suite_create ("goggles");
  TCase *tests = tcase_create ("goggles");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, auto_shows_a_dark_scene_as_bright_and_green, 0,
      4);
  tcase_add_loop_test (tests, every_preset_fits_every_frame, 0,
      N_SIZES * G_N_ELEMENTS (closed));
  tcase_add_loop_test (tests, the_open_end_shows_the_whole_frame, 0,
      2 * N_SIZES);
  tcase_add_loop_test (tests, current_gain_is_the_last_frames, 0, 2);
  /* Only the CPU has cells there. */
  if (!*twin_prefix ())
    tcase_add_loop_test (tests, a_small_blur_is_right_beside_hard_edges, 0,
        G_N_ELEMENTS (sharp_looks));
  return suite;
}

GST_CHECK_MAIN (goggles);
