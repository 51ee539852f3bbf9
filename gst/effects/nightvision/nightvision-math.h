/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The formulas of nightvision, for C and GLSL alike. */
#ifndef LFX_NIGHTVISION_MATH_H
#define LFX_NIGHTVISION_MATH_H

#include "core/common-math.h"

/* Features of the shaders. */
#define VISION_HAS_HALO 1
#define VISION_HAS_TRAIL 2
#define VISION_HAS_VIGNETTE_IMAGE 4
#define VISION_HAS_SCANLINE_IMAGE 8
#define VISION_HAS_NOISE_IMAGE 16

/* The factor on a pixel's offset from the centre, whose length is radius. */
LFX_FORMULA float
vision_barrel (float radius, float distortion, float scale)
{
  return scale * (1.0f + distortion * radius * radius * radius);
}

/* GLSL leaves a power of 0 undefined. */
LFX_FORMULA float
vision_tone (float light, float contrast)
{
  return light > 0.0f   ? lfx_pow (light, contrast)
      : contrast > 0.0f ? 0.0f
                        : 1.0f;
}

/* The vignette is the smoothstep of this. radius is that of the position which
 * is sampled. */
LFX_FORMULA float
vision_clearance (float radius)
{
  return (0.6f - radius) * (1.0f / 0.4f);
}

LFX_FORMULA float
vision_scanline (float v, float count, float height)
{
  float turns = lfx_min (count, 0.25f * height) * v;
  return 0.5f + 0.5f * lfx_cos (LFX_TAU * (turns - lfx_floor (turns)));
}

LFX_FORMULA float
vision_noise (uint random_byte)
{
  return lfx_to_float (random_byte) * (2.0f / 255.0f);
}

/* The factor that a layer puts on the tone. */
LFX_FORMULA float
vision_layer (float value, float strength)
{
  return lfx_lerp (1.0f, value, strength);
}

/* The light that makes halos, from 0 at the threshold to 1 at white. */
LFX_FORMULA float
vision_excess (float luma, float threshold)
{
  return lfx_max (luma - threshold, 0.0f) / lfx_max (1.0f - threshold, 0.01f);
}

/* The halo of blurred excess, from 0 to 1. With a low knee it saturates
 * early, so that a lamp of a few pixels and a large one get much the same disc.
 */
LFX_FORMULA float
vision_halo (float blurred, float knee)
{
  return (1.0f + knee) * blurred / (blurred + knee);
}

#endif
