/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "passes/video.glsl"

/* The video's pixels count by their alpha. */
vec4
weigh (vec4 texel)
{
  return FEATURES < 0 ? vec4 (texel.rgb * texel.a, texel.a) : texel;
}

#include "passes/reduce.glsl"
