/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Values that take time or memory to load. */
#include "user-presets.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <sys/resource.h>
#include <sys/stat.h>

static Picture *
render_photo (Rig *rig)
{
  g_autoptr (Picture) photo = picture_load ("rays-forest.jpg", 32, 24);

  return rig_render (rig, photo, 0);
}

static Rig *
vision_new (void)
{
  return rig_new ("%snightvision auto-gain=false", twin_prefix ());
}

static GBytes *
new_black_png (gint width, gint height)
{
  g_autoptr (GdkPixbuf) pixbuf =
      gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, width, height);
  gchar *bytes;
  gsize size;

  gdk_pixbuf_fill (pixbuf, 0x000001ff);
  fail_unless (gdk_pixbuf_save_to_buffer (pixbuf, &bytes, &size, "png", NULL,
      "compression", "1", NULL));
  return g_bytes_new_take (bytes, size);
}

static gpointer
load_by_interface (gpointer element)
{
  return GINT_TO_POINTER (gst_preset_load_preset (element, "slow"));
}

static gpointer
load_by_property (gpointer element)
{
  g_object_set (element, "preset", "slow", NULL);
  return element;
}

/* A pipe holds the decoder up for as long as the test likes, and can be read
 * only once. */
GST_START_TEST (frames_flow_on_the_old_values_while_an_image_loads)
{
  g_autoptr (Rig) rig = vision_new ();
  g_autoptr (Picture) before = render_photo (rig);
  g_autoptr (GBytes) png = new_black_png (8, 8);
  g_autofree gchar *path = g_build_filename (data_home, "pipe", NULL);
  g_autofree gchar *text =
      g_strdup_printf ("[slow]\ngain=4\nvignette-location=%s\nbrightness=1\n",
          path);

  write_file (user_file, text, -1);
  fail_if (mkfifo (path, 0600));
  GThread *thread = g_thread_new (NULL,
      __i__ ? load_by_property : load_by_interface, rig->element);
  FILE *pipe = fopen (path, "wb");
  g_assert_nonnull (pipe);

  g_autoptr (Picture) meanwhile = render_photo (rig);
  fail_unless (pictures_are_equal (meanwhile, before));
  fail_unless (
      fwrite (g_bytes_get_data (png, NULL), g_bytes_get_size (png), 1, pipe));
  fail_if (fclose (pipe));
  fail_unless (g_thread_join (thread));
  assert_no_message (rig->bus);

  g_autoptr (Picture) after = render_photo (rig);
  fail_unless_equals_float (picture_at (after, 16, 12)[1], 0);
  fail_unless_equals_float (number_of (rig->element, "gain"), 4);
}
GST_END_TEST;

static Rig *loading_rig;
static gint n_frames_meanwhile;

/* Stands in for GStreamer's, which the parser calls for each key. */
gboolean
gst_value_deserialize (GValue *dest, const gchar *src)
{
  if (loading_rig && G_VALUE_HOLDS_DOUBLE (dest)) {
    g_free (g_thread_join (g_thread_new (NULL,
        (GThreadFunc) (GCallback) render_photo, loading_rig)));
    fail_unless_equals_float (number_of (loading_rig->element, "gain"), 1);
    n_frames_meanwhile++;
  }
  return gst_value_deserialize_with_pspec (dest, src, NULL);
}

/* Parsing is the slow part. A frame is drawn at each key. */
GST_START_TEST (frames_flow_on_the_old_values_while_keyframes_load)
{
  g_autoptr (Rig) rig = vision_new ();

  write_file (user_file, "[slow]\nkeyframes=gain 0:4 1:2; mix 0:1\n", -1);
  n_frames_meanwhile = 0;
  loading_rig = rig;
  if (__i__)
    fail_unless (load_by_interface (rig->element));
  else
    g_object_set (rig->element, "keyframes", "gain 0:4 1:2; mix 0:1", NULL);
  loading_rig = NULL;

  fail_unless_equals_int (n_frames_meanwhile, 3);
  g_free (render_photo (rig));
  fail_unless_equals_float (number_of (rig->element, "gain"), 4);
}
GST_END_TEST;

/* A sanitizer's own mappings would not fit under a limit. */
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
static void
leave_megabytes (gint n)
{
  g_autofree gchar *status = NULL;
  struct rlimit limit;

  fail_unless (g_file_get_contents ("/proc/self/status", &status, NULL, NULL));
  getrlimit (RLIMIT_DATA, &limit);
  limit.rlim_cur = 1024 *
      (g_ascii_strtoull (strstr (status, "VmData:") + 7, NULL, 10) +
          (guint64) 1024 * n);
  fail_if (setrlimit (RLIMIT_DATA, &limit));
}

/* The file decodes to 46 MB: the limits fail that, or what is made of it. */
GST_START_TEST (an_image_that_does_not_fit_in_memory_is_refused)
{
  const gchar *property = __i__ % 2 ? "mask-location" : "color-location";
  g_autofree gchar *path = g_build_filename (data_home, "large.png", NULL);
  g_autoptr (GBytes) png = new_black_png (4000, 4000);
  g_autoptr (Rig) rig = rig_new ("%sgodrays", twin_prefix ());
  g_autoptr (GstElement) stopped = element_new ("godrays");
  g_autoptr (Picture) before = render_photo (rig);

  write_file (path, g_bytes_get_data (png, NULL),
      (gssize) g_bytes_get_size (png));
  leave_megabytes (__i__ / 2 ? 90 : 30);
  g_object_set (rig->element, property, path, NULL);
  assert_message (rig->bus, GST_MESSAGE_WARNING, "memory");
  g_autoptr (Picture) after = render_photo (rig);
  fail_unless (pictures_are_equal (before, after));

  g_object_set (stopped, property, path, NULL);
  fail_unless_equals_int (gst_element_set_state (stopped, GST_STATE_PAUSED),
      GST_STATE_CHANGE_FAILURE);
  assert_message (stopped->bus, GST_MESSAGE_ERROR, "memory");
  gst_element_set_state (stopped, GST_STATE_NULL);
  gst_bus_set_flushing (stopped->bus, TRUE);
}
GST_END_TEST;
#endif

static Suite *
loading_suite (void)
{
  Suite *suite = suite_create ("loading");
  TCase *tests = tcase_create ("loading");

  suite_add_tcase (suite, tests);
  tcase_add_checked_fixture (tests, forget_presets, NULL);
  tcase_add_loop_test (tests,
      frames_flow_on_the_old_values_while_an_image_loads, 0, 2);
  tcase_add_loop_test (tests,
      frames_flow_on_the_old_values_while_keyframes_load, 0, 2);
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  tcase_add_loop_test (tests, an_image_that_does_not_fit_in_memory_is_refused,
      0, 4);
#endif
  return suite;
}

int
main (int argc, char **argv)
{
  return run_with_own_presets (loading_suite, argc, argv);
}
