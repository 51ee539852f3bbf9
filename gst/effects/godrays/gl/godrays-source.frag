/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The source grid of shading.h. A cell is two texels, of two channels each, as
 * 16 bits in two bytes, which any GL can read back. */
#include "effects/godrays/godrays-math.h"

uniform sampler2D transmittance;
uniform vec2 field_size, cell_size;
uniform int color_step, p_alpha_mode;

float
open_at (int x, int y)
{
  return texelFetch (transmittance, ivec2 (x, y), 0).r;
}

vec3
shown_at (int x, int y)
{
  vec4 pixel = video_at (ivec2 (min (x, int (frame_size.x) - 1), y));

  return min (pixel.rgb, 1.0) *
      (p_alpha_mode == GODRAYS_ALPHA_PREMULTIPLIED ? 1.0 : pixel.a);
}

/* Alpha comes before the mean of two pixels, or hidden colour would show. */
vec3
color_at (int x, int y)
{
  if (field_size == frame_size)
    return shown_at (x, y);

  int row = int (float (y) * frame_size.y / field_size.y + 0.01);
  float at = (float (x) + 0.5) * frame_size.x / field_size.x - 0.5;

  return mix (shown_at (int (at), row), shown_at (int (at) + 1, row),
      fract (at));
}

void
main ()
{
  ivec2 here = ivec2 (gl_FragCoord.xy), size = ivec2 (cell_size);
  ivec2 first = ivec2 (here.x >> 1, here.y) * size;
  ivec2 end = min (first + size, ivec2 (field_size));
  bool second = (here.x & 1) != 0;
  vec4 sum = vec4 (0.0), count = vec4 (0.0);

  for (int y = first.y; y < end.y; y += color_step) {
    for (int x = first.x; x < end.x; x++)
      sum.rgb += open_at (x, y) * color_at (x, y);
    count.rgb += float (end.x - first.x);
  }
  for (int y = first.y; y < end.y && second; y++) {
    for (int x = first.x; x < end.x; x++)
      sum.a += open_at (x, y);
    count.a += float (end.x - first.x);
  }

  ivec2 words =
      ivec2 ((second ? sum.ba / count.ba : sum.rg / count.rg) * 65535.0 + 0.5);
  result = vec4 (words & 255, words >> 8).xzyw / 255.0;
}
