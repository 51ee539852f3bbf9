/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Two ways to the same picture, at random settings:
 * any number of threads, either set of kernels, and either twin. */
#include "effects/scenes.h"

#include <glib/gstdio.h>

#define PICTURES "LIGHTFX_TEST_PICTURES"
#define EXIT_SKIPPED 77
#define N_ROUNDS 30
#define TWINS_DB 42

static gchar *program;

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

/* What keeps rows where the threads' sections meet. */
static const gchar *const seamed[] = { "nightgoggles blur=0.0075",
  "nightgoggles blur=0.016 saturation=0", "nightgoggles blur=0.05 lens-edge=0",
  "nightvision denoise=1 halo-threshold=0.3 halo-size=0.03 distortion=0.05",
  "nightvision denoise=1 blur=0.004 halo-threshold=0.3 halo-size=0.002" };

GST_START_TEST (sections_meet_without_a_seam)
{
  const GstVideoInfo info =
      video_info (__i__ % 2 ? "RGBA" : "NV12", 334, 361, NULL);
  g_autoptr (Rig) one = rig_new ("%s n-threads=1", seamed[__i__ / 2]);
  g_autoptr (Rig) two = rig_new ("%s n-threads=2", seamed[__i__ / 2]);

  rig_set_info (one, &info);
  rig_set_info (two, &info);
  for (gint frame = 0; frame < 6; frame++) {
    g_autoptr (Picture) photo = scene_photo (0, info.width, info.height);

    scene_add_noise (photo, 0.015, frame);

    g_autoptr (GstBuffer) input = picture_encode (photo, &info);
    g_autoptr (GstBuffer) expected =
        rig_process (one, input, FRAME_TIME (frame, 30));
    g_autoptr (GstBuffer) actual =
        rig_process (two, input, FRAME_TIME (frame, 30));
    fail_unless (frames_differ_by (expected, actual, &info) == 0, "%s",
        seamed[__i__ / 2]);
  }
}
GST_END_TEST;

static gint
count_cases (void)
{
  return n_elements () * scene_rounds (N_ROUNDS);
}

static GstBuffer *
render_case (gint index, GstVideoInfo *info, gchar **settings)
{
  *info = info_of_round (index / n_elements ());
  return render_round (element_name (index % n_elements ()),
      index / n_elements (), info, settings);
}

/* A process has one target, so a child draws the portable pictures. */
GST_START_TEST (save_pictures)
{
  g_autofree gchar *path =
      g_strdup_printf ("%s/%d", g_getenv (PICTURES), __i__);
  g_autofree gchar *settings = NULL;
  GstVideoInfo info;
  g_autoptr (GstBuffer) picture = render_case (__i__, &info, &settings);
  GstMapInfo map;

  gst_buffer_map (picture, &map, GST_MAP_READ);
  fail_unless (g_file_set_contents_full (path, (gchar *) map.data,
      (gssize) map.size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  gst_buffer_unmap (picture, &map);
}
GST_END_TEST;

GST_START_TEST (portable_kernels)
{
  g_autofree gchar *folder = g_dir_make_tmp ("portable-XXXXXX", NULL);
  g_auto (GStrv) env = g_environ_unsetenv (g_get_environ (), "GST_CHECKS");
  gint status = -1;

  env = g_environ_setenv (env, "LIGHTFX_PORTABLE", "1", TRUE);
  env = g_environ_setenv (env, PICTURES, folder, TRUE);
  g_spawn_sync (NULL, (gchar *[]){ program, NULL }, env, G_SPAWN_DEFAULT, NULL,
      NULL, NULL, NULL, &status, NULL);
  fail_unless_equals_int (status, 0);

  for (gint i = 0; i < count_cases (); i++) {
    g_autofree gchar *path = g_strdup_printf ("%s/%d", folder, i);
    g_autofree gchar *settings = NULL;
    GstVideoInfo info;
    g_autoptr (GstBuffer) expected = render_case (i, &info, &settings);
    gchar *bytes;
    gsize size;

    fail_unless (g_file_get_contents (path, &bytes, &size, NULL));
    g_unlink (path);

    g_autoptr (GstBuffer) actual = gst_buffer_new_wrapped (bytes, size);
    fail_unless (frames_differ_by (expected, actual, &info) <= 1, "%s%s",
        element_name (i % n_elements ()), settings);
  }
  g_rmdir (folder);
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

static gboolean
has_avx2 (void)
{
#if defined(__x86_64__) || defined(__i386__)
  return __builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("fma");
#else
  return FALSE;
#endif
}

/* The argument "portable" compares the two sets of kernels. */
int
main (int argc, char **argv)
{
  gst_check_init (&argc, &argv);
  program = argv[0];
  if (argc > 1 && (!has_avx2 () || g_getenv ("LIGHTFX_PORTABLE"))) {
    g_print ("Without AVX2 there is only one set of kernels.\n");
    return EXIT_SKIPPED;
  }

  Suite *suite = suite_create ("agreement");
  TCase *tests = tcase_create ("agreement");

  suite_add_tcase (suite, tests);
  if (g_getenv (PICTURES))
    tcase_add_loop_test (tests, save_pictures, 0, count_cases ());
  else if (argc > 1)
    tcase_add_test (tests, portable_kernels);
  else if (*twin_prefix ())
    tcase_add_loop_test (tests, gl_twin, 0, count_cases ());
  else {
    tcase_add_loop_test (tests, any_number_of_threads, 0, count_cases ());
    tcase_add_loop_test (tests, sections_meet_without_a_seam, 0,
        2 * G_N_ELEMENTS (seamed));
  }
  return gst_check_run_suite (suite, "agreement", __FILE__);
}
