/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#pragma once

#include "core/blur-plan.h"
#include "effects/nightgoggles/nightgoggles-math.h"

typedef struct {
  LfxParams base;
  gboolean active;
  guint vision_color, glow_color, lens_color;
  gdouble blur, glow, gain, saturation;
  gint lens_shape;
  gdouble lens_radius, lens_edge, lens_x, lens_y, lens_separation, lens_stretch;
} LfxGogglesParams;

extern const LfxEffect lfx_nightgoggles;

void lfx_goggles_plan_blur (LfxBlurPlan *plan, const LfxFrameParams *frame);
