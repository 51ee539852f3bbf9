/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* How auto-gate moves the gain through cuts, flashes and fades. */
#include "scene/viewer.h"

#define LEVEL (1 / 255.0)
#define WIDTH 256
#define HEIGHT 144

enum {
  BRIDGE,
  FOREST,
  PERSON
};

typedef struct {
  Viewer *viewer;
  gint rate, frame;
  gdouble noise;
} Run;

static Run
run_new (gint rate)
{
  Run run = { viewer_new (), rate };

  run.viewer->gain_params.gate = TRUE;
  return run;
}

static void
run_clear (Run *run)
{
  g_free (run->viewer);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, run_clear)

/* Shows a photograph in @light times its own, and returns the last gain. */
static gdouble
show (Run *run, gint photo, gdouble light, gint n_frames)
{
  static Picture *photos[PERSON + 1];

  if (!photos[photo])
    photos[photo] = scene_photo (photo, WIDTH, HEIGHT);
  for (gint i = 0; i < n_frames; i++, run->frame++) {
    g_autoptr (Picture) scene = scene_crop (photos[photo], 0, 0, WIDTH, HEIGHT);

    scene_scale (scene, light);
    if (run->noise > 0)
      scene_add_noise (scene, run->noise, run->frame);
    viewer_show (run->viewer, scene, FRAME_TIME (run->frame, run->rate));
  }
  return run->viewer->gain;
}

static gdouble
goal_of (gint photo, gdouble light)
{
  g_auto (Run) run = run_new (30);

  run.viewer->gain_params.gate = FALSE;
  return show (&run, photo, light, 1);
}

GST_START_TEST (it_snaps_at_a_cut_either_way)
{
  static const gdouble lights[] = { 1, 0.1, 0.9, 0.8, 0.06, 0.3 };
  g_auto (Run) run = run_new (RATE (__i__));

  for (gint shot = 0; shot < (gint) G_N_ELEMENTS (lights); shot++) {
    const gdouble goal = goal_of (shot % 3, lights[shot]);

    assert_near (show (&run, shot % 3, lights[shot], 1), goal, 1e-9);
    assert_near (show (&run, shot % 3, lights[shot], 3), goal, 1e-9);
  }
}
GST_END_TEST;

GST_START_TEST (it_ducks_a_flash_and_is_back_after_it)
{
  static const gdouble flashes[] = { 0.2, 0.8, 50 };
  const gint rate = RATE (__i__ % 2);
  const gdouble flash = flashes[__i__ / 2];
  g_auto (Run) run = run_new (rate);
  const gdouble before = show (&run, FOREST, 0.08, 3);

  for (gint n_frames = 1; n_frames < rate; n_frames *= 3) {
    assert_near (show (&run, FOREST, flash, 1) / goal_of (FOREST, flash), 1,
        0.01);
    show (&run, FOREST, flash, n_frames - 1);
    assert_near (show (&run, FOREST, 0.08, 1), before, 1e-9);
  }
}
GST_END_TEST;

GST_START_TEST (it_follows_the_tail_of_a_flash)
{
  g_auto (Run) run = run_new (30);

  show (&run, FOREST, 0.1, 3);
  for (gint i = 0; i < 8; i++) {
    const gdouble light = 0.1 + 0.8 * pow (0.5, i);

    assert_near (show (&run, FOREST, light, 1) / goal_of (FOREST, light), 1,
        0.01);
  }
}
GST_END_TEST;

GST_START_TEST (it_rises_by_ratios_when_a_lamp_goes_out)
{
  const gint rate = RATE (__i__);
  g_auto (Run) run = run_new (rate);
  const gdouble lit = goal_of (FOREST, 0.8), dark = goal_of (FOREST, 0.05);

  /* The lamp has been on for too long to be a flash. */
  show (&run, FOREST, 0.05, 1);
  show (&run, FOREST, 0.8, 3 * rate / 2);
  for (gint frame = 1; frame <= rate; frame++)
    assert_near (log (show (&run, FOREST, 0.05, 1) / dark),
        log (lit / dark) * exp (-frame / (0.5 * rate)), 1e-3);
}
GST_END_TEST;

/* Short and long, with and without noise, and with each frame shown twice. */
GST_START_TEST (a_fade_fades_out_and_in)
{
  const gint n_steps = __i__ % 2 ? 60 : 10, n_repeats = __i__ >= 4 ? 2 : 1;
  g_auto (Run) run = run_new (30);

  run.noise = __i__ / 2 == 1 ? LEVEL : 0;

  const gdouble before = show (&run, PERSON, 1, 3);
  for (gint step = n_steps - 1; step > 0; step--)
    assert_near (show (&run, PERSON, (gdouble) step / n_steps, n_repeats) /
            before,
        1, 0.03);

  run.noise = 0;
  assert_near (show (&run, PERSON, 0.006, 30) / before, 1, 0.03);
  for (gint step = 1; step <= 10; step++)
    fail_unless (show (&run, FOREST, 0.012 * step, n_repeats) <= 4);
  assert_near (show (&run, FOREST, 0.12, 75) / goal_of (FOREST, 0.12), 1, 0.05);
}
GST_END_TEST;

GST_START_TEST (black_gets_little_gain_and_the_shot_after_it_its_own)
{
  const gdouble light = __i__ ? 1 : 0.06;
  g_auto (Run) run = run_new (30);

  assert_near (show (&run, PERSON, 0.006, 5), 4, 1e-9);
  assert_near (show (&run, FOREST, light, __i__ ? 1 : 2),
      goal_of (FOREST, light), 1e-9);
  fail_unless (show (&run, FOREST, 0, 1) <= 4);
}
GST_END_TEST;

GST_START_TEST (a_dark_noisy_camera_is_amplified)
{
  g_auto (Run) run = run_new (RATE (__i__ % 2));

  run.noise = 1.5 * LEVEL;
  show (&run, FOREST, 0, __i__ / 2);
  show (&run, FOREST, 0.008, 6);
  for (gint frame = 0; frame < 40; frame++)
    fail_unless (show (&run, FOREST, 0.008, 1) > 50, "frame %d has %g", frame,
        run.viewer->gain);
}
GST_END_TEST;

GST_START_TEST (a_pan_into_the_dark_is_no_fade)
{
  g_auto (Run) run = run_new (30);
  gdouble first = 0;

  for (gint frame = 0; frame < 30; frame++) {
    g_autoptr (Picture) scene = scene_flat (WIDTH, HEIGHT, 10 * LEVEL);

    scene_fill (scene, (GstVideoRectangle){ 0, 0, WIDTH - 5 * frame, HEIGHT },
        150 * LEVEL);
    viewer_show (run.viewer, scene, FRAME_TIME (frame, 30));
    first = frame == 0 ? run.viewer->gain : first;
  }
  fail_unless (run.viewer->gain > 1.4 * first);
}
GST_END_TEST;

GST_START_TEST (peak_meters_the_highlights_in_the_middle)
{
  g_autoptr (Viewer) viewer = viewer_new ();
  g_autoptr (Picture) scene = scene_flat (WIDTH, HEIGHT, 0.2);

  scene_add_disc (scene, __i__ ? 128 : 0, 72, 50, 0.6);
  viewer->gain_params.peak = 1;
  viewer_show (viewer, scene, 0);
  assert_near (0.3 / viewer->gain, __i__ ? 0.6 : 1.45 * scene_mean (scene, 1),
      0.03);
}
GST_END_TEST;

static Suite *
gate_suite (void)
{
  Suite *suite = suite_create ("gate");
  TCase *tests = tcase_create ("gate");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, it_snaps_at_a_cut_either_way, 0, N_RATES);
  tcase_add_loop_test (tests, it_ducks_a_flash_and_is_back_after_it, 0, 6);
  tcase_add_test (tests, it_follows_the_tail_of_a_flash);
  tcase_add_loop_test (tests, it_rises_by_ratios_when_a_lamp_goes_out, 0,
      N_RATES);
  tcase_add_loop_test (tests, a_fade_fades_out_and_in, 0, 6);
  tcase_add_loop_test (tests,
      black_gets_little_gain_and_the_shot_after_it_its_own, 0, 2);
  tcase_add_loop_test (tests, a_dark_noisy_camera_is_amplified, 0, 4);
  tcase_add_test (tests, a_pan_into_the_dark_is_no_fade);
  tcase_add_loop_test (tests, peak_meters_the_highlights_in_the_middle, 0, 2);
  return suite;
}

GST_CHECK_MAIN (gate);
