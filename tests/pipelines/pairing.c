/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Which mask each video frame takes, as the two streams start, end and change.
 */
#include "pipelines/numbered.h"

#include <gst/base/gstaggregator.h>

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

/* Keeps the end from a sink, which would take no new stream after it. */
static GstPadProbeReturn
announce (GstPad *pad, GstPadProbeInfo *probe, gpointer queue)
{
  gboolean is_buffer = GST_IS_BUFFER (probe->data);

  if (!is_buffer && GST_EVENT_TYPE (probe->data) != GST_EVENT_EOS)
    return GST_PAD_PROBE_OK;
  g_async_queue_push (queue, pad);
  return is_buffer ? GST_PAD_PROBE_OK : GST_PAD_PROBE_DROP;
}

static void
await_announcement (GAsyncQueue *queue)
{
  fail_unless (
      g_async_queue_timeout_pop (queue, HANG_SECONDS * G_TIME_SPAN_SECOND));
}

/* Returns once a frame is inside, and all that can happen has happened. */
static void
play_until_it_waits (Player *player)
{
  GAsyncQueue *frames = g_async_queue_new ();

  gst_pad_add_probe (video_pad_of (player->element), GST_PAD_PROBE_TYPE_BUFFER,
      announce, frames, (GDestroyNotify) g_async_queue_unref);
  player_set_state (player, GST_STATE_PLAYING);
  await_announcement (frames);
  await_rest ();
  fail_unless_equals_int (player_count (player), 0);
}

GST_START_TEST (waits_for_the_first_mask)
{
  g_autoptr (Player) player =
      PLAYER (VIDEO (5) FED_SOURCE " format=time ! MASK");

  play_until_it_waits (player);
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
  /* Or the rest of that change could start the source before it is linked. */
  gst_element_get_state (player->pipeline, NULL, NULL, GST_CLOCK_TIME_NONE);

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

  play_until_it_waits (player);
  gst_element_release_request_pad (player->element, mask);
  player_await (player, GST_MESSAGE_EOS);
  assert_held (player, 0, 5, NO_MASK_PAD);
}
GST_END_TEST;

GST_START_TEST (stops_while_it_waits)
{
  g_autoptr (Player) player = PLAYER (VIDEO (5) FED_SOURCE " ! MASK");

  play_until_it_waits (player);
  fail_unless_equals_int (gst_element_set_state (player->pipeline,
                              GST_STATE_NULL),
      GST_STATE_CHANGE_SUCCESS);
  fail_unless_equals_int (player_count (player), 0);
}
GST_END_TEST;

static void
restart (Player *player, const gchar *name)
{
  gst_element_set_state (player_get (player, name), GST_STATE_READY);
  gst_element_set_state (player_get (player, name), GST_STATE_PLAYING);
}

GST_START_TEST (keeps_a_mask_that_restarts_before_the_video)
{
  const gint lengths[] = { 4, 10, 30 };

  for (gsize i = 0; i < G_N_ELEMENTS (lengths); i++) {
    g_autofree gchar *text = g_strdup_printf (WHITE_SOURCE
        " name=video num-buffers=10 ! " AT_30 TO_OUT NUMBERED_SOURCE
        " num-buffers=%d ! " AT_30 " ! MASK",
        lengths[i]);
    g_autoptr (GAsyncQueue) ends = g_async_queue_new ();
    g_autoptr (GAsyncQueue) masks = g_async_queue_new ();
    g_autoptr (Player) player = PLAYER (text);

    gst_pad_add_probe (pad_of (player_get (player, "out"), "sink"),
        GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, announce, ends, NULL);
    player_set_state (player, GST_STATE_PLAYING);
    await_announcement (ends);
    gst_element_set_state (player_get (player, "numbered"), GST_STATE_READY);
    gst_pad_add_probe (pad_of (player->element, "mask"),
        GST_PAD_PROBE_TYPE_BUFFER, announce, masks, NULL);
    restart (player, "numbered");
    /* The second has to wait, and must not be refused. */
    await_announcement (masks);
    await_announcement (masks);
    restart (player, "video");
    player_await_frames (player, 20);
    for (gint n = 0; n < 20; n++)
      assert_held (player, n, n + 1, MIN (n % 10, lengths[i] - 1));
  }
}
GST_END_TEST;

GST_START_TEST (links_a_second_source_to_the_mask)
{
  g_autofree gchar *text = g_strconcat (VIDEO (5) NUMBERED_SOURCE " ! " AT_30,
      element_is_gl (masked_name (__i__)) ? " ! glupload" : "", " ! effect.",
      NULL);
  g_autoptr (Player) player = PLAYER (text);

  player_run (player);
  assert_paired (player, 5, 30);
}
GST_END_TEST;

/* Grey video goes to the only pad that takes it. */
GST_START_TEST (says_when_only_the_mask_is_linked)
{
  g_autoptr (Player) player = player_new (masked_name (__i__), "%s",
      "videotestsrc ! video/x-raw,format=GRAY8 ! EFFECT ! fakesink");

  player_set_state (player, GST_STATE_PLAYING);
  assert_message_says (player_take_message (player, GST_MESSAGE_WARNING),
      "\"video\" is not linked", "videoconvert");
}
GST_END_TEST;

static gpointer
start_stream (gpointer pad)
{
  gst_pad_send_event (pad, gst_event_new_stream_start ("mask"));
  return NULL;
}

/* A wait that ran to its end would post the warning. Returns FALSE if the flush
 * came too late to tell. */
static gboolean
flush_while_it_waits_for_a_link (const gchar *element)
{
  g_autoptr (Player) player = player_new (element, "EFFECT ! fakesink");
  g_autoptr (GstPad) mask =
      gst_element_request_pad_simple (player->element, "mask");

  player_set_state (player, GST_STATE_PLAYING);
  const gint64 start = g_get_monotonic_time ();
  GThread *thread = g_thread_new ("mask", start_stream, mask);
  await_rest ();
  gst_pad_send_event (mask, gst_event_new_flush_start ());
  const gboolean in_time = g_get_monotonic_time () - start < G_TIME_SPAN_SECOND;
  g_thread_join (thread);
  fail_if (in_time &&
      gst_bus_pop_filtered (GST_ELEMENT_BUS (player->pipeline),
          GST_MESSAGE_WARNING));
  return in_time;
}

GST_START_TEST (a_flush_ends_the_wait_for_a_link)
{
  while (!flush_while_it_waits_for_a_link (masked_name (__i__)))
    continue;
}
GST_END_TEST;

static void
check_samples (GstAggregator *element, GstSegment *segment, GstClockTime pts,
    GstClockTime dts, GstClockTime duration, GstStructure *info, gint *count)
{
  g_autoptr (GstSample) video = gst_aggregator_peek_next_sample (element,
      GST_AGGREGATOR_PAD (pad_of (GST_ELEMENT (element), "video")));
  g_autoptr (GstSample) mask = gst_aggregator_peek_next_sample (element,
      GST_AGGREGATOR_PAD (pad_of (GST_ELEMENT (element), "mask")));

  fail_unless (video && mask);
  fail_unless_equals_uint64 (pts, frame_time (*count));
  fail_unless_equals_uint64 (gst_sample_get_buffer (video)->pts, pts);
  fail_unless_equals_uint64 (gst_sample_get_buffer (mask)->pts,
      frame_time (*count / 3 * 3));
  fail_unless_equals_int (sample_info (video).fps_n, 30);
  fail_unless_equals_int (sample_info (mask).fps_n, 10);
  fail_unless (gst_segment_is_equal (gst_sample_get_segment (video), segment));
  fail_unless_equals_int (gst_sample_get_segment (mask)->format,
      GST_FORMAT_TIME);
  (*count)++;
}

GST_START_TEST (shows_the_samples_that_it_pairs)
{
  g_autoptr (Player) player =
      PLAYER (VIDEO (10) NUMBERED_SOURCE " ! " SMALL ",framerate=10/1 ! MASK");
  gint count = 0;

  g_object_set (player->element, "emit-signals", TRUE, NULL);
  g_signal_connect (player->element, "samples-selected",
      G_CALLBACK (check_samples), &count);
  player_run (player);
  fail_unless_equals_int (count, 10);
}
GST_END_TEST;

/* A camera must have its buffers back before it can change its format. */
typedef struct {
  GstPad *video;
  gint has_returned, was_held; /* atomic */
} Asking;

static GstPadProbeReturn
flush_during_drain (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Asking *asking = data;

  if (GST_QUERY_TYPE (probe->data) != GST_QUERY_DRAIN)
    return GST_PAD_PROBE_OK;
  gst_pad_send_event (asking->video, gst_event_new_flush_start ());
  await_rest ();
  g_atomic_int_set (&asking->was_held,
      !g_atomic_int_get (&asking->has_returned));
  return GST_PAD_PROBE_REMOVE;
}

/* Upstream frees a query as soon as it has it back. */
GST_START_TEST (keeps_a_query_that_a_flush_overtakes)
{
  g_autoptr (Player) player = PLAYER (FED_SOURCE " format=time" TO_OUT);
  g_autoptr (GstQuery) drain = gst_query_new_drain ();
  Asking asking = { video_pad_of (player->element) };

  player_set_state (player, GST_STATE_PLAYING);
  push_numbered (player, 0, 0);
  player_await_frames (player, 1);
  gst_pad_add_probe (pad_of (player_get (player, "out"), "sink"),
      GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM | GST_PAD_PROBE_TYPE_PUSH,
      flush_during_drain, &asking, NULL);
  gst_pad_query (asking.video, drain);
  g_atomic_int_set (&asking.has_returned, TRUE);
  player_set_state (player, GST_STATE_NULL);
  fail_unless (g_atomic_int_get (&asking.was_held));
}
GST_END_TEST;

GST_START_TEST (gives_the_mask_back_when_drained)
{
  g_autoptr (Rig) rig = rig_new ("godrays output=occlusion");
  g_autoptr (Picture) picture = picture_new (32, 24);
  GstVideoInfo info = video_info ("RGBA", 32, 24, NULL);
  g_autoptr (GstBuffer) mask = picture_encode (picture, &info);
  g_autoptr (GstQuery) drain = gst_query_new_drain ();

  rig_push_mask (rig, &info, gst_buffer_ref (mask));
  g_autoptr (Picture) before = rig_render (rig, picture, 0);
  fail_unless (gst_pad_peer_query (rig->mask->srcpad, drain));
  fail_unless (gst_buffer_is_writable (mask));

  gst_buffer_memset (mask, 0, 255, info.size);
  g_autoptr (Picture) after = rig_render (rig, picture, frame_time (1));
  fail_unless (picture_at (before, 9, 9)[0] == picture_at (after, 9, 9)[0]);
}
GST_END_TEST;

/* A gldownload that has nothing to do takes its context from a query. */
GST_START_TEST (runs_into_any_gl_sink)
{
  const gchar *ends[] = { "! gldownload ! fakesink",
    "mix=0 ! gldownload ! fakesink", "! fakesink",
    "! queue ! glcolorconvert ! gldownload ! fakesink" };

  for (gsize i = 0; i < G_N_ELEMENTS (ends); i++) {
    g_autoptr (Player) player = player_new ("",
        "videotestsrc num-buffers=3 ! " AT_30 " ! glupload ! %s %s name=out",
        masked_name (__i__), ends[i]);

    player_run (player);
    fail_unless_equals_int (player_count (player), 3);
  }
}
GST_END_TEST;

static Suite *
pairing_suite (void)
{
  Suite *suite = suite_create ("pairing");
  TCase *tcase = add_case (suite);

  add_for_masked (tcase, runs_without_a_mask);
  add_for_masked (tcase, takes_the_newest_mask_at_any_size_and_rate);
  add_for_masked (tcase, takes_one_source_on_both_pads);
  add_for_masked (tcase, mask_pad_comes_and_goes_while_playing);
  add_for_masked (tcase, stops_while_it_waits);
  add_for_masked (tcase, links_a_second_source_to_the_mask);
  if (element_is_gl (twin_prefix ()))
    add_for_masked (tcase, runs_into_any_gl_sink);
  if (ONLY_SMOKE_TESTS)
    return suite;
  add_for_masked (tcase, allows_for_times_rounded_to_milliseconds);
  add_for_masked (tcase, pairs_by_running_time);
  add_for_masked (tcase, holds_the_last_of_a_short_mask);
  add_for_masked (tcase, waits_for_the_first_mask);
  add_for_masked (tcase, goes_on_when_the_mask_ends_empty);
  add_for_masked (tcase, ends_with_the_video);
  add_for_masked (tcase, lets_go_of_a_longer_mask);
  add_for_masked (tcase, releasing_the_pad_ends_the_wait_for_it);
  add_for_masked (tcase, keeps_a_query_that_a_flush_overtakes);
  add_for_masked (tcase, keeps_a_mask_that_restarts_before_the_video);
  add_for_masked (tcase, says_when_only_the_mask_is_linked);
  add_for_masked (tcase, a_flush_ends_the_wait_for_a_link);
  add_for_masked (tcase, shows_the_samples_that_it_pairs);
  tcase_add_test (tcase, gives_the_mask_back_when_drained);
  return suite;
}

GST_CHECK_MAIN (pairing);
