/* The elements among cameras, encoders, players and editors. */
#include "pipelines/numbered.h"

#include <math.h>

#define SIZE "width=96,height=64,framerate=30/1"
#define TO_RGBA " ! videoconvert ! video/x-raw,format=RGBA"
#define DECODE "filesrc location=\"%s\" ! decodebin"
#define BALL \
  "videotestsrc pattern=ball background-color=0xff808080 num-buffers=30"

/* A second of lossless video that can be sought to any frame. */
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

  add_for_elements (tcase, records_a_live_camera);
  add_for_elements (tcase, is_the_video_filter_of_playbin);
  add_for_elements (tcase, is_an_effect_in_ges);
  add_for_masked (tcase, takes_its_mask_from_a_second_file);
  add_for_masked (tcase, takes_a_mask_keyed_from_the_same_source);
  add_for_elements (tcase, videocrop_crops_before_the_effect);
  return suite;
}

GST_CHECK_MAIN (applications);
