/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What the night looks promise on edited video, by day and by night. */
#include "effects/reference.h"
#include "effects/scenes.h"

#define LEVEL (1 / 255.0)
#define WIDTH 320
#define HEIGHT 180

static const gchar *const effects[] = { "nightvision", "nightgoggles" };

static Rig *
look_new (gint effect, const gchar *preset)
{
  return rig_new ("%s%s preset=%s", twin_prefix (), effects[effect], preset);
}

static Picture *
lit_photo (gint index, gdouble light)
{
  Picture *photo = scene_photo (index, WIDTH, HEIGHT);

  scene_scale (photo, light);
  return photo;
}

static gdouble
gain_on (Rig *rig, const Picture *scene, GstClockTime time)
{
  gdouble gain;

  g_free (rig_render (rig, scene, time));
  g_object_get (rig->element, "current-gain", &gain, NULL);
  return gain;
}

/* The share of the square that every lens shows whose luma is over @level. */
static gdouble
share_over (const Picture *seen, gint level)
{
  g_autoptr (Picture) middle = scene_crop (seen, 106, 36, 108, 108);
  gdouble n = 0;

  for (gint i = 0; i < 108 * 108; i++) {
    const gdouble *rgb = middle->pixels[i];

    n += 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2] > level * LEVEL;
  }
  return n / (108 * 108);
}

/* A flash, a lamp that is turned up, a cut and a fade. */
GST_START_TEST (the_gate_draws_as_the_reference)
{
  static const struct {
    gint photo;
    gdouble light;
  } frames[] = { { 1, 0.2 }, { 1, 0.9 }, { 1, 0.4 }, { 1, 0.2 }, { 1, 0.22 },
    { 1, 0.22 }, { 2, 1 }, { 2, 1 }, { 2, 0.9 }, { 2, 0.8 }, { 2, 0.7 } };
  const GstVideoInfo info = video_info ("RGBA", WIDTH, HEIGHT, NULL);
  g_autoptr (Rig) rig = look_new (__i__ == 1, __i__ < 2 ? "auto" : "camcorder");
  g_auto (Memory) memory = { 0 };

  if (__i__ == 0)
    scene_set (rig->element, "denoise=0");
  rig_set_info (rig, &info);
  for (gint i = 0; i < (gint) G_N_ELEMENTS (frames); i++) {
    g_autoptr (Picture) photo = lit_photo (frames[i].photo, frames[i].light);
    g_autoptr (GstBuffer) input = picture_encode (photo, &info);
    g_autoptr (Picture) video = picture_decode (input, &info);
    g_autoptr (GstBuffer) output = rig_process (rig, input, FRAME_TIME (i, 25));
    g_autoptr (Picture) result = reference_render (rig->element,
        &(Scene){ .video = video,
            .pixel_aspect = 1,
            .time = i / 25.0,
            .is_cut = i == 6,
            .is_fading = i >= 9,
            .memory = &memory });
    g_autoptr (GstBuffer) expected = picture_encode (result, &info);
    const gdouble db = frames_psnr (output, expected, &info);

    fail_unless (db >= 44, "%.1f dB in frame %d", db, i);
  }
}
GST_END_TEST;

GST_START_TEST (every_preset_with_auto_gain_has_the_gate)
{
  g_autoptr (Rig) any = look_new (__i__, "auto");
  g_auto (GStrv) names =
      gst_preset_get_preset_names (GST_PRESET (any->element));

  for (gchar **name = names; *name; name++) {
    g_autoptr (Rig) rig = look_new (__i__, *name);
    gboolean has_auto_gain, has_gate;

    g_object_get (rig->element, "auto-gain", &has_auto_gain, "auto-gate",
        &has_gate, NULL);
    fail_unless (has_gate == has_auto_gain, "%s", *name);
  }
}
GST_END_TEST;

GST_START_TEST (daylight_is_right_after_a_cameras_dark_first_frame)
{
  g_autoptr (Rig) rig = look_new (__i__ % 2, "auto"),
                  fresh = look_new (__i__ % 2, "auto");
  g_autoptr (Picture) start = lit_photo (2, __i__ / 2 ? 0.03 : 0.005),
                      day = lit_photo (2, 1);

  gain_on (rig, start, 0);

  g_autoptr (Picture) seen = rig_render (rig, day, FRAME_TIME (1, 30)),
                      expected = rig_render (fresh, day, FRAME_TIME (1, 30));
  assert_near (scene_mean (seen, 1), scene_mean (expected, 1), LEVEL);
}
GST_END_TEST;

GST_START_TEST (a_fade_ends_in_black)
{
  g_autoptr (Rig) rig = look_new (__i__, "auto");

  for (gint frame = 0; frame < 30; frame++) {
    g_autoptr (Picture) scene = lit_photo (2, MAX (0.4 - 0.02 * frame, 0.01));
    g_autoptr (Picture) seen = rig_render (rig, scene, FRAME_TIME (frame, 24));

    if (frame >= 20)
      assert_near (share_over (seen, 30), 0, 0.005);
  }
}
GST_END_TEST;

/* The light rises and falls, so that the gain is behind it at the seam. */
GST_START_TEST (the_gain_does_not_step_at_the_seam_of_a_loop)
{
  const GstVideoInfo info =
      video_info ("RGBA", WIDTH, HEIGHT, "framerate=30/1");
  g_autoptr (Rig) looped = look_new (__i__ % 2, "auto"),
                  straight = look_new (__i__ % 2, "auto");
  GstSegment segment;

  g_object_set (looped->element, "auto-gate", __i__ / 2, NULL);
  g_object_set (straight->element, "auto-gate", __i__ / 2, NULL);
  rig_set_info (looped, &info);
  gst_segment_init (&segment, GST_FORMAT_TIME);
  segment.flags = GST_SEGMENT_FLAG_SEGMENT;
  segment.stop = FRAME_TIME (12, 30);
  for (gint frame = 0; frame < 16; frame++) {
    g_autoptr (Picture) scene =
        lit_photo (1, 0.5 + 0.1 * sin (frame * G_PI / 6));

    if (frame % 12 == 0) {
      segment.base = FRAME_TIME (frame, 30);
      fail_unless (gst_harness_push_event (looped->video,
          gst_event_new_segment (&segment)));
    }
    assert_near (gain_on (looped, scene, FRAME_TIME (frame % 12, 30)),
        gain_on (straight, scene, FRAME_TIME (frame, 30)), 1e-4);
  }
}
GST_END_TEST;

GST_START_TEST (auto_has_blacks_and_highlights_by_day)
{
  g_autoptr (Rig) rig = look_new (__i__, "auto");
  g_autoptr (Picture) room = scene_flat (WIDTH, HEIGHT, 0.62);

  scene_fill (room, (GstVideoRectangle){ 110, 40, 30, 140 }, 0.03);
  scene_fill (room, (GstVideoRectangle){ 170, 60, 30, 40 }, 0.85);

  g_autoptr (Picture) seen = rig_render (rig, room, 0);
  assert_near (share_over (seen, 30), 0.74, 0.03);
  assert_near (share_over (seen, 205), 0.1, 0.02);
}
GST_END_TEST;

GST_START_TEST (auto_keeps_its_mid_tones_at_night)
{
  g_autoptr (Rig) rig = look_new (__i__ % 2, "auto");
  g_autoptr (Picture) night = scene_flat (WIDTH, HEIGHT, 5 * LEVEL),
                      face = scene_photo (2, 110, 130);

  scene_scale (face, __i__ / 2 ? 0.15 : 0.5);
  scene_paste (night, face, 105, 25);

  g_autoptr (Picture) seen = rig_render (rig, night, 0);
  assert_near (share_over (seen, 225), 0, 0.2);
  fail_unless (share_over (seen, 60) - share_over (seen, 200) > 0.3);
}
GST_END_TEST;

GST_START_TEST (camcorder_has_a_hot_spot_on_any_frame)
{
  const gint width = __i__ ? 180 : 320, height = __i__ == 1 ? 320 : 180;
  g_autoptr (Rig) rig = look_new (0, "camcorder");
  g_autoptr (Picture) wall = scene_flat (width, height, 0.2);
  g_autoptr (Picture) seen = rig_render (rig, wall, 0);
  g_autoptr (Picture) middle =
      scene_crop (seen, width / 2 - 10, height / 2 - 10, 20, 20);
  g_autoptr (Picture) side =
      scene_crop (seen, 0, height / 2 - 10, width / 10, 20);
  const gdouble green = scene_mean (middle, 1);

  fail_unless (green > 2 * scene_mean (side, 1), "%g and %g", green,
      scene_mean (side, 1));
  assert_near (scene_mean (middle, 0) / green, 0.78, 0.1);
}
GST_END_TEST;

GST_START_TEST (camcorder_is_black_and_white_and_soft_and_smears)
{
  g_autoptr (Rig) rig = look_new (0, "camcorder");
  g_autoptr (Picture) scene = scene_flat (1280, 720, 0.2);

  scene_set (rig->element, "noise=0 scintillation=0 distortion=0 scale=1");
  scene_fill (scene, (GstVideoRectangle){ 500, 300, 100, 100 }, 0);
  scene_fill (scene, (GstVideoRectangle){ 680, 340, 30, 30 }, 0.95);

  g_autoptr (Picture) seen = rig_render (rig, scene, 0);
  assert_near (picture_at (seen, 550, 350)[1], 0, 12 * LEVEL);
  assert_near (picture_at (seen, 695, 355)[0], 1, 5 * LEVEL);
  fail_unless (picture_at (seen, 598, 350)[1] > 20 * LEVEL);

  scene_fill (scene, (GstVideoRectangle){ 680, 340, 30, 30 }, 0);

  g_autoptr (Picture) next = rig_render (rig, scene, FRAME_TIME (1, 30)),
                      later = rig_render (rig, scene, FRAME_TIME (12, 30));
  fail_unless (picture_at (next, 695, 355)[1] > 0.3);
  assert_near (picture_at (later, 695, 355)[1], 0, 14 * LEVEL);
}
GST_END_TEST;

GST_START_TEST (power_on_shows_by_the_fourth_frame)
{
  static const struct {
    gint width, height, rate;
  } videos[] = { { 320, 180, 60 }, { 512, 144, 60 }, { 240, 180, 30 },
    { 180, 320, 30 } };
  g_autoptr (Rig) rig =
      look_new (1, __i__ / 4 ? "binocular,power-on" : "power-on");
  g_autoptr (Picture) wall =
      scene_flat (videos[__i__ % 4].width, videos[__i__ % 4].height, 1);
  g_autoptr (Picture) first = rig_render (rig, wall, 0);
  g_autoptr (Picture) fourth =
      rig_render (rig, wall, FRAME_TIME (3, videos[__i__ % 4].rate));

  fail_unless (pictures_are_equal (first, wall));
  fail_unless (scene_mean (fourth, 1) < 0.99, "%g", scene_mean (fourth, 1));
}
GST_END_TEST;

static Suite *
footage_suite (void)
{
  Suite *suite = suite_create ("footage");
  TCase *tests = tcase_create ("footage");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, the_gate_draws_as_the_reference, 0, 3);
  tcase_add_loop_test (tests, every_preset_with_auto_gain_has_the_gate, 0, 2);
  tcase_add_loop_test (tests,
      daylight_is_right_after_a_cameras_dark_first_frame, 0, 4);
  tcase_add_loop_test (tests, a_fade_ends_in_black, 0, 2);
  tcase_add_loop_test (tests, the_gain_does_not_step_at_the_seam_of_a_loop, 0,
      4);
  tcase_add_loop_test (tests, auto_has_blacks_and_highlights_by_day, 0, 2);
  tcase_add_loop_test (tests, auto_keeps_its_mid_tones_at_night, 0, 4);
  tcase_add_loop_test (tests, camcorder_has_a_hot_spot_on_any_frame, 0, 3);
  tcase_add_test (tests, camcorder_is_black_and_white_and_soft_and_smears);
  tcase_add_loop_test (tests, power_on_shows_by_the_fourth_frame, 0, 8);
  return suite;
}

GST_CHECK_MAIN (footage);
