/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The kinds of ray that godrays casts, and how they move. */
#include "effects/scenes.h"

#define WIDTH 256
#define HEIGHT 144

GST_START_TEST (a_light_behind_the_camera_casts_nothing)
{
  static const gchar *const directions[] = { "light-azimuth=120",
    "light-azimuth=-180", "light-azimuth=90", "light-elevation=-90" };
  g_autoptr (Rig) rig =
      rig_new ("%sgodrays light-mode=direction light-size=8 intensity=8 %s",
          twin_prefix (), directions[__i__]);
  g_autoptr (Picture) photo = scene_photo (1, WIDTH, HEIGHT);
  g_autoptr (Picture) seen = rig_render (rig, photo, 0);

  fail_unless (pictures_are_equal (photo, seen));
}
GST_END_TEST;

/* Without shimmer or grain, these rays are 0.4 everywhere. */
static Rig *
even_rays (const gchar *settings)
{
  return rig_new ("%sgodrays output=rays light-y=0.5 light-size=8 feather=0 "
                  "intensity=0.4 threshold=0 softness=0 %s",
      twin_prefix (), settings);
}

#define N_ANGLES 720

/* Around a circle, as a share of the even rays. */
static void
shimmer_at (Rig *rig, GstClockTime time, gdouble radius, gdouble ring[N_ANGLES])
{
  g_autoptr (Picture) scene = scene_flat (640, 640, 1);
  g_autoptr (Picture) seen = rig_render (rig, scene, time);

  for (gint i = 0; i < N_ANGLES; i++) {
    gdouble angle = 2 * G_PI * i / N_ANGLES;
    ring[i] = picture_at (seen, (gint) (320 + radius * cos (angle)),
                  (gint) (320 + radius * sin (angle)))[0] /
        0.4;
  }
}

static gdouble
mean_difference (const gdouble a[N_ANGLES], const gdouble b[N_ANGLES])
{
  gdouble sum = 0;

  for (gint i = 0; i < N_ANGLES; i++)
    sum += fabs (a[i] - b[i]);
  return sum / N_ANGLES;
}

GST_START_TEST (shimmer_is_smooth_and_keeps_the_mean)
{
  g_autoptr (Rig) rig = even_rays ("noise=0 shimmer=0.8 shimmer-speed=1");
  gdouble first[N_ANGLES], other[N_ANGLES], mean = 0, most = 0;

  shimmer_at (rig, GST_SECOND, 300, first);
  for (gint i = 0; i < N_ANGLES; i++) {
    mean += first[i] / N_ANGLES;
    most = MAX (most, first[i]);
    assert_near (first[i], first[(i + 1) % N_ANGLES], 0.25);
  }
  assert_near (mean, 1, 0.01);
  assert_near (most, 1.65, 0.16);

  shimmer_at (rig, GST_SECOND, 200, other);
  assert_near (mean_difference (first, other), 0, 0.02);
  shimmer_at (rig, GST_SECOND + FRAME_TIME (1, RATE (__i__)), 300, other);
  assert_near (mean_difference (first, other), 0.25 / RATE (__i__),
      0.15 / RATE (__i__));
  shimmer_at (rig, 3 * GST_SECOND, 300, other);
  fail_unless (mean_difference (first, other) > 0.2);

  rig_seek (rig, GST_SECOND);
  shimmer_at (rig, GST_SECOND, 300, other);
  assert_near (mean_difference (first, other), 0, 0);
}
GST_END_TEST;

GST_START_TEST (grain_is_static_and_grows_with_distance)
{
  g_autoptr (Rig) rig = even_rays ("noise=0.6");
  g_autoptr (Picture) scene = scene_flat (WIDTH, HEIGHT, 1);
  g_autoptr (Picture) first = rig_render (rig, scene, 0);
  g_autoptr (Picture) later = rig_render (rig, scene, GST_SECOND);

  fail_unless (pictures_are_equal (first, later));
  for (gint left = 0; left < WIDTH; left += 16) {
    gdouble seen = 0, expected = 0;

    for (gint i = 0; i < 16 * HEIGHT; i++) {
      const gint x = left + i % 16, y = i / 16;
      gdouble rho =
          hypot (x + 0.5 - WIDTH / 2.0, y + 0.5 - HEIGHT / 2.0) / HEIGHT;
      gdouble t = fmin ((2 * rho * rho + 0.251) / 1.251, 1);

      seen += picture_at (first, x, y)[0];
      expected += 0.4 * (1 - 0.6 * 0.5 * t * t * (3 - 2 * t));
    }
    assert_near (seen / expected, 1, 0.02);
  }
}
GST_END_TEST;

GST_START_TEST (a_change_of_shimmer_speed_changes_only_the_pace)
{
  g_autoptr (Rig) rig = even_rays ("noise=0 shimmer=0.8");
  gdouble rings[2][N_ANGLES];

  for (gint frame = 0; frame < 4; frame++) {
    g_object_set (rig->element, "shimmer-speed", 1 + 0.01 * frame, NULL);
    shimmer_at (rig, 3600 * GST_SECOND + FRAME_TIME (frame, 30), 300,
        rings[frame % 2]);
    if (frame > 0)
      assert_near (mean_difference (rings[0], rings[1]), 0.25 / 30, 0.15 / 30);
  }
}
GST_END_TEST;

/* Two spots throw shafts that are as far apart at their ends as they are. */
GST_START_TEST (parallel_rays_run_at_their_angle)
{
  const gdouble angle = -150 + 45 * __i__;
  const gdouble right = sin (angle * G_PI / 180),
                down = cos (angle * G_PI / 180);
  g_autoptr (Rig) rig = rig_new ("%sgodrays light-mode=parallel output=rays "
                                 "noise=0 intensity=8 light-angle=%d",
      twin_prefix (), (gint) angle);
  g_autoptr (Picture) scene = scene_flat (400, 200, 0);

  scene_add_disc (scene, 100, 100, 5, 1);
  scene_add_disc (scene, 300, 100, 5, 1);

  g_autoptr (Picture) seen = rig_render (rig, scene, 0);
  for (gint x = 100; x <= 300; x += 200) {
    const gdouble end_x = x + 90 * right, end_y = 100 + 90 * down;

    assert_near (picture_at (seen, (gint) end_x, (gint) end_y)[0], 0.2, 0.025);
    assert_near (picture_at (seen, (gint) (end_x + 8 * down),
                     (gint) (end_y - 8 * right))[0],
        0, 0);
    assert_near (picture_at (seen, (gint) (x - 20 * right),
                     (gint) (100 - 20 * down))[0],
        0, 0);
  }
}
GST_END_TEST;

/* The two depths are next to each other, and the threshold is between them. */
GST_START_TEST (a_mask_is_thresholded_at_its_own_depth)
{
  g_autoptr (Rig) rig = rig_new ("%sgodrays output=occlusion mask-invert=true "
                                 "mask-channel=luma",
      twin_prefix ());
  const gboolean is_gl = *twin_prefix () != '\0';
  const GstVideoInfo info =
      video_info (is_gl ? "ARGB64" : "GRAY16_LE", 64, 16, NULL);
  const gint far_plane = 65535 - 4099 * __i__;
  g_autoptr (Picture) depth = scene_flat (64, 16, (far_plane - 1) / 65535.0);
  g_autoptr (Picture) video = scene_flat (WIDTH, HEIGHT, 0.5);

  for (gint i = 0; i < 3 * 64 * 8; i++)
    depth->pixels[i / 3][i % 3] = far_plane / 65535.0;
  g_object_set (rig->element, "mask-threshold", (far_plane - 0.5) / 65535,
      NULL);
  rig_push_mask (rig, &info, picture_encode (depth, &info));

  g_autoptr (Picture) seen = rig_render (rig, video, 0);
  assert_near (picture_at (seen, 100, 30)[0], 0, 0);
  assert_near (picture_at (seen, 100, 110)[0], 1, 0);
}
GST_END_TEST;

static Suite *
light_suite (void)
{
  Suite *suite = suite_create ("light");
  TCase *tests = tcase_create ("light");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, a_light_behind_the_camera_casts_nothing, 0, 4);
  tcase_add_loop_test (tests, shimmer_is_smooth_and_keeps_the_mean, 0, N_RATES);
  tcase_add_test (tests, grain_is_static_and_grows_with_distance);
  tcase_add_test (tests, a_change_of_shimmer_speed_changes_only_the_pace);
  tcase_add_loop_test (tests, parallel_rays_run_at_their_angle, 0, 8);
  tcase_add_loop_test (tests, a_mask_is_thresholded_at_its_own_depth, 0, 4);
  return suite;
}

GST_CHECK_MAIN (light);
