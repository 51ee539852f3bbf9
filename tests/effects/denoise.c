/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* That the denoiser finds the noise of real cameras, and only that. */
#include "effects/scenes.h"

#define LEVEL (1 / 255.0)
#define WIDTH 320
#define HEIGHT 180
#define N_FRAMES 40

enum {
  PLAIN,
  SMALL_MASK,
  LARGE_MASK,
  CLEAN_OVERLAY,
  REPEATS,
  REPEATS_UNDER_A_CLOCK,
  N_FLAWS
};

/* Its right third never has a flaw. */
static Picture *
camera_frame (const Picture *scene, gint flaw, gint frame)
{
  Picture *picture = scene_crop (scene, 0, 0, WIDTH, HEIGHT);

  scene_add_noise (picture, 3 * LEVEL, flaw >= REPEATS ? frame / 2 : frame);
  if (flaw == SMALL_MASK || flaw == LARGE_MASK)
    scene_fill (picture,
        (GstVideoRectangle){ 7, 0, flaw == SMALL_MASK ? 55 : 190, HEIGHT },
        60 * LEVEL);
  for (gint x = 0; x < 60 && flaw == CLEAN_OVERLAY; x++)
    scene_fill (picture, (GstVideoRectangle){ x, 0, 1, HEIGHT },
        (40 + 0.21 * x + 0.37 * frame) * LEVEL);
  for (gint i = 0; i < 6 && flaw == REPEATS_UNDER_A_CLOCK; i++)
    scene_add_disc (picture, 10 + 12 * i, 12, 2 + (frame + i) % 3, 0.2);
  return picture;
}

/* Replaces the frames with what a decoder gives. */
static void
pass_through_h264 (GPtrArray *frames)
{
  const GstVideoInfo info =
      video_info ("I420", WIDTH, HEIGHT, "framerate=30/1");
  GstHarness *codec = gst_harness_new_parse (
      "x264enc pass=qual quantizer=20 threads=1 tune=zerolatency "
      "speed-preset=veryfast bitrate=100000 ! avdec_h264 max-threads=1");

  gst_harness_set_src_caps (codec, gst_video_info_to_caps (&info));
  for (guint i = 0; i < frames->len; i++) {
    GstBuffer *raw = picture_encode (frames->pdata[i], &info);

    GST_BUFFER_PTS (raw) = FRAME_TIME (i, 30);

    g_autoptr (GstBuffer) decoded = gst_harness_push_and_pull (codec, raw);
    g_free (frames->pdata[i]);
    frames->pdata[i] = picture_decode (decoded, &info);
  }
  gst_harness_teardown (codec);
}

/* How far the right third's pixels stray in time, in the run's second half. */
static gdouble
noise_after (const gchar *settings, const GPtrArray *frames)
{
  g_autoptr (Rig) rig = scene_bare_tube (settings);
  g_autoptr (Picture) sums = picture_new (WIDTH / 3, HEIGHT);
  const gint n = N_FRAMES / 2;
  gdouble variance = 0;

  for (gint frame = 0; frame < N_FRAMES; frame++) {
    g_autoptr (Picture) seen =
        rig_render (rig, frames->pdata[frame], FRAME_TIME (frame, 30));

    for (gint i = 0; i < sums->width * HEIGHT && frame >= n; i++) {
      const gdouble value =
          picture_at (seen, WIDTH - 1 - i / HEIGHT, i % HEIGHT)[1];

      sums->pixels[i][0] += value / n;
      variance += value * value / n;
    }
  }
  for (gint i = 0; i < sums->width * HEIGHT; i++)
    variance -= pow (sums->pixels[i][0], 2);
  return sqrt (variance);
}

static gdouble
share_left (gint flaw, gboolean is_coded)
{
  g_autoptr (GPtrArray) frames = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (Picture) scene = scene_photo (1, WIDTH, HEIGHT);

  scene_scale (scene, 0.2);
  for (gint frame = 0; frame < N_FRAMES; frame++)
    g_ptr_array_add (frames, camera_frame (scene, flaw, frame));
  if (is_coded)
    pass_through_h264 (frames);
  return noise_after ("gain=4 denoise=1", frames) /
      noise_after ("gain=4", frames);
}

GST_START_TEST (no_part_and_no_frame_without_noise_turns_it_off)
{
  assert_near (share_left (__i__, FALSE), 0, 0.3);
}
GST_END_TEST;

GST_START_TEST (it_calms_a_camera_that_has_been_through_h264)
{
  static const gint flaws[] = { PLAIN, SMALL_MASK, REPEATS };

  assert_near (share_left (flaws[__i__], TRUE), 0, 0.7);
}
GST_END_TEST;

GST_START_TEST (leaves_that_move_before_a_still_sky_are_not_noise)
{
  g_autoptr (Rig) rig = scene_bare_tube ("denoise=1"),
                  plain = scene_bare_tube ("");
  g_autoptr (Picture) wide = scene_photo (1, 2 * WIDTH, HEIGHT);

  for (gint frame = 0; frame < 8; frame++) {
    g_autoptr (Picture) scene = scene_crop (wide, frame, 0, WIDTH, HEIGHT);

    scene_fill (scene, (GstVideoRectangle){ 0, 0, WIDTH, HEIGHT / 2 }, 0.7);

    g_autoptr (Picture) seen = rig_render (rig, scene, FRAME_TIME (frame, 30)),
                        expected =
                            rig_render (plain, scene, FRAME_TIME (frame, 30));
    for (gint i = 0; i < WIDTH * HEIGHT; i++)
      assert_near (seen->pixels[i][1], expected->pixels[i][1], 1.01 * LEVEL);
  }
}
GST_END_TEST;

static Suite *
denoise_suite (void)
{
  Suite *suite = suite_create ("denoise");
  TCase *tests = tcase_create ("denoise");

  suite_add_tcase (suite, tests);
  /* The noise is measured by code that the twins share. */
  tcase_add_loop_test (tests, no_part_and_no_frame_without_noise_turns_it_off,
      0, *twin_prefix () ? SMALL_MASK + 1 : N_FLAWS);
  tcase_add_loop_test (tests, it_calms_a_camera_that_has_been_through_h264, 0,
      *twin_prefix () ? 1 : 3);
  tcase_add_test (tests, leaves_that_move_before_a_still_sky_are_not_noise);
  return suite;
}

GST_CHECK_MAIN (denoise);
