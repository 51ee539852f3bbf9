/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A cell's mean luma as 16 bits in two bytes, which any GL can read back. */
void
main ()
{
  const ivec2 taps = ivec2 (LFX_GRID_TAPS_X, LFX_GRID_TAPS_Y);
  ivec2 first = ivec2 (gl_FragCoord.xy) * taps, size = ivec2 (frame_size);
  float sum = 0.0;

  for (int y = 0; y < taps.y; y++) {
    for (int x = 0; x < taps.x; x++) {
      ivec2 pixel = ivec2 (lfx_grid_pixel (first.x + x,
                               LFX_GRID_COLUMNS * taps.x, size.x),
          lfx_grid_pixel (first.y + y, LFX_GRID_ROWS * taps.y, size.y));

      sum += luma_of (video_at (pixel));
    }
  }

  float signal = WHITE * sum / float (taps.x * taps.y);
  int word = min (int (signal * 65535.0 + 0.5), 65535);
  result = vec4 (ivec4 (word & 255, word >> 8, 0, 0)) / 255.0;
}
