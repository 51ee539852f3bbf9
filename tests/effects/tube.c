/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What nightvision does beyond its formula: gain, halos, trails and noise. */
#include "effects/scenes.h"

#define LEVEL (1 / 255.0)

static gdouble
show_flat (Rig *rig, gint level, GstClockTime time)
{
  g_autoptr (Picture) scene = scene_flat (128, 72, level * LEVEL);
  g_autoptr (Picture) seen = rig_render (rig, scene, time);

  return scene_mean (seen, 1);
}

GST_START_TEST (gain_starts_at_its_goal_within_its_limits)
{
  static const struct {
    gint level;
    gdouble target, seen;
  } cases[] = { { 20, 0.3, 0.3 }, { 200, 0.3, 0.3 }, { 2, 0.3, 32 * LEVEL },
    { 240, 0.1, 60 * LEVEL }, { 0, 0.3, 0 } };
  g_autoptr (Rig) rig = scene_bare_tube ("auto-gain=true auto-gain-max=16");

  g_object_set (rig->element, "auto-gain-target", cases[__i__].target, NULL);
  assert_near (show_flat (rig, cases[__i__].level, 0), cases[__i__].seen,
      LEVEL);
}
GST_END_TEST;

GST_START_TEST (gain_follows_its_time_constant)
{
  const gint rate = RATE (__i__);
  const gdouble before = 0.3 / (100 * LEVEL), after = 0.3 / (25 * LEVEL);
  g_autoptr (Rig) rig = scene_bare_tube (
      "auto-gain=true auto-gain-target=0.3 auto-gain-time=0.4");

  show_flat (rig, 100, 0);
  for (gint frame = 1; frame <= rate; frame++) {
    gdouble gain = after + (before - after) * exp (-frame / (0.4 * rate));
    assert_near (show_flat (rig, 25, FRAME_TIME (frame, rate)),
        25 * LEVEL * gain, LEVEL);
  }

  rig_seek (rig, GST_SECOND);
  assert_near (show_flat (rig, 200, GST_SECOND), 0.3, LEVEL);
}
GST_END_TEST;

GST_START_TEST (black_frames_do_not_blind_the_next_scene)
{
  g_autoptr (Rig) rig = scene_bare_tube ("auto-gain=true auto-gain-target=0.3");

  for (gint second = 0; second < 4; second += 2) {
    show_flat (rig, 0, second * GST_SECOND);
    show_flat (rig, 0, (second + 1) * GST_SECOND);
    assert_near (show_flat (rig, 120,
                     (second + 1) * GST_SECOND + FRAME_TIME (1, 30)),
        0.3, LEVEL);
  }
}
GST_END_TEST;

GST_START_TEST (one_lamp_does_not_defeat_the_gain)
{
  g_autoptr (Rig) rig = scene_bare_tube ("auto-gain=true auto-gain-target=0.3");
  g_autoptr (Picture) scene = scene_flat (320, 180, 6 * LEVEL);

  /* It holds more light than all the rest of the frame. */
  scene_add_disc (scene, 240, 50, 22, 1);
  g_autoptr (Picture) seen = rig_render (rig, scene, 0);
  assert_near (picture_at (seen, 60, 120)[1], 0.3, 0.07);
}
GST_END_TEST;

static Picture *
show_lamp (Rig *rig, gint height, gdouble x, gdouble radius, gint frame)
{
  g_autoptr (Picture) scene = scene_flat (height * 16 / 9, height, 0);

  scene_add_disc (scene, x, height / 2.0 + 0.5, radius, 1);
  return rig_render (rig, scene, FRAME_TIME (frame, 30));
}

GST_START_TEST (a_three_pixel_lamp_has_a_round_halo_and_a_white_core)
{
  g_autoptr (Rig) rig = rig_new ("%snightvision noise=0 scanlines=0 "
                                 "distortion=0 scale=1 auto-gain=false",
      twin_prefix ());
  g_autoptr (Picture) seen = show_lamp (rig, 1080, 960.5, 1.9, 0);
  const gdouble dark = picture_at (seen, 1100, 540)[1],
                ring = picture_at (seen, 960 + 15, 540)[1];

  for (gint c = 0; c < 3; c++)
    assert_near (picture_at (seen, 960, 540)[c], 1, 0);
  fail_unless (ring > dark + 10 * LEVEL, "the halo is %g on %g", ring, dark);

  static const gint same_distance[][2] = { { -15, 0 }, { 0, 15 }, { 0, -15 },
    { 9, 12 }, { -12, -9 } };
  for (gsize i = 0; i < G_N_ELEMENTS (same_distance); i++)
    assert_near (picture_at (seen, 960 + same_distance[i][0],
                     540 + same_distance[i][1])[1],
        ring, 0.25 * (ring - dark));
  assert_near (picture_at (seen, 960 + 60, 540)[1], dark, LEVEL);
}
GST_END_TEST;

GST_START_TEST (a_halo_is_steady_as_its_lamp_moves)
{
  g_autoptr (Rig) rig = scene_bare_tube ("halo=1");
  gdouble total = 0;

  for (gint frame = 0; frame < 9; frame++) {
    g_autoptr (Picture) seen =
        show_lamp (rig, __i__ ? 1080 : 720, 500.5 + frame, 1.9, frame);

    if (frame == 0)
      total = scene_mean (seen, 1);
    assert_near (scene_mean (seen, 1) / total, 1, 0.02);
  }
}
GST_END_TEST;

/* In frame heights, to where the halo has fallen to a tenth of white. */
static gdouble
halo_radius (gint height, gdouble lamp_radius)
{
  g_autoptr (Rig) rig = scene_bare_tube ("halo=1 halo-size=0.02");
  g_autoptr (Picture) seen =
      show_lamp (rig, height, height, lamp_radius * height, 0);
  gint x = height;

  while (picture_at (seen, x, height / 2)[1] > 0.1)
    x++;
  return (gdouble) (x - height) / height;
}

GST_START_TEST (a_halo_keeps_its_size)
{
  const gdouble radius = halo_radius (720, 0.01);

  assert_near (radius, 0.055, 0.01);
  assert_near (halo_radius (360, 0.01), radius, 0.005);
  /* Four times the light. */
  assert_near (halo_radius (720, 0.02) / radius, 1.15, 0.15);
}
GST_END_TEST;

GST_START_TEST (light_below_the_threshold_has_no_halo)
{
  g_autoptr (Rig) rig = scene_bare_tube ("halo=4 halo-threshold=0.8");

  assert_near (show_flat (rig, 203, 0), 203 * LEVEL, LEVEL / 2);
  assert_near (show_flat (rig, 210, 1), 1, 0);
}
GST_END_TEST;

GST_START_TEST (trails_fade_by_their_time_constant)
{
  const gint rate = RATE (__i__);
  g_autoptr (Rig) rig = scene_bare_tube ("persistence=0.3 gain=2");

  assert_near (show_flat (rig, 10, 0), 20 * LEVEL, LEVEL);
  assert_near (show_flat (rig, 255, FRAME_TIME (1, rate)), 1, 0);
  /* The trail is of the light that was, however the gain changes. */
  scene_set (rig->element, "gain=0.5");
  for (gint frame = 1; frame <= rate; frame++) {
    gdouble trail = 2 * exp (-frame / (0.3 * rate));
    assert_near (show_flat (rig, 60, FRAME_TIME (frame + 1, rate)),
        CLAMP (trail, 30 * LEVEL, 1), 2 * LEVEL);
  }

  show_flat (rig, 255, 2 * GST_SECOND);
  rig_seek (rig, 2 * GST_SECOND);
  assert_near (show_flat (rig, 0, 2 * GST_SECOND + 1), 0, 0);
}
GST_END_TEST;

GST_START_TEST (a_slow_trail_keeps_time_at_a_high_frame_rate)
{
  g_autoptr (Rig) rig = scene_bare_tube ("persistence=10");
  gdouble seen = show_flat (rig, 255, 0);

  for (gint frame = 1; frame <= 960; frame++)
    seen = show_flat (rig, 0, FRAME_TIME (frame, 240));
  assert_near (seen, exp (-0.4), 2 * LEVEL);
}
GST_END_TEST;

static Picture *
show_noise (Rig *rig, GstClockTime time)
{
  g_autoptr (Picture) scene = scene_flat (400, 200, 100 * LEVEL);

  return rig_render (rig, scene, time);
}

/* Of noise whose mean is 100 levels, with @b moved by @dx, @dy. */
static gdouble
correlation (const Picture *a, const Picture *b, gint dx, gint dy)
{
  const gdouble mean = 100 * LEVEL;
  gdouble sum = 0;

  for (gint y = 0; y < a->height; y++) {
    for (gint x = 0; x < a->width; x++)
      sum += (picture_at (a, x, y)[1] - mean) *
          (picture_at (b, (x + dx) % a->width, (y + dy) % a->height)[1] - mean);
  }
  /* Uniform from 0 to twice the mean. */
  return sum / a->width / a->height / (mean * mean / 3);
}

GST_START_TEST (noise_is_white_and_uniform)
{
  g_autoptr (Rig) rig = scene_bare_tube ("noise=1 noise-size=0");
  g_autoptr (Picture) seen =
      show_noise (rig, __i__ ? GST_SECOND * 30 * 86400 : 0);

  assert_near (scene_mean (seen, 1), 100 * LEVEL, 1.5 * LEVEL);
  assert_near (correlation (seen, seen, 0, 0), 1, 0.03);
  for (gint shift = 1; shift < 200; shift += 1 + shift / 8) {
    assert_near (correlation (seen, seen, shift, 0), 0, 0.025);
    assert_near (correlation (seen, seen, 0, shift), 0, 0.025);
    assert_near (correlation (seen, seen, shift, shift), 0, 0.025);
  }
}
GST_END_TEST;

GST_START_TEST (noise_has_cells_and_moves_as_told)
{
  g_autoptr (Rig) rig = scene_bare_tube (
      "noise=1 noise-size=0.02 noise-x-speed=0 noise-y-speed=2");
  g_autoptr (Picture) first = show_noise (rig, 0);
  g_autoptr (Picture) later = show_noise (rig, GST_SECOND);

  for (gint i = 0; i < 400 * 200; i++) {
    const gint x = i % 400, y = i / 400;

    if (picture_at (first, x, y)[1] !=
            picture_at (first, x / 4 * 4, y / 4 * 4)[1] ||
        picture_at (later, x, y)[1] != picture_at (first, x, (y + 20) % 200)[1])
      fail ("the noise at %d, %d is out of place", x, y);
  }
  assert_near (correlation (first, first, 4, 4), 0, 0.06);
}
GST_END_TEST;

GST_START_TEST (a_change_of_speed_changes_only_the_pace)
{
  const GstClockTime hour = 3600 * GST_SECOND;
  g_autoptr (Rig) rig =
      scene_bare_tube ("noise=1 noise-size=0 noise-x-speed=0 noise-y-speed=2");
  g_autoptr (Picture) first = show_noise (rig, hour);

  scene_set (rig->element, "noise-y-speed=2.504");
  g_autoptr (Picture) later = show_noise (rig, hour + GST_SECOND);
  assert_near (correlation (later, first, 0, 25), 1, 0.03);
}
GST_END_TEST;

GST_START_TEST (noise_depends_only_on_time_and_seed)
{
  g_autoptr (Rig) rig = scene_bare_tube ("noise=1");
  g_autoptr (Picture) first = show_noise (rig, GST_SECOND);
  g_autoptr (Picture) next = show_noise (rig, GST_SECOND + FRAME_TIME (1, 30));

  rig_seek (rig, GST_SECOND);
  g_autoptr (Picture) again = show_noise (rig, GST_SECOND);
  scene_set (rig->element, "seed=1");
  g_autoptr (Picture) reseeded = show_noise (rig, GST_SECOND);

  fail_unless (pictures_are_equal (first, again));
  assert_near (correlation (first, next, 0, 0), 0, 0.025);
  assert_near (correlation (first, reseeded, 0, 0), 0, 0.025);
}
GST_END_TEST;

static const gchar *const narrow_views[] = { "scale=0.5 distortion=1",
  "scale=0.2 distortion=1", "scale=0.5 distortion=-1" };

/* Only the part of the frame that will show is exposed. */
GST_START_TEST (a_narrow_frame_shows_nothing_of_the_last)
{
  const gint width = 1 + __i__ / 3;
  g_autoptr (Rig) rig = scene_bare_tube ("scale=1");
  g_autoptr (Picture) white = scene_flat (width, 200, 1);
  g_autoptr (Picture) black = scene_flat (width, 200, 0);

  g_free (rig_render (rig, white, 0));
  scene_set (rig->element, narrow_views[__i__ % 3]);

  g_autoptr (Picture) seen = rig_render (rig, black, GST_SECOND);
  assert_near (scene_mean (seen, 1), 0, 0);
}
GST_END_TEST;

static Suite *
tube_suite (void)
{
  Suite *suite = suite_create ("tube");
  TCase *tests = tcase_create ("tube");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, gain_starts_at_its_goal_within_its_limits, 0, 5);
  tcase_add_loop_test (tests, gain_follows_its_time_constant, 0, N_RATES);
  tcase_add_test (tests, black_frames_do_not_blind_the_next_scene);
  tcase_add_test (tests, one_lamp_does_not_defeat_the_gain);
  tcase_add_test (tests, a_three_pixel_lamp_has_a_round_halo_and_a_white_core);
  tcase_add_loop_test (tests, a_halo_is_steady_as_its_lamp_moves, 0, 2);
  tcase_add_test (tests, a_halo_keeps_its_size);
  tcase_add_test (tests, light_below_the_threshold_has_no_halo);
  tcase_add_loop_test (tests, trails_fade_by_their_time_constant, 0, N_RATES);
  tcase_add_test (tests, a_slow_trail_keeps_time_at_a_high_frame_rate);
  tcase_add_loop_test (tests, noise_is_white_and_uniform, 0, 2);
  tcase_add_test (tests, noise_has_cells_and_moves_as_told);
  tcase_add_test (tests, a_change_of_speed_changes_only_the_pace);
  tcase_add_test (tests, noise_depends_only_on_time_and_seed);
  tcase_add_loop_test (tests, a_narrow_frame_shows_nothing_of_the_last, 0,
      3 * 9);
  return suite;
}

GST_CHECK_MAIN (tube);
