/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What light-mode=auto takes for a source, and how it keeps to one. */
#include "scene/viewer.h"

#define WIDTH 256
#define HEIGHT 144

static Viewer *
finder (void)
{
  Viewer *viewer = viewer_new ();

  viewer->rays.light_mode = LFX_LIGHT_AUTO;
  viewer->rays.track_time = 0.5;
  viewer->rays.beams = 1;
  return viewer;
}

/* A scene with detail everywhere, and no highlight. */
static Picture *
dull_scene (gint width, gint height)
{
  Picture *scene = scene_photo (1, width, height);

  for (gint i = 0; i < 3 * width * height; i++)
    scene->pixels[i / 3][i % 3] = 0.1 + 0.35 * scene->pixels[i / 3][i % 3];
  return scene;
}

static Picture *
scene_with_sun (gdouble x, gdouble y)
{
  Picture *scene = dull_scene (WIDTH, HEIGHT);

  scene_add_disc (scene, x, y, 8, 1);
  return scene;
}

static void
assert_on (const Viewer *viewer, gdouble x, gdouble y, gdouble within)
{
  fail_unless (hypot (viewer->light_x - x, viewer->light_y - y) <= within &&
          viewer->confidence >= 0.5,
      "at %.1f, %.1f with %.2f after %.2f s", viewer->light_x, viewer->light_y,
      viewer->confidence, viewer->frame.time);
}

static void
assert_no_source (const Viewer *viewer)
{
  fail_unless (viewer->light_y < 0 && viewer->confidence < 0.5,
      "at %.1f, %.1f with %.2f after %.2f s", viewer->light_x, viewer->light_y,
      viewer->confidence, viewer->frame.time);
}

static void
add_glow (Picture *scene, gdouble x, gdouble y, const gdouble color[3])
{
  for (gint i = 0; i < WIDTH * HEIGHT; i++) {
    const gint row = i / WIDTH;
    const gdouble share =
        MIN (2 / (1 + pow (hypot (i % WIDTH + 0.5 - x, row + 0.5 - y) / 5, 2)),
            1);

    for (gint c = 0; c < 3; c++)
      scene->pixels[i][c] += share * (color[c] - scene->pixels[i][c]);
  }
}

/* The sun, a window of four panes, a window in a graded film, an amber lamp and
 * a red one. */
GST_START_TEST (a_source_is_found_at_once)
{
  g_autoptr (Viewer) viewer = finder ();
  g_autoptr (Picture) scene = dull_scene (WIDTH, HEIGHT);

  scene_scale (scene, __i__ > 2 ? 0.15 : 0.8);
  if (__i__ == 0)
    scene_add_disc (scene, 180, 40, 6, 1);
  for (gint pane = 0; pane < 4 && __i__ == 1; pane++)
    scene_fill (scene,
        (GstVideoRectangle){ 163 + pane % 2 * 18, 23 + pane / 2 * 18, 16, 16 },
        1);
  if (__i__ == 2)
    scene_fill (scene, (GstVideoRectangle){ 165, 25, 30, 30 }, 0.85);
  if (__i__ > 2)
    add_glow (scene, 180, 40, (gdouble[]){ 1, __i__ == 3 ? 0.6 : 0.1, 0.1 });
  viewer_show (viewer, scene, 0);
  assert_on (viewer, 180, 40, __i__ == 1 ? 14 : 3);
}
GST_END_TEST;

/* Nothing, a pale wall, a shirt, a face in the dark, and a white page. */
GST_START_TEST (what_is_only_lit_is_no_source)
{
  g_autoptr (Viewer) viewer = finder ();
  g_autoptr (Picture) scene =
      __i__ < 4 ? dull_scene (WIDTH, HEIGHT) : scene_flat (WIDTH, HEIGHT, 1);

  if (__i__ == 1)
    scene_fill (scene, (GstVideoRectangle){ 0, 0, WIDTH, 80 }, 0.88);
  if (__i__ == 2)
    scene_fill (scene, (GstVideoRectangle){ 100, 85, 60, 59 }, 0.9);
  if (__i__ == 3) {
    scene_scale (scene, 0.2);
    scene_add_disc (scene, 128, 60, 22, 0.6);
  }
  viewer_show (viewer, scene, 0);
  assert_no_source (viewer);
}
GST_END_TEST;

GST_START_TEST (daylight_comes_from_the_brighter_side)
{
  g_autoptr (Viewer) viewer = finder ();
  g_autoptr (Picture) scene = scene_flat (WIDTH, HEIGHT, 0.3);

  scene_fill (scene, (GstVideoRectangle){ __i__ * 160, 0, 96, HEIGHT }, 0.5);
  viewer_show (viewer, scene, 0);
  assert_no_source (viewer);
  assert_near (viewer->light_x / WIDTH, __i__ ? 1.05 : -0.05, 1e-6);
}
GST_END_TEST;

/* Letters like H, L and E, of @size pixels. */
static void
write_line (Picture *scene, gint top, gint size)
{
  const gint stroke = MAX (size / 6, 1), width = 2 * size / 3;

  for (gint i = 0, x = 40; x < WIDTH - 50;
       x += width + stroke + (i % 5 == 4) * width, i++) {
    scene_fill (scene, (GstVideoRectangle){ x, top, stroke, size }, 1);
    if (i % 3 == 0)
      scene_fill (scene,
          (GstVideoRectangle){ x + width - stroke, top, stroke, size }, 1);
    scene_fill (scene,
        (GstVideoRectangle){ x, top + (i % 3 == 1 ? size - stroke : size / 2),
            width, stroke },
        1);
  }
}

GST_START_TEST (text_is_no_source)
{
  const gint size = 7 + __i__ % 3 * 6, top = __i__ / 3 ? 20 : 115;
  g_autoptr (Viewer) viewer = finder ();
  g_autoptr (Viewer) other = finder ();
  g_autoptr (Picture) scene = dull_scene (WIDTH, HEIGHT);

  scene_scale (scene, 0.3);
  write_line (scene, top, size);
  viewer_show (viewer, scene, 0);
  assert_no_source (viewer);

  /* Nor does it outshine one. */
  add_glow (scene, 200, 70, (gdouble[]){ 0.8, 0.7, 0.5 });
  viewer_show (other, scene, 0);
  assert_on (other, 200, 70, 3);
}
GST_END_TEST;

/* A larger light flashes three times a second, and brightens the scene. */
GST_START_TEST (a_flash_does_not_take_the_light)
{
  const gint rate = RATE (__i__ / 2);
  g_autoptr (Viewer) viewer = finder ();
  g_autoptr (Picture) calm =
      __i__ % 2 ? scene_with_sun (60, 40) : dull_scene (WIDTH, HEIGHT);
  g_autoptr (Picture) flash = scene_crop (calm, 0, 0, WIDTH, HEIGHT);

  scene_scale (flash, 1.6);
  scene_add_disc (flash, 190, 60, 20, 1);
  for (gint frame = 0; frame < 2 * rate; frame++) {
    viewer_show (viewer, frame * 15 / rate % 5 == 4 ? flash : calm,
        FRAME_TIME (frame, rate));
    if (__i__ % 2)
      assert_on (viewer, 60, 40, 1.5);
    else
      assert_no_source (viewer);
  }
}
GST_END_TEST;

GST_START_TEST (a_flash_in_the_first_frame_is_given_up)
{
  g_autoptr (Viewer) viewer = finder ();
  g_autoptr (Picture) flash = scene_with_sun (60, 40);
  g_autoptr (Picture) calm = dull_scene (WIDTH, HEIGHT);

  for (gint frame = 0; frame < 15; frame++)
    viewer_show (viewer, frame ? calm : flash, FRAME_TIME (frame, 15));
  assert_no_source (viewer);
}
GST_END_TEST;

GST_START_TEST (a_lamp_that_lasts_fades_in_and_one_that_is_off_fades_out)
{
  const gint rate = RATE (__i__);
  g_autoptr (Viewer) viewer = finder ();
  g_autoptr (Picture) on = scene_with_sun (60, 40);
  g_autoptr (Picture) off = dull_scene (WIDTH, HEIGHT);
  const LfxPlacement *placement = &viewer->placement;
  gdouble last = 1;

  for (gint frame = 0; frame <= 7 * rate; frame++) {
    viewer_show (viewer, frame > 0 && frame < 2 * rate ? on : off,
        FRAME_TIME (frame, rate));

    const gdouble sunlight =
        placement->beams.n_fans ? placement->beams.fans[0].strength : 0;
    assert_near (sunlight, last, 3.1 / rate);
    last = sunlight;
    if (frame < rate / 2 || frame == 7 * rate)
      assert_no_source (viewer);
    if (frame >= 1.2 * rate && frame < 5 * rate)
      assert_on (viewer, 60, 40, 1.5);
    if (frame < 2 * rate)
      assert_near (sunlight + placement->lights[0].strength, 1, 1e-3);
  }
}
GST_END_TEST;

/* A figure walks past the sun, while a smaller lamp stays in view. */
GST_START_TEST (a_hidden_source_keeps_its_light)
{
  g_autoptr (Viewer) viewer = finder ();
  gdouble least = 1;

  for (gint frame = 0; frame < 60; frame++) {
    g_autoptr (Picture) scene = scene_with_sun (90, 40);

    scene_add_disc (scene, 210, 40, 5, 1);
    scene_fill (scene,
        (GstVideoRectangle){ 15 + 3 * frame / 2, 20, 45, HEIGHT - 20 }, 0.05);
    viewer_show (viewer, scene, FRAME_TIME (frame, 15));
    assert_on (viewer, 90, 40, 8);
    least = MIN (least, viewer->placement.lights[0].strength);
  }
  fail_unless (least < 0.5 && viewer->placement.lights[0].strength > 0.9);
}
GST_END_TEST;

/* The camera pans away, rests for three seconds with another lamp in view, and
 * comes back. */
GST_START_TEST (a_source_is_kept_out_of_the_frame)
{
  const gint rate = RATE (__i__), pan = 3 * rate / 4;
  g_autoptr (Viewer) viewer = finder ();
  g_autoptr (Picture) wide = dull_scene (WIDTH + 120, HEIGHT);

  scene_add_disc (wide, 60, 40, 8, 1);
  scene_add_disc (wide, 330, 50, 8, 1);
  for (gint frame = 0; frame <= 2 * pan + 3 * rate; frame++) {
    const gint left =
        120 * MIN (MIN (frame, pan), 2 * pan + 3 * rate - frame) / pan;
    g_autoptr (Picture) scene = scene_crop (wide, left, 0, WIDTH, HEIGHT);

    viewer_show (viewer, scene, FRAME_TIME (frame, rate));
    assert_on (viewer, 60 - left, 40, 10);
    if (left == 120)
      fail_unless (viewer->placement.beams.n_fans == 1 &&
          viewer->placement.lights[0].strength == 0);
  }
}
GST_END_TEST;

GST_START_TEST (the_light_goes_with_a_lamp_that_is_carried)
{
  g_autoptr (Viewer) viewer = finder ();

  for (gint frame = 0; frame < 45; frame++) {
    g_autoptr (Picture) scene = scene_with_sun (40 + 3 * frame, 40);

    viewer_show (viewer, scene, FRAME_TIME (frame, 30));
    assert_on (viewer, 40 + 3 * frame, 40, 12);
  }
}
GST_END_TEST;

GST_START_TEST (a_cut_decides_at_once)
{
  g_autoptr (Viewer) viewer = finder ();
  g_autoptr (Picture) sunny = scene_with_sun (60, 40);
  g_autoptr (Picture) room = scene_photo (3, WIDTH, HEIGHT);

  scene_scale (room, 0.6);
  for (gint frame = 0; frame < 8; frame++) {
    viewer_show (viewer, frame / 2 % 2 ? room : sunny, FRAME_TIME (frame, 30));
    if (frame / 2 % 2)
      assert_no_source (viewer);
    else
      assert_on (viewer, 60, 40, 1.5);
    assert_near (viewer->placement.lights[0].strength, frame / 2 % 2 == 0, 0);
  }
}
GST_END_TEST;

/* The smallest would not pass for a source by itself. */
GST_START_TEST (each_light_has_a_source_of_its_own)
{
  g_autoptr (Viewer) viewer = finder ();
  g_autoptr (Picture) scene = dull_scene (WIDTH, HEIGHT);

  for (gint i = 0; i < 3; i++)
    scene_add_disc (scene, 48 + 80 * i, 40, 7 - 2.3 * i, 1);
  viewer->rays.lights = __i__;
  for (gint frame = 0; frame < 30; frame++) {
    viewer_show (viewer, scene, FRAME_TIME (frame, 15));
    for (gint i = 0; i < LFX_MAX_LIGHTS; i++) {
      const LfxLight *light = &viewer->placement.lights[i];

      assert_near (light->strength, i < MIN (__i__, 3), 0);
      if (light->strength > 0)
        assert_near (light->x + 0.5, 48 + 80 * i, 1.5);
    }
  }
}
GST_END_TEST;

/* As when one preset follows another. */
GST_START_TEST (fewer_lights_take_effect_at_once)
{
  g_autoptr (Viewer) viewer = finder ();
  g_autoptr (Picture) scene = dull_scene (WIDTH, HEIGHT);

  for (gint i = 0; i < 3; i++)
    scene_add_disc (scene, 48 + 80 * i, 40, 7 - i, 1);
  for (gint frame = 0; frame < 4; frame++) {
    viewer->rays.lights = frame < 2 ? 3 : 1;
    viewer_show (viewer, scene, FRAME_TIME (frame, 30));
    for (guint i = 0; i < LFX_MAX_LIGHTS; i++)
      assert_near (viewer->placement.lights[i].strength,
          i < viewer->rays.lights, 0);
  }
}
GST_END_TEST;

static Suite *
sources_suite (void)
{
  Suite *suite = suite_create ("sources");
  TCase *tests = tcase_create ("sources");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, a_source_is_found_at_once, 0, 5);
  tcase_add_loop_test (tests, what_is_only_lit_is_no_source, 0, 5);
  tcase_add_loop_test (tests, daylight_comes_from_the_brighter_side, 0, 2);
  tcase_add_loop_test (tests, text_is_no_source, 0, 6);
  tcase_add_loop_test (tests, a_flash_does_not_take_the_light, 0, 2 * N_RATES);
  tcase_add_test (tests, a_flash_in_the_first_frame_is_given_up);
  tcase_add_loop_test (tests,
      a_lamp_that_lasts_fades_in_and_one_that_is_off_fades_out, 0, N_RATES);
  tcase_add_test (tests, a_hidden_source_keeps_its_light);
  tcase_add_loop_test (tests, a_source_is_kept_out_of_the_frame, 0, N_RATES);
  tcase_add_test (tests, the_light_goes_with_a_lamp_that_is_carried);
  tcase_add_test (tests, a_cut_decides_at_once);
  tcase_add_loop_test (tests, each_light_has_a_source_of_its_own, 1,
      LFX_MAX_LIGHTS + 1);
  tcase_add_test (tests, fewer_lights_take_effect_at_once);
  return suite;
}

GST_CHECK_MAIN (sources);
