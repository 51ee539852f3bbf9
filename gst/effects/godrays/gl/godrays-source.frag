/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The source grid of source-grid.h. */
#include "effects/godrays/godrays-math.h"
#include "passes/video.glsl"

uniform sampler2D transmittance;
uniform vec2 canvas_size, cell_size;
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
  if (!HAS (GODRAYS_IS_STRETCHED))
    return shown_at (x, y);

  int row = int (float (y) * frame_size.y / canvas_size.y + 0.01);
  float at = (float (x) + 0.5) * frame_size.x / canvas_size.x - 0.5;

  return mix (shown_at (int (at), row), shown_at (int (at) + 1, row),
      fract (at));
}

/* A sample between four pixels takes them all. */
float
mean_open (ivec2 first, ivec2 end)
{
  float sum = 0.0;

  for (int y = first.y; y < end.y; y += 2) {
    for (int x = first.x; x < end.x; x += 2) {
      vec2 size = vec2 (min (end - ivec2 (x, y), 2));

      sum += size.x * size.y *
          sample_at (transmittance, vec2 (x, y) + 0.5 * size - 0.5).r;
    }
  }
  return sum / float ((end.x - first.x) * (end.y - first.y));
}

void
main ()
{
  ivec2 first = ivec2 (gl_FragCoord.xy) * ivec2 (cell_size);
  ivec2 end = min (first + ivec2 (cell_size), ivec2 (canvas_size));
  vec3 sum = vec3 (0.0);
  float count = 0.0;

  for (int y = first.y; y < end.y; y += color_step) {
    for (int x = first.x; x < end.x; x++)
      sum += open_at (x, y) * color_at (x, y);
    count += float (end.x - first.x);
  }
  result = GODRAYS_SOURCE_SCALE * vec4 (sum / count, mean_open (first, end));
}
