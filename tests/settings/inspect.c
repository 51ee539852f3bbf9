/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "inspect.h"

#include <locale.h>
#include <math.h>

GstElement *
element_new (const gchar *description, ...)
{
  g_autoptr (GstBus) bus = gst_bus_new ();
  g_autoptr (GError) error = NULL;
  va_list arguments;

  va_start (arguments, description);
  g_autofree gchar *text = g_strdup_vprintf (description, arguments);
  va_end (arguments);

  GstElement *element = gst_parse_launch (text, &error);
  g_assert_no_error (error);
  gst_element_set_bus (element, bus);
  return gst_object_ref_sink (element);
}

GPtrArray *
own_properties (gpointer element)
{
  g_autofree GParamSpec **specs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (element), NULL);
  GPtrArray *own = g_ptr_array_new ();

  for (GParamSpec **spec = specs; *spec; spec++) {
    if ((*spec)->owner_type == G_OBJECT_TYPE (element))
      g_ptr_array_add (own, *spec);
  }
  return own;
}

gdouble
number_of (gpointer element, const gchar *property)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_object_get_property (element, property, &value);
  if (G_VALUE_HOLDS_ENUM (&value))
    return g_value_get_enum (&value);
  if (G_VALUE_HOLDS_BOOLEAN (&value))
    return g_value_get_boolean (&value);
  return G_VALUE_HOLDS_UINT (&value) ? g_value_get_uint (&value)
                                     : g_value_get_double (&value);
}

gdouble
number_at (gpointer element, const gchar *property, gdouble seconds)
{
  fail_unless (
      gst_object_sync_values (element, llround (seconds * GST_SECOND)));
  return number_of (element, property);
}

static gchar *
pop_text (GstBus *bus, GstMessageType types)
{
  g_autoptr (GstMessage) message = gst_bus_pop_filtered (bus, types);
  g_autoptr (GError) error = NULL;

  if (!message)
    return NULL;
  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR)
    gst_message_parse_error (message, &error, NULL);
  else
    gst_message_parse_warning (message, &error, NULL);
  fail_unless (g_utf8_validate (error->message, -1, NULL));
  return g_strdup (error->message);
}

void
assert_message (GstBus *bus, GstMessageType type, const gchar *part)
{
  g_autofree gchar *text = pop_text (bus, type);

  fail_unless (text && strstr (text, part), "wanted <%s> in <%s>", part,
      text ? text : "no message");
}

void
assert_no_message (GstBus *bus)
{
  g_autofree gchar *text =
      pop_text (bus, GST_MESSAGE_ERROR | GST_MESSAGE_WARNING);

  g_assert_cmpstr (text, ==, NULL);
}

gchar *
read_sample (const gchar *name)
{
  g_autofree gchar *path =
      g_build_filename (g_getenv ("SETTINGS_SAMPLES"), name, NULL);
  g_autoptr (GError) error = NULL;
  gchar *text;

  g_file_get_contents (path, &text, NULL, &error);
  g_assert_no_error (error);
  return text;
}

void
use_decimal_comma (void)
{
  fail_unless (setlocale (LC_NUMERIC, "comma"), "no locale under LOCPATH");
  fail_unless_equals_string (localeconv ()->decimal_point, ",");
}

gboolean
has_sample (const gchar *name)
{
  g_autofree gchar *path =
      g_build_filename (g_getenv ("SETTINGS_SAMPLES"), name, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}
