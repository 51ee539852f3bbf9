/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The source grid's cells one after another, from the row `top` on. A cell is
 * two texels, of two channels each, as 16 bits in two bytes, which any GL can
 * read back. */
#include "effects/godrays/godrays-math.h"

uniform sampler2D cells;
uniform int columns, last_cell, top;

void
main ()
{
  ivec2 here = ivec2 (gl_FragCoord.xy);
  int index = min (((here.y - top) * LFX_GRID_COLUMNS + here.x) >> 1, last_cell);
  vec4 cell = texelFetch (cells, ivec2 (index % columns, index / columns), 0);
  ivec2 words = ivec2 (((here.x & 1) == 0 ? cell.rg : cell.ba) *
          (65535.0 / GODRAYS_SOURCE_SCALE) + 0.5);

  result = vec4 (words & 255, words >> 8).xzyw / 255.0;
}
