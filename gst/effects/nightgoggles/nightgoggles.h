/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#pragma once

#include "scene/auto-gain.h"
#include "effects/nightgoggles/nightgoggles-math.h"

typedef struct {
  LfxParams base;
  gboolean active;
  guint vision_color, glow_color, lens_color;
  gdouble blur, glow, gain, saturation;
  gint lens_shape;
  gdouble lens_radius, lens_edge, lens_x, lens_y, lens_separation, lens_stretch;
  gdouble lens_fit;
  LfxAutoGainParams auto_gain;
} LfxGogglesParams;

extern const LfxEffect lfx_nightgoggles;

/* From the middle of the eyepiece to its side, in frame heights. */
static inline gdouble
lfx_goggles_reach (const LfxGogglesParams *params)
{
  return goggles_outermost (params->lens_shape) * params->lens_separation +
      params->lens_radius * params->lens_stretch;
}
