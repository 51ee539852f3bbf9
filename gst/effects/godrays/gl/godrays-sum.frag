/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* One round of a running sum down the rings. Half floats are too coarse for a
 * difference of sums, so a texel holds the whole parts of two rays' sums and
 * then their fractions.
 *
 * The first round adds the rings up in fours, the next ones sum those, and the
 * last fills in the rings between. */
#include "effects/godrays/godrays-math.h"

uniform sampler2D sums, rings;
uniform int group, stride;

void
main ()
{
  ivec2 here = ivec2 (gl_FragCoord.xy);
  vec4 sum = vec4 (0.0);

  /* Ring 0 holds nothing, so it can stand for any that does not count. */
  if (HAS (GODRAYS_IS_LAST_ROUND)) {
    sum = texelFetch (sums, ivec2 (here.x, here.y >> 2), 0);
    for (int i = 0; i < 3; i++)
      sum += texelFetch (rings,
          ivec2 (here.x, i < (here.y & 3) ? here.y - i : 0), 0);
  } else {
    for (int i = 0; i < 4; i++)
      sum += texelFetch (sums,
          ivec2 (here.x, max (here.y * group - i * stride, 0)), 0);
  }
  result = vec4 (sum.xy + floor (sum.zw), fract (sum.zw));
}
