/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Properties at their extremes, from other threads, and across restarts. */
#include "pipelines/frames.h"
#include "pipelines/knobs.h"
#include "pipelines/numbered.h"

#include <locale.h>
#include <math.h>

/* A NaN would stay in what the effect remembers from frame to frame. */
GST_START_TEST (every_property_recovers_from_each_end_of_its_range)
{
  const gchar *element = element_name (__i__);
  g_autofree gchar *description = g_strconcat (element,
      strstr (element, "nightvision") ? " auto-gain-time=0.1" : "", NULL);
  GstVideoInfo info = video_info (camera_format (element), 65, 49, NULL);
  g_autoptr (Rig) rig = rig_with_info (description, &info);
  g_autoptr (Rig) untouched = rig_with_info (description, &info);
  g_autoptr (GstBuffer) input = photo_frame (&info);
  g_autoptr (GPtrArray) knobs = list_knobs (rig->element);

  fail_unless (g_ptr_array_find (knobs,
      g_object_class_find_property (G_OBJECT_GET_CLASS (rig->element), "mix"),
      NULL));
  for (guint i = 0; i < 2 * knobs->len; i++) {
    GParamSpec *knob = knobs->pdata[i / 2];
    GstClockTime time = i * (100 * GST_SECOND);
    g_auto (GValue) before = G_VALUE_INIT;

    g_object_get_property (G_OBJECT (rig->element), knob->name, &before);
    turn_knob (rig->element, knob, i % 2);
    gst_buffer_unref (rig_process (rig, input, time));
    gst_buffer_unref (rig_process (rig, input, time + frame_time (1)));
    g_object_set_property (G_OBJECT (rig->element), knob->name, &before);

    time += 50 * GST_SECOND;
    /* Only a seek forgets the way that was gone at another speed. */
    if (g_str_has_suffix (knob->name, "-speed")) {
      rig_seek (rig, time);
      rig_seek (untouched, time);
    }
    g_autoptr (GstBuffer) output = rig_process (rig, input, time);
    g_autoptr (GstBuffer) expected = rig_process (untouched, input, time);
    fail_unless (frames_differ_by (output, expected, &info) == 0, "%s",
        knob->name);
  }
}
GST_END_TEST;

/* Two elements that agree have read no memory that they did not write. */
GST_START_TEST (extremes_in_any_mix_give_the_same_picture_twice)
{
  const gchar *element = element_name (__i__);
  GstVideoInfo info = video_info ("RGBA", 65, 49, NULL);
  g_autoptr (Rig) used = rig_with_info (element, &info);
  g_autoptr (GstBuffer) input = photo_frame (&info);
  g_autoptr (GPtrArray) knobs = list_knobs (used->element);
  g_autoptr (GRand) random = g_rand_new_with_seed (4);

  for (gint round = 0; round < (ONLY_SMOKE_TESTS ? 3 : 24); round++) {
    g_autoptr (Rig) fresh = rig_with_info (element, &info);

    for (guint i = 0; i < knobs->len; i++) {
      GParamSpec *knob = knobs->pdata[i];
      gdouble end = g_str_equal (knob->name, "mix") || g_rand_boolean (random);

      turn_knob (used->element, knob, end);
      turn_knob (fresh->element, knob, end);
    }
    rig_seek (used, 0);

    g_autoptr (GstBuffer) output = rig_process (used, input, GST_SECOND);
    g_autoptr (GstBuffer) expected = rig_process (fresh, input, GST_SECOND);
    assert_same_frames (output, expected, &info);
  }
}
GST_END_TEST;

static gint running;

static gpointer
flip_mix (gpointer element)
{
  for (guint i = 0; g_atomic_int_get (&running); i++)
    g_object_set (element, "mix", i % 2 ? 1.0 : 0.25, NULL);
  return NULL;
}

static gpointer
turn_everything (gpointer element)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GPtrArray) images = list_image_properties (element);

  for (guint i = 0; g_atomic_int_get (&running); i++) {
    turn_random_knob (element, random);
    g_object_set (element, "keyframes", i % 2 ? "mix 0:0.5 1:1" : NULL, NULL);
    if (images->len)
      g_object_set (element, images->pdata[i % images->len],
          i % 5 ? scratch_file ("layer.png") : NULL, NULL);
  }
  return NULL;
}

static GThread *
start_thread (GThreadFunc func, GstElement *element)
{
  g_atomic_int_set (&running, TRUE);
  return g_thread_new ("settings", func, element);
}

static void
stop_thread (GThread *thread)
{
  g_atomic_int_set (&running, FALSE);
  g_thread_join (thread);
}

GST_START_TEST (no_frame_is_torn_by_another_thread)
{
  const gchar *element = element_name (__i__);
  g_autofree gchar *description = g_strconcat (element,
      element_is_gl (element) ? "" : " n-threads=3", NULL);
  GstVideoInfo info = video_info ("RGBA", 96, 200, NULL);
  g_autoptr (Rig) rig = rig_with_info (description, &info);
  g_autoptr (GstBuffer) input = photo_frame (&info);
  g_autoptr (GstBuffer) full = rig_process (rig, input, 0);

  g_object_set (rig->element, "mix", 0.25, NULL);
  g_autoptr (GstBuffer) faint = rig_process (rig, input, 0);
  fail_unless (frames_differ_by (full, faint, &info) > 10);

  GThread *thread = start_thread (flip_mix, rig->element);
  for (gint i = 0; i < 100; i++) {
    g_autoptr (GstBuffer) output = rig_process (rig, input, 0);

    fail_unless (frames_differ_by (output, full, &info) == 0 ||
        frames_differ_by (output, faint, &info) == 0);
  }
  stop_thread (thread);
}
GST_END_TEST;

GST_START_TEST (every_property_may_change_at_full_speed)
{
  g_autoptr (Player) player = player_new (element_name (__i__),
      "videotestsrc num-buffers=100 ! "
      "video/x-raw,format=RGBA,width=64,height=100" TO_OUT);
  g_autoptr (Picture) layer = picture_load ("rays-forest.jpg", 16, 12);

  picture_save (layer, scratch_file ("layer.png"));
  GThread *thread = start_thread (turn_everything, player->element);
  player_run (player);
  stop_thread (thread);
  fail_unless_equals_int (player_count (player), 100);
  fail_unless_equals_int (frame_number (player, 99), 99);
}
GST_END_TEST;

GST_START_TEST (gives_the_same_frames_after_restarts)
{
  const gchar *element = element_name (__i__);
  g_autoptr (Player) player =
      player_new (element, "videotestsrc pattern=ball ! " AT_30 TO_OUT "%s",
          element_takes_mask (element)
              ? "videotestsrc pattern=circular ! " AT_30 " ! MASK"
              : "");
  g_autoptr (GstSample) original = NULL;

  for (gint i = 0; i < (ONLY_SMOKE_TESTS ? 5 : 200); i++) {
    player_set_state (player, GST_STATE_PLAYING);
    player_await_frames (player, 2);
    /* Opening a GL display takes too long to do it every time. */
    player_set_state (player, i % 20 ? GST_STATE_READY : GST_STATE_NULL);
    if (!original)
      original = gst_sample_ref (player_sample (player, 1));

    GstVideoInfo info = sample_info (original);
    assert_same_frames (player_buffer (player, 1),
        gst_sample_get_buffer (original), &info);
    g_ptr_array_set_size (player->frames, 0);
  }
}
GST_END_TEST;

static void
use_decimal_comma (void)
{
  /* The build makes this locale. */
  g_setenv ("LOCPATH", LOCALE_FOLDER, TRUE);
  fail_unless (setlocale (LC_ALL, "comma") != NULL);
  fail_unless_equals_string (localeconv ()->decimal_point, ",");
}

GST_START_TEST (a_decimal_comma_changes_nothing)
{
  g_autofree gchar *description = g_strconcat (element_name (__i__),
      " keyframes=\"mix 0.01:0.25 0.05:0.75\"", NULL);
  const gchar *text = "videotestsrc num-buffers=3 pattern=ball ! " AT_30 TO_OUT;
  g_autoptr (Player) usual = player_new (description, "%s", text);
  gdouble mix;

  player_run (usual);
  use_decimal_comma ();

  g_autoptr (Player) german = player_new (description, "%s", text);
  player_run (german);
  g_object_get (german->element, "mix", &mix, NULL);
  fail_unless_equals_float (mix, 0.75);
  fail_unless (isinf (players_psnr (usual, german)));
}
GST_END_TEST;

static Suite *
properties_suite (void)
{
  Suite *suite = suite_create ("properties");
  TCase *tcase = add_case (suite);

  add_for_elements (tcase, every_property_recovers_from_each_end_of_its_range);
  add_for_elements (tcase, extremes_in_any_mix_give_the_same_picture_twice);
  add_for_elements (tcase, gives_the_same_frames_after_restarts);
  add_for_elements (tcase, a_decimal_comma_changes_nothing);
  if (ONLY_SMOKE_TESTS)
    return suite;
  add_for_elements (tcase, no_frame_is_torn_by_another_thread);
  add_for_elements (tcase, every_property_may_change_at_full_speed);
  return suite;
}

GST_CHECK_MAIN (properties);
