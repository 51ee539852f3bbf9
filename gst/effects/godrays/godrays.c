/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/**
 * SECTION:element-godrays
 *
 * Adds shafts of light that stream from a source past whatever blocks it: the
 * dark parts of the video, or a mask on the request pad `mask`. `glgodrays`
 * does the same on GL memory.
 *
 * ```
 * gst-launch-1.0 videotestsrc pattern=pinwheel ! godrays ! videoconvert !
 * autovideosink
 * ```
 */
#include "effects/godrays/godrays.h"

#include "godrays.prs.h"

static const GEnumValue blend_values[] = {
  { GODRAYS_ADD, "Add the light, clipping at white", "add" },
  { GODRAYS_SCREEN, "Screen the light, which keeps highlights", "screen" },
  { 0 },
};
static const LfxEnum blends = { "GstGodRaysBlend", blend_values };

static const GEnumValue output_values[] = {
  { GODRAYS_COMPOSITE, "The video with the rays", "composite" },
  { GODRAYS_RAYS, "The rays on opaque black", "rays" },
  { GODRAYS_OCCLUSION, "What blocks the light, as white", "occlusion" },
  { 0 },
};
static const LfxEnum outputs = { "GstGodRaysOutput", output_values };

static const GEnumValue channel_values[] = {
  { LFX_CHANNEL_AUTO, "Alpha if the mask has transparency, else luma", "auto" },
  { LFX_CHANNEL_ALPHA, "Opaque blocks the light", "alpha" },
  { LFX_CHANNEL_LUMA, "White in a mask blocks the light", "luma" },
  { 0 },
};
static const LfxEnum channels = { "GstGodRaysMaskChannel", channel_values };

static const GEnumValue mode_values[] = {
  { LFX_LIGHT_FIXED, "At light-x and light-y", "fixed" },
  { LFX_LIGHT_DIRECTION, "Far away, at light-azimuth and light-elevation",
      "direction" },
  { LFX_LIGHT_TRACK, "On the brightest large area of the video", "track" },
  { 0 },
};
static const LfxEnum modes = { "GstGodRaysLightMode", mode_values };

#define LFX_PARAMS LfxRaysParams
static const LfxProperty properties[] = {
  LFX_DOUBLE ("light-x", light_x, -2, 3, 0.5,
      "Position of a fixed light, in frame widths; higher moves it right"),
  LFX_DOUBLE ("light-y", light_y, -2, 3, 0.25,
      "Position of a fixed light, in frame heights; higher moves it down"),
  LFX_DOUBLE ("length", length, 0, 1, 1,
      "Share of the way to the light that a pixel gathers from; higher makes "
      "longer rays"),
  LFX_DOUBLE ("intensity", intensity, 0, 8, 1,
      "Factor on the rays; higher is brighter"),
  LFX_DOUBLE ("light-size", light_size, 0.01, 8, 1,
      "Diameter of the light, in frame heights; higher casts rays from a wider "
      "area"),
  LFX_DOUBLE ("feather", feather, 0, 8, 2,
      "Width of the light's falloff, in squared radii; higher is softer and "
      "dimmer"),
  LFX_DOUBLE ("noise", noise, 0, 1, 0.2,
      "Share of the rays that grain takes away at most; higher is dustier"),
  LFX_UINT ("seed", seed, G_MAXUINT32, 0,
      "Number that picks the grain and the shimmer; the same seed gives the "
      "same picture"),
  LFX_COLOR ("color", color, 0xffffffff, "Colour of the rays, as 0xAARRGGBB"),
  LFX_IMAGE ("color-location", color_image,
      "Image file that is stretched over the frame and tints the rays"),
  LFX_ENUM ("blend", blend, &blends, GODRAYS_ADD,
      "How the rays combine with the video"),
  LFX_ENUM ("output", output, &outputs, GODRAYS_COMPOSITE,
      "What the element outputs"),
  LFX_ENUM ("mask-channel", mask_channel, &channels, LFX_CHANNEL_AUTO,
      "Which channel of the mask blocks the light; without a mask, alpha means "
      "the video's own"),
  LFX_BOOLEAN ("mask-invert", mask_invert, FALSE,
      "Whether to swap what blocks the light and what lets it through"),
  LFX_DOUBLE ("threshold", threshold, 0, 1, 0.7,
      "Luma above which the video lets light through when there is no mask; "
      "higher gives fewer rays"),
  LFX_DOUBLE ("softness", softness, 0, 0.5, 0.2,
      "Luma on each side of threshold over which light fades in; higher gives "
      "softer rays"),
  LFX_ENUM ("light-mode", light_mode, &modes, LFX_LIGHT_FIXED,
      "How the light is placed"),
  LFX_DOUBLE ("light-azimuth", light_azimuth, -180, 180, 0,
      "Direction of the light from the camera's axis, in degrees; higher is "
      "further right"),
  LFX_DOUBLE ("light-elevation", light_elevation, -90, 90, 20,
      "Direction of the light from the camera's axis, in degrees; higher is "
      "further up"),
  LFX_DOUBLE ("field-of-view", field_of_view, 1, 179, 75,
      "The camera's vertical field of view, in degrees; higher draws a "
      "directed light toward the centre"),
  LFX_DOUBLE ("track-time", track_time, 0, 10, 0.5,
      "Time constant of tracking, in seconds; higher follows more slowly"),
  LFX_DOUBLE ("shimmer", shimmer, 0, 1, 0,
      "Share by which the rays vary with angle and time; higher gives "
      "distinct, moving beams"),
  LFX_DOUBLE ("shimmer-speed", shimmer_speed, 0, 10, 1,
      "Pace of the shimmer, in about radians a second; higher flickers faster"),
  { NULL },
};

const LfxEffect lfx_godrays = {
  .name = "godrays",
  .type_name = "GodRays",
  .title = "God rays",
  .description = "Adds shafts of light that stream past dark or masked shapes",
  .properties = properties,
  .params_size = sizeof (LfxRaysParams),
  .presets = godrays_prs,
  .first_saved = "light-x light-y length intensity light-size feather noise "
                 "seed color color-location blend output mask-channel "
                 "mask-invert threshold softness light-mode light-azimuth "
                 "light-elevation field-of-view track-time shimmer "
                 "shimmer-speed mix keyframes",
  .takes_mask = TRUE,
};

gint
lfx_rays_occlusion_source (const LfxRaysParams *params, LfxMask *mask)
{
  gboolean alpha = params->mask_channel == LFX_CHANNEL_ALPHA;

  switch (mask->state) {
    case LFX_MASK_ABSENT:
      return alpha ? GODRAYS_FROM_ALPHA : GODRAYS_FROM_DARKNESS;
    case LFX_MASK_AWAITED:
      return GODRAYS_FROM_NOTHING;
    default:
      if (params->mask_channel == LFX_CHANNEL_AUTO)
        alpha = lfx_mask_is_cut_out (mask);
      return alpha ? GODRAYS_FROM_ALPHA : GODRAYS_FROM_LUMA;
  }
}
