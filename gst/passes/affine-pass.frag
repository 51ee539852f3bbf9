/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Copies a picture through a homography, whose positions run from 0 to 1,
 * rightward and upward. What the picture leaves bare is transparent. */
uniform sampler2D source;
uniform vec2 picture_size;
uniform float backward[9];

void
main ()
{
  vec2 here = gl_FragCoord.xy / picture_size;
  vec3 from;

  for (int i = 0; i < 3; i++)
    from[i] = backward[3 * i] * here.x + backward[3 * i + 1] * (1.0 - here.y) +
        backward[3 * i + 2];

  result = vec4 (0.0);
  if (from.z > 0.0 && min (from.x, from.y) >= 0.0 &&
      max (from.x, from.y) <= from.z) {
    vec2 position = vec2 (from.x, from.z - from.y) / from.z * picture_size;

    result = sample_at (source,
        clamp (position - 0.5, vec2 (0.0), picture_size - 1.0));
  }
}
