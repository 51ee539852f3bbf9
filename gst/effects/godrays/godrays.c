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
 * gst-launch-1.0 videotestsrc pattern=pinwheel ! godrays ! \
 *     videoconvert ! autovideosink
 * ```
 */
#include "effects/godrays/godrays.h"

#include "godrays.prs.h"

static const GEnumValue blend_values[] = {
  { GODRAYS_ADD, "Add the light, clipping at white", "add" },
  { GODRAYS_SCREEN, "Screen the light, which keeps highlights", "screen" },
  { GODRAYS_DARKEN, "Take the light away, for dark rays", "darken" },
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
  { LFX_LIGHT_PARALLEL, "Everywhere, with rays that run at light-angle",
      "parallel" },
  { LFX_LIGHT_AUTO,
      "On a source of light, or outside the frame if there is none", "auto" },
  { LFX_LIGHT_FOLLOW,
      "On the spot of the scene that began at light-x and light-y", "follow" },
  { 0 },
};
static const LfxEnum modes = { "GstGodRaysLightMode", mode_values };

static const GEnumValue alpha_values[] = {
  { GODRAYS_ALPHA_KEEP, "Leave the video's alpha as it is", "keep" },
  { GODRAYS_ALPHA_STRAIGHT, "Light adds coverage to straight alpha",
      "straight" },
  { GODRAYS_ALPHA_PREMULTIPLIED, "Light adds coverage to premultiplied alpha",
      "premultiplied" },
  { 0 },
};
static const LfxEnum alpha_modes = { "GstGodRaysAlphaMode", alpha_values };

static const GEnumValue quality_values[] = {
  { LFX_QUALITY_FULL, "Gather rays at every pixel", "full" },
  { LFX_QUALITY_FAST, "Gather rays at half the width and height", "fast" },
  { 0 },
};
static const LfxEnum qualities = { "GstGodRaysQuality", quality_values };

#define LFX_PARAMS LfxRaysParams
static const LfxProperty properties[] = {
  LFX_DOUBLE ("light-x", light_x, -2, 3, 0.5,
      "Position of a fixed or followed light, in frame widths; higher moves it "
      "right"),
  LFX_DOUBLE ("light-y", light_y, -2, 3, 0.25,
      "Position of a fixed or followed light, in frame heights; higher moves "
      "it down"),
  LFX_DOUBLE ("length", length, 0, 1, 1,
      "Share of the way to the light that a pixel gathers from, or frame "
      "heights for parallel light; higher makes longer rays"),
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
  LFX_DOUBLE ("light-angle", light_angle, -180, 180, 0,
      "Direction of parallel rays, in degrees from straight down; higher leans "
      "right"),
  LFX_ROW (LFX_PROPERTY_UINT, "lights", lights,
      "Number of lamps that tracking follows at most; higher costs more", 1, 1,
      LFX_MAX_LIGHTS),
  LFX_BOOLEAN ("track-motion", track_motion, FALSE,
      "Whether a tracked light moves with the picture at once, so that it does "
      "not lag in a pan"),
  LFX_BOOLEAN ("auto-threshold", auto_threshold, FALSE,
      "Whether the picture sets threshold and softness, so that its brightest "
      "parts shine"),
  LFX_BOOLEAN ("auto-intensity", auto_intensity, FALSE,
      "Whether the picture sets the amount of visible light, which "
      "intensity then scales"),
  LFX_DOUBLE ("definition", definition, 0, 1, 0,
      "Share of the haze between the shafts that is taken away; higher is "
      "clearer and dimmer"),
  LFX_DOUBLE ("reach", reach, 0, 1, 0,
      "Share of light that moves from the middle outward; higher carries "
      "shafts across the frame"),
  LFX_DOUBLE ("streaks", streaks, 0, 1, 0,
      "Depth of a still, irregular pattern around the light; higher splits the "
      "rays into shafts"),
  LFX_DOUBLE ("source-color", source_color, 0, 1, 0,
      "Share of their colour that rays take from the video that they pass; "
      "higher is more colourful"),
  LFX_COLOR_WITH_ALPHA ("tail-color", tail_color, 0,
      "Colour that the rays turn to away from the light, as 0xAARRGGBB; alpha "
      "is by how much"),
  LFX_DOUBLE ("edges", edges, 0, 1, 0,
      "Share of the light that comes from outlines, not areas; higher gives "
      "thinner rays"),
  LFX_DOUBLE ("mask-threshold", mask_threshold, 0, 1, 0,
      "Value of the mask from which it blocks the light; 0 uses the mask as it "
      "is"),
  LFX_DOUBLE ("mask-softness", mask_softness, 0, 0.5, 0,
      "Values on each side of mask-threshold over which the mask fades in; 0 "
      "is a hard step"),
  LFX_ENUM ("alpha-mode", alpha_mode, &alpha_modes, GODRAYS_ALPHA_KEEP,
      "Whether rays show over transparent parts, and how the video holds its "
      "alpha"),
  LFX_ENUM ("quality", quality, &qualities, LFX_QUALITY_FULL,
      "How finely the rays are gathered"),
  LFX_DOUBLE ("beams", beams, 0, 1, 1,
      "Factor on the beams that light-mode=auto draws when it finds no source; "
      "0 leaves such a picture untouched"),
  LFX_BOOLEAN ("keep-bars", keep_bars, FALSE,
      "Whether black bars beside the picture get no light"),
  LFX_DOUBLE ("opacity", opacity, 0, 1, 1,
      "Factor on the alpha of the video and its rays together, unless "
      "alpha-mode is keep; lower fades them out"),
  LFX_READING ("current-light-x", 0.5,
      "Position of the strongest light in the last frame, in frame widths"),
  LFX_READING ("current-light-y", 0.25,
      "Position of the strongest light in the last frame, in frame heights"),
  LFX_READING ("current-confidence", 0,
      "How sure light-mode=auto was of a source in the last frame, from 0 to "
      "1"),
  { NULL },
};

#define MODE(name) (1u << LFX_LIGHT_##name)

static const gchar *
why_ignored (const LfxParams *base, const gchar *name)
{
  static const struct {
    const gchar *name;
    guint modes;
    const gchar *cause;
  } needs[] = {
    { "light-x", MODE (FIXED) | MODE (FOLLOW),
        "light-mode is not fixed or follow" },
    { "light-y", MODE (FIXED) | MODE (FOLLOW),
        "light-mode is not fixed or follow" },
    { "light-azimuth", MODE (DIRECTION), "light-mode is not direction" },
    { "light-elevation", MODE (DIRECTION), "light-mode is not direction" },
    { "light-angle", MODE (PARALLEL), "light-mode is not parallel" },
    { "beams", MODE (AUTO), "light-mode is not auto" },
  };
  const LfxRaysParams *params = (const LfxRaysParams *) base;

  for (gsize i = 0; i < G_N_ELEMENTS (needs); i++) {
    if (g_str_equal (name, needs[i].name) &&
        !(needs[i].modes & 1u << params->light_mode))
      return needs[i].cause;
  }
  if (g_str_equal (name, "opacity") && params->alpha_mode == GODRAYS_ALPHA_KEEP)
    return "alpha-mode is keep";
  return NULL;
}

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
  .why_ignored = why_ignored,
  .takes_mask = TRUE,
};
