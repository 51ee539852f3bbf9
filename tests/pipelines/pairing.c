/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Which mask each video frame takes, as the two streams start, end and change.
 */
#include "pipelines/numbered.h"

#define VIDEO(n) WHITE_SOURCE " num-buffers=" #n " ! " AT_30 TO_OUT

GST_START_TEST (runs_without_a_mask)
{
  g_autoptr (Player) player = PLAYER (VIDEO (5));

  player_run (player);
  fail_unless_equals_int (player_count (player), 5);
  assert_held (player, 0, 5, NO_MASK_PAD);
}
GST_END_TEST;

GST_START_TEST (takes_the_newest_mask_at_any_size_and_rate)
{
  const gint rates[] = { 1, 7, 25, 30, 60, 144 };

  for (gsize i = 0; i < G_N_ELEMENTS (rates); i++) {
    g_autofree gchar *text = g_strdup_printf (VIDEO (40) NUMBERED_SOURCE
        " ! video/x-raw,format=RGBA,width=%d,height=50,framerate=%d/1 ! MASK",
        rates[i], rates[i]);
    g_autoptr (Player) player = PLAYER (text);

    player_run (player);
    assert_paired (player, 40, rates[i]);

    GstVideoInfo info = sample_info (player_sample (player, 39));
    fail_unless (info.width == 32 && info.height == 24 && info.fps_n == 30);
  }
}
GST_END_TEST;

GST_START_TEST (allows_for_times_rounded_to_milliseconds)
{
  g_autoptr (Player) player =
      PLAYER (VIDEO (20) FED_SOURCE " format=time ! MASK");

  player_set_state (player, GST_STATE_PLAYING);
  for (gint i = 0; i < 20; i++)
    push_numbered (player, i, (i * 1000 + 15) / 30 * GST_MSECOND);
  player_await (player, GST_MESSAGE_EOS);
  assert_paired (player, 20, 30);
}
GST_END_TEST;

GST_START_TEST (pairs_by_running_time)
{
  g_autoptr (Player) player =
      PLAYER (VIDEO (10) NUMBERED_SOURCE " ! " AT_30 " ! MASK");

  gst_pad_set_offset (pad_of (player_get (player, "numbered"), "src"),
      (gint64) frame_time (4));
  player_run (player);
  assert_held (player, 0, 4, NO_MASK_YET);
  for (gint i = 4; i < 10; i++)
    fail_unless_equals_int (mask_number (player, i), i - 4);
}
GST_END_TEST;

GST_START_TEST (holds_the_last_of_a_short_mask)
{
  g_autoptr (Player) player =
      PLAYER (VIDEO (10) NUMBERED_SOURCE " num-buffers=4 ! " AT_30 " ! MASK");

  player_run (player);
  assert_held (player, 2, 3, 2);
  assert_held (player, 3, 10, 3);
}
GST_END_TEST;

GST_START_TEST (waits_for_the_first_mask)
{
  g_autoptr (Player) player =
      PLAYER (VIDEO (5) FED_SOURCE " format=time ! MASK");

  player_set_state (player, GST_STATE_PLAYING);
  g_usleep (300 * G_TIME_SPAN_MILLISECOND);
  fail_unless_equals_int (player_count (player), 0);
  push_numbered (player, 7, 0);
  end_feed (player);
  player_await (player, GST_MESSAGE_EOS);
  assert_held (player, 0, 5, 7);
}
GST_END_TEST;

GST_START_TEST (goes_on_when_the_mask_ends_empty)
{
  g_autoptr (Player) player =
      PLAYER (VIDEO (5) FED_SOURCE " format=time ! MASK");

  player_set_state (player, GST_STATE_PLAYING);
  end_feed (player);
  player_await (player, GST_MESSAGE_EOS);
  assert_held (player, 0, 5, NO_MASK_YET);
}
GST_END_TEST;

/* The mask neither ends nor goes on. */
GST_START_TEST (ends_with_the_video)
{
  g_autoptr (Player) player =
      PLAYER (VIDEO (3) FED_SOURCE " format=time ! MASK");

  player_set_state (player, GST_STATE_PLAYING);
  for (gint i = 0; i < 3; i++)
    push_numbered (player, i, frame_time (i));
  player_await (player, GST_MESSAGE_EOS);
  assert_paired (player, 3, 30);
}
GST_END_TEST;

/* The other branch would never end if the mask pad blocked the tee. */
GST_START_TEST (lets_go_of_a_longer_mask)
{
  g_autoptr (Player) player = PLAYER (VIDEO (3) NUMBERED_SOURCE
      " num-buffers=30 ! " AT_30 " ! tee name=t ! queue ! fakesink "
      "t. ! queue max-size-buffers=1 ! MASK");

  player_run (player);
  assert_paired (player, 3, 30);
}
GST_END_TEST;

GST_START_TEST (takes_one_source_on_both_pads)
{
#define TEE NUMBERED_SOURCE " num-buffers=30 ! " AT_30 " ! tee name=t "
  const gchar *descriptions[] = {
    TEE "t. ! queue" TO_OUT "t. ! queue ! MASK",
    TEE "t." TO_OUT "t. ! MASK",
    TEE "t. ! MASK t." TO_OUT,
  };

  for (gsize i = 0; i < G_N_ELEMENTS (descriptions); i++) {
    g_autoptr (Player) player = PLAYER (descriptions[i]);

    player_run (player);
    assert_paired (player, 30, 30);
  }
}
GST_END_TEST;

static void
feed_white (Player *player, gint from, gint to)
{
  for (gint i = from; i < to; i++)
    push_numbered (player, N_NUMBERS - 1, frame_time (i));
  player_await_frames (player, to);
}

GST_START_TEST (mask_pad_comes_and_goes_while_playing)
{
  g_autoptr (Player) player = PLAYER (FED_SOURCE " format=time" TO_OUT);

  player_set_state (player, GST_STATE_PLAYING);
  feed_white (player, 0, 5);

  GstElement *source =
      player_add_mask (player, NUMBERED_SOURCE " ! capsfilter caps=" AT_30);
  number_frames (player_get (player, "numbered"));
  gst_element_sync_state_with_parent (source);
  feed_white (player, 5, 10);
  gst_element_release_request_pad (player->element,
      pad_of (player->element, "mask"));
  feed_white (player, 10, 15);

  assert_held (player, 0, 5, NO_MASK_PAD);
  for (gint i = 5; i < 10; i++)
    fail_unless_equals_int (mask_number (player, i), i);
  assert_held (player, 10, 15, NO_MASK_PAD);
}
GST_END_TEST;

GST_START_TEST (releasing_the_pad_ends_the_wait_for_it)
{
  g_autoptr (Player) player = PLAYER (VIDEO (5));
  g_autoptr (GstPad) mask =
      gst_element_request_pad_simple (player->element, "mask");

  player_set_state (player, GST_STATE_PLAYING);
  g_usleep (100 * G_TIME_SPAN_MILLISECOND);
  gst_element_release_request_pad (player->element, mask);
  player_await (player, GST_MESSAGE_EOS);
  assert_held (player, 0, 5, NO_MASK_PAD);
}
GST_END_TEST;

GST_START_TEST (stops_while_it_waits)
{
  g_autoptr (Player) player = PLAYER (VIDEO (5) FED_SOURCE " ! MASK");

  player_set_state (player, GST_STATE_PLAYING);
  g_usleep (100 * G_TIME_SPAN_MILLISECOND);
  fail_unless_equals_int (gst_element_set_state (player->pipeline,
                              GST_STATE_NULL),
      GST_STATE_CHANGE_SUCCESS);
  fail_unless_equals_int (player_count (player), 0);
}
GST_END_TEST;

static Suite *
pairing_suite (void)
{
  Suite *suite = suite_create ("pairing");
  TCase *tcase = add_case (suite);

  add_for_masked (tcase, runs_without_a_mask);
  add_for_masked (tcase, takes_the_newest_mask_at_any_size_and_rate);
  add_for_masked (tcase, allows_for_times_rounded_to_milliseconds);
  add_for_masked (tcase, pairs_by_running_time);
  add_for_masked (tcase, holds_the_last_of_a_short_mask);
  add_for_masked (tcase, waits_for_the_first_mask);
  add_for_masked (tcase, goes_on_when_the_mask_ends_empty);
  add_for_masked (tcase, ends_with_the_video);
  add_for_masked (tcase, lets_go_of_a_longer_mask);
  add_for_masked (tcase, takes_one_source_on_both_pads);
  add_for_masked (tcase, mask_pad_comes_and_goes_while_playing);
  add_for_masked (tcase, releasing_the_pad_ends_the_wait_for_it);
  add_for_masked (tcase, stops_while_it_waits);
  return suite;
}

GST_CHECK_MAIN (pairing);
