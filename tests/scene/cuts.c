/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What is a cut, and what is only motion. */
#include "scene/viewer.h"

#define WIDTH 320
#define HEIGHT 180

/* The tracked light all but stands still, unless it jumps at a cut. */
static Viewer *
slow_tracker (void)
{
  Viewer *viewer = viewer_new ();

  viewer->rays.track_time = 10;
  return viewer;
}

static gdouble
light_x_in_same_shot (Viewer *viewer, const Picture *scene, GstClockTime time)
{
  viewer_show (viewer, scene, time);
  fail_unless (viewer->meter.is_cut == viewer->frame.restart, "a cut at %g s",
      viewer->frame.time);
  return viewer->light_x / scene->width;
}

/* A lamp, a large ball, a title or a whole photograph, @left of the frame's
 * width along. */
static Picture *
moving_thing (gint kind, gint height, gdouble left)
{
  const gint width = height * 16 / 9, x = (gint) (left * width);

  if (kind == 3) {
    g_autoptr (Picture) wide = scene_photo (1, 2 * width, height);

    return scene_crop (wide, 2 * x, 0, width, height);
  }

  Picture *scene = scene_flat (width, height, 0);
  if (kind < 2)
    scene_add_disc (scene, x + 0.3 * width, height * (0.4 + left / 2),
        height * (kind ? 0.3 : 0.05), 1);
  for (gint i = 0; kind == 2 && i < 12; i++)
    scene_fill (scene,
        (GstVideoRectangle){ x + i % 4 * width / 6,
            (1 + i / 4 * 2) * height / 7, width / (i == 5 ? 8 : 16),
            height / 5 },
        1);
  return scene;
}

/* It rests, sets off at full speed, and swings back. */
GST_START_TEST (motion_is_no_cut)
{
  const gint rate = RATE (__i__ / 4 % N_RATES), height = __i__ < 8 ? 90 : 270;
  g_autoptr (Viewer) viewer = slow_tracker ();
  gdouble last = 0;

  for (gint frame = 0; frame < 36; frame++) {
    const gdouble left = 0.025 * ABS (CLAMP (frame % 18, 2, 16) - 9);
    g_autoptr (Picture) scene = moving_thing (__i__ % 4, height, left);
    const gdouble x =
        light_x_in_same_shot (viewer, scene, FRAME_TIME (frame, rate));

    fail_unless (frame == 0 || fabs (x - last) < 0.1 / rate,
        "a jump of %g in frame %d", x - last, frame);
    last = x;
  }
}
GST_END_TEST;

/* It comes in from outside, crossing its own width and more in each frame. */
GST_START_TEST (a_fast_lamp_is_no_cut)
{
  g_autoptr (Viewer) viewer = slow_tracker ();

  for (gint frame = 0; frame < 20; frame++) {
    g_autoptr (Picture) scene = picture_new (WIDTH, HEIGHT);

    scene_add_disc (scene, 16 * (frame - 2), 60, 4 << __i__, 1);
    assert_near (light_x_in_same_shot (viewer, scene, FRAME_TIME (frame, 30)),
        0.5, 0.02);
  }
}
GST_END_TEST;

static Picture *
shot (gint photo, gint kind)
{
  const GstVideoRectangle areas[] = { { 0, 0, WIDTH, HEIGHT },
    { 110, 0, 100, HEIGHT }, { 0, 110, WIDTH, 70 } };
  const GstVideoRectangle area = areas[kind % 3];
  g_autoptr (Picture) picture = scene_photo (photo, area.w, area.h);
  Picture *frame = picture_new (WIDTH, HEIGHT);

  scene_scale (picture, kind == 3 ? 0.125 : 1);
  scene_paste (frame, picture, area.x, area.y);
  return frame;
}

/* Between whole frames, pictures in bars, and dark ones. */
GST_START_TEST (every_cut_is_found)
{
  g_autoptr (Viewer) viewer = viewer_new ();
  const gint order[] = { 0, 1, 2, 3, 0, 2, 1, 3 };

  for (gint frame = 0; frame < 16; frame++) {
    g_autoptr (Viewer) fresh = viewer_new ();
    g_autoptr (Picture) scene = shot (order[frame / 2], __i__);

    viewer_show (viewer, scene, FRAME_TIME (frame, 30));
    viewer_show (fresh, scene, 0);
    fail_unless (viewer->meter.is_cut == (frame % 2 == 0), "frame %d", frame);
    assert_near (lfx_scene_luma (&viewer->meter),
        lfx_scene_luma (&fresh->meter), 0);
  }
}
GST_END_TEST;

/* A @photo in dim light, or in one of several kinds of brighter light. */
static Picture *
lit_scene (gint photo, gint light)
{
  Picture *scene = scene_photo (photo, WIDTH, HEIGHT);

  scene_scale (scene, 0.5);
  for (gint i = 0; i < WIDTH * HEIGHT; i++) {
    const gint x = i % WIDTH, y = i / WIDTH;
    const gdouble pool = exp (-(pow (x - 100, 2) + pow (y - 60, 2)) / 5000);

    for (gint c = 0; c < 3; c++) {
      const gdouble dim = scene->pixels[i][c];
      const gdouble lights[] = { dim, 4 * dim, 16 * dim, dim + 0.6, 1, 0,
        dim * (1 + 6 * pool), x < WIDTH / 2 ? 3 * dim : dim };

      scene->pixels[i][c] = lights[light];
    }
  }
  return scene;
}

/* It comes for one frame, and then for six. */
GST_START_TEST (a_flash_or_a_lamp_is_no_cut)
{
  g_autoptr (Viewer) viewer = viewer_new ();
  g_autoptr (Picture) dim = lit_scene (__i__ % 4, 0);
  g_autoptr (Picture) lit = lit_scene (__i__ % 4, 1 + __i__ / 4);

  for (gint frame = 0; frame < 12; frame++)
    light_x_in_same_shot (viewer, ".x..xxxxxx.."[frame] == 'x' ? lit : dim,
        FRAME_TIME (frame, 30));
}
GST_END_TEST;

GST_START_TEST (a_fade_is_no_cut)
{
  g_autoptr (Viewer) viewer = viewer_new ();

  for (gint frame = 0; frame < 16; frame++) {
    g_autoptr (Picture) scene = scene_photo (__i__, WIDTH, HEIGHT);

    scene_scale (scene, CLAMP (ABS (frame - 8) - 2, 0, 4) / 4.0);
    light_x_in_same_shot (viewer, scene, FRAME_TIME (frame, 30));
  }
}
GST_END_TEST;

/* Black or white, and to a picture with more or less contrast. */
GST_START_TEST (a_cut_is_found_after_a_blank_frame)
{
  g_autoptr (Viewer) viewer = viewer_new ();
  g_autoptr (Picture) first = shot (0, 0), second = shot (2, 0);
  g_autoptr (Picture) blank = scene_flat (WIDTH, HEIGHT, __i__ % 2);
  const Picture *frames[] = { first, first, blank, second, second };
  const gdouble hazes[] = { 0, 0.3, 0.6 }, haze = hazes[__i__ / 2];

  for (gint i = 0; i < WIDTH * HEIGHT; i++) {
    for (gint c = 0; c < 3; c++)
      second->pixels[i][c] += haze * (1 - second->pixels[i][c]);
  }
  for (gint frame = 0; frame < 5; frame++) {
    viewer_show (viewer, frames[frame], FRAME_TIME (frame, 30));
    fail_unless (viewer->meter.is_cut == (frame % 3 == 0), "frame %d", frame);
  }
}
GST_END_TEST;

static Suite *
cuts_suite (void)
{
  Suite *suite = suite_create ("cuts");
  TCase *tests = tcase_create ("cuts");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, motion_is_no_cut, 0, 16);
  tcase_add_loop_test (tests, a_fast_lamp_is_no_cut, 0, 3);
  tcase_add_loop_test (tests, every_cut_is_found, 0, 4);
  tcase_add_loop_test (tests, a_flash_or_a_lamp_is_no_cut, 0, 4 * 7);
  tcase_add_loop_test (tests, a_fade_is_no_cut, 0, 4);
  tcase_add_loop_test (tests, a_cut_is_found_after_a_blank_frame, 0, 6);
  return suite;
}

GST_CHECK_MAIN (cuts);
