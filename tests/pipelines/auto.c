/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What is particular to the auto elements. Other tests hold them to the rest of
 * a twin's behaviour. */
#include "pipelines/numbered.h"

#include <math.h>

#define GL_CAPS "video/x-raw(memory:GLMemory)"
#define BALL "videotestsrc pattern=ball num-buffers=3 ! "
#define TO_GL " ! glupload ! " GL_CAPS
#define OUT_OF_GL " ! EFFECT ! gldownload ! video/x-raw ! fakesink name=out "
/* change_memory decides what leaves it. */
#define SWITCH                                         \
  " ! glupload ! gldownload ! capsfilter name=memory " \
  "caps-change-mode=delayed caps=video/x-raw"

static gboolean
draws_in_gl (GstElement *element)
{
  g_autoptr (GstElement) twin = gst_bin_get_by_name (GST_BIN (element), "twin");

  return element_is_gl (GST_OBJECT_NAME (gst_element_get_factory (twin)));
}

static void
assert_draws_like (Player *player, const gchar *twin, const gchar *source)
{
  g_autoptr (Player) expected = player_new (twin, "%s" TO_OUT, source);

  player_run (player);
  player_run (expected);
  fail_unless_equals_int (draws_in_gl (player->element), element_is_gl (twin));
  fail_unless (isinf (players_psnr (player, expected)));
}

static gboolean
has_loaded (const gchar *library)
{
  g_autofree gchar *maps = NULL;

  fail_unless (g_file_get_contents ("/proc/self/maps", &maps, NULL, NULL));
  return strstr (maps, library) != NULL;
}

GST_START_TEST (draws_on_the_cpu_in_system_memory_and_loads_no_gl)
{
  g_autoptr (Player) player =
      player_new (element_name (__i__), BALL AT_30 TO_OUT);

  assert_draws_like (player, cpu_twin (element_name (__i__)), BALL AT_30);
  fail_unless (has_loaded ("libgstlightfx."));
  fail_if (has_loaded ("libgstgl") || has_loaded ("libEGL"));
}
GST_END_TEST;

GST_START_TEST (draws_in_gl_in_gl_memory_and_stays_there)
{
  g_autofree gchar *twin =
      g_strconcat ("gl", cpu_twin (element_name (__i__)), NULL);
  g_autoptr (Player) player =
      player_new (element_name (__i__), BALL AT_30 TO_GL OUT_OF_GL);

  assert_draws_like (player, twin, BALL AT_30);

  g_autoptr (GstCaps) caps =
      gst_pad_get_current_caps (pad_of (player->element, "src"));
  fail_unless (gst_caps_features_contains (gst_caps_get_features (caps, 0),
      "memory:GLMemory"));
}
GST_END_TEST;

GST_START_TEST (takes_gl_memory_without_the_gl_plugin)
{
  g_autoptr (GstPlugin) plugin =
      gst_registry_find_plugin (gst_registry_get (), "lightfxgl");

  gst_registry_remove_plugin (gst_registry_get (), plugin);

  g_autoptr (Player) player =
      player_new (element_name (__i__), BALL AT_30 TO_GL TO_OUT);
  assert_draws_like (player, cpu_twin (element_name (__i__)), BALL AT_30);
}
GST_END_TEST;

GST_START_TEST (gives_the_memory_that_downstream_takes)
{
  g_autofree gchar *twin =
      g_strconcat ("gl", cpu_twin (element_name (__i__)), NULL);
  g_autoptr (Player) down = player_new (element_name (__i__),
      BALL AT_30 TO_GL " ! EFFECT ! video/x-raw ! fakesink name=out");
  g_autoptr (Player) up = player_new (element_name (__i__),
      BALL AT_30 " ! EFFECT ! " GL_CAPS
                 " ! gldownload ! video/x-raw ! fakesink name=out");

  assert_draws_like (down, twin, BALL AT_30);
  assert_draws_like (up, cpu_twin (element_name (__i__)), BALL AT_30);
}
GST_END_TEST;

GST_START_TEST (says_when_only_the_mask_is_linked)
{
  g_autoptr (Player) player = player_new ("",
      "autogodrays name=g ! fakesink videotestsrc num-buffers=1 ! g.mask");

  player_set_state (player, GST_STATE_PLAYING);
  assert_message_says (player_take_message (player, GST_MESSAGE_WARNING),
      "\"video\" is not linked", NULL);
}
GST_END_TEST;

static GstPadProbeReturn
refuse_renegotiation (GstPad *pad, GstPadProbeInfo *probe, gpointer has_caps)
{
  if (GST_EVENT_TYPE (probe->data) == GST_EVENT_CAPS)
    g_atomic_int_set ((gint *) has_caps, TRUE);
  if (GST_EVENT_TYPE (probe->data) == GST_EVENT_RECONFIGURE)
    fail_if (g_atomic_int_get ((gint *) has_caps));
  return GST_PAD_PROBE_OK;
}

GST_START_TEST (choosing_the_gl_twin_makes_upstream_negotiate_only_once)
{
  gint has_caps = FALSE;
  g_autoptr (Player) player = player_new (element_name (__i__),
      BALL AT_30 " ! glupload ! capsfilter name=last caps=\"" GL_CAPS
                 "\"" OUT_OF_GL);

  gst_pad_add_probe (pad_of (player_get (player, "last"), "sink"),
      GST_PAD_PROBE_TYPE_EVENT_BOTH, refuse_renegotiation, &has_caps, NULL);
  player_run (player);
  fail_unless (draws_in_gl (player->element));
}
GST_END_TEST;

GST_START_TEST (converts_what_the_effect_lacks)
{
  static const gchar *const inputs[] = { "format=GRAY8", "format=v210",
    "format=RGB16", "format=NV12" TO_GL ",format=NV12" };
  g_autofree gchar *plain = g_strconcat (element_name (__i__), " mix=0", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (inputs); i++) {
    g_autofree gchar *text =
        g_strdup_printf ("videotestsrc pattern=circular "
                         "num-buffers=2 ! video/x-raw,width=96,height=72,%s ! "
                         "EFFECT "
                         "! video/x-raw,format=Y444 ! fakesink name=out",
            inputs[i]);
    g_autoptr (Player) drawn = player_new (element_name (__i__), "%s", text);
    g_autoptr (Player) passed = player_new (plain, "%s", text);

    player_run (drawn);
    player_run (passed);
    fail_unless_equals_int (player_count (drawn), 2);
    fail_unless (players_psnr (drawn, passed) < 45, "%s", inputs[i]);
  }
}
GST_END_TEST;

/* Goggles with a gain show what becomes of the darkest levels. */
GST_START_TEST (draws_full_range_grey_as_it_does_rgb)
{
  const gchar *text =
      "videotestsrc pattern=solid-color foreground-color=0xff0a0a0a "
      "num-buffers=1 ! "
      "video/x-raw,format=RGBA ! videoconvert ! video/x-raw,format=%s ! "
      "EFFECT ! %s ! videoconvert ! video/x-raw,format=RGBA ! fakesink "
      "name=out";
  const gchar *element = "autonightgoggles gain=8";
  /* Where downstream has no wish, grey comes out as Y444. */
  const gchar *cases[][3] = { { "GRAY8", "video/x-raw",
                                  "video/x-raw,format=Y444" },
    { "GRAY8", "video/x-raw,format=BGRx", "video/x-raw" },
    { "GRAY16_LE", "video/x-raw", "video/x-raw" } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Player) grey =
        player_new (element, text, cases[i][0], cases[i][1]);
    g_autoptr (Player) rgb = player_new (element, text, "RGBA", cases[i][2]);

    player_run (grey);
    player_run (rgb);
    fail_unless (player_level (rgb, 0) > 20);
    fail_unless (players_psnr (grey, rgb) > 44, "%f dB",
        players_psnr (grey, rgb));
  }
}
GST_END_TEST;

GST_START_TEST (draws_hdr_from_gl_memory_as_from_system_memory)
{
  const gchar *colorimetries[] = { "bt2100-hlg", "bt2100-pq" };
  const gchar *text =
      "videotestsrc num-buffers=2 ! video/x-raw,format=P010_10LE,"
      "width=64,height=48,colorimetry=%s%s ! EFFECT%s ! fakesink name=out";

  for (gint i = 0; i < 4; i++) {
    g_autoptr (Player) expected =
        player_new (element_name (__i__), text, colorimetries[i % 2], "", "");
    g_autoptr (Player) player = player_new (element_name (__i__), text,
        colorimetries[i % 2], TO_GL, i / 2 ? " ! " GL_CAPS : "");

    player_run (expected);
    player_run (player);

    GstVideoInfo info = sample_info (player_sample (player, 0));
    fail_unless (gst_video_colorimetry_matches (&info.colorimetry,
        colorimetries[i % 2]));
    fail_unless (isinf (players_psnr (player, expected)));
  }
}
GST_END_TEST;

GST_START_TEST (takes_dmabuf_caps_only_through_glupload)
{
  g_autoptr (GstElement) element = gst_object_ref_sink (
      gst_element_factory_make (element_name (__i__), NULL));
  g_autoptr (GstElement) upload =
      gst_object_ref_sink (gst_element_factory_make ("glupload", NULL));
  g_autoptr (GstCaps) dmabuf =
      gst_caps_from_string ("video/x-raw(memory:DMABuf)");
  g_autoptr (GstCaps) direct =
      gst_pad_query_caps (video_pad_of (element), dmabuf);

  fail_unless (gst_caps_is_empty (direct));
  fail_unless (gst_element_link (upload, element));

  g_autoptr (GstCaps) uploaded =
      gst_pad_query_caps (pad_of (upload, "sink"), dmabuf);
  fail_if (gst_caps_is_empty (uploaded));
}
GST_END_TEST;

static GstVideoOverlayComposition *
new_white_overlay (void)
{
  g_autoptr (GstBuffer) pixels = gst_buffer_new_allocate (NULL, 64, NULL);

  gst_buffer_memset (pixels, 0, 0xff, 64);
  gst_buffer_add_video_meta (pixels, GST_VIDEO_FRAME_FLAG_NONE,
      GST_VIDEO_OVERLAY_COMPOSITION_FORMAT_RGB, 4, 4);

  g_autoptr (GstVideoOverlayRectangle) rectangle =
      gst_video_overlay_rectangle_new_raw (pixels, 140, 100, 40, 40,
          GST_VIDEO_OVERLAY_FORMAT_FLAG_NONE);
  return gst_video_overlay_composition_new (rectangle);
}

GST_START_TEST (draws_an_overlay_that_comes_with_gl_frames)
{
  const gchar *text = "gltestsrc pattern=black num-buffers=2 ! %s" OUT_OF_GL;
  g_autoptr (Player) titled = player_new (element_name (__i__), text,
      "overlaycomposition name=overlay");
  g_autoptr (Player) plain =
      player_new (element_name (__i__), text, "identity");

  g_signal_connect (player_get (titled, "overlay"), "draw",
      G_CALLBACK (new_white_overlay), NULL);
  player_run (titled);
  player_run (plain);
  fail_unless (player_level (titled, 1) > player_level (plain, 1) + 50);
}
GST_END_TEST;

GST_START_TEST (takes_video_and_mask_in_every_format)
{
  guint n;
  const GstVideoFormat *formats = gst_video_formats_raw (&n);

  for (guint i = 0; i < n; i++) {
    const gchar *format = gst_video_format_to_string (formats[i]);
    g_autofree gchar *text = g_strdup_printf (WHITE_SOURCE
        " num-buffers=1 ! video/x-raw,width=128,height=64,format=%s "
        "! EFFECT ! video/x-raw,format=RGBA ! fakesink name=out " WHITE_SOURCE
        " num-buffers=1 ! video/x-raw,width=128,height=64,format=%s "
        "! MASK",
        format, format);
    g_autofree gchar *element = g_strconcat (masked_name (__i__),
        " output=occlusion mask-channel=luma", NULL);
    g_autoptr (Player) player = player_new (element, "%s", text);

    player_run (player);
    fail_unless (player_count (player) == 1 && player_level (player, 0) > 225,
        "%s", format);
  }
}
GST_END_TEST;

#define FRAMES_A_MEMORY 7

static GstPadProbeReturn
change_memory (GstPad *pad, GstPadProbeInfo *probe, gpointer filter)
{
  guint64 n = GST_BUFFER_OFFSET (GST_PAD_PROBE_INFO_BUFFER (probe));

  if (n % FRAMES_A_MEMORY == 0)
    gst_util_set_object_arg (filter, "caps",
        n / FRAMES_A_MEMORY % 2 ? GL_CAPS : "video/x-raw");
  return GST_PAD_PROBE_OK;
}

static GstPadProbeReturn
count_changes (GstPad *pad, GstPadProbeInfo *probe, gpointer count)
{
  /* It is odd while the frames are drawn in GL. */
  if (draws_in_gl (GST_PAD_PARENT (pad)) != *(gint *) count % 2)
    ++*(gint *) count;
  return GST_PAD_PROBE_OK;
}

/* For 30 frames from an element named "video". */
static void
run_with_changes (Player *player)
{
  gint n_changes = 0;

  gst_pad_add_probe (pad_of (player_get (player, "video"), "src"),
      GST_PAD_PROBE_TYPE_BUFFER, change_memory, player_get (player, "memory"),
      NULL);
  gst_pad_add_probe (pad_of (player->element, "src"), GST_PAD_PROBE_TYPE_BUFFER,
      count_changes, &n_changes, NULL);
  player_run (player);
  fail_unless_equals_int (n_changes, 4);
  fail_unless_equals_int (player_count (player), 30);
}

#define VIDEO WHITE_SOURCE " name=video num-buffers=30 ! " AT_30

GST_START_TEST (follows_a_change_of_memory_and_keeps_its_settings)
{
  const gchar *settings = strstr (element_name (__i__), "godrays")
      ? "output=rays seed=3 keyframes=\"mix 0:0.1 1:1\""
      : strstr (element_name (__i__), "goggles")
      ? "preset=binocular,power-on"
      : "preset=clean keyframes=\"mix 0:0.1 1:1\"";
  g_autofree gchar *element =
      g_strdup_printf ("%s %s", element_name (__i__), settings);
  g_autoptr (Player) changing = player_new (element, VIDEO SWITCH OUT_OF_GL);
  g_autoptr (Player) steady = player_new (element, VIDEO TO_OUT);

  run_with_changes (changing);
  player_run (steady);
  fail_unless (players_psnr (changing, steady) > 35, "%f dB",
      players_psnr (changing, steady));
}
GST_END_TEST;

GST_START_TEST (the_mask_stays_paired_through_changes_of_memory)
{
  const gchar *texts[] = {
    VIDEO SWITCH OUT_OF_GL NUMBERED_SOURCE " ! " AT_30 " ! MASK",
    VIDEO SWITCH OUT_OF_GL NUMBERED_SOURCE " ! " AT_30 TO_GL " ! MASK",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++) {
    g_autoptr (Player) player = PLAYER (texts[i]);

    run_with_changes (player);
    assert_paired (player, 30, 30);
  }
}
GST_END_TEST;

GST_START_TEST (a_mask_that_has_ended_is_held_through_changes_of_memory)
{
  g_autoptr (Player) player =
      PLAYER (VIDEO SWITCH OUT_OF_GL FED_SOURCE " format=time ! MASK");

  push_numbered (player, 77, 0);
  player_set_state (player, GST_STATE_PAUSED);
  end_feed (player);
  run_with_changes (player);
  assert_held (player, 0, 30, 77);
}
GST_END_TEST;

/* Each seek, and each stop, meets a change of memory at another point. */
GST_START_TEST (seeks_and_stops_during_changes_of_memory)
{
  g_autoptr (Player) player = PLAYER (
      WHITE_SOURCE " name=video ! " AT_30 SWITCH OUT_OF_GL NUMBERED_SOURCE
                   " ! " AT_30 " ! MASK");
  g_autoptr (GRand) random = g_rand_new_with_seed (14);

  gst_pad_add_probe (pad_of (player_get (player, "video"), "src"),
      GST_PAD_PROBE_TYPE_BUFFER, change_memory, player_get (player, "memory"),
      NULL);
  for (gint i = 0; i < 24; i++) {
    guint n = g_rand_int_range (random, 1, 2 * FRAMES_A_MEMORY);

    if (i % 6 == 0) {
      player_set_state (player, GST_STATE_READY);
      player_set_state (player, GST_STATE_PAUSED);
    }
    player_set_state (player, GST_STATE_PLAYING);
    player_seek (player, 1, 100 * g_rand_int_range (random, 0, 40), -1);
    player_await_frames (player, n);
    for (guint frame = 0; frame < n; frame++)
      fail_unless_equals_int (mask_number (player, frame),
          frame_number (player, frame));
  }
}
GST_END_TEST;

typedef struct {
  Player *player;
  gint n_left; /* atomic: events and queries before the seek, once in GL */
  gint is_in_gl; /* atomic */
  GAsyncQueue *seekers;
} Ambush;

static gpointer
seek_past_the_change (gpointer pipeline)
{
  fail_unless (gst_element_seek_simple (pipeline, GST_FORMAT_TIME,
      GST_SEEK_FLAG_FLUSH, (gint64) frame_time (FRAMES_A_MEMORY + 2)));
  return NULL;
}

static GstPadProbeReturn
spring_ambush (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Ambush *ambush = data;
  GstCaps *caps;

  if (GST_IS_EVENT (probe->data) &&
      GST_EVENT_TYPE (probe->data) == GST_EVENT_CAPS) {
    gst_event_parse_caps (probe->data, &caps);
    if (gst_caps_features_contains (gst_caps_get_features (caps, 0),
            "memory:GLMemory"))
      g_atomic_int_set (&ambush->is_in_gl, TRUE);
  }
  if (g_atomic_int_get (&ambush->is_in_gl) &&
      (!GST_IS_QUERY (probe->data) || GST_QUERY_IS_SERIALIZED (probe->data)) &&
      g_atomic_int_dec_and_test (&ambush->n_left)) {
    g_async_queue_push (ambush->seekers,
        g_thread_new ("seek", seek_past_the_change, ambush->player->pipeline));
    await_rest ();
  }
  return GST_PAD_PROBE_OK;
}

static void
lay_ambush (GstPad *pad, Ambush *ambush)
{
  gst_pad_add_probe (pad,
      GST_PAD_PROBE_TYPE_DATA_DOWNSTREAM | GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM |
          GST_PAD_PROBE_TYPE_PUSH,
      spring_ambush, ambush, NULL);
}

static void
ambush_the_twin (GstBin *bin, GstBin *parent, GstElement *child, Ambush *ambush)
{
  if (g_str_equal (GST_OBJECT_NAME (child), "twin"))
    lay_ambush (pad_of (child, "src"), ambush);
}

/* Each step of the change, up to its first frame, is cut short in turn. */
GST_START_TEST (a_seek_may_interrupt_the_change_to_gl)
{
  for (gint step = 1; step <= 8; step++) {
    g_autoptr (Player) player = player_new (element_name (__i__),
        WHITE_SOURCE " name=video ! " AT_30 SWITCH OUT_OF_GL);
    g_autoptr (GAsyncQueue) seekers = g_async_queue_new ();
    Ambush ambush = { player, step, FALSE, seekers };

    gst_pad_add_probe (pad_of (player_get (player, "video"), "src"),
        GST_PAD_PROBE_TYPE_BUFFER, change_memory, player_get (player, "memory"),
        NULL);
    lay_ambush (video_pad_of (player->element), &ambush);
    g_signal_connect (player->element, "deep-element-added",
        G_CALLBACK (ambush_the_twin), &ambush);
    player_set_state (player, GST_STATE_PAUSED);
    player_set_state (player, GST_STATE_PLAYING);
    g_thread_join (g_async_queue_pop (seekers));
    player_await_frames (player, 2);
    fail_unless_equals_int (frame_number (player, 0), FRAMES_A_MEMORY + 2);
    player_set_state (player, GST_STATE_NULL);
  }
}
GST_END_TEST;

static Suite *
auto_suite (void)
{
  Suite *suite = suite_create ("auto");
  TCase *tcase = add_case (suite);

  add_for_elements (tcase, draws_on_the_cpu_in_system_memory_and_loads_no_gl);
  add_for_elements (tcase, draws_in_gl_in_gl_memory_and_stays_there);
  add_for_elements (tcase, takes_gl_memory_without_the_gl_plugin);
  add_for_elements (tcase, gives_the_memory_that_downstream_takes);
  tcase_add_test (tcase, says_when_only_the_mask_is_linked);
  add_for_elements (tcase,
      choosing_the_gl_twin_makes_upstream_negotiate_only_once);
  add_for_elements (tcase, converts_what_the_effect_lacks);
  tcase_add_test (tcase, draws_full_range_grey_as_it_does_rgb);
  add_for_elements (tcase, draws_hdr_from_gl_memory_as_from_system_memory);
  add_for_elements (tcase, takes_dmabuf_caps_only_through_glupload);
  add_for_elements (tcase, follows_a_change_of_memory_and_keeps_its_settings);
  add_for_masked (tcase, the_mask_stays_paired_through_changes_of_memory);
  add_for_masked (tcase,
      a_mask_that_has_ended_is_held_through_changes_of_memory);
  add_for_elements (tcase, draws_an_overlay_that_comes_with_gl_frames);
  add_for_masked (tcase, seeks_and_stops_during_changes_of_memory);
  add_for_elements (tcase, a_seek_may_interrupt_the_change_to_gl);
  add_for_masked (tcase, takes_video_and_mask_in_every_format);
  return suite;
}

GST_CHECK_MAIN (auto);
