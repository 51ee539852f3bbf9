/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Files, keyframes and sizes that must be refused, and how. */
#include "pipelines/frames.h"
#include "pipelines/knobs.h"
#include "pipelines/numbered.h"

#include <sys/resource.h>
#include <unistd.h>

#define PIPELINE "videotestsrc num-buffers=1 ! " AT_30 TO_OUT

typedef struct {
  const gchar *property, *value, *cause;
} Mistake;

static guint32
png_crc (const guint8 *bytes, gsize n)
{
  guint32 crc = G_MAXUINT32;

  for (gsize i = 0; i < 8 * n; i++)
    crc = (crc >> 1) ^ ((crc ^ bytes[i / 8] >> i % 8) & 1 ? 0xedb88320 : 0);
  return ~crc;
}

static const gchar *
good_png (void)
{
  g_autoptr (Picture) picture = picture_load ("rays-forest.jpg", 32, 24);

  picture_save (picture, scratch_file ("good.png"));
  return scratch_file ("good.png");
}

/* A PNG whose header claims this size, cut to a share of its bytes. */
static const gchar *
altered_png (const gchar *name, guint32 width, guint32 height, gdouble share)
{
  g_autofree guint8 *bytes = NULL;
  gsize size;

  fail_unless (
      g_file_get_contents (good_png (), (gchar **) &bytes, &size, NULL));
  GST_WRITE_UINT32_BE (bytes + 16, width);
  GST_WRITE_UINT32_BE (bytes + 20, height);

  guint32 crc = GUINT32_TO_BE (png_crc (bytes + 12, 17));
  memcpy (bytes + 29, &crc, sizeof crc);
  fail_unless (g_file_set_contents (scratch_file (name), (gchar *) bytes,
      (gssize) (share * size), NULL));
  return scratch_file (name);
}

static GArray *
list_mistakes (GstElement *element)
{
  g_autoptr (GPtrArray) images = list_image_properties (element);
  GArray *mistakes = g_array_new (FALSE, FALSE, sizeof (Mistake));
  const Mistake in_keyframes[] = {
    { "keyframes", "mix 0:1 oops", "oops" },
    { "keyframes", "nonesuch 0:1", "nonesuch" },
  };

  g_array_append_vals (mistakes, in_keyframes, G_N_ELEMENTS (in_keyframes));
  for (guint i = 0; i < images->len; i++) {
    const gchar *name = images->pdata[i];
    const Mistake in_files[] = {
      { name, scratch_file ("missing.png"), "No such file" },
      { name, g_get_tmp_dir (), g_get_tmp_dir () },
      { name, altered_png ("empty.png", 32, 24, 0), "empty.png" },
      { name, altered_png ("half.png", 32, 24, 0.5), "half.png" },
      { name, altered_png ("wide.png", 16385, 1, 1), "16384 pixels" },
      { name, altered_png ("large.png", 8001, 8000, 1), "64 megapixels" },
      { name, altered_png ("huge.png", 60000, 60000, 1), "16384 pixels" },
    };

    g_array_append_vals (mistakes, in_files, G_N_ELEMENTS (in_files));
  }
  return mistakes;
}

/* Leaves less than any of the refused sizes would take. */
static void
cap_memory (void)
{
  /* A sanitizer's own mappings would not fit. */
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  g_autofree gchar *status = NULL;
  struct rlimit limit;

  fail_unless (g_file_get_contents ("/proc/self/status", &status, NULL, NULL));
  getrlimit (RLIMIT_DATA, &limit);
  limit.rlim_cur = 1024 *
      (g_ascii_strtoull (strstr (status, "VmData:") + 7, NULL, 10) + 150000);
  fail_if (setrlimit (RLIMIT_DATA, &limit));
  fail_if (g_try_malloc ((gsize) 8001 * 8000 * 3));
#endif
}

GST_START_TEST (a_mistake_is_an_error_at_the_start)
{
  g_autoptr (Player) player = player_new (element_name (__i__), PIPELINE);
  g_autoptr (GArray) mistakes = list_mistakes (player->element);

  for (guint i = 0; i < mistakes->len; i++) {
    const Mistake *mistake = &g_array_index (mistakes, Mistake, i);

    g_object_set (player->element, mistake->property, mistake->value, NULL);
    fail_unless_equals_int (gst_element_set_state (player->pipeline,
                                GST_STATE_PLAYING),
        GST_STATE_CHANGE_FAILURE);
    assert_message_says (player_take_message (player, GST_MESSAGE_ERROR),
        mistake->property, mistake->cause);
    player_set_state (player, GST_STATE_NULL);
    g_object_set (player->element, mistake->property, NULL, NULL);
  }
  player_run (player);
  fail_unless_equals_int (player_count (player), 1);
}
GST_END_TEST;

GST_START_TEST (a_mistake_while_playing_is_a_warning_and_changes_nothing)
{
  GstVideoInfo info = video_info ("RGBA", 32, 24, NULL);
  g_autoptr (Rig) rig = rig_with_info (element_name (__i__), &info);
  g_autoptr (GArray) mistakes = list_mistakes (rig->element);
  g_autoptr (GstBuffer) input = photo_frame (&info);

  gst_buffer_unref (rig_process (rig, input, 0));
  cap_memory ();
  for (guint i = 0; i < mistakes->len; i++) {
    const Mistake *mistake = &g_array_index (mistakes, Mistake, i);
    const gchar *good = g_str_equal (mistake->property, "keyframes")
        ? "mix 0:0.8"
        : good_png ();
    g_autofree gchar *kept = NULL;

    g_object_set (rig->element, mistake->property, good, NULL);
    g_autoptr (GstBuffer) before = rig_process (rig, input, 0);
    g_object_set (rig->element, mistake->property, mistake->value, NULL);
    assert_message_says (gst_bus_pop_filtered (rig->bus, GST_MESSAGE_WARNING),
        mistake->property, mistake->cause);

    g_autoptr (GstBuffer) after = rig_process (rig, input, 0);
    assert_same_frames (before, after, &info);
    g_object_get (rig->element, mistake->property, &kept, NULL);
    fail_unless_equals_string (kept, good);
  }
}
GST_END_TEST;

GST_START_TEST (an_image_in_a_pipe_is_refused_before_it_is_decoded)
{
  GstVideoInfo info = video_info ("RGBA", 32, 24, NULL);
  g_autoptr (Rig) rig = rig_with_info (masked_name (__i__), &info);
  g_autofree gchar *bytes = NULL;
  gint ends[2];
  gsize size;

  fail_unless (g_file_get_contents (altered_png ("huge.png", 20000, 20000, 1),
      &bytes, &size, NULL));
  fail_if (pipe (ends));
  fail_unless_equals_int (write (ends[1], bytes, size), size);
  close (ends[1]);

  g_autofree gchar *path = g_strdup_printf ("/dev/fd/%d", ends[0]);
  cap_memory ();
  g_object_set (rig->element, "mask-location", path, NULL);
  assert_message_says (gst_bus_pop_filtered (rig->bus, GST_MESSAGE_WARNING),
      "mask-location", "16384 pixels");
  close (ends[0]);
}
GST_END_TEST;

GST_START_TEST (an_error_tells_a_missing_file_from_a_broken_one)
{
  const struct {
    const gchar *path;
    GstResourceError code;
  } files[] = { { scratch_file ("missing.png"), GST_RESOURCE_ERROR_NOT_FOUND },
    { g_get_tmp_dir (), GST_RESOURCE_ERROR_OPEN_READ },
    { altered_png ("half.png", 32, 24, 0.5), GST_RESOURCE_ERROR_READ } };
  g_autofree gchar *folder = g_get_current_dir ();

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++) {
    g_autoptr (Player) player = player_new (masked_name (__i__), PIPELINE);
    g_autoptr (GError) error = NULL;
    g_autofree gchar *debug = NULL;

    g_object_set (player->element, "mask-location", files[i].path, NULL);
    player_set_state (player, GST_STATE_PLAYING);

    g_autoptr (GstMessage) message =
        player_take_message (player, GST_MESSAGE_ERROR);
    gst_message_parse_error (message, &error, &debug);
    fail_unless (g_error_matches (error, GST_RESOURCE_ERROR, files[i].code),
        "%s", error->message);
    fail_unless (strstr (debug, folder) != NULL, "%s", debug);
  }
}
GST_END_TEST;

/* Caps alone, with no frame, must bring the error. */
static void
assert_size_is_refused (Rig *rig, GstPad *pad, gint width, gint height)
{
  g_autoptr (GstCaps) caps =
      gst_caps_fixate (gst_pad_get_pad_template_caps (pad));

  gst_caps_set_simple (caps, "width", G_TYPE_INT, width, "height", G_TYPE_INT,
      height, NULL);
  gst_pad_send_event (pad, gst_event_new_stream_start ("large"));
  fail_if (gst_pad_send_event (pad, gst_event_new_caps (caps)));
  assert_message_says (gst_bus_pop_filtered (rig->bus, GST_MESSAGE_ERROR),
      "16384 pixels a side", NULL);
}

GST_START_TEST (a_frame_over_the_limit_is_refused_with_its_caps)
{
  const gint sizes[][2] = { { 16385, 16 }, { 16, 16385 }, { 20000, 20000 },
    { 1000000, 1000000 } };
  g_autoptr (Rig) rig = rig_new ("%s", element_name (__i__));
  g_autoptr (GstPad) mask = element_takes_mask (element_name (__i__))
      ? gst_element_request_pad_simple (rig->element, "mask")
      : NULL;
  g_autoptr (Picture) picture = picture_new (8, 8);

  g_autoptr (Rig) warm = rig_new ("%s", element_name (__i__));
  g_free (rig_render (warm, picture, 0));
  cap_memory ();
  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++) {
    assert_size_is_refused (rig, video_pad_of (rig->element), sizes[i][0],
        sizes[i][1]);
    if (mask)
      assert_size_is_refused (rig, mask, sizes[i][0], sizes[i][1]);
  }
}
GST_END_TEST;

GST_START_TEST (a_pixel_aspect_over_the_limit_is_refused_with_its_caps)
{
  const gint ratios[][2] = { { 1, 101 }, { 101, 1 }, { 1, 200000000 },
    { G_MAXINT, 1 } };
  g_autoptr (Rig) rig = rig_new ("%s", element_name (__i__));
  GstPad *pad = video_pad_of (rig->element);

  gst_pad_send_event (pad, gst_event_new_stream_start ("stretched"));
  for (gsize i = 0; i < G_N_ELEMENTS (ratios); i++) {
    g_autoptr (GstCaps) caps =
        gst_caps_fixate (gst_pad_get_pad_template_caps (pad));

    gst_caps_set_simple (caps, "pixel-aspect-ratio", GST_TYPE_FRACTION,
        ratios[i][0], ratios[i][1], NULL);
    fail_if (gst_pad_send_event (pad, gst_event_new_caps (caps)));
    assert_message_says (gst_bus_pop_filtered (rig->bus, GST_MESSAGE_ERROR),
        "1/100 and 100/1", NULL);
  }
}
GST_END_TEST;

GST_START_TEST (every_preset_draws_at_the_limits_of_pixel_aspect)
{
  const GstVideoInfo infos[] = { video_info ("RGBA", 2048, 2,
                                     "pixel-aspect-ratio=100/1"),
    video_info ("RGBA", 2, 2048, "pixel-aspect-ratio=1/100") };
  g_autoptr (Rig) rig = rig_new ("%s", element_name (__i__));
  g_auto (GStrv) names =
      gst_preset_get_preset_names (GST_PRESET (rig->element));

  for (gsize i = 0; i < G_N_ELEMENTS (infos); i++) {
    g_autoptr (GstBuffer) input = photo_frame (&infos[i]);

    rig_set_info (rig, &infos[i]);
    for (gchar **name = names; *name; name++) {
      g_object_set (rig->element, "preset", *name, NULL);
      gst_buffer_unref (rig_process (rig, input, 0));
      fail_if (gst_bus_pop_filtered (rig->bus, GST_MESSAGE_ERROR));
    }
  }
}
GST_END_TEST;

static Suite *
bad_input_suite (void)
{
  Suite *suite = suite_create ("bad-input");
  TCase *tcase = add_case (suite);

  add_for_elements (tcase, a_mistake_is_an_error_at_the_start);
  add_for_elements (tcase,
      a_mistake_while_playing_is_a_warning_and_changes_nothing);
  add_for_elements (tcase, a_frame_over_the_limit_is_refused_with_its_caps);
  add_for_elements (tcase,
      a_pixel_aspect_over_the_limit_is_refused_with_its_caps);
  if (!*twin_prefix ())
    add_for_elements (tcase, every_preset_draws_at_the_limits_of_pixel_aspect);
  add_for_masked (tcase, an_image_in_a_pipe_is_refused_before_it_is_decoded);
  add_for_masked (tcase, an_error_tells_a_missing_file_from_a_broken_one);
  return suite;
}

GST_CHECK_MAIN (bad_input);
