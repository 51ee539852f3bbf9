/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The looks of godrays that set themselves up. */
#include "effects/scenes.h"

#define WIDTH 320
#define HEIGHT 180
#define N_PHOTOS 4

static Rig *
preset_rig (const gchar *name)
{
  return rig_new ("%sgodrays preset=%s", twin_prefix (), name);
}

/* It finds a light in every picture, and gives each the same amount. */
static Rig *
tracking_rig (const gchar *name)
{
  Rig *rig = preset_rig (name);

  if (!g_str_equal (name, "underwater"))
    scene_set (rig->element, "light-mode=track track-motion=true streaks=0.65");
  return rig;
}

typedef struct {
  gdouble mean; /* of the luma that was added */
  gdouble clear, bright; /* the shares of pixels with hardly any, and much */
} Added;

static Added
add_rays (Rig *rig, const Picture *scene, gint frame)
{
  g_autoptr (Picture) seen = rig_render (rig, scene, FRAME_TIME (frame, 30));
  const gint n = scene->width * scene->height;
  Added added = { 0 };

  for (gint i = 0; i < n; i++) {
    const gdouble light =
        pixel_luma (seen->pixels[i]) - pixel_luma (scene->pixels[i]);

    added.mean += light / n;
    added.clear += light < 0.01 ? 1.0 / n : 0;
    added.bright += light > 0.1 ? 1.0 / n : 0;
  }
  return added;
}

GST_START_TEST (any_picture_gets_distinct_shafts)
{
  const gboolean portrait = __i__ / N_PHOTOS == 1, dark = __i__ / N_PHOTOS == 2;
  g_autoptr (Rig) rig = tracking_rig ("auto");
  g_autoptr (Picture) photo =
      scene_photo (__i__, portrait ? HEIGHT : WIDTH, portrait ? WIDTH : HEIGHT);

  for (gint i = 0; i < 3 * WIDTH * HEIGHT && dark; i++)
    photo->pixels[i / 3][i % 3] *= 0.3;

  const Added added = add_rays (rig, photo, 0);
  assert_near (added.mean, 0.048, 0.012);
  fail_unless (added.clear > 0.35 && added.bright > 0.1, "%g clear, %g bright",
      added.clear, added.bright);
}
GST_END_TEST;

GST_START_TEST (a_pan_does_not_flicker)
{
  g_autoptr (Rig) rig = preset_rig ("auto");
  g_autoptr (Picture) wide = scene_photo (__i__, WIDTH + 90, HEIGHT + 50);
  gdouble last = 0;

  for (gint frame = 0; frame < 45; frame++) {
    g_autoptr (Picture) scene =
        scene_crop (wide, 2 * frame, 10 + frame / 2, WIDTH, HEIGHT);
    const gdouble mean = add_rays (rig, scene, frame).mean;

    if (frame > 0)
      assert_near (mean / last, 1, 0.06);
    last = mean;
  }
}
GST_END_TEST;

/* Each pan loses its lamp off the left edge, and must find another. Then it
 * rests until that is the stronger one. */
GST_START_TEST (a_lamp_that_leaves_hands_over_smoothly)
{
  g_autoptr (Rig) rig = tracking_rig ("auto");
  g_autoptr (Picture) wide = scene_photo (2 * __i__, 2 * WIDTH, 2 * HEIGHT);
  gdouble last = 0, first_x = 1, x = 0;

  for (gint frame = 0; frame < 45; frame++) {
    const gint step = MIN (frame, 24);
    g_autoptr (Picture) scene = scene_crop (wide,
        __i__ == 0 ? 240 + 3 * step : 2 * step, 70, WIDTH, HEIGHT);
    const gdouble mean = add_rays (rig, scene, frame).mean;

    g_object_get (rig->element, "current-light-x", &x, NULL);
    first_x = MIN (first_x, x);
    if (frame > 0 && frame == step)
      assert_near (mean / last, 1, 0.06);
    last = mean;
  }
  fail_unless (first_x < 0.05 && x > 0.15, "from %g to %g", first_x, x);
}
GST_END_TEST;

GST_START_TEST (rays_fade_with_the_picture)
{
  g_autoptr (Rig) rig = tracking_rig ("auto");
  gdouble first = 0, last = 0;

  for (gint frame = 0; frame <= 30; frame++) {
    g_autoptr (Picture) photo = scene_photo (1, WIDTH, HEIGHT);

    scene_scale (photo, 1 - frame / 30.0);

    const gdouble mean = add_rays (rig, photo, frame).mean;
    if (frame == 0)
      first = last = mean;
    assert_near (mean, last, 0.2 * first);
    fail_unless (frame > 15 || mean > 0.7 * first, "gone at frame %d", frame);
    last = mean;
  }
  assert_near (last, 0, 0.001);
}
GST_END_TEST;

GST_START_TEST (a_glint_does_not_outshine_the_tracked_lamp)
{
  g_autoptr (Rig) rig = tracking_rig ("auto");
  g_autoptr (Picture) scene = scene_flat (WIDTH, HEIGHT, 0.2);

  scene_add_disc (scene, 120, 70, 25, 0.7);
  scene_fill (scene, (GstVideoRectangle){ 170, 0, 5, HEIGHT }, 1);
  scene_set (rig->element, "output=occlusion");

  g_autoptr (Picture) seen = rig_render (rig, scene, 0);
  fail_unless (picture_at (seen, 120, 70)[0] < 0.95);
  assert_near (picture_at (seen, 40, 150)[0], 1, 0);
}
GST_END_TEST;

GST_START_TEST (a_vignette_is_no_lamp)
{
  g_autoptr (Rig) rig = tracking_rig ("auto");
  g_autoptr (Picture) wall = scene_flat (WIDTH, HEIGHT, 0);

  for (gint i = 0; i < 3 * WIDTH * HEIGHT; i++) {
    const gint x = i / 3 % WIDTH - WIDTH / 2, y = i / 3 / WIDTH - HEIGHT / 2;

    wall->pixels[i / 3][i % 3] = round (150 - 0.0017 * (x * x + y * y)) / 255;
  }
  assert_near (add_rays (rig, wall, 0).mean, 0, 0.001);
}
GST_END_TEST;

GST_START_TEST (a_cut_is_a_fresh_start)
{
  static const gchar *const settings[] = { "preset=auto",
    "preset=stage shimmer=0", "light-mode=track intensity=3",
    "auto-threshold=true auto-intensity=true" };
  g_autoptr (Rig) rig =
      rig_new ("%sgodrays %s", twin_prefix (), settings[__i__]);

  for (gint frame = 0; frame < 2 * N_PHOTOS + 2; frame++) {
    g_autoptr (Rig) fresh =
        rig_new ("%sgodrays %s", twin_prefix (), settings[__i__]);
    g_autoptr (Picture) photo = scene_photo (frame / 2, WIDTH, HEIGHT);

    assert_near (add_rays (rig, photo, frame).mean /
            add_rays (fresh, photo, frame).mean,
        1, 0.01);
  }
}
GST_END_TEST;

/* Each is lit a little unevenly, and seen by a noisy camera. */
GST_START_TEST (walls_and_leaders_get_no_rays)
{
  static const gchar *const presets[] = { "auto", "sunset", "forest",
    "cathedral", "moonlight", "stage", "underwater" };
  static const gdouble lumas[] = { 0.02, 0.2, 0.5, 0.9 };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (Rig) rig = tracking_rig (presets[__i__]);
  g_autoptr (Picture) photo = scene_photo (1, WIDTH, HEIGHT);

  for (gint frame = 0; frame < 16; frame += 4) {
    g_autoptr (Picture) wall = picture_new (WIDTH, HEIGHT);

    for (gint i = 0; i < WIDTH * HEIGHT; i++) {
      const gdouble luma = lumas[frame / 4] * (1 - 0.12 * (i % WIDTH) / WIDTH) +
          g_rand_double_range (random, -0.015, 0.015);

      for (gint c = 0; c < 3; c++)
        wall->pixels[i][c] = round (255 * luma) / 255;
    }
    for (gint i = 0; i < 2; i++)
      fail_unless (add_rays (rig, photo, frame + i).mean > 0.025);
    for (gint i = 2; i < 4; i++)
      assert_near (add_rays (rig, wall, frame + i).mean, 0, 0.001);
  }
}
GST_END_TEST;

GST_START_TEST (bars_do_not_change_the_threshold)
{
  g_autoptr (Rig) rig = rig_new ("%sgodrays auto-threshold=true light-size=8 "
                                 "feather=0 output=occlusion",
      twin_prefix ());
  g_autoptr (Picture) scene = scene_flat (WIDTH, HEIGHT, 0);
  const gint left = 100 * __i__, width = WIDTH - 2 * left;

  for (gint y = 0; y < HEIGHT; y++) {
    for (gint i = 0; i < 3 * width; i++)
      picture_at (scene, left + i / 3, y)[i % 3] = 0.9 - 0.7 * y / HEIGHT;
  }

  g_autoptr (Picture) seen = rig_render (rig, scene, 0);
  assert_near (picture_at (seen, WIDTH / 2, 0)[0], 0, 0.05);
  assert_near (picture_at (seen, WIDTH / 2, 14)[0], 0.5, 0.15);
  assert_near (picture_at (seen, WIDTH / 2, 30)[0], 1, 0);
}
GST_END_TEST;

static Suite *
shafts_suite (void)
{
  Suite *suite = suite_create ("shafts");
  TCase *tests = tcase_create ("shafts");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, any_picture_gets_distinct_shafts, 0,
      3 * N_PHOTOS);
  tcase_add_loop_test (tests, a_pan_does_not_flicker, 0, N_PHOTOS);
  tcase_add_loop_test (tests, a_lamp_that_leaves_hands_over_smoothly, 0, 2);
  tcase_add_test (tests, rays_fade_with_the_picture);
  tcase_add_test (tests, a_glint_does_not_outshine_the_tracked_lamp);
  tcase_add_test (tests, a_vignette_is_no_lamp);
  tcase_add_loop_test (tests, a_cut_is_a_fresh_start, 0, 4);
  tcase_add_loop_test (tests, walls_and_leaders_get_no_rays, 0, 7);
  tcase_add_loop_test (tests, bars_do_not_change_the_threshold, 0, 2);
  return suite;
}

GST_CHECK_MAIN (shafts);
