/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Which parts of a frame the meter takes for the scene. */
#include "scene/viewer.h"

#define LEVEL (1 / 255.0)
#define WIDTH 320
#define HEIGHT 180

static gdouble
first_gain_of (const Picture *scene)
{
  g_autoptr (Viewer) viewer = viewer_new ();

  viewer_show (viewer, scene, 0);
  return viewer->gain;
}

/* Black at @level, give or take @noise levels. */
static Picture *
blank_frame (gint level, gint noise)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  Picture *frame = picture_new (WIDTH, HEIGHT);

  for (gint i = 0; i < WIDTH * HEIGHT; i++) {
    gint value = level + g_rand_int_range (random, -noise, noise + 1);

    for (gint c = 0; c < 3; c++)
      frame->pixels[i][c] = MAX (value, 0) * LEVEL;
  }
  return frame;
}

static const struct {
  GstVideoRectangle area;
  gint level, noise;
} boxes[] = {
  { { 110, 0, 100, 180 } },
  { { 43, 0, 234, 180 } },
  { { 0, 23, 320, 134 } },
  { { 0, 47, 320, 86 }, 0, 3 },
  { { 82, 46, 156, 88 } },
  { { 62, 31, 197, 117 }, 1, 2 },
  { { 0, 0, 161, 93 } },
  { { 0, 0, 107, 180 } },
  { { 127, 0, 66, 180 } },
  { { 109, 0, 102, 180 }, 16, 1 },
};

GST_START_TEST (bars_are_not_scene)
{
  const GstVideoRectangle area = boxes[__i__].area;

  for (gint i = 0; i < 5; i++) {
    g_autoptr (Picture) picture = i < 4
        ? scene_photo (i, area.w, area.h)
        : scene_flat (area.w, area.h, 64 * LEVEL);
    g_autoptr (Picture) frame =
        blank_frame (boxes[__i__].level, boxes[__i__].noise);

    scene_paste (frame, picture, area.x, area.y);

    gdouble ratio = first_gain_of (frame) / first_gain_of (picture);
    fail_unless (fabs (ratio - 1) < 0.1, "picture %d: %g times", i, ratio);
  }
}
GST_END_TEST;

GST_START_TEST (a_subtitle_does_not_make_a_bar_scene)
{
  g_autoptr (Picture) frame = blank_frame (0, 0);

  scene_fill (frame, (GstVideoRectangle){ 0, 40, WIDTH, 100 }, 51 * LEVEL);
  for (gint x = 100; x < 220; x += 7)
    scene_fill (frame, (GstVideoRectangle){ x, 155, 3, 9 }, 1);
  assert_near (first_gain_of (frame), 1.5, 0.05);
}
GST_END_TEST;

GST_START_TEST (the_black_around_a_fisheye_is_not_scene)
{
  g_autoptr (Picture) frame = blank_frame (0, 1);

  scene_add_disc (frame, 160, 90, 80 + 15 * __i__, 51 * LEVEL);
  assert_near (first_gain_of (frame), 1.5, 0.1);
}
GST_END_TEST;

/* Each is grey on black, with too little light for any cell to pass for a lamp
 * unless it is alone. */
static Picture *
dark_scene (gint kind)
{
  Picture *frame = blank_frame (0, 0);
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  if (kind == 0) { /* a ball */
    scene_add_disc (frame, 160, 90, 57, 30 * LEVEL);
  } else if (kind == 1) { /* a card */
    scene_fill (frame, (GstVideoRectangle){ 92, 52, 136, 76 }, 30 * LEVEL);
  } else if (kind == 2) { /* three lines of lettering */
    for (gint line = 0; line < 3; line++) {
      for (gint x = 40; x < 280; x += g_rand_int_range (random, 8, 14))
        scene_fill (frame, (GstVideoRectangle){ x, 40 + 36 * line, 6, 28 },
            30 * LEVEL);
    }
  } else if (kind == 3) { /* a skyline */
    for (gint x = 0; x < WIDTH; x += 20) {
      gint top = g_rand_int_range (random, 60, 130);
      scene_fill (frame, (GstVideoRectangle){ x, top, 20, HEIGHT - top },
          30 * LEVEL);
    }
  } else if (kind == 4) { /* one line of heavy lettering */
    for (gint x = 15; x < 300; x += 37) {
      scene_fill (frame, (GstVideoRectangle){ x, 60, 33, 46 }, 30 * LEVEL);
      scene_fill (frame, (GstVideoRectangle){ x + 12, 72, 21, 16 }, 0);
    }
  } else if (kind == 5) { /* a large ball to one side */
    scene_add_disc (frame, 90, 90, 70, 30 * LEVEL);
  } else { /* ground that fades into the night */
    for (gint y = 60; y < HEIGHT; y++)
      scene_fill (frame, (GstVideoRectangle){ 0, y, WIDTH, 1 },
          round (40 * pow ((y - 60) / 120.0, 1.5)) * LEVEL);
  }
  return frame;
}

GST_START_TEST (black_in_a_dark_scene_is_scene)
{
  g_autoptr (Picture) frame = dark_scene (__i__);
  g_autoptr (Viewer) viewer = viewer_new ();

  viewer->gain_params.target = 0.08;
  viewer_show (viewer, frame, 0);
  assert_near (viewer->gain * scene_mean (frame, 1), 0.08, 0.006);
}
GST_END_TEST;

GST_START_TEST (bars_outlast_a_picture_that_darkens_at_its_edges)
{
  g_autoptr (Viewer) viewer = viewer_new ();
  g_autoptr (Picture) frame = blank_frame (0, 0);

  viewer->gain_params.time = 0;
  scene_fill (frame, (GstVideoRectangle){ 80, 0, 160, HEIGHT }, 51 * LEVEL);
  for (gint y = 0; y < HEIGHT; y += 10) {
    scene_fill (frame, (GstVideoRectangle){ 80, y, 15, 5 }, 0);
    scene_fill (frame, (GstVideoRectangle){ 225, y, 15, 5 }, 0);
    viewer_show (viewer, frame, FRAME_TIME (y, 300));
  }
  assert_near (viewer->gain, 1.6, 0.1);
}
GST_END_TEST;

/* The last codes of a fade: a speck, and under it a line too faint to count. */
GST_START_TEST (a_speck_on_black_makes_no_bars)
{
  g_autoptr (Viewer) viewer = viewer_new ();
  g_autoptr (Picture) frame = blank_frame (0, 0);

  scene_fill (frame, (GstVideoRectangle){ 100, 25, 5, 5 }, LEVEL);
  scene_fill (frame, (GstVideoRectangle){ 50, 37, 220, 1 }, LEVEL);
  viewer_show (viewer, frame, 0);
  fail_unless_equals_int (viewer->meter.n_framed, LFX_GRID_CELLS);
}
GST_END_TEST;

static Suite *
meter_suite (void)
{
  Suite *suite = suite_create ("meter");
  TCase *tests = tcase_create ("meter");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, bars_are_not_scene, 0, G_N_ELEMENTS (boxes));
  tcase_add_test (tests, a_subtitle_does_not_make_a_bar_scene);
  tcase_add_loop_test (tests, the_black_around_a_fisheye_is_not_scene, 0, 3);
  tcase_add_loop_test (tests, black_in_a_dark_scene_is_scene, 0, 7);
  tcase_add_test (tests, bars_outlast_a_picture_that_darkens_at_its_edges);
  tcase_add_test (tests, a_speck_on_black_makes_no_bars);
  return suite;
}

GST_CHECK_MAIN (meter);
