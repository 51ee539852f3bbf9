/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "inspect.h"

#include <gst/controller/controller.h>
#include <math.h>

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon (a, b, 1e-6)

static GstElement *
goggles_new (const gchar *keyframes)
{
  GstElement *element = element_new ("%snightgoggles", twin_prefix ());

  g_object_set (element, "keyframes", keyframes, NULL);
  return element;
}

static gdouble
ease (gdouble from, gdouble to, gdouble share)
{
  share = CLAMP (share, 0, 1);
  return from + (to - from) * share * share * (3 - 2 * share);
}

GST_START_TEST (numbers_ease_and_hold_at_both_ends)
{
  g_autoptr (GstElement) element = goggles_new ("gain 1:2 2:10 2.5:11 4:0");

  for (gint i = 0; i < 500; i++) {
    gdouble t = i / 100.0;
    gdouble expected = t < 2 ? ease (2, 10, t - 1)
        : t < 2.5            ? ease (10, 11, (t - 2) / 0.5)
                             : ease (11, 0, (t - 2.5) / 1.5);

    assert_near (number_at (element, "gain", t), expected);
  }
  assert_near (number_at (element, "gain", 30 * 24 * 3600), 0);
}
GST_END_TEST;

GST_START_TEST (colors_ease_channel_by_channel)
{
  g_autoptr (GstElement) element =
      goggles_new ("lens-color 1:0x00ff0040 2:0xc801ff40");

  g_assert_cmphex (number_at (element, "lens-color", 0), ==, 0x00ff0040);
  for (gint i = 0; i <= 20; i++) {
    guint color = number_at (element, "lens-color", 1 + i / 20.0);

    g_assert_cmpfloat_with_epsilon (color >> 24, ease (0, 200, i / 20.0), 0.51);
    g_assert_cmpfloat_with_epsilon ((color >> 16) & 0xff,
        ease (255, 1, i / 20.0), 1);
    g_assert_cmpfloat_with_epsilon ((color >> 8) & 0xff,
        ease (0, 255, i / 20.0), 1);
    g_assert_cmpuint (color & 0xff, ==, 0x40);
  }
  g_assert_cmphex (number_at (element, "lens-color", 9), ==, 0xc801ff40);
}
GST_END_TEST;

GST_START_TEST (booleans_and_enums_switch_at_their_keys)
{
  g_autoptr (GstElement) element =
      goggles_new ("active 1:false 2:true 3:no; "
                   "lens-shape 1:quad 2:none 3:double 4:single");
  const gint active[] = { 0, 0, 1, 0, 0 }, shapes[] = { 3, 3, 0, 2, 1 };

  for (gint i = 0; i < 10; i++) {
    gint whole = i / 2;
    gdouble t = whole + (i % 2) * (1 - 1e-9);

    fail_unless_equals_int (number_at (element, "active", t), active[whole]);
    fail_unless_equals_int (number_of (element, "lens-shape"), shapes[whole]);
  }
}
GST_END_TEST;

GST_START_TEST (bindings_are_ordinary_ones)
{
  g_autoptr (GstElement) element = goggles_new ("gain 0:0 2:8; glow 0:3");
  GstObject *object = GST_OBJECT (element);
  g_autoptr (GstControlSource) own = gst_lfo_control_source_new ();
  GValue *value = gst_object_get_value (object, "gain", GST_SECOND);

  assert_near (g_value_get_double (value), 4);
  g_free (value);

  assert_near (number_at (element, "gain", 2), 8);
  gst_object_set_control_binding_disabled (object, "gain", TRUE);
  assert_near (number_at (element, "gain", 1), 8);

  /* New keyframes replace the old ones, and leave the application's binding. */
  g_object_set (own, "amplitude", 0.0, "offset", 0.75, NULL);
  gst_object_add_control_binding (object,
      gst_direct_control_binding_new_absolute (object, "glow", own));
  g_object_set (element, "keyframes", NULL, NULL);
  fail_if (gst_object_get_control_binding (object, "gain"));
  assert_near (number_at (element, "glow", 3), 0.75);
}
GST_END_TEST;

GST_START_TEST (keyframes_set_in_mid_stream_apply_at_once)
{
  g_autoptr (GstElement) element = goggles_new ("gain 0:3");

  assert_near (number_at (element, "gain", 5), 3);
  g_object_set (element, "keyframes", "gain 0:4 1:0; lens-color 0:0xff 1:0",
      NULL);
  assert_near (number_at (element, "gain", 6), 0);
  g_assert_cmphex (number_of (element, "lens-color"), ==, 0);
}
GST_END_TEST;

/* With these settings a white frame comes out as grey at the level of gain. */
static void
assert_frame_follows (Rig *rig, GstClockTime pts, gdouble stream_time)
{
  g_autoptr (Picture) white = picture_new (16, 16);

  for (gint i = 0; i < 16 * 16 * 4; i++)
    white->pixels[i / 4][i % 4] = 1;

  g_autoptr (Picture) output = rig_render (rig, white, pts);
  g_assert_cmpfloat_with_epsilon (picture_at (output, 8, 8)[1],
      ease (0.1, 0.9, stream_time - 0.5), 1.0 / 255);
}

GST_START_TEST (frames_follow_stream_time_at_any_rate_and_after_a_seek)
{
  const gint rate = __i__ ? 60 : 24;
  g_autoptr (Rig) rig =
      rig_new ("%snightgoggles lens-shape=none glow=0 vision-color=0 "
               "keyframes=\"gain 0.5:0.1 1.5:0.9\"",
          twin_prefix ());
  GstSegment segment;

  for (gint i = 0; i < 2 * rate; i++)
    assert_frame_follows (rig, i * GST_SECOND / rate, (gdouble) i / rate);
  rig_seek (rig, 800 * GST_MSECOND);
  assert_frame_follows (rig, 800 * GST_MSECOND, 0.8);
  rig_seek (rig, 0);
  assert_frame_follows (rig, 0, 0);

  /* As from a transport stream, whose timestamps do not start at zero. */
  gst_segment_init (&segment, GST_FORMAT_TIME);
  segment.start = 100 * GST_SECOND;
  gst_harness_push_event (rig->video, gst_event_new_segment (&segment));
  assert_frame_follows (rig, 101 * GST_SECOND, 1);
}
GST_END_TEST;

static const struct {
  const gchar *text, *message;
} faults[] = {
  { "gian 0:1", "keyframes: there is no property \"gian\"" },
  { "0:1 1:2", "no property \"0:1\"" },
  { "gain=0:1", "no property \"gain=0:1\"" },
  { "g\xff 0:1", "no property \"g" },
  { "name 0:a", "\"name\" cannot be animated" },
  { "keyframes 0:a", "\"keyframes\" cannot be animated" },
  { "gain 0:1; gain 1:2", "\"gain\" is given twice" },
  { "glow 0:1; gain", "\"gain\" has no keys" },
  { "gain 0:1 glow 0:1", "\"glow\" in the keys of gain is not seconds:value" },
  { "gain 0:1 glow 0:1", "a \";\" or a new line comes before the next track" },
  { "gain\nglow 0:1", "\"gain\" has no keys" },
  { "gain 0,5:1", "\"0,5:1\" in the keys of gain is not seconds:value" },
  { "gain 0,5:1", "the decimal sign is a point" },
  { "gain 0:1, 1,5:2", "the decimal sign is a point" },
  { "gain 0:0,5 1:2", "not \"0,5\": the decimal sign is a point" },
  { "gain 0:0,5,1:2", "the decimal sign is a point" },
  { "gain 0:1,1,5:2", "the decimal sign is a point" },
  { "gain 1min:1", "\"1min:1\" in the keys of gain is not seconds:value" },
  { "gain 2sec:1", "the units of time are s and ms" },
  { "gain 1:30:2", "\"1:30:2\" in the keys of gain has more than one colon" },
  { "gain: 0:1", "a track is a name, a space and its keys" },
  { "gain smooth 0:1",
      "no curve \"smooth\" for gain; there are ease, linear, spline, hold" },
  { "gain linear0:1", "no curve \"linear0:1\"" },
  { "gain linear", "\"gain\" has no keys" },
  { "gain 0:1 hold 1:2", "a track has one curve, right after its name" },
  { "gain ease hold 1:2", "a track has one curve" },
  { "gain -1:1", "the time of \"-1:1\"" },
  { "gain nan:1", "the time of \"nan:1\"" },
  { "gain 1e30:1", "the time of \"1e30:1\"" },
  { "gain 2:1 1:3", "\"1:3\" in the keys of gain is out of order" },
  { "gain 1:1 1:3", "\"1:3\" in the keys of gain is out of order" },
  { "gain 0:17", "in \"0:17\": gain takes a number from 0 to 16, not \"17\"" },
  { "blur 0:0,01", "from 0 to 0.05, not \"0,01\"" },
  { "gain 0:nan", "not \"nan\"" },
  { "gain 0:", "not \"\"" },
  { "active 0:maybe", "true or false, not \"maybe\"" },
  { "lens-shape 0:triple",
      "one of none, single, double, quad, not \"triple\"" },
  { "lens-shape 0:4", "not \"4\"" },
  { "lens-color 0:#0f0", "#RRGGBB or 0xAARRGGBB, not \"#0f0\"" },
  { "lens-color 0:#00ff0080", "alpha could be first or last" },
  { "gain 0:#000001", "not \"#000001\"" },
  { "post-messages 0:true", "cannot be animated" },
  { "lens-color 0:0x1ff00ff00", "not \"0x1ff00ff00\"" },
};

GST_START_TEST (a_fault_stops_the_start_and_is_quoted)
{
  g_autoptr (GstElement) element = goggles_new (faults[__i__].text);

  fail_unless_equals_int (gst_element_set_state (element, GST_STATE_PAUSED),
      GST_STATE_CHANGE_FAILURE);
  assert_message (element->bus, GST_MESSAGE_ERROR, faults[__i__].message);
  gst_element_set_state (element, GST_STATE_NULL);
  gst_bus_set_flushing (element->bus, TRUE);
}
GST_END_TEST;

GST_START_TEST (a_fault_while_playing_warns_and_changes_nothing)
{
  g_autoptr (Rig) rig =
      rig_new ("%snightgoggles keyframes=\"glow 0:0 2:6\"", twin_prefix ());

  if (__i__)
    use_decimal_comma ();
  for (gsize i = 0; i < G_N_ELEMENTS (faults); i++) {
    g_autofree gchar *kept = NULL;

    g_object_set (rig->element, "keyframes", faults[i].text, NULL);
    assert_message (rig->bus, GST_MESSAGE_WARNING, faults[i].message);
    g_object_get (rig->element, "keyframes", &kept, NULL);
    fail_unless_equals_string (kept, "glow 0:0 2:6");
    assert_near (number_at (rig->element, "glow", 1), 3);
    assert_near (number_of (rig->element, "gain"), 1);
  }
}
GST_END_TEST;

GST_START_TEST (released_strings_keep_their_meaning_in_any_locale)
{
  g_autofree gchar *file =
      g_strdup_printf ("keyframes-0.%d.txt", 1 + __i__ / 2);
  g_autofree gchar *sample = read_sample (file);
  g_auto (GStrv) lines = g_strsplit (g_strstrip (sample), "\n", -1);

  if (__i__ % 2)
    use_decimal_comma ();
  fail_unless (g_strv_length (lines) > 1);
  for (gchar **line = lines + 1; *line; line++) {
    g_auto (GStrv) fields = g_strsplit (*line, "|", -1);
    g_autoptr (GstElement) element =
        element_new ("%s%s", twin_prefix (), fields[0]);
    g_autofree gchar *text = g_strcompress (fields[4]);

    g_object_set (element, "keyframes", text, NULL);
    assert_near (number_at (element, fields[1],
                     g_ascii_strtod (fields[2], NULL)),
        g_ascii_strtod (fields[3], NULL));
  }
}
GST_END_TEST;

static const struct {
  const gchar *property, *value;
  gboolean warns;
} colors[] = {
  { "lens-color", "0xff0000", TRUE },
  { "keyframes", "lens-color 0:0xff0000", TRUE },
  { "keyframes", "lens-color 0:0x00ff0000 1:#ff0000", FALSE },
  { "lens-color", "0", FALSE },
  { "lens-color", "0x01ff0000", FALSE },
  { "glow-color", "0xff0000", FALSE },
};

GST_START_TEST (a_color_that_lacks_its_alpha_warns)
{
  g_autoptr (Picture) picture = picture_new (16, 16);
  g_autoptr (Rig) rig = rig_new ("%snightgoggles %s=\"%s\"", twin_prefix (),
      colors[__i__].property, colors[__i__].value);

  /* At the start, then while playing. */
  for (gint i = 0; i < 2; i++) {
    if (i)
      gst_util_set_object_arg (G_OBJECT (rig->element), colors[__i__].property,
          colors[__i__].value);
    g_free (rig_render (rig, picture, 0));
    if (colors[__i__].warns) {
      assert_message (rig->bus, GST_MESSAGE_WARNING,
          "lens-color: 0xff0000 lacks its alpha");
      g_assert_cmphex (number_of (rig->element, "lens-color"), ==, 0xff0000);
    }
    assert_no_message (rig->bus);
  }
}
GST_END_TEST;

GST_START_TEST (keys_of_a_light_that_is_found_warn_once)
{
  g_autoptr (Picture) picture = picture_new (16, 16);
  g_autoptr (Rig) rig =
      rig_new ("%sgodrays preset=auto keyframes=\"light-x 0:0.9 1:0.1\"",
          twin_prefix ());

  for (gint i = 0; i < 3; i++)
    g_free (rig_render (rig, picture, i * GST_SECOND / 4));
  assert_message (rig->bus, GST_MESSAGE_WARNING,
      "since light-mode is not fixed");
  assert_no_message (rig->bus);

  g_object_set (rig->element, "preset", "", "keyframes", "light-x 0:0 9:1",
      NULL);
  g_free (rig_render (rig, picture, GST_SECOND));
  assert_no_message (rig->bus);
}
GST_END_TEST;

#define MAX_KEYS 5

typedef struct {
  GParamSpec *spec;
  gint n_keys;
  gdouble times[MAX_KEYS], values[MAX_KEYS];
} Track;

/* Appends a value of @spec, often an end of its range, and returns it. */
static gdouble
append_random_value (GString *text, GParamSpec *spec, GRand *random)
{
  if (G_IS_PARAM_SPEC_DOUBLE (spec)) {
    gdouble min = G_PARAM_SPEC_DOUBLE (spec)->minimum,
            max = G_PARAM_SPEC_DOUBLE (spec)->maximum;
    gdouble value = g_rand_double_range (random, 2 * min - max, 2 * max - min);

    g_string_append_printf (text, "%.17g", CLAMP (value, min, max));
    return CLAMP (value, min, max);
  }
  if (G_IS_PARAM_SPEC_UINT (spec)) {
    const GParamSpecUInt *range = G_PARAM_SPEC_UINT (spec);
    guint value = range->minimum +
        g_rand_int (random) % (range->maximum - range->minimum + (guint64) 1);

    /* A colour without its alpha is warned of. */
    if (g_str_has_suffix (spec->name, "color") && value >> 24 == 0)
      value |= 1 << 24;
    g_string_append_printf (text, g_rand_boolean (random) ? "%u" : "%#x",
        value);
    return value;
  }
  if (G_IS_PARAM_SPEC_ENUM (spec)) {
    const GEnumClass *choices = G_PARAM_SPEC_ENUM (spec)->enum_class;
    const GEnumValue *choice =
        &choices->values[g_rand_int (random) % choices->n_values];

    g_string_append (text, choice->value_nick);
    return choice->value;
  }

  gboolean value = g_rand_boolean (random);
  g_string_append (text, value ? "true" : "false");
  return value;
}

static Track
append_random_track (GString *text, GParamSpec *spec, GRand *random)
{
  static const gchar *const gaps[] = { " ", "   ", "\t", "\r\n", ",", ", " };
  Track track = { spec, g_rand_int_range (random, 1, MAX_KEYS + 1) };
  gint milliseconds = g_rand_boolean (random) * 250;

  g_string_append (text, spec->name);
  for (gint i = 0; i < track.n_keys; i++) {
    track.times[i] = milliseconds / 1000.0;
    g_string_append (text, gaps[g_rand_int (random) % (i > 0 ? 6 : 4)]);
    if (g_rand_boolean (random))
      g_string_append_printf (text, "%.3f", track.times[i]);
    else
      g_string_append_printf (text, "%dms", milliseconds);
    g_string_append (text, g_rand_boolean (random) ? ":" : " : ");
    track.values[i] = append_random_value (text, spec, random);
    milliseconds += g_rand_int_range (random, 1, 60000);
  }
  g_string_append (text, g_rand_boolean (random) ? " ;" : "\n");
  return track;
}

/* Just before a key is where rounding would leave the property's range. */
static void
assert_track_is_followed (GstElement *element, const Track *track)
{
  const gchar *name = track->spec->name;
  gboolean switches = G_IS_PARAM_SPEC_BOOLEAN (track->spec) ||
      G_IS_PARAM_SPEC_ENUM (track->spec);

  for (gint i = 0; i < track->n_keys; i++) {
    for (gint early = 3; early > 0 && i > 0; early--)
      assert_near (number_at (element, name, track->times[i] - early * 1e-9),
          track->values[switches ? i - 1 : i]);
    assert_near (number_at (element, name, track->times[i]), track->values[i]);
  }
  assert_near (number_at (element, name, 0), track->values[0]);
  assert_near (number_at (element, name, 1e6),
      track->values[track->n_keys - 1]);
}

GST_START_TEST (random_keyframes_are_followed_and_damaged_ones_are_safe)
{
  g_autoptr (Rig) rig = rig_new ("%s", element_name (__i__));
  g_autoptr (GPtrArray) specs = own_properties (rig->element);
  g_autoptr (GRand) random = g_rand_new_with_seed (2718 + __i__);
  gint n_refused = 0;

  for (gint round = 0; round < 200; round++) {
    g_autoptr (GString) text = g_string_new (" ");
    g_autoptr (GArray) tracks = g_array_new (FALSE, FALSE, sizeof (Track));
    g_autofree gchar *kept = NULL;

    for (guint i = 0; i < specs->len; i++) {
      GParamSpec *spec = specs->pdata[i];

      if (spec->flags & GST_PARAM_CONTROLLABLE &&
          g_rand_int (random) % 4 == 0) {
        Track track = append_random_track (text, spec, random);
        g_array_append_val (tracks, track);
      }
    }
    g_object_set (rig->element, "keyframes", text->str, NULL);
    assert_no_message (rig->bus);
    for (guint i = 0; i < tracks->len; i++)
      assert_track_is_followed (rig->element,
          &g_array_index (tracks, Track, i));

    /* With one byte changed, it is taken whole or refused with a quotation. */
    text->str[g_rand_int (random) % text->len] =
        (gchar) g_rand_int_range (random, 1, 256);
    g_object_set (rig->element, "keyframes", text->str, NULL);
    g_object_get (rig->element, "keyframes", &kept, NULL);
    if (!g_str_equal (kept, text->str)) {
      assert_message (rig->bus, GST_MESSAGE_WARNING, "\"");
      n_refused++;
    } else if (gst_bus_have_pending (rig->bus)) {
      assert_message (rig->bus, GST_MESSAGE_WARNING, "lacks its alpha");
    }
    assert_no_message (rig->bus);
  }
  fail_unless (n_refused > 100);
}
GST_END_TEST;

static Suite *
keyframes_suite (void)
{
  Suite *suite = suite_create ("keyframes");
  TCase *tests = tcase_create ("keyframes");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests,
      frames_follow_stream_time_at_any_rate_and_after_a_seek, 0,
      is_smoke_run () ? 1 : 2);
  tcase_add_loop_test (tests, a_fault_stops_the_start_and_is_quoted, 0,
      is_smoke_run () ? 1 : G_N_ELEMENTS (faults));
  if (is_smoke_run ())
    return suite;

  tcase_add_test (tests, numbers_ease_and_hold_at_both_ends);
  tcase_add_test (tests, colors_ease_channel_by_channel);
  tcase_add_test (tests, booleans_and_enums_switch_at_their_keys);
  tcase_add_test (tests, bindings_are_ordinary_ones);
  tcase_add_test (tests, keyframes_set_in_mid_stream_apply_at_once);
  tcase_add_test (tests, keys_of_a_light_that_is_found_warn_once);
  tcase_add_loop_test (tests, a_fault_while_playing_warns_and_changes_nothing,
      0, 2);
  tcase_add_loop_test (tests, released_strings_keep_their_meaning_in_any_locale,
      0, 6);
  tcase_add_loop_test (tests, a_color_that_lacks_its_alpha_warns, 0,
      G_N_ELEMENTS (colors));
  tcase_add_loop_test (tests,
      random_keyframes_are_followed_and_damaged_ones_are_safe, 0,
      n_elements ());
  return suite;
}

GST_CHECK_MAIN (keyframes)
