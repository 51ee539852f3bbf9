/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Seeks of every kind, with masks that can follow and masks that cannot. */
#include "pipelines/numbered.h"

#include <math.h>

#define VIDEO WHITE_SOURCE " ! " AT_30 TO_OUT
#define MASK_AT(rate) \
  NUMBERED_SOURCE " ! " SMALL ",framerate=" #rate "/1 ! MASK"
#define BOTH_FROM_TEE                                                        \
  NUMBERED_SOURCE " ! " AT_30 " ! tee name=t ! queue" TO_OUT "t. ! queue ! " \
                  "MASK"

#define MASK_WITH_A_SINK \
  NUMBERED_SOURCE        \
  " ! " AT_30            \
  " ! tee name=t ! queue ! fakesink t. ! queue max-size-buffers=1 ! MASK"

/* Stands in for the sound's sink, and has no need of data. */
#define SOUND "fakesrc num-buffers=0 ! fakesink name=sound async=false"

static void
play_range (Player *player, gdouble rate, gint start, gint stop)
{
  player_set_state (player, GST_STATE_PAUSED);
  player_seek (player, rate, start, stop);
  player_run (player);
}

GST_START_TEST (a_frame_is_the_same_however_it_is_reached)
{
  const gchar *text = "videotestsrc pattern=ball ! " AT_30 TO_OUT;
  g_autoptr (Player) direct = player_new (element_name (__i__), "%s", text);
  g_autoptr (Player) roundabout = player_new (element_name (__i__), "%s", text);

  play_range (direct, 1, 2000, 2500);
  play_range (roundabout, 1, 5000, 5200);
  play_range (roundabout, -1, 0, 1000);
  fail_unless (frame_number (roundabout, 0) > frame_number (roundabout, 29));
  play_range (roundabout, 1, 2000, 2500);

  fail_unless_equals_int (player_count (roundabout), 15);
  fail_unless_equals_int (frame_number (roundabout, 0), 60);
  fail_unless_equals_uint64 (gst_sample_get_segment (
                                 player_sample (roundabout, 0))
                                 ->start,
      2 * GST_SECOND);
  fail_unless (isinf (players_psnr (direct, roundabout)));
}
GST_END_TEST;

GST_START_TEST (the_mask_follows_a_seek)
{
  const struct {
    const gchar *text;
    gint rate;
  } cases[] = { { VIDEO MASK_AT (30), 30 }, { VIDEO MASK_AT (10), 10 },
    { BOTH_FROM_TEE, 30 }, { VIDEO MASK_WITH_A_SINK, 30 } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Player) player = PLAYER (cases[i].text);

    play_range (player, 1, 3000, 4000);
    assert_paired (player, 30, cases[i].rate);
    play_range (player, 2, 1000, 2000);
    assert_paired (player, 30, cases[i].rate);

    play_range (player, -1, 1000, 2000);
    fail_unless (player_count (player) >= 30);
    fail_unless_equals_int (frame_number (player, player_count (player) - 1),
        30);
    assert_paired (player, player_count (player), cases[i].rate);
  }
}
GST_END_TEST;

GST_START_TEST (scrubbing_shows_the_right_mask)
{
  const gchar *descriptions[] = { VIDEO MASK_AT (30), BOTH_FROM_TEE };

  for (gsize i = 0; i < G_N_ELEMENTS (descriptions); i++) {
    g_autoptr (Player) player = PLAYER (descriptions[i]);

    player_set_state (player, GST_STATE_PAUSED);
    for (gint n = 0; n < 50; n++) {
      gint tenths = n * 37 % 70;

      player_seek (player, 1, 100 * tenths, -1);
      fail_unless_equals_int (frame_number (player, 0), 3 * tenths);
      assert_paired (player, 1, 30);
    }
  }
}
GST_END_TEST;

GST_START_TEST (a_still_is_held_across_seeks)
{
  const GstClockTime times[] = { 0, GST_CLOCK_TIME_NONE };

  for (gsize i = 0; i < G_N_ELEMENTS (times); i++) {
    g_autoptr (Player) player = PLAYER (VIDEO FED_SOURCE " format=time ! MASK");

    player_set_state (player, GST_STATE_PLAYING);
    push_numbered (player, 9, times[i]);
    end_feed (player);
    player_await_frames (player, 5);
    assert_held (player, 0, 5, 9);
    play_range (player, 1, 60000, 60500);
    assert_held (player, 0, 15, 9);
    play_range (player, -1, 0, 500);
    assert_held (player, 0, 15, 9);
  }
}
GST_END_TEST;

GST_START_TEST (a_mask_that_cannot_seek_goes_on_from_where_it_is)
{
  g_autoptr (Player) player = PLAYER (VIDEO FED_SOURCE " format=time ! MASK");

  gst_element_set_state (player->pipeline, GST_STATE_PAUSED);
  for (gint i = 0; i < 40; i++)
    push_numbered (player, i, frame_time (i));
  play_range (player, 1, 10000, 10500);

  gint resumed = mask_number (player, 0);
  fail_unless (resumed >= 1 && resumed <= 3, "it starts at %d", resumed);
  for (gint i = 0; i < 15; i++)
    fail_unless_equals_int (mask_number (player, i), resumed + i);
}
GST_END_TEST;

/* As when a player repeats a clip, and the application goes on painting. */
GST_START_TEST (an_untimed_mask_outlives_the_end_of_the_video)
{
  g_autoptr (Player) player = PLAYER (VIDEO FED_SOURCE " ! MASK");

  gst_element_set_state (player->pipeline, GST_STATE_PAUSED);
  push_numbered (player, 1, GST_CLOCK_TIME_NONE);
  play_range (player, 1, 0, 100);
  assert_held (player, 0, 3, 1);
  for (gint number = 2; number < 5; number++) {
    push_numbered (player, number, GST_CLOCK_TIME_NONE);
    g_usleep (20 * G_TIME_SPAN_MILLISECOND);
  }

  gint64 end = g_get_monotonic_time () + HANG_SECONDS * G_TIME_SPAN_SECOND;
  while (mask_number (player, 0) != 4) {
    fail_unless (g_get_monotonic_time () < end, "the last mask never came");
    play_range (player, 1, 0, 100);
  }
}
GST_END_TEST;

static void
seek_with (Player *player, GstSeekFlags flags, gint start, gint stop)
{
  fail_unless (gst_element_seek (player->pipeline, 1, GST_FORMAT_TIME, flags,
      GST_SEEK_TYPE_SET, start * GST_SECOND, GST_SEEK_TYPE_SET,
      stop * GST_SECOND));
}

/* The first second, six times. */
static void
play_loop (Player *player)
{
  player_set_state (player, GST_STATE_PAUSED);
  seek_with (player, GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_SEGMENT, 0, 1);
  player_set_state (player, GST_STATE_PLAYING);
  for (gint loop = 0; loop < 5; loop++) {
    player_await (player, GST_MESSAGE_SEGMENT_DONE);
    seek_with (player, loop < 4 ? GST_SEEK_FLAG_SEGMENT : 0, 0, 1);
  }
  player_await (player, GST_MESSAGE_EOS);
}

GST_START_TEST (loops_without_a_gap)
{
  const struct {
    const gchar *text;
    gint rate;
  } cases[] = { { VIDEO MASK_AT (10), 10 }, { VIDEO MASK_AT (120), 120 },
    { BOTH_FROM_TEE, 30 }, { VIDEO MASK_WITH_A_SINK, 30 } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Player) player = PLAYER (cases[i].text);

    play_loop (player);
    assert_paired (player, 6 * 30, cases[i].rate);
  }
}
GST_END_TEST;

/* Makes a videotestsrc end each segment with the frame @last. */
static GstPadProbeReturn
end_with_frame (GstPad *pad, GstPadProbeInfo *probe, gpointer last)
{
  gint64 stop = (gint64) frame_time (GPOINTER_TO_INT (last) + 1);
  GstEvent *seek = probe->data;
  GstSeekFlags flags;
  gint64 start;

  if (GST_EVENT_TYPE (seek) != GST_EVENT_SEEK)
    return GST_PAD_PROBE_OK;
  gst_event_parse_seek (seek, NULL, NULL, &flags, NULL, &start, NULL, NULL);
  probe->data = gst_event_new_seek (1, GST_FORMAT_TIME, flags,
      GST_SEEK_TYPE_SET, start, GST_SEEK_TYPE_SET, stop);
  gst_event_set_seqnum (probe->data, gst_event_get_seqnum (seek));
  gst_event_unref (seek);
  return GST_PAD_PROBE_OK;
}

/* The two descriptions differ in which sink gets a seek first. */
GST_START_TEST (loops_with_a_mask_of_another_length_that_has_a_sink)
{
  const gchar *descriptions[] = { VIDEO MASK_WITH_A_SINK,
    MASK_WITH_A_SINK " " VIDEO };
  const gint lasts[] = { 11, 29, 44 };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (lasts); i++) {
    g_autoptr (Player) player = PLAYER (descriptions[i % 2]);
    const gint last = lasts[i / 2];

    gst_pad_add_probe (pad_of (player_get (player, "numbered"), "src"),
        GST_PAD_PROBE_TYPE_EVENT_UPSTREAM, end_with_frame,
        GINT_TO_POINTER (last), NULL);
    play_loop (player);
    fail_unless_equals_int (player_count (player), 6 * 30);
    for (gint n = 0; n < 6 * 30; n++)
      assert_held (player, n, n + 1, MIN (n % 30, last));
  }
}
GST_END_TEST;

GST_START_TEST (seeks_without_a_flush_in_mid_stream)
{
  g_autoptr (Player) player = PLAYER (VIDEO MASK_AT (30));

  g_object_set (player_get (player, "out"), "sync", TRUE, NULL);
  player_set_state (player, GST_STATE_PLAYING);
  player_await_frames (player, 3);
  seek_with (player, GST_SEEK_FLAG_NONE, 100, 101);
  g_object_set (player_get (player, "out"), "sync", FALSE, NULL);
  player_await (player, GST_MESSAGE_EOS);
  fail_unless_equals_int (frame_number (player, player_count (player) - 30),
      3000);
  assert_paired (player, player_count (player), 30);
}
GST_END_TEST;

/* As a player changes speed: from wherever the source is. The queues put the
 * two sources at different places. */
static void
assert_paired_after_a_change_of_rate (Player *player)
{
  player_set_state (player, GST_STATE_PAUSED);
  fail_unless (gst_element_seek (player->pipeline, 2, GST_FORMAT_TIME,
      GST_SEEK_FLAG_FLUSH, GST_SEEK_TYPE_NONE, 0, GST_SEEK_TYPE_SET,
      3 * GST_SECOND));
  player_run (player);
  fail_unless (player_count (player) > 30);
  assert_paired (player, player_count (player), 30);
}

GST_START_TEST (changes_rate_from_where_it_is)
{
  const gchar *descriptions[] = {
    WHITE_SOURCE " ! " AT_30 " ! queue" TO_OUT MASK_AT (30),
    VIDEO NUMBERED_SOURCE " ! " AT_30 " ! queue ! MASK",
    BOTH_FROM_TEE,
    VIDEO MASK_WITH_A_SINK,
  };

  for (gsize i = 0; i < G_N_ELEMENTS (descriptions); i++) {
    g_autoptr (Player) player = PLAYER (descriptions[i]);

    assert_paired_after_a_change_of_rate (player);
  }
}
GST_END_TEST;

#define NAMED_VIDEO WHITE_SOURCE " name=video ! " AT_30 TO_OUT

/* Each delays one source, or brings it forward, by some frames. */
static const struct {
  const gchar *source;
  gint frames, mask_ahead;
} offsets[] = { { "numbered", 3, -3 }, { "numbered", -3, 3 }, { "video", 3, 3 },
  { "video", -3, -3 } };

static void
set_offset (Player *player, gsize i)
{
  gst_pad_set_offset (pad_of (player_get (player, offsets[i].source), "src"),
      offsets[i].frames * GST_SECOND / 30);
}

GST_START_TEST (pad_offsets_hold_across_seeks)
{
  for (gsize i = 0; i < G_N_ELEMENTS (offsets); i++) {
    g_autoptr (Player) player = PLAYER (NAMED_VIDEO MASK_AT (30));

    set_offset (player, i);
    play_range (player, 1, 2000, 3000);
    for (gint n = 3; n < 30; n++)
      assert_held (player, n, n + 1, 60 + n + offsets[i].mask_ahead);
  }
}
GST_END_TEST;

GST_START_TEST (pad_offsets_hold_in_a_loop)
{
  for (gsize i = 0; i < G_N_ELEMENTS (offsets); i++) {
    g_autoptr (Player) player = PLAYER (NAMED_VIDEO MASK_AT (30));

    set_offset (player, i);
    play_loop (player);
    for (gint n = 0; n < 6 * 30; n++) {
      if (n % 30 >= 3)
        assert_held (player, n, n + 1, n % 30 + offsets[i].mask_ahead);
    }
  }
}
GST_END_TEST;

static GstPadProbeReturn
ignore_seek (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  if (GST_EVENT_TYPE (probe->data) != GST_EVENT_SEEK)
    return GST_PAD_PROBE_OK;
  gst_event_unref (probe->data);
  return GST_PAD_PROBE_HANDLED;
}

/* Has the source take the seek once, and lets its frames run on meanwhile. */
static GstPadProbeReturn
seek_once_and_dawdle (GstPad *pad, GstPadProbeInfo *probe, gpointer source)
{
  if (GST_EVENT_TYPE (probe->data) != GST_EVENT_SEEK)
    return GST_PAD_PROBE_OK;
  fail_unless (gst_element_send_event (source, probe->data));
  g_usleep (20 * G_TIME_SPAN_MILLISECOND);
  return GST_PAD_PROBE_HANDLED;
}

/* As the sound's sink may. A demuxer then ignores the seek from ours. */
GST_START_TEST (follows_a_seek_that_reached_another_sink_first)
{
  const gchar *descriptions[] = { NAMED_VIDEO MASK_AT (30) " " SOUND,
    SOUND " " NAMED_VIDEO MASK_AT (30) };

  for (gsize i = 0; i < G_N_ELEMENTS (descriptions); i++) {
    g_autoptr (Player) player = PLAYER (descriptions[i]);
    GstElement *video = player_get (player, "video");

    gst_pad_add_probe (pad_of (video, "src"), GST_PAD_PROBE_TYPE_EVENT_UPSTREAM,
        ignore_seek, NULL, NULL);
    gst_pad_add_probe (pad_of (player_get (player, "sound"), "sink"),
        GST_PAD_PROBE_TYPE_EVENT_UPSTREAM, seek_once_and_dawdle, video, NULL);
    play_range (player, 1, 2000, 3000);
    assert_paired (player, 30, 30);
  }
}
GST_END_TEST;

/* As an application does that puts each source where it wants it. */
GST_START_TEST (stays_when_the_video_is_sought_alone)
{
  g_autoptr (Player) player = PLAYER (NAMED_VIDEO MASK_AT (30));

  player_set_state (player, GST_STATE_PAUSED);
  player_seek (player, 1, 1000, -1);
  fail_unless (gst_element_seek (player_get (player, "video"), 1,
      GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH, GST_SEEK_TYPE_SET, 5 * GST_SECOND,
      GST_SEEK_TYPE_SET, 6 * GST_SECOND));
  player_run (player);

  gint resumed = mask_number (player, 0);
  fail_unless (resumed >= 31 && resumed <= 33, "it starts at %d", resumed);
  for (gint i = 0; i < 30; i++)
    assert_held (player, i, i + 1, resumed + i);
}
GST_END_TEST;

/* An application may seek sink by sink. The frame that prerolled in between
 * could not know that the seek would come. */
GST_START_TEST (follows_a_first_seek_that_the_video_has_had)
{
  g_autoptr (Player) player = PLAYER (NAMED_VIDEO MASK_AT (30));
  GstElement *video = player_get (player, "video");
  GstEvent *seek = gst_event_new_seek (1, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH,
      GST_SEEK_TYPE_SET, 2 * GST_SECOND, GST_SEEK_TYPE_SET, 3 * GST_SECOND);

  player_set_state (player, GST_STATE_PAUSED);
  fail_unless (gst_element_send_event (video, gst_event_ref (seek)));
  player_set_state (player, GST_STATE_PAUSED);
  gst_pad_add_probe (pad_of (video, "src"), GST_PAD_PROBE_TYPE_EVENT_UPSTREAM,
      ignore_seek, NULL, NULL);
  fail_unless (gst_element_send_event (player->pipeline, seek));
  player_run (player);
  for (gint i = 1; i < 30; i++)
    assert_held (player, i, i + 1, 60 + i);
}
GST_END_TEST;

/* The mask's seek then comes back on the video too, and must end there. */
GST_START_TEST (seeks_with_a_mask_that_is_mixed_from_the_video)
{
  const gchar *others[] = { "",
    "videotestsrc pattern=solid-color foreground-color=0 ! " AT_30 " ! mix." };

  for (gsize i = 0; i < G_N_ELEMENTS (others); i++) {
    g_autofree gchar *text = g_strconcat (NUMBERED_SOURCE
        " ! " AT_30 " ! tee name=t ! queue" TO_OUT
        "t. ! queue ! compositor name=mix ! " AT_30 " ! MASK ",
        others[i], NULL);
    g_autoptr (Player) player = PLAYER (text);

    player_set_state (player, GST_STATE_PAUSED);
    player_seek (player, 1, 2000, 3000);
    player_run (player);
    assert_paired (player, 30, 30);
  }
}
GST_END_TEST;

static gint toggling;

static gpointer
toggle_mask_pad (gpointer element)
{
  while (g_atomic_int_get (&toggling)) {
    g_autoptr (GstPad) mask = gst_element_request_pad_simple (element, "mask");

    gst_element_release_request_pad (element, mask);
  }
  return NULL;
}

GST_START_TEST (seeks_while_the_mask_pad_comes_and_goes)
{
  g_autoptr (Player) player = PLAYER (VIDEO);

  player_set_state (player, GST_STATE_PAUSED);
  g_atomic_int_set (&toggling, TRUE);
  GThread *thread = g_thread_new ("toggle", toggle_mask_pad, player->element);
  for (gint i = 0; i < 300; i++) {
    player_seek (player, 1, 100 * i, -1);
    fail_unless_equals_int (frame_number (player, 0), 3 * i);
    assert_held (player, 0, 1, NO_MASK_PAD);
  }
  g_atomic_int_set (&toggling, FALSE);
  g_thread_join (thread);
}
GST_END_TEST;

static Suite *
seeking_suite (void)
{
  Suite *suite = suite_create ("seeking");
  TCase *tcase = add_case (suite);

  add_for_elements (tcase, a_frame_is_the_same_however_it_is_reached);
  add_for_masked (tcase, the_mask_follows_a_seek);
  add_for_masked (tcase, a_still_is_held_across_seeks);
  add_for_masked (tcase, loops_without_a_gap);
  if (ONLY_SMOKE_TESTS)
    return suite;
  add_for_masked (tcase, scrubbing_shows_the_right_mask);
  add_for_masked (tcase, a_mask_that_cannot_seek_goes_on_from_where_it_is);
  add_for_masked (tcase, an_untimed_mask_outlives_the_end_of_the_video);
  add_for_masked (tcase, loops_with_a_mask_of_another_length_that_has_a_sink);
  add_for_masked (tcase, seeks_without_a_flush_in_mid_stream);
  add_for_masked (tcase, changes_rate_from_where_it_is);
  add_for_masked (tcase, pad_offsets_hold_across_seeks);
  add_for_masked (tcase, pad_offsets_hold_in_a_loop);
  add_for_masked (tcase, follows_a_seek_that_reached_another_sink_first);
  add_for_masked (tcase, stays_when_the_video_is_sought_alone);
  add_for_masked (tcase, follows_a_first_seek_that_the_video_has_had);
  add_for_masked (tcase, seeks_with_a_mask_that_is_mixed_from_the_video);
  add_for_masked (tcase, seeks_while_the_mask_pad_comes_and_goes);
  return suite;
}

GST_CHECK_MAIN (seeking);
