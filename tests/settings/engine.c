/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Curves, and what animations do to the stored and the current values, on an
 * element that has settings and nothing else. */
#include "core/debug.h"
#undef GST_CAT_DEFAULT /* gstcheck.h has its own */

#include "inspect.h"
#include "settings/settings.h"

#include <math.h>

#define FRAME (GST_SECOND / 25)
#define assert_near(a, b) g_assert_cmpfloat_with_epsilon (a, b, 1e-9)

typedef struct {
  LfxParams common;
  gdouble x, y;
  guint count, color;
  gboolean on;
} Params;

#define LFX_PARAMS Params
static const LfxProperty properties[] = {
  LFX_DOUBLE ("x", x, -100, 100, 1, "Does nothing unless on"),
  LFX_DOUBLE ("y", y, -100, 100, 2, "A number"),
  LFX_UINT ("count", count, 1000, 0, "A whole number"),
  LFX_COLOR ("color", color, 0, "A colour"),
  LFX_BOOLEAN ("on", on, TRUE, "A switch"),
  { NULL },
};

static const gchar *
why_ignored (const LfxParams *params, const gchar *name)
{
  return g_str_equal (name, "x") && !((const Params *) params)->on ? "it is off"
                                                                   : NULL;
}

static const LfxEffect effect = {
  .name = "bare",
  .type_name = "LightFxBare",
  .properties = properties,
  .params_size = sizeof (Params),
  .presets = "[look]\nx=10\n"
             "[other]\ny=10\n"
             "[ramp]\nkeyframes=x linear 0:20 1:45\n"
             "[in]\n_meta/transition=in\nx=3\nkeyframes=x linear 0:0 1:5\n"
             "[out]\n_meta/transition=out\nkeyframes=x linear 0:5 1:0\n",
  .why_ignored = why_ignored,
};

static GstElement *element;

static void
class_init (gpointer klass, gpointer data)
{
  lfx_settings_install (klass, &effect, FALSE);
}

static void
start_element (void)
{
  static GType type;
  g_autoptr (GstBus) bus = gst_bus_new ();

  lfx_debug_init ();
  if (!type)
    type = g_type_register_static_simple (GST_TYPE_ELEMENT, "Bare",
        sizeof (GstElementClass), class_init, sizeof (GstElement), NULL, 0);
  element = gst_object_ref_sink (g_object_new (type, NULL));
  gst_element_set_bus (element, bus);
  fail_unless (lfx_settings_start (lfx_settings_attach (element, &effect)));
}

static void
free_element (void)
{
  assert_no_message (element->bus);
  gst_object_unref (element);
}

static void
set (const gchar *property, const gchar *text)
{
  gst_util_set_object_arg (G_OBJECT (element), property, text);
}

/* Plays frames @first to @last, and returns the last one's snapshot. */
static Params
play (gint first, gint last)
{
  Params snapshot = { 0 };

  for (gint i = first; i <= last; i++)
    lfx_settings_take_snapshot (lfx_settings_of (element),
        &(LfxTick){ i * FRAME, FRAME }, &snapshot.common);
  assert_near (number_of (element, "x"), snapshot.x);
  return snapshot;
}

static gdouble
stored_x (void)
{
  g_auto (GValue) value = G_VALUE_INIT;

  lfx_settings_get_stored (lfx_settings_of (element),
      g_object_class_find_property (G_OBJECT_GET_CLASS (element), "x"),
      g_value_init (&value, G_TYPE_DOUBLE));
  return g_value_get_double (&value);
}

static const struct {
  const gchar *curve;
  gdouble share; /* a quarter of the way from one key to the only other */
} curves[] = {
  { "", 0.15625 },
  { "ease", 0.15625 },
  { "linear", 0.25 },
  { "spline", 0.15625 },
  { "hold", 0 },
};

GST_START_TEST (a_curve_shapes_numbers_and_colors_but_not_switches)
{
  const gchar *curve = curves[__i__].curve;
  const gdouble share = curves[__i__].share;
  g_autofree gchar *text =
      g_strdup_printf ("y %s 1:10 5:-22; count %s 1:0 5:640; "
                       "color %s 1:0x80008000 5:0x00400020; on %s 1:no 5:yes",
          curve, curve, curve, curve);

  set ("keyframes", text);
  assert_near (number_at (element, "y", 0), 10);
  assert_near (number_at (element, "y", 2), 10 - 32 * share);
  assert_near (number_of (element, "count"), 640 * share);
  g_assert_cmphex (number_of (element, "color"), ==,
      (guint) (128 * (1 - share)) * 0x01000100 +
          (guint) (32 * share) * 0x00020001);
  fail_if (number_at (element, "on", 4.999));
  assert_near (number_at (element, "y", 5), -22);
  fail_unless (number_of (element, "on"));
  assert_near (number_at (element, "y", 99), -22);
}
GST_END_TEST;

static gdouble
y_at (gdouble seconds)
{
  return number_at (element, "y", seconds);
}

GST_START_TEST (a_spline_keeps_a_steady_pace_through_keys_in_line)
{
  set ("keyframes", "y spline 0:0 1:2 1.5:3 4:8 5:10");
  for (gint i = 10; i <= 40; i++)
    assert_near (y_at (i / 10.0), i / 5.0);
}
GST_END_TEST;

GST_START_TEST (a_spline_is_smooth_and_stops_only_where_it_turns)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (31);
  const gdouble moment = 1e-6;

  for (gint round = 0; round < 100; round++) {
    g_autoptr (GString) text = g_string_new ("y spline");
    gint times[6], values[6];

    for (gint i = 0; i < 6; i++) {
      times[i] = (i ? times[i - 1] : 0) + g_rand_int_range (random, 1, 20);
      values[i] = (gint) pow (g_rand_int_range (random, -4, 5), 3);
      g_string_append_printf (text, " %d:%d", times[i], values[i]);
    }
    set ("keyframes", text->str);
    for (gint i = 1; i < 6; i++) {
      const gdouble rise = values[i] - values[i - 1];
      gdouble last = values[i - 1];

      /* From key to key it never turns back, so it cannot overshoot. */
      for (gint n = 1; n <= 32; n++) {
        gdouble value =
            y_at (times[i - 1] + (times[i] - times[i - 1]) * n / 32.0);

        fail_unless (rise == 0 ? value == last : (value - last) * rise > 0,
            "%s", text->str);
        last = value;
      }
      assert_near (last, values[i]);

      const gdouble in = (last - y_at (times[i] - moment)) / moment,
                    out = (y_at (times[i] + moment) - last) / moment;
      const gboolean goes_on = i < 5 && rise * (values[i + 1] - values[i]) > 0;
      g_assert_cmpfloat_with_epsilon (in, out, 1e-3);
      fail_unless (goes_on == (fabs (in) > 0.01), "%s", text->str);
    }
  }
}
GST_END_TEST;

/* By a binding, and by a preset's clock. */
static void
start_ramp (gboolean by_preset)
{
  if (by_preset)
    set ("preset", "ramp");
  else
    set ("keyframes", "x linear 0:20 1:45");
}

GST_START_TEST (a_track_stores_nothing_until_it_ends_and_then_once)
{
  start_ramp (__i__);

  const gdouble before = stored_x ();
  assert_near (play (0, 24).x, 44);
  assert_near (stored_x (), before);
  assert_near (play (25, 25).x, 45);
  assert_near (stored_x (), 45);

  set ("x", "7");
  assert_near (play (26, 30).x, 7);
  assert_near (stored_x (), 7);
}
GST_END_TEST;

GST_START_TEST (a_track_that_is_removed_stores_its_last_value)
{
  start_ramp (__i__ == 1);
  play (0, 10);
  if (__i__ == 2) {
    g_autoptr (GstControlBinding) binding =
        gst_object_get_control_binding (GST_OBJECT (element), "x");

    fail_unless (
        gst_object_remove_control_binding (GST_OBJECT (element), binding));
  } else {
    set ("keyframes", "y 0:0");
  }
  assert_near (stored_x (), 30);
  assert_near (play (11, 30).x, 30);
}
GST_END_TEST;

static void
count_call (gint *count)
{
  ++*count;
}

GST_START_TEST (each_new_value_is_notified)
{
  gint count = 0;

  start_ramp (__i__);
  play (0, 0);
  g_signal_connect_swapped (element, "notify::x", G_CALLBACK (count_call),
      &count);
  play (1, 40);
  fail_unless_equals_int (count, 25);
}
GST_END_TEST;

GST_START_TEST (a_transition_reads_the_stored_look_and_leaves_it)
{
  set ("preset", "look,in");
  assert_near (play (0, 10).x, 4);
  assert_near (stored_x (), 10);
  set ("x", "50");
  assert_near (play (11, 11).x, 22);
  assert_near (play (12, 30).x, 50);

  set ("preset", "look,out");
  assert_near (play (31, 36).x, 8);
  assert_near (stored_x (), 10);
  assert_near (play (37, 70).x, 0);
  assert_near (stored_x (), 0);

  /* The next preset finds a look that none has set. */
  set ("preset", "");
  set ("x", "6");
  set ("preset", "other,out");
  assert_near (play (0, 30).x, 0);
  set ("preset", "other");
  assert_near (play (31, 31).x, 6);

  /* Alone, it has its look in its keys. */
  set ("preset", "in");
  assert_near (play (71, 100).x, 5);
}
GST_END_TEST;

GST_START_TEST (a_running_binding_wins_over_a_transition)
{
  set ("keyframes", "x hold 0:9 2:8");
  set ("preset", "look,in");
  assert_near (play (0, 10).x, 9);
  assert_near (play (11, 60).x, 8);
}
GST_END_TEST;

GST_START_TEST (a_value_that_is_set_stays_until_its_track_moves)
{
  set ("keyframes", "x linear 1:20 2:45; on 0:no 9:no");
  set ("x", "7");
  assert_near (play (0, 5).x, 20);

  set (__i__ ? "preset" : "x", __i__ ? "look" : "10");
  set ("on", "yes");
  assert_near (play (6, 25).x, 10);
  assert_near (play (26, 26).x, 21);
  set ("x", "7");
  assert_near (play (27, 27).x, 22);
  fail_unless (play (28, 250).on);
  fail_if (play (0, 0).on);
}
GST_END_TEST;

GST_START_TEST (a_binding_gives_runs_of_values)
{
  GstObject *object = GST_OBJECT (element);
  GValue switches[2] = { G_VALUE_INIT, G_VALUE_INIT };
  gdouble numbers[3];
  guint counts[3];

  set ("keyframes", "y linear 0:0 4:8; count linear 0:0 4:4; on 0:no 2:yes");
  fail_unless (gst_object_get_value_array (object, "y", GST_SECOND, GST_SECOND,
      3, numbers));
  fail_unless (
      gst_object_get_value_array (object, "count", 0, GST_SECOND, 3, counts));
  fail_unless (gst_object_get_g_value_array (object, "on", GST_SECOND,
      GST_SECOND, 2, switches));
  for (gint i = 0; i < 3; i++) {
    assert_near (numbers[i], 2 + 2 * i);
    fail_unless_equals_int (counts[i], i);
  }
  fail_unless (!g_value_get_boolean (&switches[0]) &&
      g_value_get_boolean (&switches[1]));
  assert_near (number_of (element, "y"), 2);
}
GST_END_TEST;

GST_START_TEST (keys_that_do_nothing_bring_one_warning)
{
  set ("keyframes", "on 0:no 1:yes 2:no; x 1:0 2:5");
  play (0, 60);
  assert_no_message (element->bus);

  for (gint i = 0; i < 2; i++) {
    set ("keyframes", i ? "x 0:4" : "y 0:0 9:1; x 0:0 9:5");
    play (61, 70);
    assert_message (element->bus, GST_MESSAGE_WARNING,
        "keyframes: the keys of x do nothing, since it is off");
    assert_no_message (element->bus);
  }
}
GST_END_TEST;

static Suite *
engine_suite (void)
{
  Suite *suite = suite_create ("engine");
  TCase *tests = tcase_create ("engine");

  suite_add_tcase (suite, tests);
  tcase_add_checked_fixture (tests, start_element, free_element);
  tcase_add_loop_test (tests,
      a_curve_shapes_numbers_and_colors_but_not_switches, 0,
      G_N_ELEMENTS (curves));
  tcase_add_test (tests, a_spline_keeps_a_steady_pace_through_keys_in_line);
  tcase_add_test (tests, a_spline_is_smooth_and_stops_only_where_it_turns);
  tcase_add_loop_test (tests,
      a_track_stores_nothing_until_it_ends_and_then_once, 0, 2);
  tcase_add_loop_test (tests, a_track_that_is_removed_stores_its_last_value, 0,
      3);
  tcase_add_loop_test (tests, each_new_value_is_notified, 0, 2);
  tcase_add_test (tests, a_transition_reads_the_stored_look_and_leaves_it);
  tcase_add_test (tests, a_running_binding_wins_over_a_transition);
  tcase_add_loop_test (tests, a_value_that_is_set_stays_until_its_track_moves,
      0, 2);
  tcase_add_test (tests, a_binding_gives_runs_of_values);
  tcase_add_test (tests, keys_that_do_nothing_bring_one_warning);
  return suite;
}

GST_CHECK_MAIN (engine)
