/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/**
 * SECTION:element-nightgoggles
 *
 * Shows the picture as through the eyepiece of night-vision goggles: soft,
 * glowing and tinted, inside one, two or four lenses. `glnightgoggles` does the
 * same on GL memory.
 *
 * ```
 * gst-launch-1.0 videotestsrc ! nightgoggles lens-shape=double ! \
 *     videoconvert ! autovideosink
 * ```
 */
#include "effects/nightgoggles/nightgoggles.h"

#include "nightgoggles.prs.h"

static const GEnumValue shape_values[] = {
  { GOGGLES_NONE, "No lens: the whole frame is seen", "none" },
  { GOGGLES_SINGLE, "One lens", "single" },
  { GOGGLES_DOUBLE, "Two lenses side by side", "double" },
  { GOGGLES_QUAD, "Four lenses in a row", "quad" },
  { 0 },
};
static const LfxEnum shapes = { "GstNightGogglesLensShape", shape_values };

#define LFX_PARAMS LfxGogglesParams
static const LfxProperty properties[] = {
  LFX_BOOLEAN ("active", active, TRUE,
      "Whether the vision is on; when off, the lens shows the plain picture"),
  LFX_COLOR ("vision-color", vision_color, 0xff001400,
      "Colour added to all that is seen, as 0xAARRGGBB; brighter lifts the "
      "shadows"),
  LFX_COLOR ("glow-color", glow_color, 0xff79f470,
      "Colour that bright parts glow in, as 0xAARRGGBB"),
  LFX_DOUBLE ("blur", blur, 0, 0.05, 0.0025,
      "Standard deviation of the blur, in frame heights; higher is softer"),
  LFX_DOUBLE ("glow", glow, 0, 8, 0.4,
      "Glow as a multiple of luma; higher washes bright parts in glow-color"),
  LFX_DOUBLE ("gain", gain, 0, 16, 1,
      "Factor on the picture; higher is brighter"),
  LFX_DOUBLE ("saturation", saturation, 0, 1, 1,
      "Share of the scene's own colour that is kept; 0 leaves only the tint"),
  LFX_ENUM ("lens-shape", lens_shape, &shapes, GOGGLES_SINGLE,
      "How many lenses the picture is seen through"),
  LFX_DOUBLE ("lens-radius", lens_radius, 0, 4, 0.5,
      "Radius of each lens, in frame heights; higher shows more"),
  LFX_DOUBLE ("lens-edge", lens_edge, 0, 1, 0.05,
      "Width of the lens's rim, in frame heights; higher fades out more "
      "gently"),
  LFX_DOUBLE ("lens-x", lens_x, -1, 2, 0.5,
      "Centre of the lenses, in frame widths; higher moves them right"),
  LFX_DOUBLE ("lens-y", lens_y, -1, 2, 0.5,
      "Centre of the lenses, in frame heights; higher moves them down"),
  LFX_DOUBLE ("lens-separation", lens_separation, 0, 2, 0.5,
      "Distance between two lenses, or from the centre to the outer of four, "
      "in frame heights; higher spreads them"),
  LFX_DOUBLE ("lens-stretch", lens_stretch, 0.25, 4, 1,
      "Width of a lens over its height; higher makes a wider oval"),
  LFX_COLOR_WITH_ALPHA ("lens-color", lens_color, 0xff000000,
      "Colour around the lenses, as 0xAARRGGBB; less alpha lets the scene "
      "through"),
  LFX_DOUBLE ("lens-fit", lens_fit, 0, 1, 0,
      "Share of the way that the eyepiece shrinks to fit the frame; at 1 it is "
      "wholly inside"),
  LFX_AUTO_GAIN_PROPERTIES (FALSE),
  LFX_CURRENT_GAIN_READING,
  { NULL },
};

const LfxEffect lfx_nightgoggles = {
  .name = "nightgoggles",
  .type_name = "NightGoggles",
  .title = "Night-vision goggles",
  .description = "Shows video through a soft, glowing, tinted eyepiece",
  .properties = properties,
  .params_size = sizeof (LfxGogglesParams),
  .presets = nightgoggles_prs,
  .first_saved = "active vision-color glow-color blur glow gain saturation "
                 "lens-shape lens-radius lens-edge lens-x lens-y "
                 "lens-separation lens-stretch lens-color mix keyframes",
};
