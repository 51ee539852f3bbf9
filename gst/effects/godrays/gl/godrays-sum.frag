/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* One round of a running sum down the rings. Half floats are too coarse for a
 * difference of sums, so a texel holds the whole parts of two rays' sums and
 * then their fractions. */
uniform sampler2D sums;
uniform int stride;

void
main ()
{
  ivec2 here = ivec2 (gl_FragCoord.xy);
  vec4 sum = vec4 (0.0);

  /* Ring 0 holds nothing, so it can stand for those before it. */
  for (int i = 0; i < 4; i++)
    sum += texelFetch (sums, ivec2 (here.x, max (here.y - i * stride, 0)), 0);
  result = vec4 (sum.xy + floor (sum.zw), fract (sum.zw));
}
