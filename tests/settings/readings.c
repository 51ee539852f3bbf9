/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* How read-only values reach the application. Each effect tests what they are.
 */
#include "inspect.h"

static guint64
time_in (const GstStructure *fields, const gchar *name)
{
  guint64 time = 0;

  fail_unless (gst_structure_get_uint64 (fields, name, &time), "%s", name);
  return time;
}

static void
draw (Rig *rig, GstClockTime pts)
{
  g_autoptr (Picture) photo = picture_load ("night-bridge-lamps.jpg", 64, 36);
  g_autoptr (GstBuffer) input = picture_encode (photo, &rig->info);

  GST_BUFFER_DURATION (input) = 40 * GST_MSECOND;
  gst_buffer_unref (rig_process (rig, input, pts));
}

GST_START_TEST (a_message_gives_each_frames_readings_and_times)
{
  g_autoptr (Rig) rig = rig_new ("%s", element_name (__i__));
  g_autoptr (GPtrArray) specs = own_properties (rig->element);
  GstVideoInfo info = video_info ("RGBA", 64, 36, NULL);
  GstSegment segment;

  rig_set_info (rig, &info);
  draw (rig, 0);
  g_object_set (rig->element, "post-messages", TRUE, "mix", 0.0, NULL);
  draw (rig, 1);
  fail_if (gst_bus_pop_filtered (rig->bus, GST_MESSAGE_ELEMENT));

  gst_segment_init (&segment, GST_FORMAT_TIME);
  segment.start = 100 * GST_SECOND;
  segment.time = 20 * GST_SECOND;
  segment.base = 3 * GST_SECOND;
  gst_harness_push_event (rig->video, gst_event_new_segment (&segment));
  g_object_set (rig->element, "mix", 1.0, NULL);
  draw (rig, 101 * GST_SECOND);

  g_autoptr (GstMessage) message =
      gst_bus_pop_filtered (rig->bus, GST_MESSAGE_ELEMENT);
  g_assert_nonnull (message);
  fail_if (gst_bus_pop_filtered (rig->bus, GST_MESSAGE_ELEMENT));
  fail_unless (GST_MESSAGE_SRC (message) == GST_OBJECT (rig->element));

  const GstStructure *fields = gst_message_get_structure (message);
  fail_unless_equals_string (gst_structure_get_name (fields),
      cpu_twin (element_name (__i__)));
  fail_unless_equals_uint64 (time_in (fields, "timestamp"), 101 * GST_SECOND);
  fail_unless_equals_uint64 (time_in (fields, "stream-time"), 21 * GST_SECOND);
  fail_unless_equals_uint64 (time_in (fields, "running-time"), 4 * GST_SECOND);
  fail_unless_equals_uint64 (time_in (fields, "duration"), 40 * GST_MSECOND);

  gint n_readings = 0;
  for (guint i = 0; i < specs->len; i++) {
    const GParamSpec *spec = specs->pdata[i];
    gdouble value = 0;

    if (spec->flags & G_PARAM_WRITABLE)
      continue;
    fail_unless (gst_structure_get_double (fields, spec->name, &value));
    fail_unless_equals_float (value, number_of (rig->element, spec->name));
    n_readings++;
  }
  fail_unless_equals_int (gst_structure_n_fields (fields), 4 + n_readings);
}
GST_END_TEST;

static Suite *
readings_suite (void)
{
  Suite *suite = suite_create ("readings");
  TCase *tests = tcase_create ("readings");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, a_message_gives_each_frames_readings_and_times, 0,
      n_elements ());
  return suite;
}

GST_CHECK_MAIN (readings)
