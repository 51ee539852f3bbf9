/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Live sources: latency, stalls and late frames. */
#include "pipelines/numbered.h"

#define CAMERA WHITE_SOURCE " is-live=true ! " AT_30
#define LIVE_FEED FED_SOURCE " is-live=true format=time"

static GstClockTime
latency_at (GstPad *pad, gboolean of_peer)
{
  g_autoptr (GstQuery) query = gst_query_new_latency ();
  GstClockTime latency;
  gboolean live;

  fail_unless ((of_peer ? gst_pad_peer_query : gst_pad_query) (pad, query));
  gst_query_parse_latency (query, &live, &latency, NULL);
  fail_unless (live);
  return latency;
}

static void
assert_adds_no_latency (Player *player)
{
  player_set_state (player, GST_STATE_PLAYING);
  player_await_frames (player, 10);
  fail_unless_equals_uint64 (latency_at (video_pad_of (player->element), TRUE),
      frame_time (1));
  fail_unless_equals_uint64 (latency_at (pad_of (player->element, "src"),
                                 FALSE),
      frame_time (1));
  for (gint i = 0; i < 10; i++)
    fail_unless_equals_int (frame_number (player, i),
        frame_number (player, 0) + i);
}

GST_START_TEST (adds_no_latency)
{
  g_autoptr (Player) player = player_new (element_name (__i__), CAMERA TO_OUT);

  assert_adds_no_latency (player);
}
GST_END_TEST;

GST_START_TEST (a_slow_mask_adds_no_latency)
{
  g_autoptr (Player) player = PLAYER (CAMERA TO_OUT NUMBERED_SOURCE
      " is-live=true ! " SMALL ",framerate=1/2 ! MASK");

  assert_adds_no_latency (player);
}
GST_END_TEST;

GST_START_TEST (holds_no_frame_back_and_rests_when_the_camera_stalls)
{
  g_autoptr (Player) player =
      player_new (element_name (__i__), LIVE_FEED TO_OUT);

  player_set_state (player, GST_STATE_PLAYING);
  for (gint i = 0; i < 3; i++) {
    push_numbered (player, i, frame_time (i));
    player_await_frames (player, i + 1);
  }
  await_rest ();
}
GST_END_TEST;

static guint
await_mask (Player *player, gint number)
{
  for (guint i = player_count (player); i < HANG_SECONDS * 30; i++) {
    player_await_frames (player, i + 1);
    if (mask_number (player, i) == number)
      return i;
  }
  fail ("mask %d never came", number);
  return 0;
}

GST_START_TEST (video_flows_before_the_mask_and_while_it_stalls)
{
  g_autoptr (Player) player = PLAYER (CAMERA TO_OUT LIVE_FEED " ! MASK");

  player_set_state (player, GST_STATE_PLAYING);
  player_await_frames (player, 3);
  assert_held (player, 0, 3, NO_MASK_YET);

  push_numbered (player, 5, 0);
  guint start = await_mask (player, 5);
  await_rest ();
  player_await_frames (player, start + 10);
  assert_held (player, start, start + 10, 5);

  /* A backlog of masks, all of them late. */
  for (gint i = 1; i <= 200; i++)
    push_numbered (player, i, i);
  guint last = await_mask (player, 200);
  fail_unless_equals_int (frame_number (player, last) -
          frame_number (player, 0),
      last);
}
GST_END_TEST;

GST_START_TEST (a_file_does_not_wait_for_a_live_mask)
{
  g_autoptr (Player) player = PLAYER (
      WHITE_SOURCE " num-buffers=10 ! " AT_30 TO_OUT LIVE_FEED " ! MASK");

  player_run (player);
  assert_held (player, 0, 10, NO_MASK_YET);
}
GST_END_TEST;

GST_START_TEST (there_are_no_rays_before_the_mask)
{
  g_autoptr (Player) player = player_new (masked_name (__i__),
      "videotestsrc is-live=true num-buffers=1 pattern=solid-color "
      "foreground-color=0xffc8c8c8 ! " AT_30 TO_OUT LIVE_FEED " ! MASK");

  player_run (player);
  fail_unless_equals_int (player_level (player, 0), 0xc8);
}
GST_END_TEST;

static GstPadProbeReturn
keep_from_upstream (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  return GST_EVENT_TYPE (probe->data) == GST_EVENT_QOS ? GST_PAD_PROBE_DROP
                                                       : GST_PAD_PROBE_OK;
}

GST_START_TEST (drops_the_frames_that_qos_says_are_late)
{
  g_autoptr (Rig) rig = rig_new ("%s", element_name (__i__));
  g_autoptr (Picture) picture = picture_new (32, 24);

  /* Or glupload would drop them first. */
  gst_pad_add_probe (video_pad_of (rig->element),
      GST_PAD_PROBE_TYPE_EVENT_UPSTREAM, keep_from_upstream, NULL, NULL);
  g_free (rig_render (rig, picture, 0));
  gst_harness_push_upstream_event (rig->video,
      gst_event_new_qos (GST_QOS_TYPE_UNDERFLOW, 2, 110 * GST_MSECOND, 0));
  for (gint i = 1; i <= 4; i++) {
    GstBuffer *buffer = picture_encode (picture, &rig->info);

    GST_BUFFER_PTS (buffer) = frame_time (i);
    fail_unless_equals_int (gst_harness_push (rig->video, buffer), GST_FLOW_OK);
  }

  g_autoptr (GstBuffer) output = gst_harness_pull (rig->video);
  fail_unless_equals_uint64 (GST_BUFFER_PTS (output), frame_time (4));
  fail_unless (GST_BUFFER_IS_DISCONT (output));
  for (guint64 i = 1; i <= 3; i++) {
    g_autoptr (GstMessage) qos =
        gst_bus_pop_filtered (rig->bus, GST_MESSAGE_QOS);
    guint64 dropped;

    fail_unless (qos &&
        gst_object_has_as_ancestor (GST_MESSAGE_SRC (qos),
            GST_OBJECT (rig->element)));
    gst_message_parse_qos_stats (qos, NULL, NULL, &dropped);
    fail_unless_equals_uint64 (dropped, i);
  }

  /* After a seek, no frame is late. */
  rig_seek (rig, 0);
  g_free (rig_render (rig, picture, 0));
}
GST_END_TEST;

GST_START_TEST (a_slow_display_makes_it_drop_frames)
{
  g_autoptr (Player) player = player_new (element_name (__i__),
      WHITE_SOURCE " is-live=true num-buffers=20 ! " AT_30
                   " ! EFFECT ! identity sleep-time=100000 ! "
                   "fakesink name=out sync=true qos=true");

  player_run (player);
  fail_unless (player_count (player) > 0 && player_count (player) < 15,
      "%u frames came", player_count (player));
}
GST_END_TEST;

static Suite *
live_suite (void)
{
  Suite *suite = suite_create ("live");
  TCase *tcase = add_case (suite);

  add_for_elements (tcase, adds_no_latency);
  add_for_masked (tcase, a_slow_mask_adds_no_latency);
  add_for_elements (tcase,
      holds_no_frame_back_and_rests_when_the_camera_stalls);
  add_for_masked (tcase, there_are_no_rays_before_the_mask);
  add_for_elements (tcase, drops_the_frames_that_qos_says_are_late);
  if (ONLY_SMOKE_TESTS)
    return suite;
  add_for_masked (tcase, video_flows_before_the_mask_and_while_it_stalls);
  add_for_masked (tcase, a_file_does_not_wait_for_a_live_mask);
  add_for_elements (tcase, a_slow_display_makes_it_drop_frames);
  return suite;
}

GST_CHECK_MAIN (live);
