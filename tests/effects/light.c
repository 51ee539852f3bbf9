/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What godrays does beyond its formula: tracking, shimmer and grain. */
#include "effects/scenes.h"

#define WIDTH 256
#define HEIGHT 144

typedef struct {
  gdouble x, y; /* in pixels */
  gdouble total;
} Spot;

/* With these settings the output is the light's own disc. */
static Rig *
tracker (void)
{
  return rig_new ("%sgodrays light-mode=track track-time=0.3 output=rays "
                  "length=0 threshold=0 softness=0 "
                  "noise=0 light-size=0.2 feather=1",
      twin_prefix ());
}

/* Takes @scene. */
static Spot
find_light (Rig *rig, Picture *scene, GstClockTime time)
{
  g_autoptr (Picture) seen = rig_render (rig, scene, time);
  Spot spot = { 0 };

  for (gint y = 0; y < HEIGHT; y++) {
    for (gint x = 0; x < WIDTH; x++) {
      gdouble light = picture_at (seen, x, y)[0];

      spot = (Spot){ spot.x + light * (x + 0.5), spot.y + light * (y + 0.5),
        spot.total + light };
    }
  }
  g_free (scene);
  return (Spot){ spot.x / spot.total, spot.y / spot.total, spot.total };
}

static Picture *
sky_with_sun (gdouble x, gdouble y)
{
  Picture *scene = scene_flat (WIDTH, HEIGHT, 0.2);

  scene_add_disc (scene, x, y, 14, 0.8);
  return scene;
}

static Picture *
with_sensor_noise (Picture *scene, GRand *random)
{
  for (gint i = 0; i < 3 * WIDTH * HEIGHT; i++)
    scene->pixels[i / 3][i % 3] += g_rand_double_range (random, -0.1, 0.1);
  return scene;
}

GST_START_TEST (tracking_is_steady_through_noise_and_glints)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (Rig) rig = tracker ();

  for (gint frame = 0; frame < 30; frame++) {
    Picture *scene = sky_with_sun (181, 47);

    scene_add_disc (scene, g_rand_double_range (random, 10, 130),
        g_rand_double_range (random, 10, 130), 3, 1);

    Spot spot = find_light (rig, with_sensor_noise (scene, random),
        FRAME_TIME (frame, RATE (__i__)));
    assert_near (hypot (spot.x - 181, spot.y - 47), 0, 0.6);
  }
}
GST_END_TEST;

GST_START_TEST (tracking_follows_a_pan)
{
  const gint rate = RATE (__i__);
  const gdouble speed = 60, lag = speed * 0.3;
  g_autoptr (Rig) rig = tracker ();

  for (gint frame = 0; frame < 2 * rate; frame++) {
    gdouble time = (gdouble) frame / rate, sun = 50 + speed * time;
    Spot spot =
        find_light (rig, sky_with_sun (sun, 70), FRAME_TIME (frame, rate));

    /* A frame stands for the whole time since the one before. */
    assert_near (spot.x,
        sun - (lag - speed / rate / 2) * (1 - exp (-time / 0.3)), 1);
    assert_near (spot.y, 70, 0.5);
  }
}
GST_END_TEST;

GST_START_TEST (tracking_does_not_hop_between_equals)
{
  g_autoptr (Rig) rig = tracker ();

  for (gint frame = 0; frame < 40; frame++) {
    Picture *scene = sky_with_sun (60, 70);

    scene_add_disc (scene, 200, 70, 14, frame % 10 < 3 ? 0.76 : 0.86);
    assert_near (find_light (rig, scene, FRAME_TIME (frame, RATE (__i__))).x,
        60, 0.5);
  }
}
GST_END_TEST;

GST_START_TEST (tracking_fades_through_a_cut_and_jumps_in_a_seek)
{
  const gint rate = RATE (__i__);
  g_autoptr (Rig) rig = tracker ();
  const Spot first = find_light (rig, sky_with_sun (40, 40), 0);
  Spot last = first;
  gdouble dimmest = first.total;

  for (gint frame = 1; frame <= 2 * rate; frame++) {
    Spot spot =
        find_light (rig, sky_with_sun (210, 100), FRAME_TIME (frame, rate));

    assert_near (spot.x, 210 - 170 * exp (-frame / (0.3 * rate)), 1);
    assert_near (spot.total, last.total, first.total * 7 / rate);
    fail_unless (spot.total < 1.02 * first.total);
    dimmest = MIN (dimmest, spot.total);
    last = spot;
  }
  fail_unless (dimmest < 0.7 * first.total);
  assert_near (last.total / first.total, 1, 0.02);

  rig_seek (rig, 0);
  last = find_light (rig, sky_with_sun (40, 40), 0);
  assert_near (last.x, 40, 0.5);
  assert_near (last.total / first.total, 1, 0.001);
}
GST_END_TEST;

GST_START_TEST (tracking_waits_while_there_is_no_light)
{
  g_autoptr (Rig) rig = tracker ();

  scene_set (rig->element, "light-x=0.25 light-y=0.5 track-time=0");
  assert_near (find_light (rig, scene_flat (WIDTH, HEIGHT, 0.1), 0).x, 64, 0.1);
  assert_near (find_light (rig, sky_with_sun (200, 70), 1).x, 200, 0.5);
  assert_near (find_light (rig, scene_flat (WIDTH, HEIGHT, 0), 2).x, 200, 0.5);
}
GST_END_TEST;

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

static Suite *
light_suite (void)
{
  Suite *suite = suite_create ("light");
  TCase *tests = tcase_create ("light");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, tracking_is_steady_through_noise_and_glints, 0,
      N_RATES);
  tcase_add_loop_test (tests, tracking_follows_a_pan, 0, N_RATES);
  tcase_add_loop_test (tests, tracking_does_not_hop_between_equals, 0, N_RATES);
  tcase_add_loop_test (tests, tracking_fades_through_a_cut_and_jumps_in_a_seek,
      0, N_RATES);
  tcase_add_test (tests, tracking_waits_while_there_is_no_light);
  tcase_add_loop_test (tests, a_light_behind_the_camera_casts_nothing, 0, 4);
  tcase_add_loop_test (tests, shimmer_is_smooth_and_keeps_the_mean, 0, N_RATES);
  tcase_add_test (tests, grain_is_static_and_grows_with_distance);
  return suite;
}

GST_CHECK_MAIN (light);
