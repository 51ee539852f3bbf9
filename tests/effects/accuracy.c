/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The elements against the reference. GST_DEBUG=check:4 prints each PSNR. */
#include "effects/expected.h"
#include "effects/reference.h"
#include "effects/scenes.h"

#include <glib/gstdio.h>

#define YUV_DB 40
#define DEEP_LUMA_DB 58
#define N_RANDOM_SETTINGS 40

/* For godrays' meters and shading, which its gain magnifies up to 40 times. */
#define METERED_DB 40
#define UNMETERED                                                   \
  "auto-threshold=false auto-intensity=false definition=0 reach=0 " \
  "source-color=0 tail-color=0 alpha-mode=keep"

static const struct {
  const gchar *name;
  gdouble rgb_db;
} effects[] = { { "nightvision", 48 }, { "nightgoggles", 44 },
  { "godrays", 46 } };

enum {
  VISION,
  GOGGLES,
  RAYS,
  N_EFFECTS
};

static Rig *
effect_rig (gint effect, const gchar *settings)
{
  Rig *rig = rig_new ("%s%s", twin_prefix (), effects[effect].name);

  scene_set (rig->element, settings);
  return rig;
}

/* Light on nothing has its full colour however faint it is, so there the colour
 * counts by its alpha, as it does once it is composited. */
static void
premultiply (GstBuffer **frame, const GstVideoInfo *info)
{
  g_autoptr (Picture) picture = picture_decode (*frame, info);

  for (gint i = 0; i < 3 * picture->width * picture->height; i++)
    picture->pixels[i / 3][i % 3] *= picture->pixels[i / 3][3];
  gst_buffer_unref (*frame);
  *frame = picture_encode (picture, info);
}

static void
check (Rig *rig, gint effect, const Picture *photo, GstVideoInfo info,
    const Picture *mask, const gchar *what)
{
  g_autoptr (GstBuffer) input = picture_encode (photo, &info);

  rig_set_info (rig, &info);
  g_autoptr (GstBuffer) output = rig_process (rig, input, 0);
  g_autoptr (GstBuffer) expected = expected_frame (rig, input, mask);

  if (strstr (what, "output=rays") && strstr (what, "alpha-mode=straight") &&
      reference_rays_are_metered (rig->element)) {
    premultiply (&output, &info);
    premultiply (&expected, &info);
  }

  gdouble db = frames_psnr (output, expected, &info);
  gdouble least =
      GST_VIDEO_INFO_IS_YUV (&info) ? YUV_DB : effects[effect].rgb_db;

  if (effect == RAYS && reference_rays_are_metered (rig->element))
    least = METERED_DB;
  GST_INFO ("%.1f dB: %s %s %dx%d %s", db, effects[effect].name,
      GST_VIDEO_INFO_NAME (&info), info.width, info.height, what);
  fail_unless (db >= least, "%.1f dB: %s %s %s", db, effects[effect].name,
      GST_VIDEO_INFO_NAME (&info), what);
}

static const struct {
  gint effect;
  const gchar *settings;
} chosen[] = {
  { VISION, "" },
  { VISION,
      "distortion=1 scale=1.1 gain=2 contrast=3 vignette=0.5 "
      "scanline-count=40" },
  { VISION, "contrast=0.5 brightness=0 color=0xff000000" },
  { VISION, "contrast=0 brightness=0" },
  { VISION, "gain=16" },
  { VISION, "gain=16 contrast=4 scanlines=1" },
  { VISION, "distortion=-1 scale=3 vignette=0" },
  { VISION, "scale=0" },
  { VISION, "gain=8 local-gain=1 shoulder=1 infrared=1 scintillation=1" },
  { VISION, "hot-spot=1 blur=0.004 scale=1.2 vignette=0" },
  { VISION, "hot-spot=0.6 local-gain=0.6 shoulder=0.3 blur=0.03" },
  { GOGGLES,
      "gain=16 glow=8 auto-gain=true auto-gain-target=1 lens-fit=1 "
      "lens-x=0.2 lens-edge=0" },
  { GOGGLES,
      "gain=16 glow=8 glow-color=0xff00ff00 auto-gain=true auto-gain-target=1 "
      "lens-edge=0.5 blur=0.02" },
  { GOGGLES, "" },
  { GOGGLES, "lens-shape=double saturation=0 blur=0.01 lens-color=0xc0200000" },
  { GOGGLES,
      "lens-shape=quad lens-edge=0 lens-radius=0.3 lens-stretch=0.7 blur=0" },
  { GOGGLES, "lens-shape=none blur=0.05" },
  { GOGGLES, "gain=16 glow=8 lens-edge=1" },
  { GOGGLES, "gain=6 blur=0.0075" },
  { GOGGLES, "active=false lens-edge=0.3 lens-color=0x80ff8000" },
  { RAYS, "" },
  { RAYS, "light-x=0.36 light-y=0.49 blend=screen color=0xffffe0b0" },
  { RAYS, "output=rays light-size=8 feather=0" },
  { RAYS, "output=rays length=0" },
  { RAYS, "output=rays length=0.005 light-size=3" },
  { RAYS, "output=rays length=0.02 light-size=3" },
  { RAYS, "output=rays length=0.06 light-size=3" },
  { RAYS, "output=rays length=0.2 light-size=3" },
  { RAYS, "output=rays length=0.5 light-size=3" },
  { RAYS, "light-x=-2 light-y=3 light-size=8 intensity=3" },
  { RAYS, "light-x=0.7 light-y=-0.1 length=0.7 light-size=2" },
  { RAYS, "light-mode=direction light-azimuth=-50 light-size=2 intensity=3" },
  { RAYS, "output=occlusion softness=0" },
  { RAYS, "output=rays light-size=3 noise=1 shimmer=1 streaks=1 seed=5" },
  { RAYS, "light-mode=parallel light-angle=30 streaks=0.5 intensity=2" },
  { RAYS, "output=rays light-mode=parallel light-angle=-100 length=0.2" },
  { RAYS, "output=rays light-mode=parallel light-angle=45 length=0.1" },
  { RAYS, "output=rays light-mode=parallel light-angle=160 length=0.02" },
  { RAYS, "blend=darken mask-invert=true edges=0.7 light-size=2 intensity=2" },
  { RAYS, "quality=fast length=0.6 intensity=3" },
  { RAYS, "reach=1 tail-color=0xc0ff2000 intensity=3 light-size=2" },
  { RAYS, "light-mode=track definition=1 source-color=1 intensity=6" },
  { RAYS, "auto-threshold=true auto-intensity=true blend=screen" },
  { RAYS, "light-mode=auto shimmer=0.5 tail-color=0xc0ff2000 beams=0.8" },
  { RAYS, "preset=auto light-mode=follow light-x=1.04 light-y=0.3" },
  { RAYS, "preset=auto light-mode=follow light-x=-0.3 light-y=0.9" },
  { RAYS, "alpha-mode=straight opacity=0.4 intensity=2" },
  { RAYS, "alpha-mode=premultiplied opacity=0.6 intensity=4 mix=0.8" },
};

GST_START_TEST (chosen_settings_on_photographs)
{
  for (gint i = 0; i < (chosen[__i__].effect == RAYS ? 2 : 4); i++) {
    g_autoptr (Rig) rig =
        effect_rig (chosen[__i__].effect, chosen[__i__].settings);
    g_autoptr (Picture) photo = scene_photo (i, 640, 360);
    check (rig, chosen[__i__].effect, photo,
        video_info ("RGBA", 640, 360, NULL), NULL, chosen[__i__].settings);
  }
}
GST_END_TEST;

GST_START_TEST (random_settings)
{
  const gint effect = __i__ % N_EFFECTS, round = __i__ / N_EFFECTS;
  const gchar *format = *twin_prefix () || round % 4 < 3 ? "RGBA" : "NV12";
  const gint width = 400 + round % 7 * 9, height = 225 + round % 5 * 7;
  g_autoptr (GRand) random = g_rand_new_with_seed (__i__);
  g_autoptr (Rig) rig = effect_rig (effect, "");
  g_autofree gchar *settings = scene_randomize (rig->element, random);
  g_autoptr (Picture) photo = scene_photo (round + round / 4, width, height);
  g_autoptr (Picture) mask =
      effect == RAYS && round % 2 ? scene_branches (300, 170) : NULL;

  if (effect == RAYS)
    scene_set (rig->element,
        round % 4 < 2 ? "lights=1" : "lights=1 " UNMETERED);
  if (mask)
    scene_set_mask (rig, mask);
  check (rig, effect, photo,
      video_info (format, width, height,
          round % 3 ? NULL : "pixel-aspect-ratio=64/45"),
      mask, settings);
}
GST_END_TEST;

static const struct {
  gint effect;
  const gchar *settings;
} runs[] = {
  { VISION, "persistence=0.1 auto-gain-time=0.1" },
  { VISION, "noise=0.6 noise-size=0.01 seed=7 noise-y-speed=-3 halo=2" },
  { RAYS, "shimmer=0.8 shimmer-speed=3 intensity=2 light-size=2" },
  { VISION, "local-gain=1 shoulder=0.7 auto-gain-time=0.1" },
  { VISION, "denoise=1" },
  { VISION, "denoise=0.5 infrared=0.7 local-gain=0.5 persistence=0.05" },
  { VISION, "blur=0.01 hot-spot=1 persistence=0.1" },
  { VISION, "scintillation=1 noise-size=0.015 honeycomb=1 blemishes=1 seed=3" },
  { GOGGLES, "auto-gain=true auto-gain-time=0.1" },
};

/* A noisy pan, then a cut, for what moves with time and what is remembered. */
GST_START_TEST (runs_of_frames)
{
  const GstVideoInfo info = video_info ("RGBA", 320, 180, NULL);
  g_autoptr (Rig) rig = effect_rig (runs[__i__].effect, runs[__i__].settings);
  g_auto (Memory) memory = { 0 };

  rig_set_info (rig, &info);
  for (gint frame = 0; frame < 8; frame++) {
    const GstClockTime time = FRAME_TIME (200 + frame, 25);
    g_autoptr (Picture) wide = scene_photo (frame < 5 ? 0 : 3, 340, 180);
    g_autoptr (Picture) photo = scene_crop (wide, MIN (frame, 2), 0, 320, 180);

    scene_add_noise (photo, 0.015, frame);

    g_autoptr (GstBuffer) input = picture_encode (photo, &info);
    g_autoptr (Picture) video = picture_decode (input, &info);
    g_autoptr (GstBuffer) output = rig_process (rig, input, time);
    g_autoptr (Picture) result = reference_render (rig->element,
        &(Scene){ .video = video,
            .pixel_aspect = 1,
            .n_taps = DEFINING_TAPS,
            .time = (gdouble) time / GST_SECOND,
            .is_cut = frame == 5,
            .memory = &memory });
    g_autoptr (GstBuffer) expected = picture_encode (result, &info);
    const gdouble db = frames_psnr (output, expected, &info);

    GST_INFO ("%.1f dB: frame %d of %s", db, frame, runs[__i__].settings);
    fail_unless (db >= effects[runs[__i__].effect].rgb_db,
        "%.1f dB: frame %d of %s", db, frame, runs[__i__].settings);
  }
}
GST_END_TEST;

GST_START_TEST (full_hd)
{
  g_autoptr (Rig) rig = effect_rig (__i__, "");
  g_autoptr (Picture) photo = scene_photo (0, 1920, 1080);
  g_autoptr (Picture) mask = __i__ == RAYS ? scene_branches (1920, 1080) : NULL;

  if (mask)
    scene_set_mask (rig, mask);
  check (rig, __i__, photo, video_info ("RGBA", 1920, 1080, NULL), mask, "");
}
GST_END_TEST;

static const gchar *const goggles_in_cells[] = { "blur=0.0075",
  "blur=0.005 saturation=0 gain=4 lens-edge=0.08",
  "blur=0.008 gain=16 glow=8 lens-shape=double lens-color=0xff4080c0",
  "blur=0.0075 gain=16 glow=8 lens-edge=0.14 lens-color=0xff4080c0",
  "blur=0.0075 gain=16 lens-shape=none",
  "blur=0.0048 gain=2.5 glow=0 lens-shape=none",
  "blur=0.0048 gain=11 lens-shape=none", "blur=0.0073 gain=4 lens-shape=none",
  "blur=0.02 lens-shape=none",
  "blur=0.05 lens-shape=quad lens-radius=0.2 lens-y=0.1" };

/* At these sizes 4:2:0 is drawn in cells, which any thread may start on. */
GST_START_TEST (goggles_in_subsampled_video)
{
  const gchar *settings = goggles_in_cells[__i__ / 2];
  const gint odd = __i__ % 2;
  g_autoptr (Rig) rig = effect_rig (GOGGLES, settings);
  g_autoptr (Picture) photo = scene_photo (odd, 640 - odd, 360 - odd);

  scene_set (rig->element, odd ? "n-threads=3" : "n-threads=1");
  check (rig, GOGGLES, photo,
      video_info (odd ? "I420" : "NV12", photo->width, photo->height,
          odd ? "colorimetry=1:4:0:0" : NULL),
      NULL, settings);
}
GST_END_TEST;

GST_START_TEST (rays_between_bars)
{
  static const gchar *const settings[] = { "", "output=rays", "quality=fast",
    "alpha-mode=straight blend=screen" };
  const GstVideoRectangle area = __i__ % 2
      ? (GstVideoRectangle){ 41, 0, 237, 180 }
      : (GstVideoRectangle){ 0, 23, 320, 134 };
  g_autoptr (Rig) rig = effect_rig (RAYS, "keep-bars=true intensity=3");
  g_autoptr (Picture) photo = scene_photo (1, area.w, area.h);
  g_autoptr (Picture) frame = scene_flat (320, 180, 0);

  scene_set (rig->element, settings[__i__ / 2]);
  scene_paste (frame, photo, area.x, area.y);
  check (rig, RAYS, frame, video_info ("RGBA", 320, 180, NULL), NULL,
      settings[__i__ / 2]);
}
GST_END_TEST;

GST_START_TEST (beams_through_a_mask)
{
  g_autoptr (Rig) rig = effect_rig (RAYS, "preset=auto");
  g_autoptr (Picture) wall = scene_flat (320, 180, 0.4);
  g_autoptr (Picture) mask = scene_flat (320, 180, 0);

  scene_add_disc (mask, 70, 60, 25, 1);
  scene_set_mask (rig, mask);
  check (rig, RAYS, wall, video_info ("RGBA", 320, 180, NULL), mask, "beams");
}
GST_END_TEST;

static const gchar *const gentle_tubes[] = { "contrast=1 distortion=-0.15",
  "contrast=1.3 scale=0.45 vignette=0",
  "contrast=2.6 scale=0.95 distortion=0.05 vignette=0",
  "contrast=4 gain=16 noise=0.8 scanlines=1",
  "gain=16 auto-gain-target=1 distortion=0" };

/* These are warped in two passes from a ring, and shaded straight to the frame.
 */
GST_START_TEST (gentle_tubes_on_one_thread)
{
  static const gchar *const formats[] = { "NV12", "UYVY", "I420_10LE", "YUY2",
    "xBGR" };
  g_autoptr (Rig) rig = effect_rig (VISION, gentle_tubes[__i__ / 5]);
  g_autoptr (Picture) photo = scene_photo (__i__, 602, 301);

  scene_set (rig->element, "n-threads=1");
  check (rig, VISION, photo, video_info (formats[__i__ % 5], 602, 301, NULL),
      NULL, gentle_tubes[__i__ / 5]);
}
GST_END_TEST;

GST_START_TEST (rays_in_a_narrow_frame)
{
  const gint width = 16 << __i__, height = 4096 >> __i__;
  g_autoptr (Rig) rig = effect_rig (RAYS, "light-y=0.1 threshold=0.5");
  g_autoptr (Picture) photo = scene_photo (1, width, height);

  check (rig, RAYS, photo, video_info ("RGBA", width, height, NULL), NULL, "");
}
GST_END_TEST;

/* With all that the defaults turn on, at sizes where blurs work on cells. */
GST_START_TEST (ten_bit_luma_at_the_defaults)
{
  const gint effect = __i__ / 2, height = __i__ % 2 ? 1080 : 720;
  const GstVideoInfo info = video_info ("P010_10LE", height * 16 / 9, height,
      __i__ % 2 ? "colorimetry=bt709" : "colorimetry=bt2100-hlg");
  g_autoptr (Rig) rig = effect_rig (effect, "");
  g_autoptr (Picture) photo =
      scene_photo (effect == GOGGLES, info.width, info.height);
  g_autoptr (GstBuffer) input = picture_encode (photo, &info);

  rig_set_info (rig, &info);
  g_autoptr (GstBuffer) output = rig_process (rig, input, 0);
  g_autoptr (GstBuffer) expected = expected_frame (rig, input, NULL);
  const gdouble db = frames_luma_psnr (output, expected, &info);

  GST_INFO ("%.1f dB: %s at %d", db, effects[effect].name, height);
  fail_unless (db >= DEEP_LUMA_DB, "%.1f dB: %s at %d", db,
      effects[effect].name, height);
}
GST_END_TEST;

/* Branches of one pixel still cast their shadows, each pixel close to right.
 */
GST_START_TEST (thin_branches_are_kept)
{
  g_autoptr (Rig) rig =
      effect_rig (RAYS, "output=rays light-size=2 length=0.5");
  g_autoptr (Picture) mask = scene_branches (640, 360);

  scene_set_mask (rig, mask);
  check (rig, RAYS, mask, video_info ("RGBA", 640, 360, NULL), mask,
      "branches");

  g_autoptr (GstBuffer) input = picture_encode (mask, &rig->info);
  g_autoptr (GstBuffer) output = rig_process (rig, input, 0);
  g_autoptr (GstBuffer) expected = expected_frame (rig, input, mask);
  fail_unless (frames_differ_by (output, expected, &rig->info) <= 12);
}
GST_END_TEST;

static void
fade_alpha (Picture *picture)
{
  for (gint i = 0; i < picture->width * picture->height; i++)
    picture->pixels[i][3] =
        (i % picture->width + i / picture->width) % 256 / 255.0;
}

static const gchar *const formats[] = { "I420", "YV12", "NV12", "NV21", "Y42B",
  "Y444", "YUY2", "UYVY", "AYUV", "P010_10LE", "I420_10LE", "I422_10LE",
  "Y444_10LE", "RGB", "BGR", "RGBx", "BGRx", "xRGB", "xBGR", "RGBA", "BGRA",
  "ARGB", "ABGR", "ARGB64", "RGBA64_LE", "GRAY8", "GRAY16_LE", "GRAY16_BE" };
#define N_YUV_FORMATS 13
#define N_VIDEO_FORMATS 25

GST_START_TEST (every_format)
{
  static const gchar *const colorimetries[] = { "colorimetry=bt601",
    "colorimetry=bt709", "colorimetry=bt2020", "colorimetry=1:4:0:0",
    "colorimetry=1:3:5:1", "colorimetry=1:6:11:7" };
  const gint effect = __i__ % N_EFFECTS, format = __i__ / N_EFFECTS;

  for (gint i = 0; i < (format < N_YUV_FORMATS ? 6 : 2); i++) {
    const gchar *colorimetry = format < N_YUV_FORMATS ? colorimetries[i] : NULL;
    g_autoptr (Rig) rig = effect_rig (effect, i % 3 == 1 ? "mix=0.6" : "");
    g_autoptr (Picture) photo = scene_photo (i, 212 + i, 120 + i % 2);

    fade_alpha (photo);
    check (rig, effect, photo,
        video_info (formats[format], photo->width, photo->height, colorimetry),
        NULL, colorimetry ? colorimetry : "");
  }
}
GST_END_TEST;

GST_START_TEST (shafts_in_every_format)
{
  static const gchar *const deep[] = { "P010_10LE", "Y444_10LE", "ARGB64" };
  static const gchar *const settings[] = { "preset=auto",
    "preset=underwater edges=0.5 blend=darken quality=fast",
    "preset=title mask-threshold=0.5 mask-softness=0.3 mix=0.8" };
  const gchar *format =
      __i__ < N_VIDEO_FORMATS ? formats[__i__] : deep[__i__ - N_VIDEO_FORMATS];
  const gboolean is_hdr = __i__ >= N_VIDEO_FORMATS;
  const GstVideoInfo info = video_info (format, 212 + __i__ % 2, 120,
      !is_hdr              ? NULL
          : *format == 'A' ? "colorimetry=1:1:15:7"
                           : "colorimetry=bt2100-hlg");

  for (gsize i = 0; i < G_N_ELEMENTS (settings); i++) {
    g_autoptr (Rig) rig = effect_rig (RAYS, settings[i]);
    g_autoptr (Picture) photo = scene_photo (1, info.width, info.height);

    if (GST_VIDEO_INFO_HAS_ALPHA (&info))
      fade_alpha (photo);
    check (rig, RAYS, photo, info, NULL, settings[i]);
  }
}
GST_END_TEST;

/* The corners of the colour cube, up to the top of the signal, where chroma
 * is many times reference white. */
GST_START_TEST (rays_over_saturated_highlights)
{
  const GstVideoInfo info = video_info (__i__ % 2 ? "P010_10LE" : "Y444", 128,
      64, __i__ / 2 % 2 ? "colorimetry=bt2100-pq" : "colorimetry=bt2100-hlg");
  const gdouble white = __i__ / 2 % 2 ? 0.58 : 0.75;
  const gchar *settings = __i__ / 4 ? "blend=screen" : "blend=add";
  g_autoptr (Rig) rig =
      effect_rig (RAYS, "intensity=4 light-size=8 threshold=0.1");
  g_autoptr (Picture) bars = picture_new (info.width, info.height);

  for (gint i = 0; i < info.width * info.height; i++) {
    const gint corner = i % info.width / 16, dimming = i / info.width / 16;

    for (gint c = 0; c < 3; c++)
      bars->pixels[i][c] = (corner >> c & 1) * (1 - dimming / 4.0) / white;
  }
  scene_set (rig->element, settings);
  check (rig, RAYS, bars, info, NULL, settings);
}
GST_END_TEST;

GST_START_TEST (every_mask_format)
{
  g_autoptr (Picture) photo = scene_photo (0, 212, 120);

  for (gint size = 1; size <= 3; size++) {
    g_autoptr (Rig) rig = effect_rig (RAYS, "intensity=2 light-size=2");
    g_autoptr (Picture) branches = size < 3
        ? scene_branches (106 * size, 60 * size)
        : scene_photo (2, 106 * size, 60 * size);
    GstVideoInfo info =
        video_info (formats[__i__], branches->width, branches->height, NULL);

    if (size == 3)
      fade_alpha (branches);

    GstBuffer *buffer = picture_encode (branches, &info);
    g_autoptr (Picture) mask = picture_decode (buffer, &info);
    rig_push_mask (rig, &info, buffer);
    check (rig, RAYS, photo, video_info ("RGBA", 212, 120, NULL), mask,
        formats[__i__]);
  }
}
GST_END_TEST;

/* A mask's highlights are no more than white. */
GST_START_TEST (masks_in_any_range_and_in_hdr)
{
  static const gchar *const masks[][2] = {
    { "I420_10LE", "colorimetry=1:4:0:0" },
    { "P010_10LE", "colorimetry=bt2100-hlg" },
    { "NV12", "colorimetry=bt2100-pq" },
    { "RGBA64_LE", "colorimetry=1:1:14:7" },
  };
  const GstVideoInfo info =
      video_info (masks[__i__ / 2][0], 212, 120, masks[__i__ / 2][1]);
  g_autoptr (Rig) rig = effect_rig (RAYS,
      __i__ % 2 ? "output=occlusion" : "light-size=2 mask-invert=true");
  g_autoptr (Picture) photo = scene_photo (0, 212, 120);
  g_autoptr (Picture) bright = scene_photo (1, 212, 120);

  scene_scale (bright, 1.7);

  GstBuffer *buffer = picture_encode (bright, &info);
  const GstVideoTransferFunction transfer = info.colorimetry.transfer;
  GstVideoInfo as_sdr = info;

  /* A mask is a matte, not light, so it counts by its signal. */
  as_sdr.colorimetry.transfer = GST_VIDEO_TRANSFER_BT709;
  g_autoptr (Picture) mask = GST_VIDEO_INFO_IS_YUV (&info)
      ? picture_decode_y (buffer, &as_sdr)
      : picture_decode (buffer, &as_sdr);
  scene_scale (mask, 1 / white_signal (transfer));
  rig_push_mask (rig, &info, buffer);
  check (rig, RAYS, photo, video_info ("RGBA", 212, 120, NULL), mask,
      masks[__i__ / 2][0]);
}
GST_END_TEST;

GST_START_TEST (infrared_in_every_format)
{
  g_autoptr (Rig) rig =
      effect_rig (VISION, "infrared=1 local-gain=1 shoulder=0.5");
  g_autoptr (Picture) photo = scene_photo (__i__ % 2 + 1, 213, 121);

  check (rig, VISION, photo, video_info (formats[__i__], 213, 121, NULL), NULL,
      "infrared");
}
GST_END_TEST;

GST_START_TEST (local_gain_and_infrared_in_hdr)
{
  g_autoptr (Rig) rig = effect_rig (VISION,
      __i__ ? "infrared=1 local-gain=1 shoulder=0.5"
            : "infrared=0.5 local-gain=1 scintillation=1");
  g_autoptr (Picture) photo = scene_photo (0, 320, 180);

  scene_scale (photo, 1.7);
  check (rig, VISION, photo,
      video_info (*twin_prefix () ? "RGB10A2_LE" : "P010_10LE", 320, 180,
          *twin_prefix () ? "colorimetry=1:1:14:7" : "colorimetry=bt2100-pq"),
      NULL, "PQ");
}
GST_END_TEST;

static const struct {
  gint effect;
  const gchar *settings;
} layers[] = {
  { VISION, "vignette-location=@" },
  { VISION, "scanline-location=@ scanlines=0.8 scanline-tiles=3.3" },
  { VISION, "scanline-location=@ scanlines=1 scanline-tiles=0.01" },
  { VISION, "scanline-location=@ scanline-tiles=256" },
  { VISION, "noise-location=@ noise=0.7" },
  { VISION,
      "vignette-location=@ scanline-location=@ noise-location=@ noise=0.5 "
      "vignette=0.6 gain=3" },
  { RAYS, "color-location=@ intensity=4" },
};

/* Each with a grey image, a coloured one, and one that is partly transparent.
 */
GST_START_TEST (image_layers)
{
  const gint effect = layers[__i__ / 3].effect, kind = __i__ % 3;
  g_autoptr (Picture) image = kind == 0 ? scene_branches (61, 47)
                                        : scene_photo (2, 90 * kind, 70 * kind);
  g_autoptr (Picture) photo = scene_photo (1, 320, 180);
  g_autoptr (GString) settings = g_string_new (layers[__i__ / 3].settings);
  g_autofree gchar *path = NULL;

  if (kind == 2)
    fade_alpha (image);
  g_close (g_file_open_tmp ("layer-XXXXXX.png", &path, NULL), NULL);
  picture_save (image, path);
  g_string_replace (settings, "@", path, 0);

  g_autoptr (Rig) rig = effect_rig (effect, settings->str);
  check (rig, effect, photo, video_info ("RGBA", 320, 180, NULL), NULL,
      layers[__i__ / 3].settings);
  g_unlink (path);
}
GST_END_TEST;

static Suite *
accuracy_suite (void)
{
  Suite *suite = suite_create ("accuracy");
  TCase *tests = tcase_create ("accuracy");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, chosen_settings_on_photographs, 0,
      G_N_ELEMENTS (chosen));
  tcase_add_loop_test (tests, random_settings, 0,
      N_EFFECTS * scene_rounds (N_RANDOM_SETTINGS));
  tcase_add_loop_test (tests, runs_of_frames, 0, G_N_ELEMENTS (runs));
  tcase_add_loop_test (tests, local_gain_and_infrared_in_hdr, 0, 2);
  tcase_add_loop_test (tests, full_hd, 0, N_EFFECTS);
  tcase_add_loop_test (tests, rays_between_bars, 0, 8);
  tcase_add_test (tests, beams_through_a_mask);
  tcase_add_loop_test (tests, rays_in_a_narrow_frame, 0, 4);
  tcase_add_test (tests, thin_branches_are_kept);
  tcase_add_loop_test (tests, image_layers, 0, 3 * G_N_ELEMENTS (layers));
  if (!*twin_prefix ()) {
    /* The reference of godrays takes too long at 1080p. */
    tcase_add_loop_test (tests, ten_bit_luma_at_the_defaults, 0, 2 * RAYS + 1);
    tcase_add_loop_test (tests, every_format, 0, N_EFFECTS * N_VIDEO_FORMATS);
    tcase_add_loop_test (tests, goggles_in_subsampled_video, 0,
        2 * G_N_ELEMENTS (goggles_in_cells));
    tcase_add_loop_test (tests, gentle_tubes_on_one_thread, 0,
        5 * G_N_ELEMENTS (gentle_tubes));
    tcase_add_loop_test (tests, infrared_in_every_format, 0, N_VIDEO_FORMATS);
    tcase_add_loop_test (tests, shafts_in_every_format, 0, N_VIDEO_FORMATS + 3);
    tcase_add_loop_test (tests, rays_over_saturated_highlights, 0, 8);
    tcase_add_loop_test (tests, masks_in_any_range_and_in_hdr, 0, 8);
    tcase_add_loop_test (tests, every_mask_format, 0, G_N_ELEMENTS (formats));
  }
  return suite;
}

GST_CHECK_MAIN (accuracy);
