/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What light-mode=auto, follow and keep-bars draw. Where they put the light is
 * tested in tests/scene. */
#include "effects/scenes.h"

#define WIDTH 256
#define HEIGHT 144

static Rig *
auto_rig (const gchar *settings)
{
  return rig_new ("%sgodrays preset=auto %s", twin_prefix (), settings);
}

static gdouble
reading (const Rig *rig, const gchar *name)
{
  gdouble value;

  g_object_get (rig->element, name, &value, NULL);
  return value;
}

static gdouble
added_light (Rig *rig, const Picture *scene, gint frame)
{
  g_autoptr (Picture) seen = rig_render (rig, scene, FRAME_TIME (frame, 30));

  return scene_mean (seen, 1) - scene_mean (scene, 1);
}

static gdouble
first_light (const gchar *settings, const Picture *scene)
{
  g_autoptr (Rig) rig = auto_rig (settings);

  return added_light (rig, scene, 0);
}

GST_START_TEST (a_source_gets_rays_and_says_so)
{
  g_autoptr (Rig) rig = auto_rig ("beams=0");
  g_autoptr (Picture) scene = scene_flat (WIDTH, HEIGHT, 0.4);

  scene_add_disc (scene, 192, 36, 9, 1);
  fail_unless (added_light (rig, scene, 0) > 0.02);
  assert_near (reading (rig, "current-light-x"), 0.75, 0.005);
  assert_near (reading (rig, "current-light-y"), 0.25, 0.005);
  assert_near (reading (rig, "current-confidence"), 1, 0.01);
}
GST_END_TEST;

GST_START_TEST (beams_scale_and_at_0_leave_the_picture_untouched)
{
  g_autoptr (Rig) rig = auto_rig ("beams=0");
  g_autoptr (Picture) wall = scene_flat (WIDTH, HEIGHT, 0.4);
  g_autoptr (Picture) seen = rig_render (rig, wall, 0);
  const gdouble full = first_light ("", wall);

  fail_unless (pictures_are_equal (seen, wall));
  fail_unless (reading (rig, "current-light-y") < 0);
  assert_near (reading (rig, "current-confidence"), 0, 0.1);
  fail_unless (full > 0.01 && full < 0.05, "%g", full);
  assert_near (first_light ("beams=0.5", wall) / full, 0.5, 0.05);
}
GST_END_TEST;

/* Of beams, of a source, and of a spot that is followed. */
GST_START_TEST (a_dark_scene_gets_less_light)
{
  const gchar *settings = __i__ < 2 ? "" : "light-mode=follow";
  gdouble lights[2];

  for (gint i = 0; i < 2; i++) {
    g_autoptr (Picture) scene = scene_flat (WIDTH, HEIGHT, i ? 0.4 : 0.08);

    if (__i__ > 0)
      scene_add_disc (scene, 128, 36, 9, 1);
    lights[i] = first_light (settings, scene);
  }
  fail_unless (lights[0] > 0.15 * lights[1] && lights[0] < 0.5 * lights[1],
      "%g and %g", lights[0], lights[1]);
}
GST_END_TEST;

GST_START_TEST (a_black_leader_stays_black)
{
  g_autoptr (Picture) black = scene_flat (WIDTH, HEIGHT, 0);

  assert_near (first_light ("", black), 0, 0);
}
GST_END_TEST;

/* The mask is open, has a figure in the beams' way, and is shut. */
GST_START_TEST (a_mask_blocks_beams)
{
  g_autoptr (Picture) wall = scene_flat (WIDTH, HEIGHT, 0.4);
  gdouble lights[3];

  for (gint i = 0; i < 3; i++) {
    g_autoptr (Rig) rig = auto_rig ("");
    g_autoptr (Picture) mask = scene_flat (WIDTH, HEIGHT, i == 2);

    if (i == 1)
      scene_fill (mask, (GstVideoRectangle){ 30, 0, 60, HEIGHT }, 1);
    scene_set_mask (rig, mask);
    lights[i] = added_light (rig, wall, 0);
  }
  assert_near (lights[0] / first_light ("", wall), 1, 0.02);
  fail_unless (lights[1] > 0.1 * lights[0] && lights[1] < 0.7 * lights[0],
      "%g of %g", lights[1], lights[0]);
  assert_near (lights[2], 0, 0);
}
GST_END_TEST;

GST_START_TEST (rays_give_way_to_beams_smoothly_as_the_sun_leaves)
{
  g_autoptr (Rig) rig = auto_rig ("beams=0");
  g_autoptr (Picture) wide = scene_photo (1, WIDTH + 90, HEIGHT);
  gdouble first = 0, last = 0;

  scene_scale (wide, 0.5);
  scene_add_disc (wide, 40, 30, 9, 1);
  for (gint frame = 0; frame < 45; frame++) {
    g_autoptr (Picture) scene = scene_crop (wide, 2 * frame, 0, WIDTH, HEIGHT);
    const gdouble light = added_light (rig, scene, frame);

    if (frame == 0)
      first = last = light;
    assert_near (light, last, 0.15 * first);
    fail_unless (light > 0.3 * first, "%g of %g in frame %d", light, first,
        frame);
    last = light;
  }
  assert_near (reading (rig, "current-light-x") * WIDTH, 40 - 88, 8);
}
GST_END_TEST;

GST_START_TEST (a_seek_returns_a_followed_light)
{
  g_autoptr (Rig) rig = auto_rig ("light-mode=follow");
  g_autoptr (Picture) wide = scene_photo (1, WIDTH + 40, HEIGHT);

  for (gint frame = 0; frame < 6; frame++) {
    g_autoptr (Picture) scene = scene_crop (wide, 8 * frame, 0, WIDTH, HEIGHT);

    if (frame == 5)
      rig_seek (rig, FRAME_TIME (frame, 30));
    added_light (rig, scene, frame);
    assert_near (reading (rig, "current-light-x") * WIDTH,
        128 - 8 * (frame % 5), 2);
  }
}
GST_END_TEST;

/* The second shot is too dark to show where the bars end. */
GST_START_TEST (bars_stay_black_through_a_cut)
{
  const gint width = __i__ / 2 ? 1280 : WIDTH, height = width * 9 / 16;
  const GstVideoRectangle area = __i__ % 2
      ? (GstVideoRectangle){ 33, 0, width - 66, height }
      : (GstVideoRectangle){ 0, 19, width, height - 38 };
  g_autoptr (Rig) rig = auto_rig ("");

  for (gint shot = 0; shot < 2; shot++) {
    g_autoptr (Picture) frame = scene_flat (width, height, 0);
    g_autoptr (Picture) picture = scene_flat (area.w, area.h, shot ? 0 : 0.4);

    scene_add_disc (picture, area.w / (3.0 - shot), area.h / 3.0, height / 12.0,
        1);
    scene_paste (frame, picture, area.x, area.y);

    g_autoptr (Picture) seen = rig_render (rig, frame, FRAME_TIME (shot, 30));
    g_autoptr (Picture) inside =
        scene_crop (seen, area.x, area.y, area.w, area.h);
    g_autoptr (Picture) rim = __i__ % 2 ? scene_crop (inside, 1, 0, 1, area.h)
                                        : scene_crop (inside, 0, 1, area.w, 1);

    fail_unless (scene_mean (rim, 1) > picture->pixels[0][1] + 0.005, "shot %d",
        shot);
    scene_fill (seen, area, 0);
    assert_near (scene_mean (seen, 0) + scene_mean (seen, 1) +
            scene_mean (seen, 2),
        0, 0);
  }
}
GST_END_TEST;

GST_START_TEST (a_subtitle_across_its_edge_does_not_shorten_a_bar)
{
  const GstVideoRectangle area = { 0, 20, WIDTH, HEIGHT - 40 };
  g_autoptr (Rig) rig = auto_rig ("intensity=4");
  g_autoptr (Picture) frame = scene_flat (WIDTH, HEIGHT, 0);

  scene_fill (frame, area, 0.2);
  scene_add_disc (frame, 100, 60, 9, 1);
  for (gint x = 80; x < 180; x += 5)
    scene_fill (frame, (GstVideoRectangle){ x, 120, 2, 9 }, 1);

  g_autoptr (Picture) seen = rig_render (rig, frame, 0);
  scene_fill (seen, area, 0);
  scene_fill (frame, area, 0);
  fail_unless (pictures_are_equal (seen, frame));
}
GST_END_TEST;

GST_START_TEST (black_land_is_no_bar)
{
  g_autoptr (Picture) scene = scene_flat (WIDTH, HEIGHT, 0);

  scene_fill (scene, (GstVideoRectangle){ 0, 0, WIDTH, 100 }, 0.4);
  scene_add_disc (scene, 128, 70, 9, 1);
  assert_near (first_light ("", scene), first_light ("keep-bars=false", scene),
      0);
}
GST_END_TEST;

static Suite *
auto_light_suite (void)
{
  Suite *suite = suite_create ("auto-light");
  TCase *tests = tcase_create ("auto-light");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, a_source_gets_rays_and_says_so);
  tcase_add_test (tests, beams_scale_and_at_0_leave_the_picture_untouched);
  tcase_add_loop_test (tests, a_dark_scene_gets_less_light, 0, 3);
  tcase_add_test (tests, a_black_leader_stays_black);
  tcase_add_test (tests, a_mask_blocks_beams);
  tcase_add_test (tests, rays_give_way_to_beams_smoothly_as_the_sun_leaves);
  tcase_add_test (tests, a_seek_returns_a_followed_light);
  /* The CPU draws large frames in another way. */
  tcase_add_loop_test (tests, bars_stay_black_through_a_cut, 0,
      *twin_prefix () ? 2 : 4);
  tcase_add_test (tests, a_subtitle_across_its_edge_does_not_shorten_a_bar);
  tcase_add_test (tests, black_land_is_no_bar);
  return suite;
}

GST_CHECK_MAIN (auto_light);
