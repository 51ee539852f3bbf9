/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* One part of the luma grid's detail, as four bytes to a texel. FEATURES is
 * the part, where that of the rows also serves the columns. */
#include "passes/video.glsl"

uniform int top;
uniform bool is_row;

const ivec2 n_taps =
    ivec2 (LFX_GRID_COLUMNS * LFX_GRID_TAPS_X, LFX_GRID_ROWS *LFX_GRID_TAPS_Y);

vec4
tap_at (int x, int y)
{
  ivec2 size = ivec2 (frame_size);

  return video_at (ivec2 (lfx_grid_pixel (x, n_taps.x, size.x),
      lfx_grid_pixel (y, n_taps.y, size.y)));
}

float
line_mean (int index)
{
  ivec2 size = ivec2 (is_row ? frame_size : frame_size.yx);
  float sum = 0.0;

  for (int tap = 0; tap < LFX_LINE_TAPS; tap++) {
    ivec2 at = ivec2 (lfx_grid_pixel (tap, LFX_LINE_TAPS, size.x),
        min (index, size.y - 1));

    sum += min (luma_of (video_at (is_row ? at : at.yx)), LFX_LINE_LIMIT);
  }
  return sum / float (LFX_LINE_TAPS);
}

float
byte_at (int x, int y)
{
  if (FEATURES == LFX_PART_TAPS) {
    vec4 color = tap_at (x, y);

    return WHITE * color.a * luma_of (color);
  }
  if (FEATURES != LFX_PART_OPACITY)
    return WHITE * line_mean (y * n_taps.x + x);

  float most = 0.0;
  for (int i = 0; i < LFX_GRID_TAPS_Y; i++)
    most = max (most, tap_at (x, y * LFX_GRID_TAPS_Y + i).a);
  return most;
}

void
main ()
{
  int x = 4 * int (gl_FragCoord.x), y = int (gl_FragCoord.y) - top;

  result = vec4 (byte_at (x, y), byte_at (x + 1, y), byte_at (x + 2, y),
      byte_at (x + 3, y));
}
