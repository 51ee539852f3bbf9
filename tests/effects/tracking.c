/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* That godrays draws its lights where, and as strongly as, the tracker says.
 * How that finds them is tested in tests/scene. */
#include "effects/scenes.h"

#define WIDTH 256
#define HEIGHT 144

typedef struct {
  gdouble x, y; /* in pixels */
  gdouble total;
} Spot;

/* With these settings the output is the light's own disc. */
static Rig *
tracker (void)
{
  return rig_new ("%sgodrays light-mode=track track-time=0.3 output=rays "
                  "length=0 threshold=0 softness=0 "
                  "noise=0 light-size=0.2 feather=1",
      twin_prefix ());
}

/* Takes @scene. */
static Spot
find_light (Rig *rig, Picture *scene, GstClockTime time)
{
  g_autoptr (Picture) seen = rig_render (rig, scene, time);
  Spot spot = { 0 };

  for (gint y = 0; y < HEIGHT; y++) {
    for (gint x = 0; x < WIDTH; x++) {
      gdouble light = picture_at (seen, x, y)[0];

      spot = (Spot){ spot.x + light * (x + 0.5), spot.y + light * (y + 0.5),
        spot.total + light };
    }
  }
  g_free (scene);
  return (Spot){ spot.x / spot.total, spot.y / spot.total, spot.total };
}

static Picture *
sky_with_sun (gdouble x, gdouble y)
{
  Picture *scene = scene_flat (WIDTH, HEIGHT, 0.2);

  scene_add_disc (scene, x, y, 14, 0.8);
  return scene;
}

GST_START_TEST (tracking_dims_on_its_way_to_a_better_light)
{
  const gint rate = RATE (__i__);
  g_autoptr (Rig) rig = tracker ();
  Spot first = { 0 }, last = { 0 };
  gdouble dimmest = G_MAXDOUBLE;

  for (gint frame = 0; frame <= 2 * rate; frame++) {
    Picture *scene = scene_flat (WIDTH, HEIGHT, 0.2);

    scene_add_disc (scene, 40, 40, 14, 0.6);
    scene_add_disc (scene, 210, 100, 14, frame ? 0.9 : 0.5);

    const Spot spot = find_light (rig, scene, FRAME_TIME (frame, rate));
    if (frame == 0)
      first = last = spot;
    assert_near (spot.x, 210 - 170 * exp (-frame / (0.3 * rate)), 1);
    assert_near (spot.total, last.total, first.total * 7 / rate);
    fail_unless (spot.total < 1.02 * first.total);
    dimmest = MIN (dimmest, spot.total);
    last = spot;
  }
  fail_unless (dimmest < 0.7 * first.total);
  assert_near (last.total / first.total, 1, 0.02);
}
GST_END_TEST;

/* The second cut changes nothing but where the sun is. */
GST_START_TEST (tracking_jumps_at_a_cut_and_in_a_seek)
{
  g_autoptr (Rig) rig = tracker ();
  Picture *night = scene_flat (WIDTH, HEIGHT, 0.02);

  scene_add_disc (night, 120, 30, 14, 0.5);

  const Spot first = find_light (rig, night, 0);
  Spot spot = find_light (rig, sky_with_sun (40, 40), FRAME_TIME (1, 30));
  assert_near (hypot (spot.x - 40, spot.y - 40), 0, 0.5);
  spot = find_light (rig, sky_with_sun (210, 100), FRAME_TIME (2, 30));
  assert_near (hypot (spot.x - 210, spot.y - 100), 0, 0.5);
  assert_near (spot.total / first.total, 1, 0.002);

  rig_seek (rig, 0);
  assert_near (find_light (rig, sky_with_sun (200, 100), 0).x, 200, 0.5);
}
GST_END_TEST;

static void
read_position (const Rig *rig, gdouble *x, gdouble *y)
{
  g_object_get (rig->element, "current-light-x", x, "current-light-y", y, NULL);
}

GST_START_TEST (the_position_can_be_read)
{
  g_autoptr (Rig) rig = tracker ();
  gdouble x, y;

  find_light (rig, sky_with_sun (192, 36), 0);
  read_position (rig, &x, &y);
  assert_near (hypot (x - 0.75, y - 0.25), 0, 0.003);

  scene_set (rig->element, "light-mode=fixed light-x=-0.5 light-y=0.4");
  find_light (rig, sky_with_sun (192, 36), 1);
  read_position (rig, &x, &y);
  assert_near (hypot (x + 0.5, y - 0.4), 0, 1e-4);

  scene_set (rig->element,
      "light-mode=direction light-elevation=45 field-of-view=90 quality=fast");
  find_light (rig, sky_with_sun (192, 36), 2);
  read_position (rig, &x, &y);
  assert_near (hypot (x - 0.5, y), 0, 1e-4);
}
GST_END_TEST;

/* How brightly each of three places shines, when lamps of @lumas stand there.
 */
static void
show_lamps (Rig *rig, const gdouble lumas[3], gint frame, gdouble shines[3])
{
  g_autoptr (Picture) scene = scene_flat (WIDTH, HEIGHT, 0.1);

  for (gint i = 0; i < 3; i++)
    scene_add_disc (scene, 48 + 80 * i, 40 + 30 * i, 12, lumas[i]);

  g_autoptr (Picture) seen = rig_render (rig, scene, FRAME_TIME (frame, 30));
  for (gint i = 0; i < 3; i++)
    shines[i] = picture_at (seen, 48 + 80 * i, 40 + 30 * i)[0];
  /* No light is on its way from one to another. */
  assert_near (picture_at (seen, 88, 55)[0] + picture_at (seen, 168, 85)[0], 0,
      0);
}

GST_START_TEST (several_lights_keep_their_lamps_and_fade)
{
  static const struct {
    gdouble lumas[3], shines[3];
  } acts[] = {
    { { 0.9, 0.8, 0.1 }, { 1, 1, 0 } },
    { { 0.7, 0.9, 0.75 }, { 1, 1, 0 } },
    { { 0.4, 0.9, 0.9 }, { 0, 1, 1 } },
    { { 0.1, 0.1, 0.9 }, { 0, 0, 1 } },
  };
  g_autoptr (Rig) rig = tracker ();
  gdouble last[3] = { 1, 1, 0 }, shines[3];

  scene_set (rig->element, "lights=2");
  for (gint frame = 0; frame < 25 * (gint) G_N_ELEMENTS (acts); frame++) {
    show_lamps (rig, acts[frame / 25].lumas, frame, shines);
    for (gint i = 0; i < 3; i++) {
      assert_near (shines[i], last[i], 0.18);
      if (frame % 25 == 24)
        assert_near (shines[i], acts[frame / 25].shines[i], 0.02);
      last[i] = shines[i];
    }
  }
}
GST_END_TEST;

GST_START_TEST (a_pinned_light_fades_to_a_better_lamp)
{
  g_autoptr (Rig) rig = tracker ();
  gdouble shines[3], x, y;

  scene_set (rig->element, "track-motion=true");
  for (gint frame = 0; frame < 15; frame++) {
    show_lamps (rig, (gdouble[]){ 0.6, 0.1, frame ? 0.9 : 0.5 }, frame, shines);
    assert_near (shines[0] + shines[2], 1, 0.03);
    assert_near (shines[2], MIN (frame / 9.0, 1), 0.12);
    read_position (rig, &x, &y);
    assert_near (x * WIDTH, shines[2] > shines[0] ? 208 : 48, 2);
  }
}
GST_END_TEST;

static Suite *
tracking_suite (void)
{
  Suite *suite = suite_create ("tracking");
  TCase *tests = tcase_create ("tracking");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, tracking_dims_on_its_way_to_a_better_light, 0,
      N_RATES);
  tcase_add_test (tests, tracking_jumps_at_a_cut_and_in_a_seek);
  tcase_add_test (tests, the_position_can_be_read);
  tcase_add_test (tests, several_lights_keep_their_lamps_and_fade);
  tcase_add_test (tests, a_pinned_light_fades_to_a_better_lamp);
  return suite;
}

GST_CHECK_MAIN (tracking);
