/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Pins what applications depend on. samples/EFFECT.txt changes only on purpose;
 * a failure prints the text that would replace it. */
#include "inspect.h"

static void
describe_values (GString *text, GParamSpec *spec)
{
  if (G_IS_PARAM_SPEC_DOUBLE (spec)) {
    const GParamSpecDouble *number = G_PARAM_SPEC_DOUBLE (spec);

    g_string_append_printf (text, " %.10g..%.10g = %.10g", number->minimum,
        number->maximum, number->default_value);
  } else if (G_IS_PARAM_SPEC_UINT (spec)) {
    const GParamSpecUInt *number = G_PARAM_SPEC_UINT (spec);

    g_string_append_printf (text, " %#x..%#x = %#x", number->minimum,
        number->maximum, number->default_value);
  } else {
    g_autofree gchar *initial =
        gst_value_serialize (g_param_spec_get_default_value (spec));

    if (G_IS_PARAM_SPEC_ENUM (spec)) {
      for (const GEnumValue *v = G_PARAM_SPEC_ENUM (spec)->enum_class->values;
           v->value_nick; v++)
        g_string_append_printf (text, " %d:%s", v->value, v->value_nick);
    }
    g_string_append_printf (text, " = %s", initial);
  }
}

static gchar *
describe (GstElement *element)
{
  g_autoptr (GPtrArray) specs = own_properties (element);
  g_auto (GStrv) presets = gst_preset_get_preset_names (GST_PRESET (element));
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < specs->len; i++) {
    GParamSpec *spec = specs->pdata[i];

    /* The last two are an auto element's own, and inherited by the twins. */
    if (g_str_equal (spec->name, "n-threads") ||
        g_str_equal (spec->name, "qos") || g_str_equal (spec->name, "latency"))
      continue;
    g_string_append_printf (text, "%s: %s", spec->name,
        g_type_name (spec->value_type));
    if (!(spec->flags & G_PARAM_WRITABLE)) {
      g_string_append (text, ", read-only\n");
      continue;
    }
    describe_values (text, spec);
    g_string_append (text,
        spec->flags & GST_PARAM_CONTROLLABLE ? ", controllable\n" : "\n");
  }
  for (gchar **preset = presets; *preset; preset++)
    g_string_append_printf (text, "@preset=%s\n", *preset);
  return g_string_free (text, FALSE);
}

/* Both twins are held to one file, and so to each other. */
GST_START_TEST (matches_its_record)
{
  g_autoptr (GstElement) element = element_new ("%s", element_name (__i__));
  g_autofree gchar *file =
      g_strconcat (cpu_twin (element_name (__i__)), ".txt", NULL);
  g_autofree gchar *expected =
      has_sample (file) ? read_sample (file) : g_strdup ("");
  g_autofree gchar *actual = describe (element);

  if (!g_str_equal (actual, expected))
    g_print ("--- %s\n%s---\n", file, actual);
  fail_unless (g_str_equal (actual, expected), "differs from %s", file);
}
GST_END_TEST;

GST_START_TEST (only_the_cpu_twin_has_threads)
{
  g_autoptr (GstElement) element = element_new ("%s", element_name (__i__));
  GParamSpec *spec =
      g_object_class_find_property (G_OBJECT_GET_CLASS (element), "n-threads");
  g_autoptr (GString) text = g_string_new (NULL);

  if (spec)
    describe_values (text, spec);
  fail_unless_equals_string (text->str,
      element_is_gl (element_name (__i__)) ? "" : " 0..0x40 = 0");
}
GST_END_TEST;

GST_START_TEST (starts_at_its_defaults_and_may_change_while_playing)
{
  g_autoptr (GstElement) element = element_new ("%s", element_name (__i__));
  g_autoptr (GPtrArray) specs = own_properties (element);
  const GParamFlags flags = G_PARAM_READWRITE | GST_PARAM_MUTABLE_PLAYING;

  for (guint i = 0; i < specs->len; i++) {
    GParamSpec *spec = specs->pdata[i];
    g_auto (GValue) value = G_VALUE_INIT;

    g_object_get_property (G_OBJECT (element), spec->name, &value);
    fail_unless (g_param_value_defaults (spec, &value), "%s", spec->name);
    fail_unless ((spec->flags & flags) ==
            (g_str_has_prefix (spec->name, "current-") ? G_PARAM_READABLE
                                                       : flags),
        "%s", spec->name);
  }
}
GST_END_TEST;

static Suite *
interface_suite (void)
{
  Suite *suite = suite_create ("interface");
  TCase *tests = tcase_create ("interface");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, matches_its_record, 0, n_elements ());
  tcase_add_loop_test (tests, only_the_cpu_twin_has_threads, 0, n_elements ());
  tcase_add_loop_test (tests,
      starts_at_its_defaults_and_may_change_while_playing, 0, n_elements ());
  return suite;
}

GST_CHECK_MAIN (interface)
