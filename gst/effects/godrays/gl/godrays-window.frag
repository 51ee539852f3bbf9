/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The rays at each point of the grid, from the running sums at both ends. */
#include "effects/godrays/gl/godrays-common.glsl"

uniform sampler2D sums, waves;
uniform int n_sum_rings;

float
sum_up_to (int column, float side)
{
  float beyond = max (side - first_sum_ring, 0.0);
  int ring = min (int (ring_at (beyond)), n_sum_rings - 2);
  float inner = beyond_first (float (ring)),
        outer = beyond_first (float (ring + 1));
  vec4 sum = mix (texelFetch (sums, ivec2 (column >> 1, ring), 0),
      texelFetch (sums, ivec2 (column >> 1, ring + 1), 0),
      min ((beyond - inner) / (outer - inner), 1.0));

  return (column & 1) == 0 ? sum.x + sum.z : sum.y + sum.w;
}

void
main ()
{
  int column = int (gl_FragCoord.x);
  float side = first_table_ring + beyond_first (gl_FragCoord.y - 0.5),
        window = ray_length * side;
  float before =
      HAS (GODRAYS_HAS_SHORT_WINDOW) ? sum_up_to (column, side - window) : 0.0;

  result = vec4 (finish_ray (side * direction_of (float (column)),
      (sum_up_to (column, side) - before) / (window * sum_scale),
      texelFetch (waves, ivec2 (column, 0), 0).xy));
}
