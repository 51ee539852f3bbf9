/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The formulas of godrays, for C and GLSL alike. */
#ifndef LFX_GODRAYS_MATH_H
#define LFX_GODRAYS_MATH_H

#include "core/common-math.h"

#define GODRAYS_ADD 0
#define GODRAYS_SCREEN 1

#define GODRAYS_COMPOSITE 0
#define GODRAYS_RAYS 1
#define GODRAYS_OCCLUSION 2

/* What blocks the light. Until a mask has come, everything does. */
#define GODRAYS_FROM_DARKNESS 0
#define GODRAYS_FROM_LUMA 1
#define GODRAYS_FROM_ALPHA 2
#define GODRAYS_FROM_NOTHING 3

/* Features of the shaders. */
#define GODRAYS_HAS_SHIMMER 1
#define GODRAYS_HAS_COLOR_IMAGE 2
#define GODRAYS_HAS_TABLE 4
#define GODRAYS_HAS_TAPS 8

/* The rays are defined as the mean of 200 evenly spaced samples. That is the
 * mean of the line between them, but for this share of each end. */
#define GODRAYS_END_SHARE (0.5f / 200.0f)

/* How much light a pixel of the video lets through when there is no mask. */
LFX_FORMULA float
godrays_open (float luma, float threshold, float softness)
{
  return lfx_ramp (threshold - softness, threshold + softness, luma);
}

/* The light falls off over this much of its squared radius. */
LFX_FORMULA float
godrays_falloff (float feather)
{
  return 0.001f + feather;
}

/* The squared distance from the light, in its own radii. */
LFX_FORMULA float
godrays_reach (float distance_squared, float light_size)
{
  return 4.0f * distance_squared / (light_size * light_size);
}

LFX_FORMULA float
godrays_disc (float reach, float feather)
{
  return lfx_ramp (0.0f, godrays_falloff (feather), 1.0f - reach);
}

/* Grain grows with the smoothstep of this, away from the light. */
LFX_FORMULA float
godrays_grain_reach (float distance_squared)
{
  return (2.0f * distance_squared + 0.251f) / 1.251f;
}

LFX_FORMULA float
godrays_grain (float distance_squared, uint random_byte, float noise)
{
  return 1.0f -
      noise * lfx_to_float (random_byte) / 255.0f *
      lfx_ramp (0.0f, 1.0f, godrays_grain_reach (distance_squared));
}

/* Four waves around the light. Each fits the circle, so the mean is 1. */
LFX_FORMULA float
godrays_shimmer (float angle, float depth, float phase0, float phase1,
    float phase2, float phase3)
{
  return 1.0f +
      depth *
      (0.25f * lfx_sin (7.0f * angle + phase0) +
          0.3f * lfx_sin (16.0f * angle + phase1) +
          0.25f * lfx_sin (27.0f * angle + phase2) +
          0.2f * lfx_sin (45.0f * angle + phase3));
}

LFX_FORMULA float
godrays_blend (float video, float light, int blend)
{
  return video +
      lfx_min (light, 1.0f) *
      (blend == GODRAYS_SCREEN ? lfx_max (1.0f - video, 0.0f) : 1.0f);
}

/* GL sums its rays on a grid. A ray is named by where it crosses a square
 * around the light: from 0 to 8, clockwise from the top right corner. */
LFX_FORMULA float
godrays_ray_through (float x, float y)
{
  float side = lfx_max (lfx_max (lfx_abs (x), lfx_abs (y)), 1e-6f);
  return lfx_abs (x) >= lfx_abs (y)
      ? (x > 0.0f ? 1.0f + y / side : 5.0f - y / side)
      : (y > 0.0f ? 3.0f - x / side : 7.0f + x / side);
}

/* The grid's rings are squares too. The first two are a pixel apart, and the
 * gap widens by growth for each pixel outward. */
LFX_FORMULA float
godrays_ring_at (float beyond_first, float growth)
{
  return lfx_log (1.0f + growth * beyond_first) / growth;
}

#endif
