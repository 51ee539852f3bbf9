/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Holds one build's pictures to another's, such as Arm's or Windows's to
 * those of x86 Linux.
 *
 *   other-machine record FOLDER      saves inputs, and this build's outputs
 *   other-machine compare FOLDER     draws those inputs, and compares
 */
#include "effects/scenes.h"

#define LEAST_DB 50
#define N_DEFAULT_ROUNDS 3
#define N_RANDOM_SETTINGS 8
#define FILES_ROUND 90

/* GST_END_TEST calls this. Under wine it can wait for ever on an idle thread of
 * GLib's pool, after every element has been freed. */
#ifdef G_OS_WIN32
#define gst_task_cleanup_all()
#endif

static gchar **arguments;
static gdouble worst_db = INFINITY;

static gboolean
is_recording (void)
{
  return g_str_equal (arguments[0], "record");
}

/* Saves @buffer, which it takes, or without one reads what was saved. */
static GstBuffer *
exchange (const gchar *name, GstBuffer *buffer)
{
  g_autofree gchar *path = g_build_filename (arguments[1], name, NULL);
  gchar *bytes;
  gsize size;

  if (buffer) {
    gst_buffer_extract_dup (buffer, 0, gst_buffer_get_size (buffer),
        (gpointer *) &bytes, &size);
    fail_unless (g_file_set_contents_full (path, bytes, (gssize) size,
        G_FILE_SET_CONTENTS_NONE, 0644, NULL));
    gst_buffer_unref (buffer);
  } else {
    fail_unless (g_file_get_contents (path, &bytes, &size, NULL), "no %s",
        path);
  }
  return gst_buffer_new_wrapped (bytes, size);
}

static GstBuffer *
photo_in (gint index, const GstVideoInfo *info)
{
  g_autofree gchar *name = g_strdup_printf ("photo-%d-%s-%dx%d", index,
      GST_VIDEO_INFO_NAME (info), info->width, info->height);
  g_autoptr (Picture) photo =
      is_recording () ? scene_photo (index, info->width, info->height) : NULL;

  return exchange (name, photo ? picture_encode (photo, info) : NULL);
}

/* Takes @rig, which sees two frames, for what it remembers. */
static void
check (Rig *rig, const gchar *element, gint round, const gchar *settings)
{
  static const gchar *const formats[] = { "NV12", "BGRx", "P010_10LE", "YUY2",
    "I420", "RGB", "ARGB64", "AYUV", "I422_10LE" };
  const GstVideoInfo info = video_info (element_is_gl (element)
          ? "RGBA"
          : formats[round % G_N_ELEMENTS (formats)],
      640 - 13 * (round % 5), 360 - 7 * (round % 3), NULL);
  g_autofree gchar *name = g_strdup_printf ("%s-%d", element, round);
  g_autoptr (GstBuffer) input = photo_in (round % 4, &info);

  rig_set_info (rig, &info);
  gst_buffer_unref (rig_process (rig, input, 0));

  g_autoptr (GstBuffer) output = rig_process (rig, input, GST_SECOND);
  g_autoptr (GstBuffer) expected =
      exchange (name, is_recording () ? gst_buffer_ref (output) : NULL);
  gdouble db = frames_psnr (output, expected, &info);

  worst_db = MIN (worst_db, db);
  GST_INFO ("%.1f dB: %s %s", db, element, settings);
  fail_unless (db >= LEAST_DB, "%.1f dB: %s %s on %s", db, element, settings,
      GST_VIDEO_INFO_NAME (&info));
  rig_free (rig);
}

GST_START_TEST (defaults_agree)
{
  const gchar *element = element_name (__i__);

  for (gint round = 0; round < N_DEFAULT_ROUNDS; round++)
    check (rig_new ("%s", element), element, round, "");
}
GST_END_TEST;

GST_START_TEST (settings_agree)
{
  const gchar *element = element_name (__i__);
  g_autoptr (Rig) lister = rig_new ("%s", element);
  g_auto (GStrv) presets =
      gst_preset_get_preset_names (GST_PRESET (lister->element));
  g_autoptr (GRand) random = g_rand_new_with_seed (__i__);
  gint round = N_DEFAULT_ROUNDS;

  for (gchar **preset = presets; *preset; preset++)
    check (rig_new ("%s preset=%s", element, *preset), element, round++,
        *preset);
  for (gint i = 0; i < N_RANDOM_SETTINGS; i++) {
    Rig *rig = rig_new ("%s", element);
    g_autofree gchar *settings = scene_randomize (rig->element, random);

    check (rig, element, round++, settings);
  }
}
GST_END_TEST;

/* Systems differ in how they name and replace files. */
GST_START_TEST (files_agree)
{
  const gchar *element = element_name (__i__), *preset = "Grün";
  g_autoptr (Rig) saver = rig_new ("%s preset=auto", element);
  Rig *rig = rig_new ("%s", element);

  fail_unless (gst_preset_save_preset (GST_PRESET (rig->element), preset));
  fail_unless (gst_preset_save_preset (GST_PRESET (saver->element), preset));
  fail_unless (gst_preset_load_preset (GST_PRESET (rig->element), preset));
  fail_unless (gst_preset_delete_preset (GST_PRESET (saver->element), preset));
  if (element_takes_mask (element)) {
    g_autofree gchar *path = g_build_filename (arguments[1], "光 ü.png", NULL);
    g_autoptr (Picture) mask =
        is_recording () ? scene_branches (160, 90) : NULL;

    if (mask)
      picture_save (mask, path);
    g_object_set (rig->element, "mask-location", path, NULL);
  }
  check (rig, element, FILES_ROUND, "with a saved preset and a mask file");
}
GST_END_TEST;

int
main (int argc, char **argv)
{
  gst_check_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 3);
  arguments = argv + 1;

  Suite *suite = suite_create ("other-machine");
  TCase *tests = tcase_create ("other-machine");
  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, defaults_agree, 0, n_elements ());
  tcase_add_loop_test (tests, settings_agree, 0, n_elements ());
  tcase_add_loop_test (tests, files_agree, 0, n_elements ());

  const gint n_failed = gst_check_run_suite (suite, "other-machine", __FILE__);
  if (!is_recording ())
    g_print ("The worst picture has %.1f dB.\n", worst_db);
  return n_failed;
}
