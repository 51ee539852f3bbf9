/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The light that two rays gather between a ring and the one before, as
 * godrays-sum.frag holds it. */
#include "effects/godrays/gl/godrays-common.glsl"

/* Whether a ray has left the frame for good. The margin keeps the neighbours
 * that its last pixels are interpolated from. */
bool
has_left (vec2 direction, float side)
{
  vec2 outward = sign (direction),
       edge = 0.5 * (canvas_size - 1.0) * (1.0 + outward);
  vec2 past = (light + direction * side - edge) * outward * vec2 (stretch, 1.0);

  return max (past.x, past.y) > 4.0 + 2.0 * first_gap +
      2.0 * (side * ray_spacing + growth * (side - first_sum_ring));
}

void
main ()
{
  vec2 here = gl_FragCoord.xy - 0.5, sums;
  float from = first_sum_ring + beyond_first (max (here.y - 1.0, 0.0));
  float to = first_sum_ring + beyond_first (here.y);

  for (int i = 0; i < 2; i++) {
    vec2 direction = direction_of (2.0 * here.x + float (i));
    vec2 way = abs (direction) * (to - from);
    int n = min (int (ceil (max (way.x, way.y))), 256);

    sums[i] = sum_scale * (to - from) *
        gather_line (from * direction, to * direction,
            has_left (direction, from) ? 0 : n);
  }
  result = vec4 (floor (sums), fract (sums));
}
