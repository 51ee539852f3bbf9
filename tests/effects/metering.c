/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Which parts of a frame the meters take for the scene. */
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

static void
paste (Picture *frame, const Picture *picture, gint left, gint top)
{
  for (gint y = 0; y < picture->height; y++)
    memcpy (picture_at (frame, left, top + y), picture_at (picture, 0, y),
        picture->width * sizeof picture->pixels[0]);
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

    paste (frame, picture, area.x, area.y);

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
  g_autoptr (Rig) rig = bare_tube ();

  g_object_set (rig->element, "auto-gain-target", 0.08, NULL);
  assert_near (gain_of (rig, frame, 0) * scene_mean (frame, 1), 0.08, 0.006);
}
GST_END_TEST;

GST_START_TEST (bars_outlast_a_picture_that_darkens_at_its_edges)
{
  g_autoptr (Rig) rig = bare_tube ();
  g_autoptr (Picture) frame = blank_frame (0, 0);
  gdouble gain = 0;

  scene_set (rig->element, "auto-gain-time=0");
  scene_fill (frame, (GstVideoRectangle){ 80, 0, 160, HEIGHT }, 51 * LEVEL);
  for (gint y = 0; y < HEIGHT; y += 10) {
    scene_fill (frame, (GstVideoRectangle){ 80, y, 15, 5 }, 0);
    scene_fill (frame, (GstVideoRectangle){ 225, y, 15, 5 }, 0);
    gain = gain_of (rig, frame, FRAME_TIME (y, 300));
  }
  assert_near (gain, 1.6, 0.1);
}
GST_END_TEST;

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
  "nightvision mix=0.5",
};

GST_START_TEST (hidden_color_never_shows)
{
  g_autoptr (Picture) on_black = show_cut_out (cut_out_effects[__i__], 0);
  g_autoptr (Picture) on_white = show_cut_out (cut_out_effects[__i__], 1);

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
  g_autoptr (Picture) dark = blank_frame (10, 0), black = blank_frame (0, 0),
                      bright = blank_frame (153, 0);

  gain_of (rig, dark, 0);
  rig_seek (rig, GST_SECOND);
  g_free (rig_render (rig, black, GST_SECOND));
  assert_near (gain_of (rig, bright, GST_SECOND + FRAME_TIME (1, 30)), 0.5,
      0.01);
}
GST_END_TEST;

/* The tracked light all but stands still, unless it jumps at a cut. */
static Rig *
slow_tracker (void)
{
  return rig_new ("%sgodrays light-mode=track track-time=10 length=0",
      twin_prefix ());
}

static gdouble
light_x_of (Rig *rig, const Picture *scene, GstClockTime time)
{
  gdouble x;

  g_free (rig_render (rig, scene, time));
  g_object_get (rig->element, "current-light-x", &x, NULL);
  return x;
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
  g_autoptr (Rig) rig = slow_tracker ();
  gdouble last = 0;

  for (gint frame = 0; frame < 36; frame++) {
    const gdouble left = 0.025 * ABS (CLAMP (frame % 18, 2, 16) - 9);
    g_autoptr (Picture) scene = moving_thing (__i__ % 4, height, left);
    const gdouble x = light_x_of (rig, scene, FRAME_TIME (frame, rate));

    fail_unless (frame == 0 || fabs (x - last) < 0.1 / rate,
        "a jump of %g in frame %d", x - last, frame);
    last = x;
  }
}
GST_END_TEST;

/* It comes in from outside, crossing its own width and more in each frame. */
GST_START_TEST (a_fast_lamp_is_no_cut)
{
  g_autoptr (Rig) rig = slow_tracker ();

  scene_set (rig->element, "light-x=0.5");
  for (gint frame = 0; frame < 20; frame++) {
    g_autoptr (Picture) scene = blank_frame (0, 0);

    scene_add_disc (scene, 16 * (frame - 2), 60, 4 << __i__, 1);
    assert_near (light_x_of (rig, scene, FRAME_TIME (frame, 30)), 0.5, 0.02);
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
  Picture *frame = blank_frame (0, 0);

  scene_scale (picture, kind == 3 ? 0.125 : 1);
  paste (frame, picture, area.x, area.y);
  return frame;
}

/* Between whole frames, pictures in bars, and dark ones. */
GST_START_TEST (every_cut_is_found)
{
  const gchar *settings = "local-gain=1 auto-gain-time=10";
  g_autoptr (Rig) rig = scene_bare_tube (settings);
  const gint order[] = { 0, 1, 2, 3, 0, 2, 1, 3 };

  for (gint frame = 0; frame < 16; frame++) {
    g_autoptr (Rig) fresh = scene_bare_tube (settings);
    g_autoptr (Picture) scene = shot (order[frame / 2], __i__);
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
  tcase_add_loop_test (tests, bars_are_not_scene, 0, G_N_ELEMENTS (boxes));
  tcase_add_test (tests, a_subtitle_does_not_make_a_bar_scene);
  tcase_add_loop_test (tests, the_black_around_a_fisheye_is_not_scene, 0, 3);
  tcase_add_loop_test (tests, black_in_a_dark_scene_is_scene, 0, 7);
  tcase_add_test (tests, bars_outlast_a_picture_that_darkens_at_its_edges);
  tcase_add_loop_test (tests, transparent_pixels_are_not_scene, 0, 2);
  tcase_add_loop_test (tests, hidden_color_never_shows, 0,
      G_N_ELEMENTS (cut_out_effects));
  tcase_add_test (tests, no_gain_survives_a_seek);
  tcase_add_loop_test (tests, motion_is_no_cut, 0, 16);
  tcase_add_loop_test (tests, a_fast_lamp_is_no_cut, 0, 3);
  tcase_add_loop_test (tests, every_cut_is_found, 0, 4);
  return suite;
}

GST_CHECK_MAIN (metering);
