/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What nightvision promises of its looks, on any picture. */
#include "effects/scenes.h"

#define LEVEL (1 / 255.0)
#define WIDTH 320
#define HEIGHT 180

static Rig *
preset_tube (const gchar *preset, const gchar *settings)
{
  Rig *rig = rig_new ("%snightvision @preset=%s", twin_prefix (), preset);

  scene_set (rig->element, settings);
  return rig;
}

static gdouble
mean_in (const Picture *picture, GstVideoRectangle area)
{
  g_autoptr (Picture) part =
      scene_crop (picture, area.x, area.y, area.w, area.h);

  return scene_mean (part, 1);
}

static gdouble
rms_difference (const Picture *a, const Picture *b)
{
  gdouble sum = 0;

  for (gint i = 0; i < a->width * a->height; i++)
    sum += pow (a->pixels[i][1] - b->pixels[i][1], 2);
  return sqrt (sum / a->width / a->height);
}

static gboolean
is_white (const gdouble *pixel)
{
  return MIN (pixel[0], pixel[2]) > 0.95;
}

GST_START_TEST (auto_neither_burns_out_nor_hides_the_shadows)
{
  const gint width = __i__ / 4 % 2 ? 216 : 640, height = 360;
  g_autoptr (Rig) rig = preset_tube ("auto", "");
  g_autoptr (Picture) wide = scene_photo (__i__, 640, height);
  g_autoptr (Picture) photo =
      scene_crop (wide, (640 - width) / 2, 0, width, height);
  g_autoptr (Picture) nothing = scene_flat (64, 36, 0);
  g_autoptr (Rig) unlit = preset_tube ("auto", "scintillation=0 vignette=0");
  g_autoptr (Picture) black = rig_render (unlit, nothing, 0);
  const gdouble darkest = scene_mean (black, 1);
  gint n_white = 0, n_dark = 0;

  scene_scale (photo, __i__ < 8 ? 1 : 0.125);

  g_autoptr (Picture) seen = rig_render (rig, photo, 0);
  g_autoptr (Picture) middle =
      scene_crop (seen, width / 4, height / 4, width / 2, height / 2);
  const gint n = middle->width * middle->height;
  for (gint i = 0; i < n; i++) {
    n_white += is_white (middle->pixels[i]);
    n_dark += middle->pixels[i][1] < darkest + 0.03;
  }
  fail_unless (n_white < 0.02 * n, "%g%% is white", 100.0 * n_white / n);
  fail_unless (n_dark < 0.25 * n, "%g%% is dark", 100.0 * n_dark / n);
}
GST_END_TEST;

GST_START_TEST (auto_lets_lamps_bloom)
{
  g_autoptr (Rig) rig =
      preset_tube ("auto", "scintillation=0 distortion=0 scale=1");
  g_autoptr (Picture) night = scene_flat (640, 360, 12 * LEVEL);

  scene_add_disc (night, 320, 180, 3, 1);

  g_autoptr (Picture) seen = rig_render (rig, night, 0);
  fail_unless (is_white (picture_at (seen, 320, 180)));
  fail_unless (
      picture_at (seen, 326, 180)[1] > picture_at (seen, 360, 180)[1] + 0.2);
}
GST_END_TEST;

/* Stripes of 2 to 1, in a pool of light up to 50 times the dark around it. */
GST_START_TEST (auto_keeps_the_detail_of_a_floodlit_subject)
{
  g_autoptr (Rig) rig =
      preset_tube ("auto", "scintillation=0 distortion=0 scale=1");
  g_autoptr (Picture) night = scene_flat (WIDTH, HEIGHT, (4 << __i__) * LEVEL);

  for (gint i = 0; i < 8; i++)
    scene_fill (night, (GstVideoRectangle){ 128 + 8 * i, 58, 8, 64 },
        (i % 2 ? 200 : 100) * LEVEL);

  g_autoptr (Picture) seen = rig_render (rig, night, 0);
  const gdouble contrast =
      picture_at (seen, 156, 90)[0] - picture_at (seen, 164, 90)[0];
  fail_unless (contrast > 0.08, "the stripes differ by %g", contrast);
}
GST_END_TEST;

/* A sky over land of another level, which begins at row @horizon. */
static Picture *
skyline (gint sky, gint land, gint horizon)
{
  Picture *scene = scene_flat (WIDTH, HEIGHT, land * LEVEL);

  scene_fill (scene, (GstVideoRectangle){ 0, 0, WIDTH, horizon }, sky * LEVEL);
  return scene;
}

GST_START_TEST (a_skyline_has_no_rim)
{
  static const gint levels[][2] = { { 60, 4 }, { 200, 30 }, { 255, 20 },
    { 120, 80 } };
  g_autoptr (Rig) rig =
      preset_tube ("auto", "scintillation=0 distortion=0 scale=1 vignette=0");
  g_autoptr (Picture) scene = skyline (levels[__i__][0], levels[__i__][1], 88);
  g_autoptr (Picture) seen = rig_render (rig, scene, 0);

  /* A halo may soften the edge itself. */
  for (gint y = 0; y < HEIGHT; y++) {
    if (y < 86 || y > 90)
      assert_near (picture_at (seen, 160, y)[1],
          picture_at (seen, 160, y < 88 ? 0 : HEIGHT - 1)[1], 0.025);
  }
}
GST_END_TEST;

GST_START_TEST (local_gain_opens_the_shadows_and_keeps_the_mean)
{
  g_autoptr (Rig) rig = scene_bare_tube ("local-gain=1");
  g_autoptr (Picture) scene = skyline (100, 6, 90);
  g_autoptr (Picture) seen = rig_render (rig, scene, 0);

  fail_unless (picture_at (seen, 160, 150)[1] > 2.5 * 6 * LEVEL);
  assert_near (scene_mean (seen, 1), scene_mean (scene, 1), LEVEL);
}
GST_END_TEST;

GST_START_TEST (local_gain_leaves_bars_black)
{
  g_autoptr (Rig) rig = scene_bare_tube ("local-gain=1 gain=2");
  g_autoptr (Picture) scene = scene_photo (0, WIDTH, HEIGHT);
  const GstVideoRectangle bar = { 0, 0, 103, HEIGHT };

  scene_fill (scene, bar, 0);

  g_autoptr (Picture) seen = rig_render (rig, scene, 0);
  assert_near (mean_in (seen, bar), 0, 0);
}
GST_END_TEST;

/* A patch that crosses the frame changes smoothly, and no more than it does
 * under auto-gain alone. */
GST_START_TEST (local_gain_does_not_pump_on_a_pan)
{
  g_autoptr (Picture) wide = scene_photo (__i__, 2 * WIDTH, HEIGHT);
  gdouble steps[2] = { 0 };

  for (gint local = 0; local < 2; local++) {
    g_autoptr (Rig) rig = scene_bare_tube ("auto-gain=true");
    gdouble last = 0;

    g_object_set (rig->element, "local-gain", (gdouble) local, NULL);
    for (gint frame = 0; frame < 30; frame++) {
      g_autoptr (Picture) view = scene_crop (wide, 7 * frame, 0, WIDTH, HEIGHT);
      g_autoptr (Picture) seen = rig_render (rig, view, FRAME_TIME (frame, 30));
      const gdouble now =
          mean_in (seen, (GstVideoRectangle){ 240 - 7 * frame, 60, 48, 60 });

      if (frame > 0)
        steps[local] = MAX (steps[local], fabs (now / last - 1));
      last = now;
    }
  }
  fail_unless (steps[1] < steps[0] + 0.015, "steps of %g, and %g without",
      steps[1], steps[0]);
}
GST_END_TEST;

GST_START_TEST (local_gain_follows_a_cut_at_once_and_auto_gain_in_its_time)
{
  g_autoptr (Rig) rig =
      scene_bare_tube ("local-gain=1 auto-gain=true auto-gain-time=1");
  g_autoptr (Rig) fresh = scene_bare_tube ("local-gain=1");
  g_autoptr (Picture) before = scene_photo (1, WIDTH, HEIGHT),
                      after = scene_photo (3, WIDTH, HEIGHT);
  gdouble first_gain, gain;

  g_free (rig_render (rig, before, 0));
  g_object_get (rig->element, "current-gain", &first_gain, NULL);

  g_autoptr (Picture) seen = rig_render (rig, after, FRAME_TIME (1, 30));
  g_object_get (rig->element, "current-gain", &gain, NULL);
  assert_near (gain, first_gain + 0.083, 0.02);

  g_object_set (fresh->element, "gain", gain, NULL);
  g_autoptr (Picture) expected = rig_render (fresh, after, 0);
  assert_near (rms_difference (seen, expected), 0, LEVEL / 4);
}
GST_END_TEST;

GST_START_TEST (the_shoulder_leaves_shadows_and_parts_highlights)
{
  g_autoptr (Rig) rig = scene_bare_tube ("shoulder=0.75 gain=2");
  gdouble last = -1;

  for (gint level = 0; level < 200; level += 25) {
    g_autoptr (Picture) scene = scene_flat (64, 36, level * LEVEL);
    g_autoptr (Picture) seen = rig_render (rig, scene, level);
    const gdouble light = scene_mean (seen, 1);

    if (level <= 25)
      assert_near (light, 2 * level * LEVEL, LEVEL);
    fail_unless (light > last && light < 0.8, "%d gives %g", level, light);
    last = light;
  }
}
GST_END_TEST;

static gdouble
flicker (gint level, const gchar *settings)
{
  g_autoptr (Rig) rig = preset_tube ("clean", settings);
  g_autoptr (Picture) scene = scene_flat (WIDTH, HEIGHT, level * LEVEL);
  g_autoptr (Picture) first = rig_render (rig, scene, 0),
                      second = rig_render (rig, scene, FRAME_TIME (1, 30));

  return rms_difference (first, second);
}

GST_START_TEST (scintillation_is_strongest_in_the_dark)
{
  const gchar *settings =
      __i__ ? "scintillation=1" : "scintillation=1 auto-gain=false";
  const gdouble dark = flicker (8, settings), light = flicker (130, settings);

  fail_unless (light > 0 && dark > 1.8 * light, "%g and %g", dark, light);
}
GST_END_TEST;

static Picture *
night_with_walker (gint frame, gdouble noise)
{
  Picture *scene = scene_photo (0, WIDTH, HEIGHT);

  scene_scale (scene, 0.2);
  scene_fill (scene, (GstVideoRectangle){ 20 + 8 * frame, 20, 24, 40 },
      30 * LEVEL);
  scene_add_noise (scene, noise, frame);
  return scene;
}

GST_START_TEST (denoise_removes_noise_and_leaves_no_ghost)
{
  const gint last = 24;
  const gdouble noise = (2 + 3 * __i__) * LEVEL;
  g_autoptr (Rig) rig = scene_bare_tube ("denoise=1 gain=4"),
                  plain = scene_bare_tube ("gain=4");
  g_autoptr (Picture) seen = NULL;

  for (gint frame = 0; frame <= last; frame++) {
    g_autoptr (Picture) scene = night_with_walker (frame, noise);

    g_free (seen);
    seen = rig_render (rig, scene, FRAME_TIME (frame, 30));
  }

  g_autoptr (Picture) clean = night_with_walker (last, 0),
                      noisy = night_with_walker (last, noise);
  g_autoptr (Picture) ideal = rig_render (plain, clean, 0),
                      raw = rig_render (plain, noisy, 1);
  const GstVideoRectangle wake = { 20 + 8 * (last - 1), 20, 8, 40 };
  fail_unless (rms_difference (seen, ideal) < rms_difference (raw, ideal) / 2);
  assert_near (mean_in (seen, wake), mean_in (raw, wake), 2 * LEVEL);
}
GST_END_TEST;

GST_START_TEST (denoise_leaves_a_clean_pan_sharp)
{
  g_autoptr (Rig) rig = scene_bare_tube ("denoise=1"),
                  plain = scene_bare_tube ("");
  g_autoptr (Picture) wide = scene_photo (__i__, 700, 360);

  for (gint frame = 0; frame < 6; frame++) {
    g_autoptr (Picture) view = scene_crop (wide, 3 * frame, 0, 640, 360);
    g_autoptr (Picture) seen = rig_render (rig, view, FRAME_TIME (frame, 30)),
                        expected =
                            rig_render (plain, view, FRAME_TIME (frame, 30));

    assert_near (rms_difference (seen, expected), 0, 2 * LEVEL);
  }
}
GST_END_TEST;

GST_START_TEST (infrared_pales_foliage_and_skin_and_darkens_the_sky)
{
  static const struct {
    gdouble color[4], least, most;
  } things[] = { { { 0.24, 0.39, 0.16, 1 }, 1.5, 3 },
    { { 0.78, 0.59, 0.47, 1 }, 1.15, 1.4 },
    { { 0.39, 0.59, 0.9, 1 }, 0.2, 0.5 },
    { { 0.4, 0.4, 0.4, 1 }, 0.99, 1.01 } };
  g_autoptr (Rig) rig = scene_bare_tube ("infrared=1");
  g_autoptr (Picture) scene = picture_new (64, 36);

  for (gint i = 0; i < 64 * 36; i++)
    memcpy (scene->pixels[i], things[__i__].color, sizeof scene->pixels[i]);

  g_autoptr (Picture) seen = rig_render (rig, scene, 0);
  const gdouble ratio = scene_mean (seen, 1) / pixel_luma (things[__i__].color);
  fail_unless (ratio > things[__i__].least && ratio < things[__i__].most,
      "%g times", ratio);
}
GST_END_TEST;

GST_START_TEST (the_tubes_own_marks_stay_in_place)
{
  g_autoptr (Rig) rig = scene_bare_tube (__i__ ? "blemishes=1" : "honeycomb=1");
  g_autoptr (Picture) wall = scene_flat (640, 360, 0.6);
  g_autoptr (Picture) first = rig_render (rig, wall, 0),
                      later = rig_render (rig, wall, GST_SECOND);

  fail_unless (pictures_are_equal (first, later));
  fail_unless (rms_difference (first, wall) > 2 * LEVEL);
  assert_near (scene_mean (first, 1), 0.58, 0.02);

  scene_set (rig->element, "seed=1");
  g_autoptr (Picture) reseeded = rig_render (rig, wall, 2 * GST_SECOND);
  fail_unless (pictures_are_equal (first, reseeded) == !__i__);
}
GST_END_TEST;

static Suite *
intensifier_suite (void)
{
  Suite *suite = suite_create ("intensifier");
  TCase *tests = tcase_create ("intensifier");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, auto_neither_burns_out_nor_hides_the_shadows, 0,
      11);
  tcase_add_test (tests, auto_lets_lamps_bloom);
  tcase_add_loop_test (tests, auto_keeps_the_detail_of_a_floodlit_subject, 0,
      3);
  tcase_add_loop_test (tests, a_skyline_has_no_rim, 0, 4);
  tcase_add_test (tests, local_gain_opens_the_shadows_and_keeps_the_mean);
  tcase_add_test (tests, local_gain_leaves_bars_black);
  tcase_add_loop_test (tests, local_gain_does_not_pump_on_a_pan, 0, 4);
  tcase_add_test (tests,
      local_gain_follows_a_cut_at_once_and_auto_gain_in_its_time);
  tcase_add_test (tests, the_shoulder_leaves_shadows_and_parts_highlights);
  tcase_add_loop_test (tests, scintillation_is_strongest_in_the_dark, 0, 2);
  tcase_add_loop_test (tests, denoise_removes_noise_and_leaves_no_ghost, 0, 2);
  tcase_add_loop_test (tests, denoise_leaves_a_clean_pan_sharp, 0, 4);
  tcase_add_loop_test (tests,
      infrared_pales_foliage_and_skin_and_darkens_the_sky, 0, 4);
  tcase_add_loop_test (tests, the_tubes_own_marks_stay_in_place, 0, 2);
  return suite;
}

GST_CHECK_MAIN (intensifier);
