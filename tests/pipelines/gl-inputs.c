/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What comes with GL memory: caps features, metas, and fields. */
#include "pipelines/frames.h"

#define GL_FRAME \
  "gltestsrc num-buffers=1 ! video/x-raw(memory:GLMemory),width=64,height=48"

static gboolean
has_feature (GstPad *pad, const gchar *feature)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);

  return gst_caps_features_contains (gst_caps_get_features (caps, 0), feature);
}

static GstPadProbeReturn
keep_buffer (GstPad *pad, GstPadProbeInfo *probe, gpointer kept)
{
  gst_buffer_replace (kept, probe->data);
  return GST_PAD_PROBE_OK;
}

static void
keep_last_buffer (GstPad *pad, GstBuffer **kept)
{
  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, keep_buffer, kept, NULL);
}

GST_START_TEST (an_overlay_composition_passes)
{
  g_autoptr (Player) player = player_new ("",
      "gltestsrc num-buffers=1 ! textoverlay text=a ! %s name=effect ! "
      "fakesink",
      element_name (__i__));
  GstPad *src = pad_of (player->element, "src");
  g_autoptr (GstBuffer) output = NULL;

  keep_last_buffer (src, &output);
  player_run (player);
  fail_unless (
      has_feature (src, GST_CAPS_FEATURE_META_GST_VIDEO_OVERLAY_COMPOSITION));
  fail_unless (gst_buffer_get_video_overlay_composition_meta (output) != NULL);
}
GST_END_TEST;

static GstPadProbeReturn
replace_caps (GstPad *pad, GstPadProbeInfo *probe, gpointer text)
{
  if (GST_EVENT_TYPE (probe->data) == GST_EVENT_CAPS) {
    g_autoptr (GstCaps) caps = gst_caps_from_string (text);

    gst_event_unref (probe->data);
    probe->data = gst_event_new_caps (caps);
  }
  return GST_PAD_PROBE_OK;
}

/* GStreamer's own GL elements can give neither such features nor fields. */
static Player *
relabelled_player_new (const gchar *element, const gchar *caps)
{
  Player *player =
      player_new ("", GL_FRAME " ! %s name=effect ! fakesink", element);

  gst_pad_add_probe (GST_PAD_PEER (video_pad_of (player->element)),
      GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, replace_caps, (gpointer) caps, NULL);
  return player;
}

#define RELABELLED "format=RGBA,width=64,framerate=30/1,texture-target=2D"

GST_START_TEST (any_other_feature_passes)
{
  g_autoptr (Player) player = relabelled_player_new (element_name (__i__),
      "video/x-raw(memory:GLMemory,meta:Other),height=48," RELABELLED);

  player_run (player);
  fail_unless (has_feature (pad_of (player->element, "src"), "meta:Other"));
}
GST_END_TEST;

static GstPadProbeReturn
claim_height (GstPad *pad, GstPadProbeInfo *probe, gpointer height)
{
  gst_buffer_get_video_meta (probe->data)->height = GPOINTER_TO_UINT (height);
  return GST_PAD_PROBE_OK;
}

GST_START_TEST (a_field_is_drawn_at_the_frames_proportions)
{
  g_autoptr (Player) field = relabelled_player_new (element_name (__i__),
      "video/x-raw(memory:GLMemory,format:Interlaced),"
      "interlace-mode=alternate,height=96," RELABELLED);
  g_autoptr (Player) squeezed = relabelled_player_new (element_name (__i__),
      "video/x-raw(memory:GLMemory),pixel-aspect-ratio=1/"
      "2,height=48," RELABELLED);
  g_autoptr (GstBuffer) actual = NULL, expected = NULL;
  guint8 pixels[64 * 48 * 4];

  gst_pad_add_probe (video_pad_of (field->element), GST_PAD_PROBE_TYPE_BUFFER,
      claim_height, GUINT_TO_POINTER (96), NULL);
  keep_last_buffer (pad_of (field->element, "src"), &actual);
  keep_last_buffer (pad_of (squeezed->element, "src"), &expected);
  player_run (field);
  player_run (squeezed);
  fail_unless_equals_int (gst_buffer_extract (expected, 0, pixels,
                              sizeof pixels),
      sizeof pixels);
  fail_if (gst_buffer_memcmp (actual, 0, pixels, sizeof pixels));
}
GST_END_TEST;

GST_START_TEST (system_memory_does_not_link)
{
  for (gint i = 0; i < 2; i++) {
    g_autoptr (GstElement) bin = gst_object_ref_sink (gst_bin_new (NULL));
    GstElement *effect = gst_element_factory_make (element_name (__i__), NULL);
    GstElement *peer = gst_parse_launch ("capsfilter caps=video/x-raw", NULL);

    gst_bin_add_many (GST_BIN (bin), effect, peer, NULL);
    fail_if (
        i ? gst_element_link (effect, peer) : gst_element_link (peer, effect));
  }
}
GST_END_TEST;

static gboolean
holds (GstBuffer *output, GstBuffer *input)
{
  gpointer state = NULL;
  const GstMeta *meta;

  while ((meta = gst_buffer_iterate_meta_filtered (output, &state,
              GST_PARENT_BUFFER_META_API_TYPE))) {
    if (((const GstParentBufferMeta *) meta)->buffer == input)
      return TRUE;
  }
  return FALSE;
}

GST_START_TEST (the_output_holds_its_inputs)
{
  const gboolean masked = element_takes_mask (element_name (__i__));
  g_autoptr (Player) player =
      player_new ("", GL_FRAME " ! %s name=effect ! fakesink %s",
          element_name (__i__), masked ? GL_FRAME " ! effect.mask" : "");
  g_autoptr (GstBuffer) video = NULL, mask = NULL, output = NULL;

  keep_last_buffer (video_pad_of (player->element), &video);
  keep_last_buffer (pad_of (player->element, "src"), &output);
  if (masked)
    keep_last_buffer (pad_of (player->element, "mask"), &mask);
  player_run (player);
  fail_unless (holds (output, video));
  fail_unless (!masked || holds (output, mask));
}
GST_END_TEST;

/* Each matrix, as glimagesink shows it, does what the flip's method does. */
static const struct {
  GstVideoOrientationMethod method;
  float matrix[16];
} turns[] = {
  { GST_VIDEO_ORIENTATION_IDENTITY,
      { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 } },
  { GST_VIDEO_ORIENTATION_VERT,
      { 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1 } },
  { GST_VIDEO_ORIENTATION_90R,
      { 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1 } },
};

static Picture *
turned (const Picture *picture, GstVideoOrientationMethod method)
{
  const gint last = picture->width - 1;
  Picture *result = picture_new (last + 1, last + 1);

  for (gint y = 0; y <= last; y++) {
    for (gint x = 0; x <= last; x++)
      memcpy (picture_at (result, x, y),
          method == GST_VIDEO_ORIENTATION_VERT
              ? picture_at (picture, x, last - y)
              : method == GST_VIDEO_ORIENTATION_90R
              ? picture_at (picture, y, last - x)
              : picture_at (picture, x, y),
          sizeof (gdouble[4]));
  }
  return result;
}

static GstPadProbeReturn
add_matrix (GstPad *pad, GstPadProbeInfo *probe, gpointer matrix)
{
  probe->data = gst_buffer_make_writable (probe->data);
  memcpy (gst_buffer_add_video_affine_transformation_meta (probe->data)->matrix,
      matrix, sizeof (float[16]));
  return GST_PAD_PROBE_OK;
}

/* It is added behind glupload, which would drop it. */
static void
transform_at (GstElement *element, GstPad *pad, gconstpointer matrix)
{
  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, add_matrix,
      (gpointer) matrix, NULL);
}

/* The picture is its own mask. */
static GstBuffer *
render_with_matrix (const gchar *element, const Picture *picture,
    const GstVideoInfo *info, const float matrix[16])
{
  g_autoptr (Rig) rig = rig_with_info (element, info);
  g_autoptr (GstBuffer) input = picture_encode (picture, info);

  if (matrix) {
    transform_at (rig->element, video_pad_of (rig->element), matrix);
    g_signal_connect (rig->element, "pad-added", G_CALLBACK (transform_at),
        (gpointer) matrix);
  }
  if (element_takes_mask (element))
    rig_push_mask (rig, info, picture_encode (picture, info));
  return rig_process (rig, input, 0);
}

GST_START_TEST (an_affine_transformation_comes_before_the_effect)
{
  const gchar *element = element_name (__i__);
  g_auto (GStrv) formats = formats_of (element, "src");
  g_autoptr (Picture) photo = picture_load ("rays-forest.jpg", 64, 64);

  for (gchar **format = formats; *format; format++) {
    const GstVideoInfo info = video_info (*format, 64, 64, NULL);

    for (gsize i = 0; i < G_N_ELEMENTS (turns); i++) {
      g_autoptr (Picture) seen = turned (photo, turns[i].method);
      g_autoptr (GstBuffer) expected =
          render_with_matrix (element, seen, &info, NULL);
      g_autoptr (GstBuffer) actual =
          render_with_matrix (element, photo, &info, turns[i].matrix);

      assert_same_frames (actual, expected, &info);
    }
  }
}
GST_END_TEST;

GST_START_TEST (a_transformation_that_is_done_leaves_no_meta)
{
  static const float shrink[16] = { 0.5F, 0, 0, 0, 0, 0.5F, 0, 0, 0, 0, 1, 0, 0,
    0, 0, 1 };
  const GstVideoInfo info = video_info ("RGBA", 64, 64, NULL);
  g_autoptr (Rig) rig = rig_with_info (element_name (__i__), &info);
  g_autoptr (GstBuffer) drawn = NULL;

  g_object_set (rig->element, "mix", 1e-6, NULL);
  transform_at (rig->element, video_pad_of (rig->element), shrink);
  keep_last_buffer (pad_of (rig->element, "src"), &drawn);
  g_autoptr (GstBuffer) output = push_and_pull (rig, photo_frame (&info), 0);
  g_autoptr (Picture) picture = picture_decode (output, &info);

  fail_if (gst_buffer_get_video_affine_transformation_meta (drawn));
  for (gint i = 0; i < 64 * 64; i++)
    fail_unless (picture->pixels[i][3] == (i % 64 < 32 && i / 64 >= 32));
}
GST_END_TEST;

static Suite *
gl_inputs_suite (void)
{
  Suite *suite = suite_create ("gl-inputs");
  TCase *tcase = add_case (suite);

  add_for_elements (tcase, an_overlay_composition_passes);
  add_for_elements (tcase, any_other_feature_passes);
  add_for_elements (tcase, a_field_is_drawn_at_the_frames_proportions);
  add_for_elements (tcase, system_memory_does_not_link);
  add_for_elements (tcase, the_output_holds_its_inputs);
  add_for_elements (tcase, an_affine_transformation_comes_before_the_effect);
  add_for_elements (tcase, a_transformation_that_is_done_leaves_no_meta);
  return suite;
}

GST_CHECK_MAIN (gl_inputs);
