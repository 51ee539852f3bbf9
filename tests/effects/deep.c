/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Video of more than 8 bits, and HDR, in each such format that an element
 * takes. GST_DEBUG=check:4 prints each PSNR. */
#include "effects/expected.h"
#include "effects/scenes.h"
#include "pipelines/frames.h"

#define LUMA_DB 58

static GStrv
formats_from (const gchar *element, const gchar *pad, guint least_depth)
{
  g_auto (GStrv) all = formats_of (element, pad);
  g_autoptr (GStrvBuilder) chosen = g_strv_builder_new ();

  for (gchar **name = all; *name; name++) {
    if (video_info (*name, 2, 2, NULL).finfo->depth[0] >= least_depth)
      g_strv_builder_add (chosen, *name);
  }

  GStrv names = g_strv_builder_end (chosen);
  fail_unless (*names != NULL, "%s takes no deep video", element);
  return names;
}

static const struct {
  const gchar *for_yuv, *for_rgb;
  gdouble white;
} curves[] = {
  { NULL, NULL, 1 },
  { "colorimetry=bt2100-hlg", "colorimetry=1:1:15:7", 0.75 },
  { "colorimetry=bt2100-pq", "colorimetry=1:1:14:7", 0.58 },
};

static GstVideoInfo
curved_info (const gchar *format, gint width, gint height, gsize curve)
{
  GstVideoInfo plain = video_info (format, width, height, NULL);

  return video_info (format, width, height,
      GST_VIDEO_INFO_IS_YUV (&plain) ? curves[curve].for_yuv
                                     : curves[curve].for_rgb);
}

/* In grey, so that luma is all there is, and up to the top of the signal. */
static Picture *
grey_photo (gint index, gint width, gint height, gdouble white)
{
  Picture *photo = scene_photo (index, width, height);

  for (gint i = 0; i < width * height; i++) {
    gdouble *pixel = photo->pixels[i];

    pixel[0] = pixel[1] = pixel[2] = pixel_luma (pixel) / white;
  }
  return photo;
}

static gdouble
luma_psnr (GstBuffer *a, GstBuffer *b, const GstVideoInfo *info, gdouble white)
{
  if (GST_VIDEO_INFO_IS_YUV (info))
    return frames_luma_psnr (a, b, info);

  g_autoptr (Picture) first = picture_decode (a, info);
  g_autoptr (Picture) second = picture_decode (b, info);
  gdouble sum = 0;

  for (gint i = 0; i < info->width * info->height; i++)
    sum += pow (white *
            (pixel_luma (first->pixels[i]) - pixel_luma (second->pixels[i])),
        2);
  return -10 * log10 (sum / (info->width * info->height));
}

GST_START_TEST (luma_follows_the_formulas_at_the_defaults)
{
  const gchar *element = element_name (__i__);
  g_auto (GStrv) formats = formats_from (element, "src", 10);

  for (gchar **format = formats; *format; format++) {
    for (gsize curve = 0; curve < G_N_ELEMENTS (curves); curve++) {
      const GstVideoInfo info = curved_info (*format, 480, 270, curve);
      g_autoptr (Picture) photo =
          grey_photo ((gint) curve, 480, 270, curves[curve].white);
      g_autoptr (GstBuffer) input = picture_encode (photo, &info);
      g_autoptr (Rig) rig = rig_with_info (element, &info);
      g_autoptr (GstBuffer) expected = expected_frame (rig, input, NULL);
      g_autoptr (GstBuffer) output = rig_process (rig, input, 0);
      gdouble db = luma_psnr (output, expected, &info, curves[curve].white);

      GST_INFO ("%.1f dB: %s %s, white at %g", db, element, *format,
          curves[curve].white);
      fail_unless (db >= LUMA_DB, "%.1f dB: %s %s, white at %g", db, element,
          *format, curves[curve].white);
    }
  }
}
GST_END_TEST;

/* Settings under which each step of a ramp is a step of the output. */
static const gchar *const gentle[] = {
  ("nightvision auto-gain=false halo=0 gain=1 contrast=1 brightness=0 "
   "color=0xff000000 vignette=0 scanlines=0 noise=0 distortion=0 scale=1"),
  "nightgoggles lens-shape=none glow=0 vision-color=0xff000000",
  "godrays intensity=0.05 noise=0 threshold=0 softness=0 light-size=8",
};

#define RAMP_STEPS 876 /* of 10 bits in limited range */

static Picture *
ramp_new (void)
{
  Picture *ramp = picture_new (RAMP_STEPS, 16);

  for (gint i = 0; i < RAMP_STEPS * 16 * 3; i++)
    ramp->pixels[i / 3][i % 3] = (gdouble) (i / 3 % RAMP_STEPS) / RAMP_STEPS;
  return ramp;
}

/* Through 8 bits there could be no more than 256. */
static void
assert_keeps_steps (GstBuffer *output, const GstVideoInfo *info,
    const gchar *what)
{
  GstVideoFrame frame;
  gint n_steps = 0;

  fail_unless (gst_video_frame_map (&frame, info, output, GST_MAP_READ));
  for (gint x = 1; x < RAMP_STEPS; x++)
    n_steps +=
        frame_sample (&frame, 0, x, 8) > frame_sample (&frame, 0, x - 1, 8);
  gst_video_frame_unmap (&frame);
  fail_unless (n_steps >= RAMP_STEPS * 9 / 10, "%d steps: %s %s", n_steps, what,
      GST_VIDEO_INFO_NAME (info));
}

GST_START_TEST (a_ramp_keeps_its_steps)
{
  g_autofree gchar *description =
      g_strconcat (twin_prefix (), gentle[__i__], NULL);
  g_autofree gchar *element =
      g_strndup (description, strcspn (description, " "));
  g_autoptr (Picture) ramp = ramp_new ();
  g_auto (GStrv) formats = formats_from (element, "src", 10);

  for (gchar **format = formats; *format; format++) {
    const GstVideoInfo info = video_info (*format, RAMP_STEPS, 16, NULL);
    g_autoptr (GstBuffer) input = picture_encode (ramp, &info);
    g_autoptr (GstBuffer) output = render_once (description, &info, input);

    assert_keeps_steps (output, &info, element);
  }
}
GST_END_TEST;

/* A grey mask counts by its luma, and then a cut-out by its alpha. */
GST_START_TEST (a_deep_mask_counts_as_a_plain_one_does)
{
  const gchar *element = masked_name (__i__);
  g_autoptr (Picture) video = picture_new (64, 48);
  g_auto (GStrv) formats = formats_from (element, "mask", 10);

  for (gchar **format = formats; *format; format++) {
    const GstVideoInfo info = video_info (*format, 64, 48, NULL);

    for (gint cut_out = 0; cut_out <= GST_VIDEO_INFO_HAS_ALPHA (&info);
         cut_out++) {
      g_autoptr (Rig) rig = rig_new ("%s output=occlusion", element);
      g_autoptr (Picture) mask = scene_flat (64, 48, 0.2);

      for (gint i = 0; cut_out && i < 64 * 48; i++)
        mask->pixels[i][3] = 2.0 / 3;
      rig_push_mask (rig, &info, picture_encode (mask, &info));

      g_autoptr (Picture) output = rig_render (rig, video, 0);
      assert_near (scene_mean (output, 1), cut_out ? 2.0 / 3 : 0.2, 1.0 / 255);
    }
  }
}
GST_END_TEST;

static GstBuffer *
random_frame (const GstVideoInfo *info)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (Picture) black = picture_new (info->width, info->height);
  GstBuffer *buffer = picture_encode (black, info);
  GstVideoFrame frame;

  fail_unless (gst_video_frame_map (&frame, info, buffer, GST_MAP_READWRITE));
  for (gint c = 0; c < (gint) info->finfo->n_components; c++) {
    for (gint y = 0; y < GST_VIDEO_FRAME_COMP_HEIGHT (&frame, c); y++) {
      for (gint x = 0; x < GST_VIDEO_FRAME_COMP_WIDTH (&frame, c); x++)
        frame_set_sample (&frame, c, x, y,
            g_rand_int_range (random, 0, 1 << info->finfo->depth[c]));
    }
  }
  gst_video_frame_unmap (&frame);
  return buffer;
}

/* Each draws, and changes no sample by as much as half a step. */
static const gchar *const idle[] = {
  "godrays intensity=0.000001",
  "godrays intensity=0.000001 blend=screen mix=0.7",
  "nightgoggles active=false lens-color=0x00ff0000",
  "nightgoggles active=false lens-radius=2 mix=0.3",
  "nightvision mix=0.000001",
};

GST_START_TEST (an_unchanged_sample_comes_out_bit_for_bit)
{
  g_autofree gchar *description =
      g_strconcat (twin_prefix (), idle[__i__], NULL);
  g_autofree gchar *element =
      g_strndup (description, strcspn (description, " "));
  g_auto (GStrv) formats = formats_from (element, "src", 8);

  for (gchar **format = formats; *format; format++) {
    for (gsize curve = 0; curve < G_N_ELEMENTS (curves); curve++) {
      const GstVideoInfo info = curved_info (*format, 66, 38, curve);
      g_autoptr (GstBuffer) input = random_frame (&info);
      g_autoptr (GstBuffer) output = render_once (description, &info, input);

      assert_same_frames (output, input, &info);
    }
  }
}
GST_END_TEST;

/* Random YUV has channels far below black, which are black to the formulas. */
GST_START_TEST (screen_lights_no_more_than_add)
{
  const GstVideoInfo info = curved_info ("Y444_10LE", 66, 38, __i__);
  g_autoptr (GstBuffer) input = random_frame (&info);
  g_autoptr (GstBuffer) added =
      render_once ("godrays light-size=8 threshold=0.1", &info, input);
  g_autoptr (GstBuffer) screened =
      render_once ("godrays light-size=8 threshold=0.1 blend=screen", &info,
          input);
  GstVideoFrame frames[2];

  fail_unless (frames_differ_by (added, screened, &info) > 10);
  fail_unless (gst_video_frame_map (&frames[0], &info, added, GST_MAP_READ));
  fail_unless (gst_video_frame_map (&frames[1], &info, screened, GST_MAP_READ));
  for (gint i = 0; i < 66 * 38; i++)
    fail_unless (frame_sample (&frames[1], 0, i % 66, i / 66) <=
        frame_sample (&frames[0], 0, i % 66, i / 66) + 1);
  gst_video_frame_unmap (&frames[0]);
  gst_video_frame_unmap (&frames[1]);
}
GST_END_TEST;

/* What becomes of a picture that is half way from white to the signal's top. */
static const struct {
  const gchar *description;
  gboolean survives;
} highlights[] = {
  { "nightvision auto-gain=false gain=16 vignette=0 scanlines=0 noise=0",
      FALSE },
  { "nightgoggles lens-shape=none gain=16", FALSE },
  { "nightgoggles active=false lens-shape=none", TRUE },
  { "godrays intensity=8", TRUE },
  { "godrays intensity=8 blend=screen", TRUE },
};

GST_START_TEST (only_the_scenes_own_highlights_pass_reference_white)
{
  g_autofree gchar *description =
      g_strconcat (twin_prefix (), highlights[__i__].description, NULL);
  g_autofree gchar *element =
      g_strndup (description, strcspn (description, " "));
  g_auto (GStrv) formats = formats_from (element, "src", 10);

  for (gchar **format = formats; *format; format++) {
    for (gsize curve = 1; curve < G_N_ELEMENTS (curves); curve++) {
      const GstVideoInfo info = curved_info (*format, 64, 48, curve);
      const gdouble level = (1 + 1 / curves[curve].white) / 2;
      g_autoptr (Picture) bright = scene_flat (64, 48, level);
      g_autoptr (GstBuffer) input = picture_encode (bright, &info);
      g_autoptr (GstBuffer) output = render_once (description, &info, input);
      g_autoptr (Picture) result = picture_decode (output, &info);

      for (gint i = 0; i < 64 * 48; i++)
        assert_near (pixel_luma (result->pixels[i]),
            highlights[__i__].survives ? level : 1, 0.003);
    }
  }
}
GST_END_TEST;

#define WHITE_NITS 203

/* BT.2087's linear light from BT.709 to BT.2020, and the luminance of each. */
static const gdouble to_bt2020[3][3] = { { 0.6274, 0.3293, 0.0433 },
  { 0.0691, 0.9195, 0.0114 }, { 0.0164, 0.0880, 0.8956 } };
static const gdouble bt709[3] = { 0.2126, 0.7152, 0.0722 },
                     bt2020[3] = { 0.2627, 0.6780, 0.0593 };

static gdouble
dot (const gdouble a[3], const gdouble b[3])
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* Frames of this kind are encoded and decoded with no curve. */
static GstVideoInfo
as_signal (GstVideoInfo info)
{
  info.colorimetry.transfer = GST_VIDEO_TRANSFER_BT709;
  return info;
}

/* The signal with which a display shows the light that SDR's @pixel gives. The
 * formulas' shortcuts are not taken: the primaries change, and HLG's gamma goes
 * by luminance. */
static void
show_in_hdr (gdouble pixel[4], GstVideoTransferFunction transfer)
{
  gdouble sdr[3], nits[3];

  for (gint c = 0; c < 3; c++)
    sdr[c] = WHITE_NITS * pow (pixel[c], 2.4);
  for (gint c = 0; c < 3; c++)
    nits[c] = dot (to_bt2020[c], sdr);

  const gdouble luminance = MAX (dot (bt2020, nits), 1e-9) / 1000;
  for (gint c = 0; c < 3; c++)
    pixel[c] = transfer == GST_VIDEO_TRANSFER_SMPTE2084
        ? nits_signal (transfer, nits[c])
        : gst_video_transfer_function_encode (transfer,
              nits[c] / 1000 * pow (luminance, -0.2 / 1.2));
}

static gdouble
nits_of (const gdouble signal[4], GstVideoTransferFunction transfer)
{
  gdouble light[3];

  for (gint c = 0; c < 3; c++)
    light[c] = white_signal (transfer) == 1
        ? pow (signal[c], 2.4)
        : gst_video_transfer_function_decode (transfer, signal[c]);
  if (transfer == GST_VIDEO_TRANSFER_ARIB_STD_B67)
    return 1000 * pow (dot (bt2020, light), 1.2);
  return transfer == GST_VIDEO_TRANSFER_SMPTE2084
      ? 10000 * dot (bt2020, light)
      : WHITE_NITS * dot (bt709, light);
}

/* The mean light that comes out, when that of the SDR @scene goes in. */
static gdouble
nits_through (const gchar *look, const Picture *scene, const gchar *format,
    gsize curve)
{
  const GstVideoInfo info =
      curved_info (format, scene->width, scene->height, curve);
  const GstVideoInfo signal = as_signal (info);
  const gint n = scene->width * scene->height;
  g_autofree gchar *description = g_strconcat (twin_prefix (), look, NULL);
  g_autoptr (Picture) shown =
      scene_crop (scene, 0, 0, scene->width, scene->height);
  gdouble sum = 0;

  for (gint i = 0; i < n && curve > 0; i++)
    show_in_hdr (shown->pixels[i], info.colorimetry.transfer);

  g_autoptr (GstBuffer) input = picture_encode (shown, &signal);
  g_autoptr (GstBuffer) output = render_once (description, &info, input);
  g_autoptr (Picture) result = picture_decode (output, &signal);
  for (gint i = 0; i < n; i++)
    sum += nits_of (result->pixels[i], info.colorimetry.transfer);
  return sum / n;
}

static const gchar *const looks[] = {
  "nightvision",
  "nightvision preset=gen3",
  "nightvision preset=auto",
  "nightgoggles",
  "nightgoggles preset=binocular",
  "nightgoggles preset=auto",
  "godrays",
  "godrays preset=auto",
  "godrays output=rays light-size=8 threshold=0.05",
};

GST_START_TEST (the_same_light_gives_the_same_nits)
{
  const gchar *format = *twin_prefix () ? "RGB10A2_LE" : "P010_10LE";

  for (gint i = 0; i < 4; i++) {
    g_autoptr (Picture) photo = scene_photo (i, 256, 144);

    scene_scale (photo, i == 3 ? 0.25 : 1);

    const gdouble sdr = nits_through (looks[__i__], photo, format, 0);
    for (gsize curve = 1; curve < G_N_ELEMENTS (curves); curve++) {
      const gdouble hdr = nits_through (looks[__i__], photo, format, curve);

      GST_INFO ("%.3g nits for %.3g, %.2f: %s on photo %d, white at %g", hdr,
          sdr, hdr / sdr, looks[__i__], i, curves[curve].white);
      fail_unless (fabs (hdr - sdr) <= sdr / 5, "%g nits for %g: %s, photo %d",
          hdr, sdr, looks[__i__], i);
    }
  }
}
GST_END_TEST;

/* Greys a tenth under and over the threshold's light, in every format. */
GST_START_TEST (a_threshold_lies_at_the_same_nits)
{
  const gdouble threshold = __i__ ? 0.8 : 0.3;
  g_autofree gchar *look =
      g_strdup_printf ("godrays output=occlusion softness=0 threshold=%s",
          __i__ ? "0.8" : "0.3");
  g_autofree gchar *element = g_strconcat (twin_prefix (), "godrays", NULL);
  g_auto (GStrv) formats = formats_from (element, "src", 8);

  for (gint is_over = 0; is_over < 2; is_over++) {
    g_autoptr (Picture) grey =
        scene_flat (17, 9, threshold * pow (is_over ? 1.1 : 0.9, 1 / 2.4));

    for (gchar **format = formats; *format; format++) {
      for (gsize curve = 0; curve < G_N_ELEMENTS (curves); curve++)
        assert_near (nits_through (look, grey, *format, curve),
            !is_over * WHITE_NITS, is_over ? 0.01 : 5);
    }
  }
}
GST_END_TEST;

/* At an odd size, and with alpha where the format has it. */
GST_START_TEST (hdr_follows_the_formulas_in_every_format)
{
  const gchar *element = element_name (__i__);
  g_auto (GStrv) formats = formats_from (element, "src", 8);
  g_autoptr (Picture) photo = scene_photo (1, 107, 61);

  scene_scale (photo, 1.3);
  for (gint i = 0; i < 107 * 61; i++)
    photo->pixels[i][3] = MIN (0.5 + i % 107 / 107.0, 1);

  for (gchar **format = formats; *format; format++) {
    const GstVideoInfo info =
        curved_info (*format, 107, 61, 1 + (format - formats) % 2);
    g_autoptr (GstBuffer) input = picture_encode (photo, &info);
    g_autoptr (Rig) rig = rig_with_info (element, &info);
    g_autoptr (GstBuffer) expected = expected_frame (rig, input, NULL);
    g_autoptr (GstBuffer) output = rig_process (rig, input, 0);
    const gdouble db = frames_psnr (output, expected, &info);

    GST_INFO ("%.1f dB: %s %s", db, element, *format);
    fail_unless (db >= (GST_VIDEO_INFO_IS_YUV (&info) ? 40 : 44),
        "%.1f dB: %s %s", db, element, *format);
  }
}
GST_END_TEST;

#define HDR_FIELDS                                           \
  "mastering-display-info=(string)"                          \
  "35400:14600:8500:39850:6550:2300:15635:16450:10000000:1," \
  "content-light-level=(string)1000:400"

GST_START_TEST (hdr_caps_and_metas_pass)
{
  const gchar *element = element_name (__i__);
  const gchar *tags[] = { GST_META_TAG_VIDEO_STR, NULL };

  /* As a decoder's meta for dynamic HDR metadata is tagged. */
  if (!gst_meta_get_info ("SceneLight"))
    gst_meta_register_custom ("SceneLight", tags, NULL, NULL, NULL);

  g_auto (GStrv) formats = formats_from (element, "src", 10);
  for (gchar **format = formats; *format; format++) {
    const GstVideoInfo info = curved_info (*format, 64, 48, 2);
    g_autoptr (GstCaps) plain = gst_video_info_to_caps (&info);
    g_autofree gchar *start = gst_caps_to_string (plain);
    g_autofree gchar *text = g_strconcat (start, "," HDR_FIELDS, NULL);
    g_autoptr (GstCaps) sent = gst_caps_from_string (text);
    g_autoptr (Rig) rig = rig_new ("%s", element);
    g_autoptr (GstBuffer) input = photo_frame (&info);

    gst_harness_set_src_caps (rig->video, gst_caps_ref (sent));
    gst_buffer_add_custom_meta (input, "SceneLight");

    g_autoptr (GstBuffer) output =
        push_and_pull (rig, gst_buffer_ref (input), 0);
    g_autoptr (GstCaps) got = gst_pad_get_current_caps (rig->video->sinkpad);
    fail_unless (gst_caps_is_subset (got, sent));
    fail_unless (gst_buffer_get_custom_meta (output, "SceneLight") != NULL);
  }
}
GST_END_TEST;

static guint
depth_at (GstPad *pad)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  GstVideoInfo info;

  fail_unless (gst_video_info_from_caps (&info, caps));
  return info.finfo->depth[0];
}

static GstPadProbeReturn
check_depth (GstPad *pad, GstPadProbeInfo *probe, gpointer deep)
{
  fail_unless_equals_int (depth_at (pad) > 8, GPOINTER_TO_INT (deep));
  return GST_PAD_PROBE_OK;
}

/* videotestsrc lists its deepest formats first. */
GST_START_TEST (only_deep_video_is_drawn_deep)
{
  const gchar *sources[] = { "", "! videoconvert",
    "! video/x-raw,format=I420 ! videoconvert", "! video/x-raw,format=NV12",
    "! video/x-raw,format=P010_10LE",
    "! video/x-raw,format=I420_10LE ! videoconvert" };

  for (gsize i = 0; i < G_N_ELEMENTS (sources); i++) {
    g_autoptr (Player) player = player_new (element_name (__i__),
        "videotestsrc num-buffers=2 %s ! EFFECT ! fakesink name=out",
        sources[i]);

    gst_pad_add_probe (video_pad_of (player->element),
        GST_PAD_PROBE_TYPE_BUFFER, check_depth,
        GINT_TO_POINTER (strstr (sources[i], "_10LE") != NULL), NULL);
    player_run (player);
    fail_unless_equals_int (player_count (player), 2);
  }
}
GST_END_TEST;

static Suite *
deep_suite (void)
{
  Suite *suite = suite_create ("deep");
  TCase *tcase = add_case (suite);

  add_for_elements (tcase, luma_follows_the_formulas_at_the_defaults);
  tcase_add_loop_test (tcase, a_ramp_keeps_its_steps, 0, G_N_ELEMENTS (gentle));
  add_for_masked (tcase, a_deep_mask_counts_as_a_plain_one_does);
  tcase_add_loop_test (tcase, an_unchanged_sample_comes_out_bit_for_bit, 0,
      G_N_ELEMENTS (idle));
  tcase_add_loop_test (tcase,
      only_the_scenes_own_highlights_pass_reference_white, 0,
      G_N_ELEMENTS (highlights));
  if (!*twin_prefix ())
    tcase_add_loop_test (tcase, screen_lights_no_more_than_add, 0,
        G_N_ELEMENTS (curves));
  tcase_add_loop_test (tcase, the_same_light_gives_the_same_nits, 0,
      G_N_ELEMENTS (looks));
  tcase_add_loop_test (tcase, a_threshold_lies_at_the_same_nits, 0, 2);
  add_for_elements (tcase, hdr_follows_the_formulas_in_every_format);
  add_for_elements (tcase, hdr_caps_and_metas_pass);
  add_for_elements (tcase, only_deep_video_is_drawn_deep);
  return suite;
}

GST_CHECK_MAIN (deep);
