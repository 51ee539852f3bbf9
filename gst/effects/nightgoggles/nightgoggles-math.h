/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The formulas of nightgoggles, for C and GLSL alike. */
#ifndef LFX_NIGHTGOGGLES_MATH_H
#define LFX_NIGHTGOGGLES_MATH_H

#include "core/common-math.h"

#define GOGGLES_NONE 0
#define GOGGLES_SINGLE 1
#define GOGGLES_DOUBLE 2
#define GOGGLES_QUAD 3

/* Features of the shader. */
#define GOGGLES_HAS_LENS 1
#define GOGGLES_HAS_VISION 2

/* What is seen stops at this many times white, before the rim fades it. */
#define GOGGLES_HEADROOM 128.0f

/* One channel of what the lens shows, from the blurred picture times gain. */
LFX_FORMULA float
goggles_seen (float soft, float soft_luma, float saturation, float glow,
    float glow_color, float vision_color)
{
  return lfx_lerp (soft_luma, soft, saturation) +
      glow * soft_luma * glow_color + vision_color;
}

/* Where the outermost lens is, in separations from the middle. */
LFX_FORMULA float
goggles_outermost (int shape)
{
  return shape == GOGGLES_QUAD ? 1.0f : shape == GOGGLES_DOUBLE ? 0.5f : 0.0f;
}

/* The horizontal distance to the nearest lens centre. x is in frame heights
 * from the middle of the lenses. */
LFX_FORMULA float
goggles_across (float x, int shape, float separation, float stretch)
{
  float outer = goggles_outermost (shape);
  float inner = shape == GOGGLES_QUAD ? 1.0f / 3.0f : outer;

  return lfx_min (lfx_abs (lfx_abs (x) - inner * separation),
             lfx_abs (lfx_abs (x) - outer * separation)) /
      stretch;
}

LFX_FORMULA float
goggles_inside (float across, float down, float radius, float edge)
{
  return 1.0f -
      lfx_ramp (radius - edge, radius,
          lfx_sqrt (across * across + down * down));
}

#endif
