/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The main function of a pass that draws the luma grid: a cell's luma and alpha,
 * each as 16 bits in two bytes, which any GL can read back. The shader that
 * includes this defines sense, which gives a pixel's luma. */
#include "passes/video.glsl"

void
main ()
{
  const ivec2 taps = ivec2 (LFX_GRID_TAPS_X, LFX_GRID_TAPS_Y);
  ivec2 first = ivec2 (gl_FragCoord.xy) * taps, size = ivec2 (frame_size);
  vec2 sum = vec2 (0.0);

  for (int y = 0; y < taps.y; y++) {
    for (int x = 0; x < taps.x; x++) {
      ivec2 pixel = ivec2 (lfx_grid_pixel (first.x + x,
                               LFX_GRID_COLUMNS * taps.x, size.x),
          lfx_grid_pixel (first.y + y, LFX_GRID_ROWS * taps.y, size.y));
      vec4 color = video_at (pixel);

      sum += color.a * vec2 (sense (color), 1.0);
    }
  }

  vec2 means = vec2 (WHITE * sum.x / max (sum.y, 1e-6),
      sum.y / float (taps.x * taps.y));
  ivec2 words = min (ivec2 (means * 65535.0 + 0.5), 65535);
  result = vec4 (ivec4 (words & 255, words >> 8).xzyw) / 255.0;
}
