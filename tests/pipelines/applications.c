/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The elements among cameras, encoders, players and editors. */
#include "pipelines/numbered.h"

#include <math.h>

#define SIZE "width=96,height=64,framerate=30/1"
#define TO_RGBA " ! videoconvert ! video/x-raw,format=RGBA"
#define DECODE "filesrc location=\"%s\" ! decodebin"
#define BALL \
  "videotestsrc pattern=ball background-color=0xff808080 num-buffers=30"

/* Lossless video that can be sought to any frame. */
static const gchar *
make_clip (const gchar *name, const gchar *source)
{
  g_autoptr (Player) player = player_new ("",
      "%s ! video/x-raw,format=RGBA," SIZE
      " ! pngenc ! qtmux ! filesink location=%s",
      source, scratch_file (name));

  if (player_get (player, "numbered"))
    number_frames (player_get (player, "numbered"));
  player_run (player);
  return scratch_file (name);
}

static Player *
play_file (const gchar *effect, const gchar *path)
{
  Player *player = player_new (effect, DECODE TO_RGBA "%s ! fakesink name=out",
      path, *effect ? " ! EFFECT" : "");

  player_run (player);
  return player;
}

/* So that a frame depends on nothing but its input and its time. */
static gchar *
without_memory (const gchar *element)
{
  return g_strconcat (element,
      strstr (element, "nightvision") ? " auto-gain=false" : "", NULL);
}

GST_START_TEST (records_a_live_camera)
{
  const gchar *cameras[] = { "video/x-raw,format=YUY2," SIZE,
    "video/x-raw,format=I420," SIZE " ! jpegenc ! jpegdec" };
  const gchar *encoders[] = { "x264enc tune=zerolatency ! mp4mux",
    "vp8enc deadline=1 target-bitrate=2000000 ! webmmux" };
  const gchar *path = scratch_file ("recording");

  for (gint i = 0; i < 4; i++) {
    g_autoptr (Player) live = player_new (element_name (__i__),
        "videotestsrc is-live=true num-buffers=12 pattern=ball ! %s ! EFFECT ! "
        "videoconvert ! video/x-raw,format=I420 ! identity name=out ! %s ! "
        "filesink location=%s",
        cameras[i / 2], encoders[i % 2], path);

    player_run (live);

    g_autoptr (Player) replay = player_new ("",
        DECODE " ! video/x-raw,format=I420 ! fakesink name=out", path);
    player_run (replay);
    fail_unless_equals_int (player_count (replay), 12);
    fail_unless (players_psnr (live, replay) > 30, "%f dB",
        players_psnr (live, replay));
  }
}
GST_END_TEST;

static void
assert_frames_are_from (Player *player, Player *whole)
{
  for (guint i = 0; i < player_count (player); i++) {
    GstVideoInfo info = sample_info (player_sample (player, i));
    gint number = frame_number (player, i);

    fail_unless (frames_differ_by (player_buffer (player, i),
                     player_buffer (whole, number), &info) == 0,
        "frame %d differs", number);
  }
}

/* On a busy machine, playbin3 1.22 now and then stalls as it starts, with
 * stock filters too. */
static void
restart_if_stalled (Player *player)
{
  for (gint attempt = 0; attempt < 4; attempt++) {
    gst_element_set_state (player->pipeline, GST_STATE_PAUSED);
    if (gst_element_get_state (player->pipeline, NULL, NULL, 3 * GST_SECOND) !=
        GST_STATE_CHANGE_ASYNC)
      return;
    gst_element_set_state (player->pipeline, GST_STATE_NULL);
  }
}

GST_START_TEST (is_the_video_filter_of_playbin)
{
  g_autofree gchar *effect = without_memory (element_name (__i__));
  const gchar *clip = make_clip ("clip.mov", BALL);
  g_autofree gchar *uri = gst_filename_to_uri (clip, NULL);
  g_autofree gchar *chain = expand_description (effect, "EFFECT");
  g_autoptr (Player) whole = play_file (effect, clip);

  for (gint version = 0; version < 2; version++) {
    GstElement *sink = gst_element_factory_make ("fakesink", NULL);
    g_autoptr (Player) player =
        player_adopt (gst_element_factory_make (version ? "playbin3"
                                                        : "playbin",
                          NULL),
            sink);

    g_object_set (player->pipeline, "uri", uri, "video-sink", sink,
        "video-filter",
        element_is_gl (effect)
            ? gst_parse_bin_from_description (chain, TRUE, NULL)
            : gst_parse_launch (effect, NULL),
        NULL);
    if (version)
      restart_if_stalled (player);
    player_set_state (player, GST_STATE_PAUSED);
    player_seek (player, 1, 500, -1);
    fail_unless_equals_int (frame_number (player, 0), 15);
    player_set_state (player, GST_STATE_PLAYING);
    player_await_frames (player, 3);
    player_set_state (player, GST_STATE_PAUSED);
    player_run (player);
    fail_unless_equals_int (player_count (player), 15);
    assert_frames_are_from (player, whole);

    player_set_state (player, GST_STATE_PAUSED);
    player_seek (player, -1, 0, 1000);
    player_run (player);
    fail_unless_equals_int (player_count (player), 30);
    fail_unless_equals_int (frame_number (player, 29), 0);
  }
}
GST_END_TEST;

static const gchar *
render_in_ges (const gchar *clip, const gchar *effect, const gchar *name)
{
  const gchar *caps = "video/x-raw,format=RGBA," SIZE;
  const gchar *command[] = { "ges-launch-1.0", "--video-caps", caps,
    "--track-types", "video", "+clip", clip, "+effect", effect, "-o",
    scratch_file (name), "-f", "video/quicktime:image/png", NULL };
  g_autofree gchar *said = NULL, *complaints = NULL;
  gint status;

  fail_unless (g_spawn_sync (NULL, (gchar **) command, NULL,
      G_SPAWN_SEARCH_PATH, NULL, NULL, &said, &complaints, &status, NULL));
  fail_unless (status == 0, "%s", complaints);
  return scratch_file (name);
}

GST_START_TEST (is_an_effect_in_ges)
{
  g_autofree gchar *effect = without_memory (element_name (__i__));
  const gchar *clip = make_clip ("clip.mov", BALL);
  g_autofree gchar *chain = element_is_gl (effect)
      ? expand_description (effect, "video EFFECT")
      : g_strdup (effect);
  g_autoptr (Player) edited =
      play_file ("", render_in_ges (clip, chain, "edited.mov"));
  g_autoptr (Player) expected =
      play_file (effect, render_in_ges (clip, "video identity", "plain.mov"));

  fail_unless (player_count (edited) > 25);
  fail_unless (players_psnr (edited, expected) > 40, "%f dB",
      players_psnr (edited, expected));
}
GST_END_TEST;

GST_START_TEST (takes_its_mask_from_a_second_file)
{
  g_autofree gchar *text =
      g_strdup_printf (DECODE TO_RGBA TO_OUT DECODE " ! queue ! MASK",
          make_clip ("video.mov", BALL),
          make_clip ("mask.mov", NUMBERED_SOURCE " num-buffers=30"));
  g_autoptr (Player) player = PLAYER (text);

  player_run (player);
  assert_paired (player, 30, 30);
  for (gint rate = 1; rate >= -1; rate -= 2) {
    player_set_state (player, GST_STATE_PAUSED);
    player_seek (player, rate, 200, 700);
    player_run (player);
    assert_paired (player, 15, 30);
  }
}
GST_END_TEST;

/* A clip that fitted in its queue could end a round before the mask began it.
 */
static Player *
play_with_mask_of (const gchar *element, const gchar *video, gint n_masks)
{
  g_autofree gchar *masks =
      g_strdup_printf (NUMBERED_SOURCE " num-buffers=%d", n_masks);
  g_autofree gchar *text = g_strdup_printf (DECODE
      " ! queue max-size-buffers=1" TO_RGBA TO_OUT DECODE " ! queue ! MASK",
      video, make_clip ("mask.mov", masks));
  Player *player = numbered_player_new (element, text);

  player_set_state (player, GST_STATE_PAUSED);
  return player;
}

static void
assert_last_mask_is_held (Player *player, guint n_frames, gint n_masks)
{
  fail_unless_equals_int (player_count (player), n_frames);
  for (guint i = 0; i < n_frames; i++)
    fail_unless_equals_int (mask_number (player, i),
        MIN (frame_number (player, i), n_masks - 1));
}

static const gint unlike_lengths[] = { 12, 50 };

GST_START_TEST (seeks_with_a_mask_of_another_length)
{
  const gchar *video = make_clip ("video.mov", BALL);

  for (gsize i = 0; i < G_N_ELEMENTS (unlike_lengths); i++) {
    g_autoptr (Player) player =
        play_with_mask_of (masked_name (__i__), video, unlike_lengths[i]);
    const struct {
      gint rate, start, stop, n_frames;
    } seeks[] = { { 1, 800, -1, 6 }, { 1, 100, 300, 6 }, { -1, 0, -1, 30 },
      { 1, 0, 100, 3 }, { -1, 200, 700, 15 } };

    for (gsize s = 0; s < G_N_ELEMENTS (seeks); s++) {
      player_set_state (player, GST_STATE_PAUSED);
      player_seek (player, seeks[s].rate, seeks[s].start, seeks[s].stop);
      player_run (player);
      assert_last_mask_is_held (player, seeks[s].n_frames, unlike_lengths[i]);
    }
  }
}
GST_END_TEST;

GST_START_TEST (loops_with_a_mask_of_another_length)
{
  const gchar *video = make_clip ("video.mov", BALL);

  for (gsize i = 0; i < G_N_ELEMENTS (unlike_lengths); i++) {
    g_autoptr (Player) player =
        play_with_mask_of (masked_name (__i__), video, unlike_lengths[i]);

    for (gint round = 0; round < 5; round++) {
      fail_unless (gst_element_seek_simple (player->pipeline, GST_FORMAT_TIME,
          (round == 0 ? GST_SEEK_FLAG_FLUSH : 0) |
              (round < 4 ? GST_SEEK_FLAG_SEGMENT : 0),
          0));
      player_set_state (player, GST_STATE_PLAYING);
      player_await (player,
          round < 4 ? GST_MESSAGE_SEGMENT_DONE : GST_MESSAGE_EOS);
    }
    assert_last_mask_is_held (player, 5 * 30, unlike_lengths[i]);
  }
}
GST_END_TEST;

GST_START_TEST (a_seek_to_a_key_frame_keeps_the_mask_in_step)
{
  const gchar *video = scratch_file ("video.webm");
  g_autoptr (Player) encoder = player_new ("",
      BALL " ! video/x-raw," SIZE " ! vp8enc keyframe-max-dist=12 deadline=1 ! "
           "webmmux ! filesink location=%s",
      video);

  player_run (encoder);

  g_autoptr (Player) player =
      play_with_mask_of (masked_name (__i__), video, 30);
  fail_unless (gst_element_seek_simple (player->pipeline, GST_FORMAT_TIME,
      GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_KEY_UNIT, 667 * GST_MSECOND));
  player_run (player);
  assert_paired (player, 10, 30);
}
GST_END_TEST;

/* The ball is all that is not green, so it alone blocks the light. */
GST_START_TEST (takes_a_mask_keyed_from_the_same_source)
{
#define KEYED(background)                                                 \
  "videotestsrc pattern=ball num-buffers=10 background-color=" background \
  " ! video/x-raw,format=RGBA," SIZE
  g_autoptr (Player) keyed =
      PLAYER (KEYED ("0xff00ff00") " ! tee name=t ! queue" TO_OUT
                                   "t. ! queue ! alpha method=green ! "
                                   "video/x-raw,format=RGBA ! MASK");
  g_autoptr (Player) drawn =
      player_new ("", KEYED ("0xff000000") " ! fakesink name=out");

  player_run (keyed);
  player_run (drawn);
  fail_unless (players_psnr (keyed, drawn) > 28, "%f dB",
      players_psnr (keyed, drawn));
}
GST_END_TEST;

GST_START_TEST (videocrop_crops_before_the_effect)
{
  const gchar *text = "videotestsrc num-buffers=2 pattern=pinwheel ! "
                      "video/x-raw,format=RGBA,width=64,height=48 ! "
                      "videocrop left=8 top=3 ! EFFECT ! %s name=out";
  g_autoptr (Player) deferring =
      player_new (element_name (__i__), text, "fakevideosink sync=false");
  g_autoptr (Player) plain =
      player_new (element_name (__i__), text, "fakesink");

  player_run (deferring);
  player_run (plain);
  fail_unless (isinf (players_psnr (deferring, plain)));
}
GST_END_TEST;

static Suite *
applications_suite (void)
{
  Suite *suite = suite_create ("applications");
  TCase *tcase = add_case (suite);

  add_for_elements (tcase, is_the_video_filter_of_playbin);
  tcase_add_loop_test (tcase, is_an_effect_in_ges, 0,
      ONLY_SMOKE_TESTS ? 1 : n_elements ());
  add_for_masked (tcase, takes_its_mask_from_a_second_file);
  add_for_elements (tcase, videocrop_crops_before_the_effect);
  if (ONLY_SMOKE_TESTS)
    return suite;
  add_for_elements (tcase, records_a_live_camera);
  add_for_masked (tcase, seeks_with_a_mask_of_another_length);
  add_for_masked (tcase, loops_with_a_mask_of_another_length);
  add_for_masked (tcase, a_seek_to_a_key_frame_keeps_the_mask_in_step);
  add_for_masked (tcase, takes_a_mask_keyed_from_the_same_source);
  return suite;
}

GST_CHECK_MAIN (applications);
