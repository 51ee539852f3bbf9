/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* How the tracker finds and follows a light. */
#include "scene/viewer.h"

#define WIDTH 256
#define HEIGHT 144

typedef struct {
  gdouble x, y; /* in pixels */
} Spot;

/* Takes @scene. Only the first lamp may shine. */
static Spot
find_light (Viewer *viewer, Picture *scene, GstClockTime time)
{
  viewer_show (viewer, scene, time);
  g_free (scene);
  for (gint i = 0; i < LFX_MAX_LIGHTS; i++)
    assert_near (viewer->placement.tracker.lamps[i].fade, i == 0, 0);
  return (Spot){ viewer->light_x, viewer->light_y };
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
  g_autoptr (Viewer) viewer = viewer_new ();

  for (gint frame = 0; frame < 30; frame++) {
    Picture *scene = sky_with_sun (181, 47);

    scene_add_disc (scene, g_rand_double_range (random, 10, 130),
        g_rand_double_range (random, 10, 130), 3, 1);

    Spot spot = find_light (viewer, with_sensor_noise (scene, random),
        FRAME_TIME (frame, RATE (__i__)));
    assert_near (hypot (spot.x - 181, spot.y - 47), 0, 0.6);
  }
}
GST_END_TEST;

GST_START_TEST (tracking_follows_a_pan)
{
  const gint rate = RATE (__i__);
  const gdouble speed = 60, lag = speed * 0.3;
  g_autoptr (Viewer) viewer = viewer_new ();

  for (gint frame = 0; frame < 2 * rate; frame++) {
    gdouble time = (gdouble) frame / rate, sun = 50 + speed * time;
    Spot spot =
        find_light (viewer, sky_with_sun (sun, 70), FRAME_TIME (frame, rate));

    /* A frame stands for the whole time since the one before. */
    assert_near (spot.x,
        sun - (lag - speed / rate / 2) * (1 - exp (-time / 0.3)), 1);
    assert_near (spot.y, 70, 0.5);
  }
}
GST_END_TEST;

GST_START_TEST (tracking_does_not_hop_between_equals)
{
  g_autoptr (Viewer) viewer = viewer_new ();

  for (gint frame = 0; frame < 40; frame++) {
    Picture *scene = sky_with_sun (60, 70);

    scene_add_disc (scene, 200, 70, 14, frame % 10 < 3 ? 0.76 : 0.86);
    assert_near (find_light (viewer, scene, FRAME_TIME (frame, RATE (__i__))).x,
        60, 0.5);
  }
}
GST_END_TEST;

GST_START_TEST (track_motion_does_not_lag_in_a_pan)
{
  const gint rate = RATE (__i__);
  g_autoptr (Viewer) viewer = viewer_new ();

  viewer->rays.track_motion = TRUE;
  viewer->rays.track_time = 1;
  for (gint frame = 0; frame < 2 * rate; frame++) {
    const gdouble time = (gdouble) frame / rate;
    const gdouble x = 50 + 60 * time, y = 90 - 15 * time;
    const Spot spot =
        find_light (viewer, sky_with_sun (x, y), FRAME_TIME (frame, rate));

    assert_near (hypot (spot.x - x, spot.y - y), 0, 1.5);
  }
}
GST_END_TEST;

/* A sky that brightens up to a bar, which would push the light away. */
GST_START_TEST (bars_and_hidden_colors_do_not_move_the_light)
{
  g_autoptr (Viewer) viewer = viewer_new ();
  Picture *scene = scene_flat (WIDTH, HEIGHT, 0);

  for (gint i = 0; i < WIDTH * HEIGHT; i++) {
    const gint column = i % WIDTH;
    const gboolean shown = column >= 64 && column < 192;

    for (gint c = 0; c < 3; c++)
      scene->pixels[i][c] = shown ? 0.5 : __i__;
    scene->pixels[i][3] = shown || __i__ == 0;
  }
  scene_add_disc (scene, 110, 50, 9, 0.58);

  const Spot spot = find_light (viewer, scene, 0);
  if (__i__ == 0)
    assert_near (hypot (spot.x - 110, spot.y - 50), 0, 1);
  else
    assert_near (spot.x, 128, 20);
}
GST_END_TEST;

GST_START_TEST (tracking_waits_while_there_is_no_light)
{
  g_autoptr (Viewer) viewer = viewer_new ();

  viewer->rays.light_x = 0.25;
  viewer->rays.track_time = 0;
  assert_near (find_light (viewer, scene_flat (WIDTH, HEIGHT, 0.1), 0).x, 64,
      0.1);
  assert_near (find_light (viewer, sky_with_sun (200, 70), 1).x, 200, 0.5);
  assert_near (find_light (viewer, scene_flat (WIDTH, HEIGHT, 0), 2).x, 200,
      0.5);
}
GST_END_TEST;

static Suite *
tracker_suite (void)
{
  Suite *suite = suite_create ("tracker");
  TCase *tests = tcase_create ("tracker");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, tracking_is_steady_through_noise_and_glints, 0,
      N_RATES);
  tcase_add_loop_test (tests, tracking_follows_a_pan, 0, N_RATES);
  tcase_add_loop_test (tests, tracking_does_not_hop_between_equals, 0, N_RATES);
  tcase_add_loop_test (tests, track_motion_does_not_lag_in_a_pan, 0, N_RATES);
  tcase_add_loop_test (tests, bars_and_hidden_colors_do_not_move_the_light, 0,
      2);
  tcase_add_test (tests, tracking_waits_while_there_is_no_light);
  return suite;
}

GST_CHECK_MAIN (tracker);
