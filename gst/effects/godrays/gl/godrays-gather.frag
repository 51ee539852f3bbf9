/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The light that four rays gather between a ring and the one before. */
#include "effects/godrays/gl/godrays-common.glsl"

uniform float taps_per_pixel;

/* Whether a ray has left the frame for good. The margin keeps the neighbours
 * that its last pixels are interpolated from. */
bool
has_left (vec2 direction, float side)
{
  vec2 outward = sign (direction),
       edge = 0.5 * (frame_size - 1.0) * (1.0 + outward);
  vec2 past = (light + direction * side - edge) * outward;

  return max (past.x, past.y) >
      4.0 + side * 2.0 * ray_spacing + 2.0 * growth * side;
}

void
main ()
{
  vec2 here = gl_FragCoord.xy - 0.5;
  float from = first_sum_ring + beyond_first (max (here.y - 1.0, 0.0));
  float to = first_sum_ring + beyond_first (here.y);
  int n = min (int (ceil ((to - from) * taps_per_pixel)), 256);
  vec4 sums;

  for (int i = 0; i < 4; i++) {
    vec2 direction = direction_of (4.0 * here.x + float (i));

    sums[i] = (to - from) *
        gather_line (from * direction, to * direction,
            has_left (direction, from) ? 0 : n);
  }
  result = sums;
}
