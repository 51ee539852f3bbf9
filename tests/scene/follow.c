/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* How light-mode=follow stays on a spot of the scene. */
#include "scene/viewer.h"

#define WIDTH 256
#define HEIGHT 144

static Viewer *
follower (gdouble x, gdouble y)
{
  Viewer *viewer = viewer_new ();

  viewer->rays.light_mode = LFX_LIGHT_FOLLOW;
  viewer->rays.light_x = x / WIDTH;
  viewer->rays.light_y = y / HEIGHT;
  return viewer;
}

static void
assert_at (const Viewer *viewer, gdouble x, gdouble y, gdouble within)
{
  fail_unless (hypot (viewer->light_x - x, viewer->light_y - y) <= within,
      "at %.1f, %.1f, not %.1f, %.1f, after %.2f s", viewer->light_x,
      viewer->light_y, x, y, viewer->frame.time);
}

/* It sets off at once, goes out of the frame, and comes back. Every fourth
 * frame is a flash. */
GST_START_TEST (the_spot_moves_with_a_pan)
{
  const gint photo = __i__ % 3 + 1, speed = 2 << __i__ / 3;
  g_autoptr (Viewer) viewer = follower (40, 60);
  g_autoptr (Picture) wide = scene_photo (photo, WIDTH + 96, HEIGHT + 24);

  for (gint frame = 0; frame <= 2 * 96 / speed; frame++) {
    const gint left = 96 - ABS (96 - speed * frame), top = left / 4;
    g_autoptr (Picture) scene = scene_crop (wide, left, top, WIDTH, HEIGHT);

    scene_scale (scene, frame % 4 == 3 ? 1 : 0.6);
    viewer_show (viewer, scene, FRAME_TIME (frame, 30));
    assert_at (viewer, 40 - left, 60 - top, 0.06 * HEIGHT);
  }
}
GST_END_TEST;

GST_START_TEST (the_spot_moves_with_a_zoom)
{
  g_autoptr (Viewer) viewer = follower (WIDTH / 2.0 + 60, HEIGHT / 2.0 - 30);

  for (gint frame = 0; frame < 20; frame++) {
    const gdouble zoom = 1 + frame / 36.0;
    const gint height = HEIGHT + 4 * frame,
               width = 2 * (gint) round (zoom * WIDTH / 2);
    g_autoptr (Picture) large = scene_photo (1, width, height);
    g_autoptr (Picture) scene =
        scene_crop (large, (width - WIDTH) / 2, 2 * frame, WIDTH, HEIGHT);

    viewer_show (viewer, scene, FRAME_TIME (frame, 30));
    assert_at (viewer, WIDTH / 2.0 + 60 * zoom, HEIGHT / 2.0 - 30 * zoom,
        0.04 * HEIGHT);
  }
}
GST_END_TEST;

GST_START_TEST (noise_and_a_passer_by_do_not_move_it)
{
  g_autoptr (Viewer) viewer = follower (120, 60);
  g_autoptr (Picture) figure = scene_photo (3, 50, 110);

  for (gint frame = 0; frame < 100; frame++) {
    g_autoptr (Picture) scene = scene_photo (__i__ + 1, WIDTH, HEIGHT);

    scene_paste (scene, figure, 2 * frame, 34);
    scene_add_noise (scene, 0.02, frame);
    viewer_show (viewer, scene, FRAME_TIME (frame, 30));
    assert_at (viewer, 120, 60, 0.02 * HEIGHT);
  }
}
GST_END_TEST;

GST_START_TEST (a_new_value_or_a_cut_places_it_anew)
{
  g_autoptr (Viewer) viewer = follower (128, 72);
  g_autoptr (Picture) wide = scene_photo (1, WIDTH + 60, HEIGHT);
  g_autoptr (Picture) other = scene_photo (3, WIDTH, HEIGHT);

  for (gint frame = 0; frame <= 10; frame++) {
    g_autoptr (Picture) scene = scene_crop (wide, 6 * frame, 0, WIDTH, HEIGHT);

    viewer->rays.light_y = frame < 5 ? 0.5 : 0.25;
    viewer_show (viewer, scene, FRAME_TIME (frame, 30));
    assert_at (viewer, 128 - 6 * (frame < 5 ? frame : frame - 5),
        frame < 5 ? 72 : 36, 2);
  }
  viewer_show (viewer, other, FRAME_TIME (11, 30));
  assert_at (viewer, 128, 36, 0.01);
}
GST_END_TEST;

static Suite *
follow_suite (void)
{
  Suite *suite = suite_create ("follow");
  TCase *tests = tcase_create ("follow");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, the_spot_moves_with_a_pan, 0, 12);
  tcase_add_test (tests, the_spot_moves_with_a_zoom);
  tcase_add_loop_test (tests, noise_and_a_passer_by_do_not_move_it, 0, 2);
  tcase_add_test (tests, a_new_value_or_a_cut_places_it_anew);
  return suite;
}

GST_CHECK_MAIN (follow);
