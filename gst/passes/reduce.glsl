/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The main function of a pass that averages squares of FEATURES texels a side
 * into cells with a border. The shader that includes this defines weigh. */
uniform sampler2D source;
uniform vec2 source_size;
uniform int source_border;

void
main ()
{
  ivec2 corner = (ivec2 (gl_FragCoord.xy) - 1) * FEATURES + source_border;
  ivec2 last = ivec2 (source_size) - 1;
  vec4 sum = vec4 (0.0);

  for (int y = 0; y < FEATURES; y++) {
    for (int x = 0; x < FEATURES; x++)
      sum += weigh (texelFetch (source,
          clamp (corner + ivec2 (x, y), ivec2 (0), last), 0));
  }
  result = sum / float (FEATURES * FEATURES);
}
