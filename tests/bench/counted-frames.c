/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Draws the benchmark's clip, as 720p NV12, for qemu-counter.c to count.
 *
 *   counted-frames record FILE            saves the clip, which is slow to make
 *   counted-frames draw FILE ELEMENT...   prints "drew PIXELS ELEMENT" for each
 */
#include "bench/contest.h"
#include "bench/qemu-counter.h"
#include "support/rig.h"

#include <gst/check/gstcheck.h>
#include <stdio.h>
#include <unistd.h>

/* The first frames fill caches and history, and are not counted. */
#define FIRST_COUNTED 2

static gchar **arguments;
static GstVideoInfo info;

GST_START_TEST (records)
{
  const gsize size = CLIP_FRAMES * info.size;
  g_autofree gchar *clip = g_malloc (size);

  for (gint i = 0; i < CLIP_FRAMES; i++)
    gst_buffer_extract (clip_frame (&info, i), 0, clip + i * info.size,
        info.size);
  fail_unless (g_file_set_contents (arguments[1], clip, (gssize) size, NULL));
}
GST_END_TEST;

static void
draw (const gchar *element, const gchar *clip)
{
  g_autoptr (Rig) rig = rig_new ("%s n-threads=1", element);
  GstBuffer *frames[CLIP_FRAMES];

  for (gint i = 0; i < CLIP_FRAMES; i++) {
    frames[i] = gst_buffer_new_memdup (clip + i * info.size, info.size);
    GST_BUFFER_PTS (frames[i]) = gst_util_uint64_scale_int (i, GST_SECOND, 30);
  }
  rig_set_info (rig, &info);
  for (gint i = 0; i < CLIP_FRAMES; i++) {
    if (i == FIRST_COUNTED)
      close (COUNTER_START);
    frames[i] = gst_harness_push_and_pull (rig->video, frames[i]);
  }
  close (COUNTER_REPORT);
  for (gint i = 0; i < CLIP_FRAMES; i++) {
    fail_unless (frames[i], "%s drew no frame", element);
    gst_buffer_unref (frames[i]);
  }
  printf ("drew %d %s\n",
      (CLIP_FRAMES - FIRST_COUNTED) * info.width * info.height, element);
  (void) fflush (stdout);
}

GST_START_TEST (draws)
{
  g_autofree gchar *clip = NULL;
  gsize size;

  fail_unless (g_file_get_contents (arguments[1], &clip, &size, NULL));
  fail_unless (size == CLIP_FRAMES * info.size);
  for (gchar **element = arguments + 2; *element; element++)
    draw (*element, clip);
}
GST_END_TEST;

int
main (int argc, char **argv)
{
  gst_check_init (&argc, &argv);
  g_assert_cmpint (argc, >=, 3);
  arguments = argv + 1;
  info = video_info ("NV12", 1280, 720, NULL);

  Suite *suite = suite_create ("counted-frames");
  TCase *tests = tcase_create ("counted-frames");
  suite_add_tcase (suite, tests);
  if (g_str_equal (arguments[0], "record"))
    tcase_add_test (tests, records);
  else
    tcase_add_test (tests, draws);
  return gst_check_run_suite (suite, "counted-frames", __FILE__);
}
