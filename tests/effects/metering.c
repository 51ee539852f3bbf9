/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* That each twin's meters see the frame. What they make of it is tested in
 * tests/scene. */
#include "effects/scenes.h"

#define LEVEL (1 / 255.0)
#define WIDTH 320
#define HEIGHT 180

static gdouble
gain_of (Rig *rig, const Picture *scene, GstClockTime time)
{
  gdouble gain;

  g_free (rig_render (rig, scene, time));
  g_object_get (rig->element, "current-gain", &gain, NULL);
  return gain;
}

static Rig *
bare_tube (void)
{
  return scene_bare_tube ("auto-gain=true auto-gain-max=64");
}

static gdouble
first_gain_of (const Picture *scene)
{
  g_autoptr (Rig) rig = bare_tube ();

  return gain_of (rig, scene, 0);
}

GST_START_TEST (transparent_pixels_are_not_scene)
{
  g_autoptr (Picture) frame = scene_flat (WIDTH, HEIGHT, __i__);

  scene_add_disc (frame, 100, 90, 42, 51 * LEVEL);
  for (gint y = 0; y < HEIGHT; y++) {
    for (gint x = 0; x < WIDTH; x++)
      picture_at (frame, x, y)[3] = hypot (x - 100, y - 90) < 40;
  }
  assert_near (first_gain_of (frame), 1.5, 0.02);
}
GST_END_TEST;

static Picture *
show_cut_out (const gchar *description, gdouble hidden)
{
  g_autoptr (Rig) rig = rig_new ("%s%s", twin_prefix (), description);
  Picture *seen = NULL;

  for (gint frame = 0; frame < 3; frame++) {
    g_autoptr (Picture) photo = scene_photo (0, WIDTH, HEIGHT);

    for (gint y = 0; y < HEIGHT; y++) {
      for (gint x = 0; x < WIDTH; x++) {
        gdouble *pixel = picture_at (photo, x, y);

        pixel[3] =
            CLAMP (60 - round (hypot (x - 150 - 3 * frame, y - 90)), 0, 3) / 3;
        for (gint c = 0; c < 3 && pixel[3] == 0; c++)
          pixel[c] = hidden;
      }
    }
    g_free (seen);
    seen = rig_render (rig, photo, FRAME_TIME (frame, 30));
  }
  return seen;
}

static const gchar *const cut_out_effects[] = {
  "nightvision persistence=0.2 halo-size=0.03",
  "nightvision @preset=auto infrared=1",
  "nightgoggles @preset=auto",
  "nightgoggles blur=0.02",
  "nightvision blur=0.02",
  "nightvision mix=0.5",
};

GST_START_TEST (hidden_color_never_shows)
{
  g_autoptr (Picture) on_black = show_cut_out (cut_out_effects[__i__], 0);
  g_autoptr (Picture) on_white = show_cut_out (cut_out_effects[__i__], 1);

  fail_unless (scene_mean (on_black, 3) > 0.1);
  for (gint i = 0; i < WIDTH * HEIGHT; i++) {
    for (gint c = 0; c < 4 && on_black->pixels[i][3] > 0; c++) {
      if (on_black->pixels[i][c] != on_white->pixels[i][c])
        fail ("pixel %d, %d differs", i % WIDTH, i / WIDTH);
    }
  }
}
GST_END_TEST;

GST_START_TEST (no_gain_survives_a_seek)
{
  g_autoptr (Rig) rig = bare_tube ();
  g_autoptr (Picture) dark = scene_flat (WIDTH, HEIGHT, 10 * LEVEL),
                      black = scene_flat (WIDTH, HEIGHT, 0),
                      bright = scene_flat (WIDTH, HEIGHT, 153 * LEVEL);

  gain_of (rig, dark, 0);
  rig_seek (rig, GST_SECOND);
  g_free (rig_render (rig, black, GST_SECOND));
  assert_near (gain_of (rig, bright, GST_SECOND + FRAME_TIME (1, 30)), 0.5,
      0.01);
}
GST_END_TEST;

GST_START_TEST (bars_are_not_scene)
{
  g_autoptr (Picture) picture = scene_photo (0, 156, 88);
  g_autoptr (Picture) frame = scene_flat (WIDTH, HEIGHT, 0);

  scene_paste (frame, picture, 82, 46);
  assert_near (first_gain_of (frame) / first_gain_of (picture), 1, 0.1);
}
GST_END_TEST;

GST_START_TEST (a_cut_is_a_fresh_start)
{
  const gchar *settings = "local-gain=1 auto-gain-time=10";
  g_autoptr (Rig) rig = scene_bare_tube (settings);

  for (gint frame = 0; frame < 8; frame++) {
    g_autoptr (Rig) fresh = scene_bare_tube (settings);
    g_autoptr (Picture) scene = scene_photo (frame / 2, WIDTH, HEIGHT);
    g_autoptr (Picture) seen = rig_render (rig, scene, FRAME_TIME (frame, 30)),
                        expected = rig_render (fresh, scene, 0);

    assert_near (scene_mean (seen, 1), scene_mean (expected, 1), 1e-5);
  }
}
GST_END_TEST;

static Suite *
metering_suite (void)
{
  Suite *suite = suite_create ("metering");
  TCase *tests = tcase_create ("metering");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, transparent_pixels_are_not_scene, 0, 2);
  tcase_add_loop_test (tests, hidden_color_never_shows, 0,
      G_N_ELEMENTS (cut_out_effects));
  tcase_add_test (tests, no_gain_survives_a_seek);
  tcase_add_test (tests, bars_are_not_scene);
  tcase_add_test (tests, a_cut_is_a_fresh_start);
  return suite;
}

GST_CHECK_MAIN (metering);
