/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What caps, timestamps, flags, metas and events do to the picture, and that
 * they come out as they went in. */
#include "pipelines/frames.h"
#include "pipelines/numbered.h"

#include <math.h>

#define PATTERN "videotestsrc pattern=pinwheel num-buffers=3 "

static gdouble
mean_difference (const Picture *a, const Picture *b)
{
  gint n = a->width * a->height;
  gdouble sum = 0;

  for (gint i = 0; i < 3 * n; i++)
    sum += fabs (a->pixels[i / 3][i % 3] - b->pixels[i / 3][i % 3]);
  return 255 * sum / (3 * n);
}

static Picture *
render_as (const gchar *description, const Picture *picture,
    const gchar *format, const gchar *fields)
{
  GstVideoInfo info =
      video_info (format, picture->width, picture->height, fields);
  g_autoptr (GstBuffer) input = picture_encode (picture, &info);
  g_autoptr (GstBuffer) output = render_once (description, &info, input);

  return picture_decode (output, &info);
}

/* Only the CPU elements take YUV. */
GST_START_TEST (every_matrix_and_range_gives_the_same_colours)
{
  const gchar *colorimetries[] = { "colorimetry=bt601", "colorimetry=bt709",
    "colorimetry=bt2020", "colorimetry=1:4:0:0", "colorimetry=1:3:5:1" };
  const gchar *element = element_name (__i__);
  g_autoptr (Picture) photo = picture_load ("rays-forest.jpg", 96, 72);
  g_autoptr (Picture) black = picture_new (96, 72);
  g_autoptr (Picture) from_photo = render_as (element, photo, "RGBA", NULL);
  g_autoptr (Picture) from_black = render_as (element, black, "RGBA", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (colorimetries); i++) {
    g_autoptr (Picture) lit =
        render_as (element, photo, "Y444", colorimetries[i]);
    g_autoptr (Picture) dark =
        render_as (element, black, "Y444", colorimetries[i]);

    fail_unless (mean_difference (lit, from_photo) < 1.5, "%s is off by %f",
        colorimetries[i], mean_difference (lit, from_photo));
    fail_unless (mean_difference (dark, from_black) < 1);
    for (gint c = 0; c < 3; c++)
      fail_unless (picture_at (dark, 0, 0)[c] <
          2.5 / 255 + picture_at (from_black, 0, 0)[c]);
  }
}
GST_END_TEST;

/* 360 wide pixels show what 512 square ones do. */
GST_START_TEST (wide_pixels_keep_shapes_round)
{
  const gchar *element = element_name (__i__);
  g_autofree gchar *description =
      g_strconcat (element, without_noise (element), NULL);
  g_autoptr (Picture) narrow = picture_new (360, 288);
  g_autoptr (Picture) square = picture_new (512, 288);

  for (gint i = 0; i < 512 * 288 * 3; i++)
    square->pixels[i / 3][i % 3] = narrow->pixels[i / 3 % (360 * 288)][i % 3] =
        0.7;

  g_autoptr (Picture) actual =
      render_as (description, narrow, "RGBA", "pixel-aspect-ratio=64/45");
  g_autoptr (Picture) expected = render_as (description, square, "RGBA", NULL);
  for (gint i = 0; i < 288 * 360; i++) {
    gint x = i % 360, y = i / 360;
    gdouble at = (x + 0.5) * 64 / 45 - 0.5, left = floor (at);
    gdouble wanted =
        (left + 1 - at) * picture_at (expected, (gint) left, y)[1] +
        (at - left) * picture_at (expected, MIN ((gint) left + 1, 511), y)[1];

    fail_if (fabs (picture_at (actual, x, y)[1] - wanted) > 4.0 / 255);
  }
}
GST_END_TEST;

/* A field is a picture whose pixels are twice as tall. glupload takes none. */
GST_START_TEST (a_field_is_drawn_at_the_frames_proportions)
{
  const gchar *element = element_name (__i__);
  g_auto (GStrv) formats = formats_of (element, "src");

  for (gchar **format = formats; *format; format++) {
    GstVideoInfo squeezed =
        video_info (*format, 64, 24, "pixel-aspect-ratio=1/2");
    GstVideoInfo field;

    gst_video_info_set_interlaced_format (&field, squeezed.finfo->format,
        GST_VIDEO_INTERLACE_MODE_ALTERNATE, 64, 48);
    field.colorimetry = squeezed.colorimetry;
    field.chroma_site = squeezed.chroma_site;

    g_autoptr (Rig) rig = rig_with_info (element, &field);
    g_autoptr (GstBuffer) input = photo_frame (&squeezed);
    g_autoptr (GstBuffer) expected = render_once (element, &squeezed, input);

    gst_harness_set_sink_caps_str (rig->video, "video/x-raw(ANY)");
    GST_BUFFER_FLAG_SET (input, GST_VIDEO_BUFFER_FLAG_BOTTOM_FIELD);
    gst_buffer_add_video_meta_full (input, 0, field.finfo->format, 64, 48,
        field.finfo->n_planes, field.offset, field.stride);
    g_autoptr (GstBuffer) output =
        push_and_pull (rig, gst_buffer_ref (input), 0);

    fail_unless (GST_VIDEO_BUFFER_IS_BOTTOM_FIELD (output));
    assert_same_frames (output, expected, &squeezed);
  }
}
GST_END_TEST;

GST_START_TEST (keeps_caps_times_flags_and_metas)
{
  const gchar *modes[] = { "interlace-mode=interleaved",
    "interlace-mode=mixed" };
  const guint flags = GST_VIDEO_BUFFER_FLAG_INTERLACED |
      GST_VIDEO_BUFFER_FLAG_TFF | GST_BUFFER_FLAG_MARKER;

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (modes); i++) {
    GstVideoInfo info =
        video_info (camera_format (element_name (__i__)), 32, 24, modes[i / 2]);
    g_autoptr (Rig) rig = rig_with_info (element_name (__i__), &info);
    g_autoptr (GstCaps) reference =
        gst_caps_new_empty_simple ("timestamp/x-test");
    GstBuffer *input = photo_frame (&info);

    GST_BUFFER_FLAG_SET (input, flags);
    GST_BUFFER_DURATION (input) = 1234;
    GST_BUFFER_OFFSET (input) = 56;
    gst_buffer_add_reference_timestamp_meta (input, reference, 78, 9);

    g_autoptr (GstBuffer) shared = i % 2 ? gst_buffer_ref (input) : NULL;
    g_autoptr (GstBuffer) output = push_and_pull (rig, input, GST_SECOND);
    g_autoptr (GstCaps) caps = gst_pad_get_current_caps (rig->video->sinkpad);
    GstVideoInfo given;

    fail_unless (gst_video_info_from_caps (&given, caps));
    fail_unless (gst_video_info_is_equal (&given, &info));
    fail_unless_equals_uint64 (GST_BUFFER_PTS (output), GST_SECOND);
    fail_unless_equals_uint64 (GST_BUFFER_DURATION (output), 1234);
    fail_unless_equals_uint64 (GST_BUFFER_OFFSET (output), 56);
    fail_unless_equals_int (GST_BUFFER_FLAGS (output) & flags, flags);
    fail_unless_equals_int (gst_buffer_get_n_meta (output,
                                GST_REFERENCE_TIMESTAMP_META_API_TYPE),
        1);
  }
}
GST_END_TEST;

static GstEvent *
pull_event_of (GstHarness *harness, GstEventType type)
{
  GstEvent *event;

  while ((event = type & GST_EVENT_TYPE_DOWNSTREAM
                 ? gst_harness_pull_event (harness)
                 : gst_harness_pull_upstream_event (harness)) &&
      GST_EVENT_TYPE (event) != type)
    gst_event_unref (event);
  return event;
}

GST_START_TEST (passes_events_both_ways)
{
  GstVideoInfo info = video_info ("RGBA", 32, 24, NULL);
  g_autoptr (Rig) rig = rig_with_info (element_name (__i__), &info);
  GstEvent *events[] = {
    gst_event_new_tag (gst_tag_list_new (GST_TAG_TITLE, "Forest", NULL)),
    gst_event_new_gap (GST_SECOND, GST_SECOND),
    gst_event_new_custom (GST_EVENT_CUSTOM_DOWNSTREAM,
        gst_structure_new_empty ("test")),
    gst_event_new_navigation (gst_structure_new_empty ("test")),
    gst_event_new_reconfigure (),
    gst_event_new_eos (),
  };

  gst_buffer_unref (push_and_pull (rig, photo_frame (&info), 0));
  for (GstEvent *old; (old = gst_harness_try_pull_upstream_event (rig->video));)
    gst_event_unref (old);
  for (gsize i = 0; i < G_N_ELEMENTS (events); i++) {
    GstEventType type = GST_EVENT_TYPE (events[i]);
    guint32 seqnum = gst_event_get_seqnum (events[i]);

    if (type & GST_EVENT_TYPE_DOWNSTREAM)
      gst_harness_push_event (rig->video, events[i]);
    else
      gst_harness_push_upstream_event (rig->video, events[i]);

    g_autoptr (GstEvent) passed = pull_event_of (rig->video, type);
    fail_unless (passed && gst_event_get_seqnum (passed) == seqnum, "%s",
        gst_event_type_get_name (type));
  }
  fail_unless_equals_int (gst_harness_buffers_received (rig->video), 1);
}
GST_END_TEST;

GST_START_TEST (follows_changes_of_size_and_format)
{
  const gchar *element = element_name (__i__);
  g_auto (GStrv) formats = formats_of (element, "src");
  g_autofree gchar *description = g_strconcat (element,
      strstr (element, "nightvision") ? " auto-gain-time=0" : "", NULL);
  g_autoptr (Rig) rig = rig_new ("%s", description);

  for (gint i = 0; i < (ONLY_SMOKE_TESTS ? 6 : 20); i++) {
    /* Some changes leave the size, and some only turn it. */
    gint long_side = 20 + i / 4 * 37 % 90, short_side = 17;
    GstVideoInfo info = video_info (formats[i % g_strv_length (formats)],
        i & 2 ? long_side : short_side, i & 2 ? short_side : long_side,
        i % 3 ? NULL : "pixel-aspect-ratio=3/2");
    g_autoptr (GstBuffer) input = photo_frame (&info);
    g_autoptr (Rig) fresh = rig_with_info (description, &info);
    g_autoptr (GstBuffer) expected = rig_process (fresh, input, frame_time (i));

    rig_set_info (rig, &info);
    g_autoptr (GstBuffer) output =
        push_and_pull (rig, gst_buffer_ref (input), frame_time (i));
    assert_same_frames (output, expected, &info);
  }
}
GST_END_TEST;

GST_START_TEST (follows_changes_of_the_mask)
{
  const gchar *element = masked_name (__i__);
  g_auto (GStrv) formats = formats_of (element, "mask");
  g_autoptr (Rig) rig = rig_new ("%s output=occlusion", element);
  g_autoptr (Picture) video = picture_new (32, 24);

  for (gint i = 0; i < 24; i++) {
    GstVideoInfo info = video_info (formats[i % g_strv_length (formats)],
        5 + i * 7 % 40, 3 + i, NULL);
    g_autoptr (Picture) mask = picture_new (info.width, info.height);
    /* Whether alpha counts is judged again after each change. */
    gboolean cut_out = GST_VIDEO_INFO_HAS_ALPHA (&info) &&
        GST_VIDEO_INFO_COMP_DEPTH (&info, GST_VIDEO_COMP_A) >= 8 && i % 2;
    gdouble level = (20 + 9 * i) / 255.0;

    for (gint n = 0; n < 4 * info.width * info.height; n++) {
      if (cut_out == (n % 4 == 3))
        mask->pixels[n / 4][n % 4] = level;
    }
    rig_push_mask (rig, &info, picture_encode (mask, &info));

    g_autoptr (Picture) output = rig_render (rig, video, frame_time (i));
    fail_unless (fabs (picture_at (output, 9, 9)[0] - level) < 1.5 / 255);
  }
}
GST_END_TEST;

GST_START_TEST (runs_without_a_rate_or_times_and_after_a_month)
{
  const GstClockTime starts[] = { GST_CLOCK_TIME_NONE, 0,
    (GstClockTime) 30 * 24 * 3600 * GST_SECOND };
  GstVideoInfo info = video_info ("RGBA", 160, 120, NULL);
  g_autoptr (GstBuffer) input = photo_frame (&info);
  gdouble change[G_N_ELEMENTS (starts)] = { 0 };

  info.fps_n = 0;
  for (gsize i = 0; i < G_N_ELEMENTS (starts); i++) {
    g_autoptr (Rig) rig = rig_with_info (element_name (__i__), &info);
    g_autoptr (Picture) last = NULL;

    for (gint n = 0; n < 9; n++) {
      GstClockTime pts = i == 0 ? starts[i] : starts[i] + frame_time (n);
      g_autoptr (GstBuffer) output = rig_process (rig, input, pts);
      Picture *picture = picture_decode (output, &info);

      fail_unless_equals_uint64 (GST_BUFFER_PTS (output), pts);
      change[i] += last ? mean_difference (last, picture) : 0;
      g_free (last);
      last = picture;
    }
  }
  /* The noise moves as much in each, and only nightvision's moves at all. */
  fail_unless (
      (change[1] > 8) == !!strstr (element_name (__i__), "nightvision"));
  fail_unless (fabs (change[0] - change[1]) <= 0.05 * change[1]);
  fail_unless (fabs (change[2] - change[1]) <= 0.05 * change[1]);
}
GST_END_TEST;

static GstPadProbeReturn
truncate_second (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  if (GST_BUFFER_PTS (probe->data) == frame_time (1)) {
    probe->data = gst_buffer_make_writable (probe->data);
    gst_buffer_set_size (probe->data,
        (gssize) gst_buffer_get_size (probe->data) - 1);
  }
  return GST_PAD_PROBE_OK;
}

static void
run_truncated (Player *player, GstPad *pad)
{
  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, truncate_second, NULL,
      NULL);
  player_set_state (player, GST_STATE_PLAYING);
  assert_message_says (player_take_message (player, GST_MESSAGE_WARNING),
      "truncated", NULL);
  player_await (player, GST_MESSAGE_EOS);
}

GST_START_TEST (drops_a_truncated_frame_and_goes_on)
{
  g_autoptr (Player) player =
      player_new (element_name (__i__), PATTERN "! " AT_30 TO_OUT);

  run_truncated (player, video_pad_of (player->element));
  fail_unless_equals_int (player_count (player), 2);
  fail_unless_equals_int (frame_number (player, 1), 2);
  fail_unless (GST_BUFFER_IS_DISCONT (player_buffer (player, 1)));
}
GST_END_TEST;

GST_START_TEST (keeps_the_last_mask_for_a_truncated_one)
{
  g_autoptr (Player) player =
      PLAYER (PATTERN "! " AT_30 TO_OUT NUMBERED_SOURCE " ! " AT_30 " ! MASK");

  run_truncated (player, pad_of (player->element, "mask"));
  assert_held (player, 0, 2, 0);
  assert_held (player, 2, 3, 2);
}
GST_END_TEST;

GST_START_TEST (negotiates_past_what_it_cannot_take)
{
  const gchar *text = PATTERN
      "! video/x-raw,format=%s,width=64,height=48 ! "
      "videoconvert dither=none ! capsfilter caps=\"video/x-raw(memory:DMABuf);"
      "video/x-raw,format={%s}\"" TO_OUT;
  const gchar *element = element_name (__i__);
  g_autoptr (Player) deep = player_new (element, text, "RGBA64_LE",
      element_is_gl (element) ? "RGBA" : "P010_10LE,RGBA");
  g_autoptr (Player) plain = player_new (element, text, "RGBA", "RGBA");

  player_run (deep);
  player_run (plain);
  fail_unless (players_psnr (deep, plain) > 40);
}
GST_END_TEST;

GST_START_TEST (leaves_a_shared_buffer_as_it_is)
{
  GstVideoInfo info =
      video_info (camera_format (element_name (__i__)), 64, 48, NULL);
  g_autoptr (Rig) rig = rig_with_info (element_name (__i__), &info);
  g_autoptr (GstBuffer) original = photo_frame (&info);
  g_autoptr (GstBuffer) shared = photo_frame (&info);
  g_autoptr (GstBuffer) by_buffer =
      push_and_pull (rig, gst_buffer_ref (shared), 0);
  g_autoptr (GstBuffer) by_memory =
      push_and_pull (rig, gst_buffer_copy (shared), 0);

  assert_same_frames (shared, original, &info);
  assert_same_frames (by_buffer, by_memory, &info);
  fail_unless (frames_differ_by (by_buffer, original, &info) > 0);
}
GST_END_TEST;

static Player *
feed_a_frame_to (const gchar *element, const gchar *caps)
{
  Player *player = player_new (element,
      FED_SOURCE " format=time ! EFFECT ! capsfilter name=filter ! fakesink");

  gst_util_set_object_arg (G_OBJECT (player_get (player, "filter")), "caps",
      caps);
  player_set_state (player, GST_STATE_PLAYING);
  push_numbered (player, 0, 0);
  end_feed (player);
  return player;
}

GST_START_TEST (reports_that_downstream_refuses_the_caps)
{
  const gchar *element = element_name (__i__);
  g_autoptr (Player) taken = feed_a_frame_to (element, "video/x-raw,width=32");

  player_await (taken, GST_MESSAGE_EOS);

  g_autoptr (Player) player = feed_a_frame_to (element, "video/x-raw,width=7");
  g_autoptr (GstMessage) error =
      player_take_message (player, GST_MESSAGE_ERROR);
  const GstStructure *details = NULL;
  gint flow = GST_FLOW_OK;

  gst_message_parse_error_details (error, &details);
  fail_unless (
      details && gst_structure_get_int (details, "flow-return", &flow));
  fail_unless_equals_int (flow, GST_FLOW_NOT_NEGOTIATED);
  /* The source says so, unless an aggregator took its only frame. */
  fail_unless (error->src == GST_OBJECT (player_get (player, "fed")) ||
      gst_object_has_as_ancestor (error->src, GST_OBJECT (player->element)));
}
GST_END_TEST;

GST_START_TEST (resumes_when_downstream_is_linked_again)
{
  GstVideoInfo info = video_info ("RGBA", 32, 24, NULL);
  g_autoptr (Rig) rig = rig_with_info (element_name (__i__), &info);
  GstPad *src = pad_of (rig->element, "src");
  g_autoptr (GstPad) peer = gst_pad_get_peer (src);

  gst_buffer_unref (push_and_pull (rig, photo_frame (&info), 0));
  gst_pad_unlink (src, peer);
  for (gint i = 0; gst_harness_push (rig->video, photo_frame (&info)) !=
       GST_FLOW_NOT_LINKED;
       i++)
    fail_unless (i < 5);

  /* An aggregator may hold one more frame, which this waits out. */
  g_autoptr (GstQuery) drain = gst_query_new_drain ();
  gst_pad_peer_query (rig->video->srcpad, drain);
  fail_unless_equals_int (gst_pad_link (src, peer), GST_PAD_LINK_OK);

  g_autoptr (GstBuffer) output =
      push_and_pull (rig, photo_frame (&info), GST_SECOND);
  fail_unless_equals_uint64 (GST_BUFFER_PTS (output), GST_SECOND);
}
GST_END_TEST;

static Suite *
streams_suite (void)
{
  Suite *suite = suite_create ("streams");
  TCase *tcase = add_case (suite);

  if (!*twin_prefix ())
    add_for_elements (tcase, every_matrix_and_range_gives_the_same_colours);
  add_for_elements (tcase, wide_pixels_keep_shapes_round);
  if (!*twin_prefix ())
    add_for_elements (tcase, a_field_is_drawn_at_the_frames_proportions);
  add_for_elements (tcase, keeps_caps_times_flags_and_metas);
  add_for_elements (tcase, passes_events_both_ways);
  add_for_elements (tcase, follows_changes_of_size_and_format);
  add_for_masked (tcase, follows_changes_of_the_mask);
  add_for_elements (tcase, runs_without_a_rate_or_times_and_after_a_month);
  add_for_elements (tcase, drops_a_truncated_frame_and_goes_on);
  add_for_masked (tcase, keeps_the_last_mask_for_a_truncated_one);
  add_for_elements (tcase, negotiates_past_what_it_cannot_take);
  add_for_elements (tcase, leaves_a_shared_buffer_as_it_is);
  add_for_elements (tcase, reports_that_downstream_refuses_the_caps);
  add_for_elements (tcase, resumes_when_downstream_is_linked_again);
  return suite;
}

GST_CHECK_MAIN (streams);
