/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The formulas of godrays, for C and GLSL alike. Distances are in frame
 * heights. */
#ifndef LFX_GODRAYS_MATH_H
#define LFX_GODRAYS_MATH_H

#include "core/common-math.h"

#define GODRAYS_ADD 0
#define GODRAYS_SCREEN 1
#define GODRAYS_DARKEN 2

#define GODRAYS_COMPOSITE 0
#define GODRAYS_RAYS 1
#define GODRAYS_OCCLUSION 2

#define GODRAYS_ALPHA_KEEP 0
#define GODRAYS_ALPHA_STRAIGHT 1
#define GODRAYS_ALPHA_PREMULTIPLIED 2

/* What blocks the light. Until a mask has come, everything does. */
#define GODRAYS_FROM_DARKNESS 0
#define GODRAYS_FROM_LUMA 1
#define GODRAYS_FROM_ALPHA 2
#define GODRAYS_FROM_NOTHING 3
#define GODRAYS_FROM_BITS 3

/* Features of the transmittance shader, beside one of those. */
#define GODRAYS_HAS_MASK 4
#define GODRAYS_IS_STRETCHED 8

/* Of the shaders that fill the table. */
#define GODRAYS_IS_LAST_ROUND 2
#define GODRAYS_HAS_SHORT_WINDOW 4

/* Features of the other shaders. */
#define GODRAYS_HAS_PATTERN 1
#define GODRAYS_HAS_COLOR_IMAGE 2
#define GODRAYS_HAS_TABLE 4
#define GODRAYS_HAS_TAPS 8
#define GODRAYS_HAS_SHADING 16
#define GODRAYS_HAS_EARLIER_LIGHTS 32
#define GODRAYS_HAS_COVERAGE 64
#define GODRAYS_HAS_SHOULDER 128
#define GODRAYS_IS_BEAMS 256
/* Above those lie two bits each for the blend and for the output. */
#define GODRAYS_BLEND_SHIFT 12
#define GODRAYS_OUTPUT_SHIFT 14

/* The rays are defined as the mean of 200 evenly spaced samples. That is the
 * mean of the line between them, but for this share of each end. */
#define GODRAYS_END_SHARE (0.5f / 200.0f)

/* GL's source grid is this much too bright, or half floats would lose a speck.
 */
#define GODRAYS_SOURCE_SCALE 1024.0f

/* The radius of the light's core. */
#define GODRAYS_CORE 0.12f

/* How much light a pixel of the video lets through when there is no mask. */
LFX_FORMULA float
godrays_open (float luma, float threshold, float softness)
{
  return lfx_ramp (threshold - softness, threshold + softness, luma);
}

/* How much light a mask's luma or alpha blocks. */
LFX_FORMULA float
godrays_blocked (float value, float threshold, float softness)
{
  return threshold > 0.0f ? godrays_open (value, threshold, softness)
                          : lfx_min (value, 1.0f);
}

/* The differences are between the pixels on both sides of one. */
LFX_FORMULA float
godrays_outline (float open, float difference_x, float difference_y,
    float edges)
{
  return lfx_lerp (open,
      lfx_min (lfx_abs (difference_x) + lfx_abs (difference_y), 1.0f), edges);
}

/* The light falls off over this much of its squared radius. */
LFX_FORMULA float
godrays_falloff (float feather)
{
  return 0.001f + feather;
}

/* At a squared distance from the light that is in its own radii. */
LFX_FORMULA float
godrays_disc (float radii_squared, float feather)
{
  return lfx_ramp (0.0f, godrays_falloff (feather), 1.0f - radii_squared);
}

/* Grain grows with the smoothstep of this, away from the light. */
LFX_FORMULA float
godrays_grain_ramp (float distance_squared)
{
  return (2.0f * distance_squared + 0.251f) / 1.251f;
}

LFX_FORMULA float
godrays_grain (float distance_squared, uint random_byte, float noise)
{
  return 1.0f -
      noise * lfx_to_float (random_byte) / 255.0f *
      lfx_ramp (0.0f, 1.0f, godrays_grain_ramp (distance_squared));
}

/* atan2 to 1e-5, which vectorises and is the same on every GPU. */
LFX_FORMULA float
godrays_angle (float x, float y)
{
  float t = lfx_min (lfx_abs (x), lfx_abs (y)) /
      lfx_max (lfx_max (lfx_abs (x), lfx_abs (y)), 1e-20f);
  float s = t * t;
  float angle = t *
      (0.999866f +
          s *
              (-0.3302995f +
                  s * (0.180141f + s * (-0.085133f + s * 0.0208351f))));

  angle = lfx_abs (y) > lfx_abs (x) ? 0.25f * LFX_TAU - angle : angle;
  angle = x < 0.0f ? 0.5f * LFX_TAU - angle : angle;
  return y < 0.0f ? -angle : angle;
}

/* The angle that names the ray through an offset from the light. Parallel rays
 * hardly differ from their heading, so the difference is magnified. */
LFX_FORMULA float
godrays_bearing (float x, float y, float heading_x, float heading_y,
    float magnification)
{
  return magnification *
      godrays_angle (x * heading_x + y * heading_y,
          y * heading_x - x * heading_y);
}

/* Four waves around the light. Each fits the circle, so the mean is 1. */
LFX_FORMULA float
godrays_shimmer (float bearing, float depth, float phase0, float phase1,
    float phase2, float phase3)
{
  return 1.0f +
      depth *
      (0.25f * lfx_sin (7.0f * bearing + phase0) +
          0.3f * lfx_sin (16.0f * bearing + phase1) +
          0.25f * lfx_sin (27.0f * bearing + phase2) +
          0.2f * lfx_sin (45.0f * bearing + phase3));
}

/* Smooth noise from -1 to 1, with n_cells heights around the circle. */
LFX_FORMULA float
godrays_octave (float bearing, uint n_cells, uint key)
{
  float at = (bearing / LFX_TAU + 1.0f) * lfx_to_float (n_cells);
  uint cell = lfx_to_uint (at), first = key + 256u * n_cells;

  return lfx_lerp (lfx_to_float (lfx_noise_byte (cell % n_cells, first)),
             lfx_to_float (lfx_noise_byte ((cell + 1u) % n_cells, first)),
             lfx_ramp (0.0f, 1.0f, at - lfx_to_float (cell))) /
      127.5f -
      1.0f;
}

LFX_FORMULA float
godrays_streaks (float bearing, float depth, uint key)
{
  return depth *
      (0.42f * godrays_octave (bearing, 23u, key) +
          0.35f * godrays_octave (bearing, 59u, key) +
          0.23f * godrays_octave (bearing, 151u, key));
}

/* From 0 at the light to 1 at the rim of its core and beyond. */
LFX_FORMULA float
godrays_outward (float distance_squared)
{
  return lfx_min (distance_squared / (GODRAYS_CORE * GODRAYS_CORE), 1.0f);
}

/* The share of the source that gives way to the core's mean. A speck that
 * passed the light would else swing a wide shaft across the frame. */
LFX_FORMULA float
godrays_core_share (float outward, float definition)
{
  return definition * (1.0f - outward);
}

/* The factor on a ray. Streaks grow through the core, or they would meet in a
 * point. */
LFX_FORMULA float
godrays_pattern (float shimmer, float streaks, float outward)
{
  return lfx_lerp (shimmer, lfx_min (lfx_max (shimmer + streaks, 0.0f), 2.0f),
      outward);
}

/* Nearly 1 - exp (-light), so that light nears white and does not clip. */
LFX_FORMULA float
godrays_shoulder (float light)
{
  float rest = lfx_max (1.0f - 0.25f * light, 0.0f);

  return 1.0f - (rest * rest) * (rest * rest);
}

LFX_FORMULA float
godrays_blend (float video, float light, int blend)
{
  return video +
      lfx_min (light, 1.0f) *
      (blend == GODRAYS_SCREEN          ? lfx_max (1.0f - video, 0.0f)
              : blend == GODRAYS_DARKEN ? -video
                                        : 1.0f);
}

/* Light covers what is behind as far as its brightest channel does. Dark rays
 * cover it with black. */
LFX_FORMULA float
godrays_cover (float alpha, float red, float green, float blue, int blend)
{
  return lfx_min (godrays_blend (alpha, lfx_max (red, lfx_max (green, blue)),
                      blend == GODRAYS_ADD ? GODRAYS_ADD : GODRAYS_SCREEN),
      1.0f);
}

/* What a premultiplied colour is divided by to make it straight. The faintest
 * light has no colour to speak of, so over nothing it fades to black. */
LFX_FORMULA float
godrays_divisor (float alpha, float video_alpha)
{
  return lfx_max (alpha, video_alpha > 0.0f ? 1e-6f : 4.0f / 255.0f);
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

/* The grid's rings are squares too. The gap between them widens by growth from
 * each to the next, and the distance is in units of the first gap. */
LFX_FORMULA float
godrays_ring_at (float beyond_first, float growth)
{
  return lfx_log (1.0f + growth * beyond_first) / growth;
}

#endif
