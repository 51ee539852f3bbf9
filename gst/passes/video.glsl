/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Reads the video. The context defines IS_HDR, and VIDEO_ORDER as a swizzle. */
uniform sampler2D video_texture;
uniform float reference_white;
#define WHITE (IS_HDR ? reference_white : 1.0)

/* In the formulas' units, where HDR passes 1. */
vec4
from_signal (vec4 texel)
{
  vec4 color = texel.VIDEO_ORDER;

  if (IS_HDR) {
    for (int c = 0; c < 3; c++)
      color[c] = lfx_hdr_value (color[c], reference_white);
  }
  return color;
}

vec4
video_at (ivec2 pixel)
{
  return from_signal (texelFetch (video_texture, pixel, 0));
}

vec4
video_here ()
{
  return video_at (ivec2 (gl_FragCoord.xy));
}
