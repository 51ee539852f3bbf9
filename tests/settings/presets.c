/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "user-presets.h"

#include <fcntl.h>
#include <unistd.h>

static gchar *
read_user_file (gsize *size)
{
  gchar *text;

  fail_unless (g_file_get_contents (user_file, &text, size, NULL));
  return text;
}

static GstElement *
vision_new (const gchar *settings)
{
  return element_new ("%snightvision %s", twin_prefix (), settings);
}

static gboolean
load (GstElement *element, const gchar *name)
{
  return gst_preset_load_preset (GST_PRESET (element), name);
}

static gboolean
save (GstElement *element, const gchar *name)
{
  return gst_preset_save_preset (GST_PRESET (element), name);
}

static gboolean
lists (GstElement *element, const gchar *name)
{
  g_auto (GStrv) names = gst_preset_get_preset_names (GST_PRESET (element));

  return g_strv_contains ((const gchar *const *) names, name);
}

static void
assert_loads_as (const gchar *name, const gchar *settings)
{
  g_autoptr (GstElement) loaded = vision_new ("");
  g_autoptr (GstElement) expected = vision_new (settings);

  gboolean found = load (loaded, name);
  assert_no_message (loaded->bus);
  fail_unless (found);
  assert_same_look (loaded, expected);
}

GST_START_TEST (built_in_presets_draw_distinct_pictures)
{
  const gchar *name = element_name (__i__);
  g_autoptr (GstElement) element = element_new ("%s", name);
  g_auto (GStrv) presets = gst_preset_get_preset_names (GST_PRESET (element));
  g_autoptr (Picture) photo = picture_load ("rays-forest.jpg", 320, 180);
  GstVideoInfo info = video_info ("RGBA", 320, 180, NULL);
  g_autoptr (GstBuffer) input = picture_encode (photo, &info);
  g_autoptr (GstBufferList) pictures = gst_buffer_list_new ();

  gst_buffer_list_add (pictures, gst_buffer_ref (input));
  for (gchar **preset = presets; *preset; preset++) {
    g_autoptr (Rig) rig = rig_new ("%s @preset=%s", name, *preset);

    rig_set_info (rig, &info);
    GstBuffer *output = rig_process (rig, input, GST_SECOND / 5);
    assert_no_message (rig->bus);
    for (guint i = 0; i < gst_buffer_list_length (pictures); i++)
      fail_unless (frames_differ_by (output, gst_buffer_list_get (pictures, i),
                       &info) > 8,
          "%s looks like the input or an earlier preset", *preset);
    gst_buffer_list_add (pictures, output);
  }
}
GST_END_TEST;

GST_START_TEST (a_preset_leaves_nothing_of_the_one_before)
{
  const gchar *name = element_name (__i__);
  g_autoptr (GstElement) element = element_new ("%s", name);
  g_auto (GStrv) presets = gst_preset_get_preset_names (GST_PRESET (element));

  for (gchar **first = presets; *first; first++) {
    for (gchar **second = presets; *second; second++) {
      g_autoptr (GstElement) fresh =
          element_new ("%s @preset=%s", cpu_twin (name), *second);

      fail_unless (load (element, *first));
      gst_object_sync_values (GST_OBJECT (element), 5 * GST_SECOND);
      fail_unless (load (element, *second));
      assert_same_look (element, fresh);
    }
  }
}
GST_END_TEST;

GST_START_TEST (a_preset_keeps_what_it_does_not_name)
{
  write_file (user_file, "[mine]\ngain=3\n", -1);

  g_autoptr (GstElement) element = vision_new ("seed=7 gain=2 @preset=mine");
  g_autoptr (GstElement) expected = vision_new ("seed=7 gain=3");
  assert_same_look (element, expected);
  fail_if (load (element, "absent"));
  fail_if (load (element, "_presets_"));
  assert_same_look (element, expected);
}
GST_END_TEST;

GST_START_TEST (twins_share_saved_presets)
{
  const gchar *name = element_name (__i__);
  g_autoptr (GstElement) element = element_new ("%s mix=0.3", name);
  g_autoptr (GstElement) twin = element_new ("%s n-threads=3", cpu_twin (name));
  g_autofree gchar *comment = NULL;

  fail_unless (save (element, "my look"));
  fail_unless (gst_preset_set_meta (GST_PRESET (element), "my look", "comment",
      "faint, für später"));
  fail_unless (load (twin, "my look"));
  assert_same_look (element, twin);
  fail_unless_equals_int (number_of (twin, "n-threads"), 3);

  fail_unless (gst_preset_rename_preset (GST_PRESET (twin), "my look", "é"));
  fail_if (lists (element, "my look"));
  g_object_set (element, "mix", 1.0, NULL);
  fail_unless (load (element, "é"));
  assert_same_look (element, twin);
  gst_preset_get_meta (GST_PRESET (element), "é", "comment", &comment);
  fail_unless_equals_string (comment, "faint, für später");

  fail_unless (gst_preset_delete_preset (GST_PRESET (element), "é"));
  fail_if (lists (twin, "é"));
  fail_if (gst_preset_delete_preset (GST_PRESET (twin), "é"));
}
GST_END_TEST;

GST_START_TEST (text_and_numbers_survive_a_save_in_any_locale)
{
  g_autofree gchar *path =
      g_build_filename (data_home, "my \"pictures\"", "é; a\\b #1.png ", NULL);
  g_autoptr (GstElement) saved = vision_new ("noise=0.1 color=0x01020304");
  g_autoptr (Picture) black = picture_new (4, 4);
  g_autoptr (Picture) photo = picture_load ("person-astronaut.jpg", 32, 32);

  if (__i__)
    use_decimal_comma ();
  write_file (path, "", 0);
  picture_save (black, path);
  g_object_set (saved, "vignette-location", path, "scale", 1 / 3.0, "keyframes",
      " gain 0:1\t2.5:3;\nauto-gain 0:false", NULL);
  fail_unless (save (saved, "mine"));

  g_autofree gchar *text = read_user_file (NULL);
  fail_unless (strstr (text, "\nnoise=0.1\n"), "not as typed: %s", text);

  g_autoptr (Rig) rig = rig_new ("%snightvision @preset=mine", twin_prefix ());
  assert_same_look (rig->element, saved);
  g_autoptr (Picture) output = rig_render (rig, photo, 3 * GST_SECOND);
  fail_unless_equals_float (picture_at (output, 16, 16)[1], 0);
  fail_unless_equals_float (number_of (rig->element, "gain"), 3);
}
GST_END_TEST;

GST_START_TEST (the_users_preset_hides_others_until_it_is_deleted)
{
  g_autoptr (GstElement) element = vision_new ("gain=5");
  g_autoptr (GstElement) built_in = vision_new ("@preset=gen1");
  g_autofree gchar *shipped =
      g_build_filename (data_home, "GstNightVision.prs", NULL);

  fail_if (gst_preset_delete_preset (GST_PRESET (element), "gen1"));
  fail_if (gst_preset_rename_preset (GST_PRESET (element), "gen1", "mine"));
  write_file (shipped, "[gen1]\ngain=4\n", -1);
  g_setenv ("GST_PRESET_PATH", data_home, TRUE);
  fail_unless (save (element, "gen1"));
  assert_loads_as ("gen1", "gain=5");
  fail_unless (gst_preset_delete_preset (GST_PRESET (element), "gen1"));
  assert_loads_as ("gen1", "gain=4");
  g_unsetenv ("GST_PRESET_PATH");

  g_autoptr (GstElement) again = vision_new ("@preset=gen1");
  assert_same_look (again, built_in);
}
GST_END_TEST;

GST_START_TEST (names_that_a_file_cannot_hold_are_refused)
{
  static const gchar *const names[] = { "", "_presets_", "a]b", "a\nb",
    "\xff" };
  g_autoptr (GstElement) element = vision_new ("");

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    fail_if (save (element, names[i]));
  fail_if (g_file_test (user_file, G_FILE_TEST_EXISTS));
}
GST_END_TEST;

GST_START_TEST (a_file_saved_by_the_first_release_loads)
{
  g_autofree gchar *sample = read_sample ("GstNightVision-0.1.prs");

  write_file (user_file, sample, -1);

  g_autoptr (GstElement) element = vision_new ("@preset=porch");
  g_autofree gchar *keyframes = NULL, *path = NULL;
  g_object_get (element, "keyframes", &keyframes, "noise-location", &path,
      NULL);
  fail_unless_equals_string (keyframes, "gain 0:0 1.5:2; auto-gain 0:true");
  fail_unless_equals_string (path, "/srv/my pictures/grain é.png");
  fail_unless_equals_float (number_of (element, "distortion"), -0.35);
  fail_unless_equals_float (number_of (element, "color"), 0xff102030);
  fail_unless_equals_float (number_of (element, "seed"), 4000000000);
  fail_unless_equals_float (number_of (element, "auto-gain"), FALSE);
  fail_unless_equals_float (number_at (element, "gain", 2), 2);
}
GST_END_TEST;

static void
change_everything (GstElement *element)
{
  g_auto (GStrv) names = gst_preset_get_property_names (GST_PRESET (element));

  for (gchar **name = names; *name; name++) {
    GParamSpec *spec =
        g_object_class_find_property (G_OBJECT_GET_CLASS (element), *name);

    if (G_IS_PARAM_SPEC_DOUBLE (spec))
      g_object_set (element, *name, G_PARAM_SPEC_DOUBLE (spec)->maximum, NULL);
    else if (G_IS_PARAM_SPEC_STRING (spec))
      g_object_set (element, *name, "other", NULL);
    else
      g_object_set (element, *name, TRUE, NULL);
  }
}

static const gchar *const released_effects[] = { "godrays", "nightgoggles",
  "nightvision" };

/* What came later is at its default, whatever the element had. */
GST_START_TEST (a_saved_file_of_any_release_gives_its_whole_look)
{
  static const gchar *const versions[] = { "0.1", "0.2", "0.3" };
  const gchar *name = released_effects[__i__];
  g_autoptr (GstElement) cpu = element_new ("%s", cpu_twin (name));

  for (gsize v = 0; v < G_N_ELEMENTS (versions); v++) {
    g_autofree gchar *file =
        g_strdup_printf ("%s-%s.prs", G_OBJECT_TYPE_NAME (cpu), versions[v]);
    g_autofree gchar *sample = read_sample (file);
    g_autofree gchar *path = user_file_of (G_OBJECT_TYPE_NAME (cpu));

    write_file (path, sample, -1);

    g_autoptr (GstElement) fresh = element_new ("%s @preset=porch", name);
    g_autoptr (GstElement) used = element_new ("%s", name);
    change_everything (used);
    fail_unless (load (used, "porch"));
    assert_same_look (used, fresh);
    fail_unless_equals_float (number_at (used, "mix", 0), v ? 0.25 : 1);
    fail_unless_equals_float (number_at (used, "mix", 2), v ? 0.75 : 1);

    change_everything (used);
    g_object_set (used, "preset", "porch", NULL);
    gst_object_sync_values (GST_OBJECT (fresh), 0);
    assert_same_look (used, fresh);
  }
}
GST_END_TEST;

GST_START_TEST (a_saved_preset_holds_only_the_look)
{
  const gchar *name = element_name (__i__);
  g_autoptr (GstElement) element = element_new ("%s post-messages=true", name);
  g_autoptr (GstElement) cpu = element_new ("%s", cpu_twin (name));
  g_autofree gchar *path = user_file_of (G_OBJECT_TYPE_NAME (cpu));
  g_autofree gchar *text = NULL;

  fail_unless (save (element, "mine"));
  fail_unless (g_file_get_contents (path, &text, NULL, NULL));
  fail_unless (strstr (text, "\nmix=1\n"));
  fail_if (strstr (text, "current-") || strstr (text, "\npreset=") ||
          strstr (text, "post-messages"),
      "%s", text);
}
GST_END_TEST;

GST_START_TEST (thousands_of_presets_are_listed_once_each)
{
  g_autoptr (GstElement) element = vision_new ("");
  g_auto (GStrv) built_in = gst_preset_get_preset_names (GST_PRESET (element));
  g_autoptr (GString) text = g_string_new ("[gen1]\ngain=2\n");

  for (gint i = 0; i < 50000; i++)
    g_string_append_printf (text, "[look %d]\ngain=3\n", i);
  write_file (user_file, text->str, -1);

  g_auto (GStrv) names = gst_preset_get_preset_names (GST_PRESET (element));
  fail_unless_equals_int (g_strv_length (names),
      50000 + g_strv_length (built_in));
  g_object_set (element, "preset", "LOOK 49999", NULL);
  fail_unless_equals_float (number_of (element, "gain"), 3);
}
GST_END_TEST;

/* Through stderr, because GStreamer leaks its list of log functions on purpose
 * whenever that changes. */
static gchar *
log_of_loading (GstElement *element, const gchar *preset)
{
  g_autofree gchar *path = g_build_filename (data_home, "log", NULL);
  const int usual = dup (STDERR_FILENO), file = creat (path, 0600);
  gchar *log = NULL;

  gst_debug_set_active (TRUE);
  gst_debug_set_threshold_for_name ("lightfx", GST_LEVEL_DEBUG);
  dup2 (file, STDERR_FILENO);
  const gboolean is_loaded = load (element, preset);
  dup2 (usual, STDERR_FILENO);
  close (usual);
  close (file);
  fail_unless (is_loaded && g_file_get_contents (path, &log, NULL, NULL));
  return log;
}

/* A test cannot write to the system's folder, so the log must tell. */
GST_START_TEST (the_systems_folder_is_searched_last)
{
  g_autoptr (GstElement) element = vision_new ("");

  g_setenv ("GST_PRESET_PATH", data_home, TRUE);
  g_autofree gchar *log = log_of_loading (element, "gen1");
  g_unsetenv ("GST_PRESET_PATH");

  g_auto (GStrv) parts = g_strsplit (log, "looking for presets in ", -1);
  gchar **paths = parts + 1;
  for (gchar **path = paths; *path; path++)
    g_strdelimit (*path, "\n", '\0');

  fail_unless_equals_int (g_strv_length (paths), 3);
  fail_unless_equals_string (paths[0], user_file);
  fail_unless_equals_string (paths[2],
      GSTREAMER_DATADIR "/gstreamer-1.0/presets/GstNightVision.prs");
}
GST_END_TEST;

GST_START_TEST (a_file_takes_web_colors)
{
  write_file (user_file, "[mine]\ncolor = #10A0fF\n", -1);
  assert_loads_as ("mine", "color=0xff10a0ff");
}
GST_END_TEST;

static const gchar *const typed_files[] = {
  "\xef\xbb\xbf[mine]\r\ngain=2.5\r\nauto-gain=false\r\nkeyframes=mix 0:1\r\n",
  "\n# Mine\n\n[mine]\n\ngain=2.5\n# Off\nauto-gain=false\nkeyframes=mix 0:1",
  "  [mine] \n\tgain = 2.5 \n  auto-gain\t=\tFALSE\t\nkeyframes = mix 0:1 \n",
  "[mine]\ngain=+25e-1\nauto_gain=no\nnoise-location=\nkeyframes=mix 0:1\n",
  "[mine]\ngain=2.5\n[other]\ngain=1\n[mine]\nauto-gain=0\nkeyframes=mix 0:1\n",
  "[mine]\rgain=2.5\rauto-gain=false\rkeyframes=mix 0:1\r",
  "# Mine\r[mine]\rgain=2.5\rauto-gain=false\rkeyframes=mix 0:1\n",
  "# caf\xe9\n[mine]\ngain=2.5\nauto-gain=false\nkeyframes=mix 0:1\n",
  "[mine]\ngain=\"2.5\"\nauto-gain=false\nkeyframes=\"mix 0:1\"\n",
};

GST_START_TEST (files_load_as_people_type_them)
{
  write_file (user_file, typed_files[__i__], -1);
  assert_loads_as ("mine", "gain=2.5 auto-gain=false keyframes=\"mix 0:1\"");
}
GST_END_TEST;

static const struct {
  const gchar *line, *message;
} bad_lines[] = {
  { "gian=2", "Preset \"bad\": a preset has no property \"gian\"" },
  { "n-threads=2", "no property \"n-threads\"" },
  { "gain=2,5",
      "gain takes a number from 0 to 16, not \"2,5\": the decimal sign is a "
      "point" },
  { "color=#102030ff", "alpha could be first or last" },
  { "preset=gen1", "no property \"preset\"" },
  { "current-gain=1", "no property \"current-gain\"" },
  { "gain=99", "not \"99\"" },
  { "gain=2 # more", "not \"2 # more\"" },
  { "keyframes=gain 1:1 0:2", "\"0:2\" in the keys of gain is out of order" },
  { "noise-location=C:\\grain.png", "noise-location" },
  { "noise-location=caf\xe9.png", "noise-location" },
  { "noise-location=caf\xe9.png", "GstNightVision.prs is not UTF-8" },
};

GST_START_TEST (a_bad_preset_sets_nothing_and_harms_no_other)
{
  g_autofree gchar *text =
      g_strdup_printf ("# Keep\n[good]\nnoise=1\n_meta/comment[de]=gut\n"
                       "[bad]\nscale=2\n%s\n",
          bad_lines[__i__].line);
  g_autoptr (GstElement) element = vision_new ("");
  g_autoptr (GstElement) untouched = vision_new ("");

  write_file (user_file, text, -1);
  fail_if (load (element, "bad"));
  assert_message (element->bus, GST_MESSAGE_WARNING, bad_lines[__i__].message);
  assert_same_look (element, untouched);

  fail_unless (save (element, "new"));
  assert_loads_as ("good", "noise=1");
  g_autofree gchar *after = read_user_file (NULL);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  for (gchar **line = lines; *line; line++)
    fail_unless (strstr (after, *line), "lost %s", *line);

  /* Saving under its name mends it. */
  fail_unless (save (element, "bad"));
  assert_loads_as ("bad", "");
}
GST_END_TEST;

GST_START_TEST (a_name_in_latin_1_is_left_out_and_kept)
{
  g_autoptr (GstElement) element = vision_new ("");
  g_autofree gchar *message =
      g_strdup_printf ("%s: the preset \"caf\uFFFD\" is "
                       "left out, since its name is not UTF-8",
          user_file);

  write_file (user_file, "[caf\xe9]\ngain=2\n[tea]\ngain=3\n", -1);
  g_auto (GStrv) names = gst_preset_get_preset_names (GST_PRESET (element));
  assert_message (element->bus, GST_MESSAGE_WARNING, message);
  for (gchar **name = names; *name; name++)
    fail_if (g_str_has_prefix (*name, "caf"));

  g_object_set (element, "preset", "café", NULL);
  fail_unless_equals_int (gst_element_set_state (element, GST_STATE_PAUSED),
      GST_STATE_CHANGE_FAILURE);
  assert_message (element->bus, GST_MESSAGE_WARNING, message);
  assert_message (element->bus, GST_MESSAGE_ERROR, "no preset \"café\"");
  gst_element_set_state (element, GST_STATE_NULL);

  fail_unless (load (element, "tea") && save (element, "new"));
  fail_unless_equals_float (number_of (element, "gain"), 3);
  g_autofree gchar *after = read_user_file (NULL);
  fail_unless (strstr (after, "[caf\xe9]\ngain=2\n"));
  gst_bus_set_flushing (element->bus, TRUE);
}
GST_END_TEST;

#define BYTES(text) text, sizeof (text) - 1
static const struct {
  const gchar *text;
  gsize size;
} damaged_files[] = {
  { BYTES ("[mine]\ngain=2\n[cut sho") },
  { BYTES ("gain=2\n[mine]\n") },
  { BYTES ("[mine]\ngain 2\n") },
  { BYTES ("[mine]\ngain=2\n\0\0\0\0[more]\ngain=3\n") },
  { BYTES ("\xff\xfe[\0m\0]\0\n\0") },
};

GST_START_TEST (a_damaged_file_is_named_and_never_overwritten)
{
  g_autoptr (GstElement) element = vision_new ("");
  GstPreset *preset = GST_PRESET (element);
  gsize size;

  write_file (user_file, damaged_files[__i__].text, damaged_files[__i__].size);
  fail_if (save (element, "new"));
  assert_message (element->bus, GST_MESSAGE_WARNING, user_file);
  fail_if (gst_preset_rename_preset (preset, "mine", "new"));
  fail_if (gst_preset_delete_preset (preset, "mine"));
  fail_if (gst_preset_set_meta (preset, "mine", "comment", "new"));
  fail_unless (load (element, "gen1"));

  g_autofree gchar *after = read_user_file (&size);
  g_assert_cmpmem (after, size, damaged_files[__i__].text,
      damaged_files[__i__].size);
  gst_bus_set_flushing (element->bus, TRUE);
}
GST_END_TEST;

static Suite *
presets_suite (void)
{
  Suite *suite = suite_create ("presets");
  TCase *tests = tcase_create ("presets");

  suite_add_tcase (suite, tests);
  tcase_add_checked_fixture (tests, forget_presets, NULL);
  tcase_add_loop_test (tests, built_in_presets_draw_distinct_pictures, 0,
      n_elements ());
  tcase_add_loop_test (tests, twins_share_saved_presets, 0, n_elements ());
  if (is_smoke_run ())
    return suite;

  tcase_add_loop_test (tests, a_preset_leaves_nothing_of_the_one_before, 0,
      n_elements ());
  tcase_add_test (tests, a_preset_keeps_what_it_does_not_name);
  tcase_add_loop_test (tests, text_and_numbers_survive_a_save_in_any_locale, 0,
      2);
  tcase_add_test (tests, the_users_preset_hides_others_until_it_is_deleted);
  tcase_add_test (tests, names_that_a_file_cannot_hold_are_refused);
  tcase_add_test (tests, a_file_saved_by_the_first_release_loads);
  tcase_add_loop_test (tests, a_saved_file_of_any_release_gives_its_whole_look,
      0, G_N_ELEMENTS (released_effects));
  tcase_add_loop_test (tests, a_saved_preset_holds_only_the_look, 0,
      n_elements ());
  tcase_add_test (tests, thousands_of_presets_are_listed_once_each);
  tcase_add_test (tests, the_systems_folder_is_searched_last);
  tcase_add_test (tests, a_file_takes_web_colors);
  tcase_add_loop_test (tests, files_load_as_people_type_them, 0,
      G_N_ELEMENTS (typed_files));
  tcase_add_loop_test (tests, a_bad_preset_sets_nothing_and_harms_no_other, 0,
      G_N_ELEMENTS (bad_lines));
  tcase_add_test (tests, a_name_in_latin_1_is_left_out_and_kept);
  tcase_add_loop_test (tests, a_damaged_file_is_named_and_never_overwritten, 0,
      G_N_ELEMENTS (damaged_files));
  return suite;
}

int
main (int argc, char **argv)
{
  return run_with_own_presets (presets_suite, argc, argv);
}
