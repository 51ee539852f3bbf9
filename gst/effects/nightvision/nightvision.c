/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/**
 * SECTION:element-nightvision
 *
 * Shows the picture as an image-intensifier tube does: amplified, green, bent
 * and grainy, with halos around lamps. `glnightvision` does the same on GL
 * memory.
 *
 * ```
 * gst-launch-1.0 videotestsrc pattern=ball ! nightvision persistence=0.2 ! \
 *     videoconvert ! autovideosink
 * ```
 */
#include "effects/nightvision/nightvision.h"

#include "nightvision.prs.h"

#define LFX_PARAMS LfxVisionParams
static const LfxProperty properties[] = {
  LFX_DOUBLE ("gain", gain, 0, 16, 1,
      "Factor on the scene's luma, on top of auto-gain; higher is brighter"),
  LFX_DOUBLE ("brightness", brightness, 0, 2, 0.05,
      "Luma added everywhere, where 1 is white; higher lifts the shadows"),
  LFX_DOUBLE ("contrast", contrast, 0, 4, 2,
      "Exponent of the tone curve; higher deepens shadows and colour"),
  LFX_COLOR ("color", color, 0xff0d6f00,
      "Colour of the phosphor, added before the tone curve, as 0xAARRGGBB"),
  LFX_DOUBLE ("distortion", distortion, -1, 1, 0.2,
      "Barrel distortion, as a coefficient; higher bulges, below 0 pinches"),
  LFX_DOUBLE ("scale", scale, 0, 3, 0.8,
      "Share of the input that the frame spans; higher zooms out"),
  LFX_DOUBLE ("vignette", vignette, 0, 1, 1,
      "Strength of the vignette, as a share; higher darkens the corners"),
  LFX_DOUBLE ("scanlines", scanlines, 0, 1, 0.25,
      "Strength of the scan lines, as a share; higher darkens them"),
  LFX_DOUBLE ("noise", noise, 0, 1, 0.2,
      "Strength of the noise, as a share; higher is grainier"),
  LFX_DOUBLE ("scanline-count", scanline_count, 1, 2000, 135,
      "Scan lines in a frame height, at most one in 4 rows; higher is finer"),
  LFX_DOUBLE ("scanline-tiles", scanline_tiles, 0.01, 256, 4,
      "Repeats of scanline-location across and down the frame; higher is "
      "finer"),
  LFX_DOUBLE ("noise-size", noise_size, 0, 0.02, 0.002,
      "Size of a grain in frame heights, rounded to pixels; higher is coarser"),
  LFX_DOUBLE ("noise-x-speed", noise_x_speed, -1000, 1000, 100,
      "Sideways jitter of the noise, in frame widths; 0 holds it still"),
  LFX_DOUBLE ("noise-y-speed", noise_y_speed, -1000, 1000, 100,
      "Drift of the noise, in frame heights per 20 seconds; higher rises "
      "faster"),
  LFX_UINT ("seed", seed, G_MAXUINT32, 0,
      "Number that picks the noise and the blemishes; the same seed gives the "
      "same ones"),
  LFX_IMAGE ("vignette-location", vignette_image,
      "Image file to use as the vignette; white leaves the picture alone"),
  LFX_IMAGE ("scanline-location", scanline_image,
      "Image file to tile as the scan lines; white leaves the picture alone"),
  LFX_IMAGE ("noise-location", noise_image,
      "Image file to use as the noise; white leaves the picture alone"),
  LFX_AUTO_GAIN_PROPERTIES (TRUE),
  LFX_DOUBLE ("halo", halo, 0, 4, 0.5,
      "Luma that a halo adds at most, where 1 is white; higher makes lamps "
      "bloom"),
  LFX_DOUBLE ("halo-size", halo_size, 0, 0.05, 0.012,
      "Standard deviation of a halo, in frame heights; higher is wider"),
  LFX_DOUBLE ("halo-threshold", halo_threshold, 0, 1, 0.85,
      "Input luma above which a light gets a halo; higher picks fewer lights"),
  LFX_DOUBLE ("persistence", persistence, 0, 10, 0,
      "Time constant of the phosphor, in seconds; higher leaves longer trails"),
  LFX_DOUBLE ("local-gain", local_gain, 0, 1, 0,
      "Share of the gain that follows each part of the scene; higher opens the "
      "shadows beside bright areas"),
  LFX_DOUBLE ("shoulder", shoulder, 0, 1, 0,
      "Share of the range that bright parts roll off over; higher keeps them "
      "further from burning out"),
  LFX_DOUBLE ("denoise", denoise, 0, 1, 0,
      "Strength of the filter on the camera's noise, as a share; higher "
      "averages more frames where nothing moves"),
  LFX_DOUBLE ("infrared", infrared, 0, 1, 0,
      "Response to near infrared, as a share; higher pales foliage and skin, "
      "and darkens blue sky"),
  LFX_DOUBLE ("scintillation", scintillation, 0, 1, 0,
      "Strength of the grain and sparkles of a tube starved of light, as a "
      "share; higher makes the dark seethe"),
  LFX_DOUBLE ("honeycomb", honeycomb, 0, 1, 0,
      "Strength of the fibre-optic pattern, as a share; higher darkens its "
      "seams"),
  LFX_DOUBLE ("blemishes", blemishes, 0, 1, 0,
      "Amount of fixed dark spots, which seed places; higher gives more"),
  LFX_DOUBLE ("hot-spot", hot_spot, 0, 1, 0,
      "Share of the light that comes from a lamp on the camera; higher "
      "brightens the middle and darkens the sides"),
  LFX_DOUBLE ("blur", blur, 0, 0.05, 0,
      "Standard deviation of the blur, in frame heights; higher is softer"),
  LFX_CURRENT_GAIN_READING,
  { NULL },
};

const LfxEffect lfx_nightvision = {
  .name = "nightvision",
  .type_name = "NightVision",
  .title = "Night vision",
  .description = "Shows video as an image-intensifier tube does",
  .properties = properties,
  .params_size = sizeof (LfxVisionParams),
  .presets = nightvision_prs,
  .first_saved = "gain brightness contrast color distortion scale vignette "
                 "scanlines noise scanline-count scanline-tiles noise-size "
                 "noise-x-speed noise-y-speed seed vignette-location "
                 "scanline-location noise-location auto-gain "
                 "auto-gain-target auto-gain-max auto-gain-time halo "
                 "halo-size halo-threshold persistence mix keyframes",
};
