/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* One direction of a Gaussian. */
uniform sampler2D source;
uniform vec2 source_size, direction;
uniform int radius;
uniform float weights[32];

void
main ()
{
  ivec2 here = ivec2 (gl_FragCoord.xy), last = ivec2 (source_size) - 1;
  vec4 sum = weights[0] * texelFetch (source, here, 0);

  for (int i = 1; i <= radius; i++) {
    ivec2 offset = i * ivec2 (direction);

    sum += weights[i] *
        (texelFetch (source, min (here + offset, last), 0) +
            texelFetch (source, max (here - offset, 0), 0));
  }
  result = sum;
}
