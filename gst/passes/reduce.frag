/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

vec4
weigh (vec4 texel)
{
  return texel;
}

#include "passes/reduce.glsl"
