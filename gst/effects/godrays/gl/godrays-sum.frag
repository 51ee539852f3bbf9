/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* One round of a running sum down the rings. */
uniform sampler2D sums;
uniform int stride;

void
main ()
{
  ivec2 here = ivec2 (gl_FragCoord.xy);

  result = vec4 (0.0);
  /* Ring 0 holds nothing, so it can stand for those before it. */
  for (int i = 0; i < 4; i++)
    result +=
        texelFetch (sums, ivec2 (here.x, max (here.y - i * stride, 0)), 0);
}
