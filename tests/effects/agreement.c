/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Two ways to the same picture, at random settings:
 * any number of threads, either set of kernels, and either twin. */
#include "effects/scenes.h"

#define N_ROUNDS 30
#define TWINS_DB 42

/* Round 0 has the defaults. Each rig sees two frames, for what it remembers. */
static GstBuffer *
render_round (const gchar *description, gint round, const GstVideoInfo *info,
    gchar **settings)
{
  g_autoptr (Rig) rig = rig_new ("%s", description);
  g_autoptr (GRand) random = g_rand_new_with_seed (1000 + round);
  GstBuffer *output = NULL;

  if (*settings)
    scene_set (rig->element, *settings);
  else
    *settings = round ? scene_randomize (rig->element, random) : g_strdup ("");

  if (round % 2 &&
      element_takes_mask (
          GST_OBJECT_NAME (gst_element_get_factory (rig->element)))) {
    g_autoptr (Picture) mask = scene_branches (300, 170);
    scene_set_mask (rig, mask);
  }
  rig_set_info (rig, info);
  for (gint frame = 0; frame < 2; frame++) {
    g_autoptr (Picture) photo =
        scene_photo (round + frame, info->width, info->height);
    g_autoptr (GstBuffer) input = picture_encode (photo, info);

    gst_clear_buffer (&output);
    output = rig_process (rig, input, FRAME_TIME (100 * round + frame, 30));
  }
  return output;
}

static GstVideoInfo
info_of_round (gint round)
{
  static const gchar *const formats[] = { "BGRx", "NV12", "YUY2", "RGBA",
    "I420", "RGB", "AYUV", "P010_10LE", "I422_10LE" };

  return video_info (formats[round % G_N_ELEMENTS (formats)],
      640 - 13 * (round % 23), 360 - 7 * (round % 19), NULL);
}

GST_START_TEST (any_number_of_threads)
{
  const gint round = __i__ / n_elements ();
  const GstVideoInfo info = info_of_round (round);
  g_autofree gchar *one =
      g_strconcat (element_name (__i__ % n_elements ()), " n-threads=1", NULL);
  g_autofree gchar *several = g_strdup_printf ("%s n-threads=%d",
      element_name (__i__ % n_elements ()), round % 5 ? 1 + round % 5 : 64);
  g_autofree gchar *settings = NULL;
  g_autoptr (GstBuffer) expected = render_round (one, round, &info, &settings);
  g_autoptr (GstBuffer) actual =
      render_round (several, round, &info, &settings);

  fail_unless (frames_differ_by (expected, actual, &info) == 0, "%s%s", several,
      settings);
}
GST_END_TEST;

GST_START_TEST (portable_kernels)
{
  const gint round = __i__ / n_elements ();
  const gchar *name = element_name (__i__ % n_elements ());
  const GstVideoInfo info = info_of_round (round);
  g_autofree gchar *settings = NULL;
  g_autoptr (GstBuffer) expected = render_round (name, round, &info, &settings);

  g_setenv ("LIGHTFX_PORTABLE", "1", TRUE);
  g_autoptr (GstBuffer) actual = render_round (name, round, &info, &settings);
  g_unsetenv ("LIGHTFX_PORTABLE");
  fail_unless (frames_differ_by (expected, actual, &info) <= 1, "%s%s", name,
      settings);
}
GST_END_TEST;

GST_START_TEST (gl_twin)
{
  const gint round = __i__ / n_elements ();
  const gchar *name = element_name (__i__ % n_elements ());
  const GstVideoInfo size = info_of_round (round),
                     info = video_info ("RGBA", size.width, size.height, NULL);
  g_autofree gchar *settings = NULL;
  g_autoptr (GstBuffer) expected =
      render_round (name + strlen ("gl"), round, &info, &settings);
  g_autoptr (GstBuffer) actual = render_round (name, round, &info, &settings);
  gdouble db = frames_psnr (expected, actual, &info);

  GST_INFO ("%.1f dB: %s%s", db, name, settings);
  fail_unless (db >= TWINS_DB, "%.1f dB: %s%s", db, name, settings);
}
GST_END_TEST;

static Suite *
agreement_suite (void)
{
  Suite *suite = suite_create ("agreement");
  TCase *tests = tcase_create ("agreement");
  const gint n = n_elements () * scene_rounds (N_ROUNDS);

  suite_add_tcase (suite, tests);
  if (*twin_prefix ()) {
    tcase_add_loop_test (tests, gl_twin, 0, n);
  } else {
    tcase_add_loop_test (tests, any_number_of_threads, 0, n);
    tcase_add_loop_test (tests, portable_kernels, 0, n);
  }
  return suite;
}

GST_CHECK_MAIN (agreement);
