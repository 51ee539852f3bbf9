/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The time that passes from frame to frame, whatever the timestamps say. */
#include "element/timeline.h"

#include "inspect.h"

#define AFRESH (-1)

static const struct {
  /* A number is a frame at that many milliseconds, and a "-" one that is not
   * drawn. The letters are events: see event_new. */
  const gchar *script;
  gint time, elapsed; /* of the last frame, in milliseconds */
} cases[] = {
  { "n 0", 0, AFRESH },
  { "n 0 40", 40, 40 },
  { "n 0 40 5000", 5000, 4960 },
  { "n 0 -40 -80 120", 120, 120 },
  { "n -0 40", 40, AFRESH },
  { "n 100000 0", 0, 40 },
  { "n 100000 0 10", 10, 10 },
  { "n 80 80", 80, 40 },
  { "n 900 -0 -0 0", 0, 120 },
  { "r 900 800", 800, 100 },
  { "n 0 40 f n 80", 80, AFRESH },
  { "n 0 40 n 0", 0, AFRESH },
  { "l 0 960 l 0", 0, 40 },
  { "l 0 960 n 0", 0, 40 },
  { "n 0 960 d n 0", 0, 40 },
  { "l 0 960 n 0 n 0", 0, AFRESH },
  { "l 0 960 d f l 0", 0, AFRESH },
  { "l 0 960 d s l 0", 0, AFRESH },
};

/* flush, done, stream start; and a normal, looping or reverse segment. */
static GstEvent *
event_new (gchar letter, GstClockTime base)
{
  GstSegment segment;

  if (letter == 'f')
    return gst_event_new_flush_stop (TRUE);
  if (letter == 'd')
    return gst_event_new_segment_done (GST_FORMAT_TIME, GST_SECOND);
  if (letter == 's')
    return gst_event_new_stream_start ("next");
  gst_segment_init (&segment, GST_FORMAT_TIME);
  segment.base = base;
  segment.rate = letter == 'r' ? -1 : 1;
  segment.flags = letter == 'l' ? GST_SEGMENT_FLAG_SEGMENT : 0;
  return gst_event_new_segment (&segment);
}

GST_START_TEST (time_passes_as_a_viewer_sees_it)
{
  GstVideoInfo info = video_info ("RGBA", 16, 16, NULL);
  g_auto (GStrv) words = g_strsplit (cases[__i__].script, " ", -1);
  g_autoptr (GstBuffer) buffer = gst_buffer_new ();
  GstClockTime time = 0, elapsed = 0;
  LfxTimeline timeline;

  info.fps_n = 25;
  info.fps_d = 1;
  lfx_timeline_init (&timeline);
  for (gint i = 0; words[i]; i++) {
    if (g_ascii_isalpha (*words[i])) {
      g_autoptr (GstEvent) event = event_new (*words[i], i * GST_SECOND);

      lfx_timeline_watch_event (&timeline, event);
      continue;
    }
    GST_BUFFER_PTS (buffer) =
        ABS (g_ascii_strtoll (words[i], NULL, 10)) * GST_MSECOND;
    time = lfx_timeline_advance (&timeline, &info, buffer).time;
    if (*words[i] != '-')
      elapsed = lfx_timeline_draw (&timeline);
  }
  fail_unless_equals_uint64 (time, cases[__i__].time * GST_MSECOND);
  fail_unless_equals_uint64 (elapsed,
      cases[__i__].elapsed == AFRESH
          ? GST_CLOCK_TIME_NONE
          : (guint64) cases[__i__].elapsed * GST_MSECOND);
}
GST_END_TEST;

/* The gain of each frame of a picture that darkens and starts again, in one
 * segment or in a loop. */
static void
record_gains (gboolean loops, gdouble gains[8])
{
  g_autoptr (Rig) rig = rig_new ("nightvision auto-gain-time=1");
  GstVideoInfo info = video_info ("RGBA", 64, 36, NULL);
  GstSegment segment;

  info.fps_n = 25;
  info.fps_d = 1;
  rig_set_info (rig, &info);
  gst_segment_init (&segment, GST_FORMAT_TIME);
  segment.flags = GST_SEGMENT_FLAG_SEGMENT;
  for (gint i = 0; i < 8; i++) {
    g_autoptr (Picture) photo = picture_load ("rays-forest.jpg", 64, 36);

    for (gint n = 0; n < 64 * 36 * 3; n++)
      photo->pixels[n / 3][n % 3] *= i < 4 ? 0.8 : 0.5;
    if (loops && i % 4 == 0) {
      segment.base = 40 * GST_MSECOND * i;
      gst_harness_push_event (rig->video, gst_event_new_segment (&segment));
    }
    g_free (rig_render (rig, photo, 40 * GST_MSECOND * (loops ? i % 4 : i)));
    gains[i] = number_of (rig->element, "current-gain");
  }
}

GST_START_TEST (auto_gain_does_not_step_at_the_seam_of_a_loop)
{
  gdouble straight[8], looped[8];

  record_gains (FALSE, straight);
  record_gains (TRUE, looped);
  fail_unless (straight[4] > straight[3] && straight[7] > straight[4]);
  for (gint i = 0; i < 8; i++)
    fail_unless_equals_float (looped[i], straight[i]);
}
GST_END_TEST;

static Suite *
timeline_suite (void)
{
  Suite *suite = suite_create ("timeline");
  TCase *tests = tcase_create ("timeline");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, time_passes_as_a_viewer_sees_it, 0,
      G_N_ELEMENTS (cases));
  tcase_add_test (tests, auto_gain_does_not_step_at_the_seam_of_a_loop);
  return suite;
}

GST_CHECK_MAIN (timeline)
