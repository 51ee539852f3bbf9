/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "user-presets.h"

#include <math.h>

#define FRAME (GST_SECOND / 25)
#define MINUTE (60 * GST_SECOND)

static const gchar looks[] =
    "[bright]\ngain=3\nglow=2\n"
    "[Soft]\ngain=2\nblur=0.01\n"
    "[a, b]\ngain=7\n"
    "[été]\ngain=8\n"
    "[broken]\ngain=99\n"
    "[pulse]\nkeyframes=gain 0:0 1:4 2:1; glow-color 0:#000000 2:#ff8040; "
    "active 0.5:false 1.5:true\n";

static void
write_looks (void)
{
  g_autofree gchar *path = user_file_of ("GstNightGoggles");

  forget_presets ();
  write_file (path, looks, -1);
}

static GstElement *
goggles_new (const gchar *settings)
{
  return element_new ("%snightgoggles %s", twin_prefix (), settings);
}

static void
assert_is (GstElement *element, const gchar *settings)
{
  g_autoptr (GstElement) expected = goggles_new (settings);

  assert_same_look (element, expected);
}

static const struct {
  const gchar *line, *meaning;
} lines[] = {
  { "preset=bright gain=1.5", "gain=1.5 glow=2" },
  { "gain=1.5 blur=0 preset=bright", "gain=3 glow=2 blur=0" },
  { "preset=bright,Soft", "gain=2 glow=2 blur=0.01" },
  { "preset=\" SOFT , Bright,\"", "gain=3 glow=2 blur=0.01" },
  { "preset=\"a, b\"", "gain=7" },
  { "preset=ÉTÉ", "gain=8" },
  { "preset=BINOCULAR,bright", "preset=binocular gain=3 glow=2" },
  { "preset=binocular", "@preset=binocular" },
  { "@preset=bright gain=1.5", "gain=3 glow=2" },
};

GST_START_TEST (a_list_applies_where_it_stands)
{
  g_autoptr (GstElement) element = goggles_new (lines[__i__].line);

  assert_is (element, lines[__i__].meaning);
}
GST_END_TEST;

/* As GES copies an effect: it builds it anew, and sets all in order of name. */
GST_START_TEST (a_copy_of_what_gstpreset_loaded_keeps_its_look)
{
  g_autoptr (GstElement) copy = goggles_new ("@preset=bright");

  g_object_set (copy, "gain", 1.5, "glow", 2.0, "preset", NULL, NULL);
  assert_is (copy, "gain=1.5 glow=2");
  g_object_set (copy, "preset", "", NULL);
  assert_is (copy, "");
}
GST_END_TEST;

GST_START_TEST (a_list_first_resets_what_only_the_last_one_set)
{
  g_autoptr (GstElement) element = goggles_new ("lens-x=0 preset=bright,soft");
  g_autofree gchar *list = NULL;

  g_object_set (element, "preset", "soft", NULL);
  assert_is (element, "lens-x=0 gain=2 blur=0.01");
  g_object_set (element, "preset", "pulse", NULL);
  g_object_set (element, "preset", NULL, NULL);
  assert_is (element, "lens-x=0");

  g_object_set (element, "preset", "soft", NULL);
  fail_unless (gst_preset_load_preset (GST_PRESET (element), "bright"));
  assert_is (element, "lens-x=0 gain=3 glow=2");
  g_object_get (element, "preset", &list, NULL);
  fail_unless (list == NULL);
}
GST_END_TEST;

static const struct {
  const gchar *list, *message;
} faults[] = {
  { "bright,nonesuch", "preset: there is no preset \"nonesuch\"; there are " },
  { "nonesuch", "binocular, bright, broken" },
  { "bright soft", "no preset \"bright soft\"" },
  { "_presets_", "no preset \"_presets_\"" },
  { "\xff", "no preset" },
  { "bright,broken", "in \"broken\": gain takes a number" },
};

GST_START_TEST (a_bad_list_is_an_error_or_a_warning_and_sets_nothing)
{
  g_autoptr (GstElement) element = goggles_new ("");
  g_autoptr (Rig) rig = rig_new ("%snightgoggles preset=soft", twin_prefix ());
  g_autofree gchar *kept = NULL;

  g_object_set (element, "preset", faults[__i__].list, NULL);
  fail_unless_equals_int (gst_element_set_state (element, GST_STATE_PAUSED),
      GST_STATE_CHANGE_FAILURE);
  assert_message (element->bus, GST_MESSAGE_ERROR, faults[__i__].message);
  gst_element_set_state (element, GST_STATE_NULL);
  gst_bus_set_flushing (element->bus, TRUE);

  g_object_set (rig->element, "preset", faults[__i__].list, NULL);
  assert_message (rig->bus, GST_MESSAGE_WARNING, faults[__i__].message);
  assert_is (rig->element, "preset=soft");
  g_object_get (rig->element, "preset", &kept, NULL);
  fail_unless_equals_string (kept, "soft");
}
GST_END_TEST;

typedef struct {
  Rig *rig;
  Picture *input, *shown;
  GstClockTime time; /* of the next frame */
} Stream;

static void
stream_clear (Stream *stream)
{
  rig_free (stream->rig);
  g_free (stream->input);
  g_free (stream->shown);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Stream, stream_clear)

static Stream
stream_new (const gchar *settings, gint width, gint height)
{
  return (Stream){ rig_new ("%snightgoggles %s", twin_prefix (), settings),
    picture_load ("rays-forest.jpg", width, height) };
}

static void
play (Stream *stream, gint n_frames)
{
  for (gint i = 0; i < n_frames; i++, stream->time += FRAME) {
    g_free (stream->shown);
    stream->shown = rig_render (stream->rig, stream->input, stream->time);
  }
}

/* Sets the property a minute into a stream. */
static Stream
stream_with_hotkey (const gchar *settings, const gchar *list)
{
  Stream stream = stream_new (settings, 64, 36);

  play (&stream, 1);
  stream.time = MINUTE;
  play (&stream, 1);
  g_object_set (stream.rig->element, "preset", list, NULL);
  return stream;
}

static gdouble
value_of (const Stream *stream, const gchar *property)
{
  return number_of (stream->rig->element, property);
}

static const gchar *const animated[] = { "pulse", "power-on", "power-off" };

GST_START_TEST (an_animation_starts_when_it_is_loaded_and_runs_as_bound)
{
  g_auto (Stream) cued = stream_with_hotkey ("", animated[__i__]);
  g_autoptr (GstElement) bound = goggles_new ("");

  fail_unless (gst_preset_load_preset (GST_PRESET (bound), animated[__i__]));
  for (gint i = 0; i < 60; i++) {
    const gchar *names[] = { "gain", "lens-radius", "blur", "active" };

    play (&cued, 1);
    gst_object_sync_values (GST_OBJECT (bound), i * FRAME);
    for (gsize n = 0; n < G_N_ELEMENTS (names); n++)
      g_assert_cmpfloat_with_epsilon (value_of (&cued, names[n]),
          number_of (bound, names[n]), 1e-6);
    for (gint shift = 0; shift < 32; shift += 8)
      g_assert_cmpfloat_with_epsilon ((guint) value_of (&cued, "glow-color") >>
                  shift &
              0xff,
          (guint) number_of (bound, "glow-color") >> shift & 0xff, 1.5);
  }
}
GST_END_TEST;

GST_START_TEST (only_an_animation_from_the_start_follows_seeks)
{
  g_auto (Stream) early = stream_new ("preset=pulse", 64, 36);
  g_auto (Stream) late = stream_with_hotkey ("", "pulse");
  Stream *streams[] = { &early, &late };

  for (gint i = 0; i < 2; i++) {
    play (streams[i], 60);
    rig_seek (streams[i]->rig, streams[i]->time = GST_SECOND);
    play (streams[i], 1);
  }
  fail_unless_equals_float (value_of (&early, "gain"), 4);
  fail_unless_equals_float (value_of (&late, "gain"), 1);
}
GST_END_TEST;

GST_START_TEST (a_value_that_is_set_later_wins_over_an_animation)
{
  g_auto (Stream) plain = stream_new ("preset=pulse gain=5", 64, 36);
  g_auto (Stream) lens =
      stream_new ("preset=binocular,power-on lens-radius=0.3", 64, 36);

  play (&plain, 20);
  fail_unless_equals_float (value_of (&plain, "gain"), 5);
  play (&lens, 1);
  fail_unless (value_of (&lens, "lens-radius") > 1);
  play (&lens, 75);
  assert_is (lens.rig->element, "preset=binocular lens-radius=0.3");

  g_object_set (lens.rig->element, "gain", 6.0, NULL);
  play (&lens, 1);
  fail_unless_equals_float (value_of (&lens, "gain"), 6);
}
GST_END_TEST;

static gboolean
shows_the_input (const Stream *stream)
{
  GstVideoInfo info = stream->rig->info;
  g_autoptr (GstBuffer) input = picture_encode (stream->input, &info);
  g_autoptr (GstBuffer) shown = picture_encode (stream->shown, &info);

  return frames_differ_by (input, shown, &info) == 0;
}

GST_START_TEST (a_transition_leads_from_the_plain_picture_to_any_look_and_back)
{
  static const gint sizes[][2] = { { 64, 36 }, { 36, 64 }, { 128, 36 } };
  g_autoptr (GstElement) element = goggles_new ("");
  g_auto (GStrv) names = gst_preset_get_preset_names (GST_PRESET (element));

  for (gchar **name = names; *name; name++) {
    g_autofree gchar *alone = g_strconcat ("preset=", *name, NULL);
    g_autofree gchar *on = g_strconcat (*name, ",power-on", NULL);
    g_autofree gchar *off = g_strconcat (*name, ",power-off", NULL);

    if (g_str_has_prefix (*name, "power-"))
      continue;

    g_auto (Stream) stream = stream_new ("", sizes[__i__][0], sizes[__i__][1]);
    play (&stream, 1);
    stream.time = MINUTE;
    g_object_set (stream.rig->element, "preset", on, NULL);
    play (&stream, 1);
    fail_unless (shows_the_input (&stream), "%s", on);
    stream.time += 5 * GST_SECOND;
    play (&stream, 1);
    assert_is (stream.rig->element, alone);

    g_object_set (stream.rig->element, "preset", off, NULL);
    play (&stream, 1);
    assert_is (stream.rig->element, alone);
    stream.time += 5 * GST_SECOND;
    play (&stream, 1);
    fail_unless (shows_the_input (&stream), "%s", off);
  }
}
GST_END_TEST;

GST_START_TEST (a_transition_keeps_what_was_set_by_hand)
{
  g_auto (Stream) stream =
      stream_with_hotkey ("lens-radius=0.3", "bright,power-off");

  play (&stream, 75);
  g_object_set (stream.rig->element, "preset", "bright,power-on", NULL);
  play (&stream, 75);
  assert_is (stream.rig->element, "lens-radius=0.3 preset=bright");
}
GST_END_TEST;

GST_START_TEST (what_is_saved_during_a_transition_is_its_look)
{
  static const gint n_frames[] = { 0, 9, 40 };

  for (gsize i = 0; i < G_N_ELEMENTS (n_frames); i++) {
    g_auto (Stream) stream = stream_new (__i__ ? "preset=binocular,power-off"
                                               : "preset=binocular,power-on",
        64, 36);

    play (&stream, n_frames[i]);
    fail_unless (
        gst_preset_save_preset (GST_PRESET (stream.rig->element), "mine"));

    g_autoptr (GstElement) loaded = goggles_new ("preset=mine");
    assert_is (loaded,
        __i__ && n_frames[i] == 40
            ? "preset=binocular active=false gain=0 lens-radius=1.5 "
              "lens-stretch=1.5 lens-fit=0"
            : "preset=binocular");
  }
}
GST_END_TEST;

GST_START_TEST (an_animation_goes_on_when_timestamps_fall_or_stand_still)
{
  g_auto (Stream) steady = stream_new ("preset=binocular,power-on", 64, 36);
  g_auto (Stream) camera = stream_new ("preset=binocular,power-on", 64, 36);
  GstVideoInfo info = video_info ("RGBA", 64, 36, NULL);

  info.fps_n = GST_SECOND / FRAME;
  info.fps_d = 1;
  rig_set_info (camera.rig, &info);
  camera.time = 100 * GST_SECOND;
  for (gint i = 0; i < 45; i++) {
    if (i == 5 || (i >= 15 && i < 20) || i == 40)
      camera.time = 0;
    play (&steady, 1);
    play (&camera, 1);
    assert_same_look (camera.rig->element, steady.rig->element);
  }
  assert_is (camera.rig->element, "preset=binocular");
}
GST_END_TEST;

static const struct {
  const gchar *lines, *message;
} bad_transitions[] = {
  { "keyframes=glow 0:0 1:2\n_meta/transition=inn",
      "Preset \"odd\" is no transition: _meta/transition takes in or out, not "
      "\"inn\"" },
  { "keyframes=glow 0:0 1:2\n_meta/transition=entr\xe9"
    "e",
      "is not UTF-8" },
  { "_meta/transition=in", "\"_meta/transition=in\" needs keyframes" },
};

GST_START_TEST (a_transition_that_is_none_warns_and_loads)
{
  static const gchar *const ways[] = { "preset=odd", "preset=soft,odd",
    "@preset=odd" };
  g_autofree gchar *path = user_file_of ("GstNightGoggles");
  g_autofree gchar *text = g_strdup_printf ("%s[odd]\ngain=5\n%s\n", looks,
      bad_transitions[__i__].lines);

  write_file (path, text, -1);
  for (gsize i = 0; i < G_N_ELEMENTS (ways); i++) {
    g_auto (Stream) stream = stream_new (ways[i], 64, 36);

    assert_message (stream.rig->bus, GST_MESSAGE_WARNING,
        bad_transitions[__i__].message);
    assert_no_message (stream.rig->bus);
    fail_unless_equals_float (value_of (&stream, "gain"), 5);
    g_object_set (stream.rig->element, "preset", "odd", NULL);
    assert_message (stream.rig->bus, GST_MESSAGE_WARNING,
        bad_transitions[__i__].message);
  }
}
GST_END_TEST;

static const gchar *const moving[] = { "gain", "lens-radius", "blur" };

/* Plays on, and notes the largest step of each property in a frame. */
static void
watch_steps (Stream *stream, gint n_frames, gdouble values[], gdouble steps[])
{
  for (gint frame = 0; frame < n_frames; frame++) {
    play (stream, 1);
    for (gsize i = 0; i < G_N_ELEMENTS (moving); i++) {
      gdouble value = value_of (stream, moving[i]);

      if (!isnan (values[i]))
        steps[i] = MAX (steps[i], fabs (value - values[i]));
      values[i] = value;
    }
  }
}

GST_START_TEST (turning_back_at_any_moment_is_smooth)
{
  const gchar *lists[] = { "binocular,power-on", "binocular,power-off" };

  for (gint n_frames = 1; n_frames < 24; n_frames += 2) {
    g_auto (Stream) stream = stream_with_hotkey ("", lists[__i__]);
    gdouble values[] = { NAN, NAN, NAN }, steps[] = { 0, 0, 0 };

    watch_steps (&stream, n_frames, values, steps);
    gdouble was_active = value_of (&stream, "active");
    g_object_set (stream.rig->element, "preset", lists[!__i__], NULL);
    memset (steps, 0, sizeof steps);
    watch_steps (&stream, 1, values, steps);
    fail_unless (steps[0] + steps[1] + steps[2] == 0);
    fail_unless_equals_float (value_of (&stream, "active"), was_active);

    watch_steps (&stream, 60, values, steps);
    fail_unless (steps[0] < 0.5 && steps[1] < 0.5 && steps[2] < 0.003,
        "after %d frames: %g, %g, %g", n_frames, steps[0], steps[1], steps[2]);
    if (__i__)
      assert_is (stream.rig->element, "preset=binocular");
    else
      fail_unless (shows_the_input (&stream));
  }
}
GST_END_TEST;

static Suite *
preset_property_suite (void)
{
  Suite *suite = suite_create ("preset-property");
  TCase *built_in = tcase_create ("built-in");

  suite_add_tcase (suite, built_in);
  tcase_add_checked_fixture (built_in, forget_presets, NULL);
  tcase_add_loop_test (built_in,
      a_transition_leads_from_the_plain_picture_to_any_look_and_back, 0,
      is_smoke_run () ? 1 : 3);
  if (is_smoke_run ())
    return suite;

  tcase_add_loop_test (built_in, turning_back_at_any_moment_is_smooth, 0, 2);
  tcase_add_loop_test (built_in, what_is_saved_during_a_transition_is_its_look,
      0, 2);
  tcase_add_test (built_in,
      an_animation_goes_on_when_timestamps_fall_or_stand_still);

  TCase *mine = tcase_create ("mine");
  suite_add_tcase (suite, mine);
  tcase_add_checked_fixture (mine, write_looks, NULL);
  tcase_add_loop_test (mine, a_list_applies_where_it_stands, 0,
      G_N_ELEMENTS (lines));
  tcase_add_test (mine, a_copy_of_what_gstpreset_loaded_keeps_its_look);
  tcase_add_test (mine, a_list_first_resets_what_only_the_last_one_set);
  tcase_add_loop_test (mine,
      a_bad_list_is_an_error_or_a_warning_and_sets_nothing, 0,
      G_N_ELEMENTS (faults));
  tcase_add_loop_test (mine,
      an_animation_starts_when_it_is_loaded_and_runs_as_bound, 0,
      G_N_ELEMENTS (animated));
  tcase_add_test (mine, only_an_animation_from_the_start_follows_seeks);
  tcase_add_test (mine, a_value_that_is_set_later_wins_over_an_animation);
  tcase_add_test (mine, a_transition_keeps_what_was_set_by_hand);
  tcase_add_loop_test (mine, a_transition_that_is_none_warns_and_loads, 0,
      G_N_ELEMENTS (bad_transitions));
  return suite;
}

int
main (int argc, char **argv)
{
  return run_with_own_presets (preset_property_suite, argc, argv);
}
