/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "user-presets.h"

#include <glib/gstdio.h>

gchar *data_home, *user_file;

static void
empty_folder (const gchar *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);

  for (const gchar *name; folder && (name = g_dir_read_name (folder));) {
    g_autofree gchar *child = g_build_filename (path, name, NULL);

    empty_folder (child);
    g_remove (child);
  }
}

void
forget_presets (void)
{
  empty_folder (data_home);
}

void
write_file (const gchar *path, const gchar *text, gssize size)
{
  g_autofree gchar *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  fail_unless (g_file_set_contents (path, text, size, NULL));
}

static gchar *
look_of (GstElement *element)
{
  g_auto (GStrv) names = gst_preset_get_property_names (GST_PRESET (element));
  g_autoptr (GstStructure) look = gst_structure_new_empty ("look");

  for (gchar **name = names; *name; name++) {
    GValue value = G_VALUE_INIT;

    g_object_get_property (G_OBJECT (element), *name, &value);
    gst_structure_take_value (look, *name, &value);
  }
  return gst_structure_to_string (look);
}

void
assert_same_look (GstElement *a, GstElement *b)
{
  g_autofree gchar *first = look_of (a), *second = look_of (b);

  g_assert_cmpstr (first, ==, second);
}

gchar *
user_file_of (const gchar *type_name)
{
  return g_strconcat (data_home, "/gstreamer-1.0/presets/", type_name, ".prs",
      NULL);
}

int
run_with_own_presets (Suite *(*new_suite) (void), int argc, char **argv)
{
  /* Before gst_init, since GLib reads the variable only once. */
  data_home = g_dir_make_tmp ("lightfx-presets-XXXXXX", NULL);
  g_setenv ("XDG_DATA_HOME", data_home, TRUE);
  user_file = user_file_of ("GstNightVision");
  gst_check_init (&argc, &argv);

  int n_failed = gst_check_run_suite (new_suite (), "presets", __FILE__);
  forget_presets ();
  g_rmdir (data_home);
  return n_failed;
}
