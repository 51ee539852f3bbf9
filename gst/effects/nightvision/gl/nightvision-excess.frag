/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The first pass of the halos' blur. */
#include "effects/nightvision/nightvision-math.h"
#include "passes/video.glsl"

uniform float p_halo_threshold;

vec4
weigh (vec4 pixel)
{
  return vec4 (pixel.a * vision_excess (luma_of (pixel), p_halo_threshold));
}

#include "passes/reduce.glsl"
