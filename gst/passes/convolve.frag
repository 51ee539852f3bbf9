/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* One direction of a Gaussian. A sample between two texels takes both. */
uniform sampler2D source;
uniform vec2 source_size, direction;
uniform int radius;
/* The middle texel's weight, and the next one's share of that. */
uniform float middle_weight, first_ratio;

void
main ()
{
  vec2 unit = 1.0 / vec2 (textureSize (source, 0));
  vec2 here = gl_FragCoord.xy * unit, last = (source_size - 0.5) * unit;
  vec2 next = direction * unit;
  int n_pairs = (radius + 1) >> 1, n_whole_pairs = radius >> 1;
  float weight = middle_weight, ratio = first_ratio;
  float steepening = first_ratio * first_ratio;
  vec4 sum = weight * textureLod (source, here, 0.0);

  for (int i = 0; i < n_pairs; i++) {
    float inner = weight * ratio;

    ratio *= steepening;

    float outer_share = i < n_whole_pairs ? ratio : 0.0;
    vec2 offset = (float (2 * i + 1) + outer_share / (1.0 + outer_share)) * next;

    sum += inner * (1.0 + outer_share) *
        (textureLod (source, min (here + offset, last), 0.0) +
            textureLod (source, here - offset, 0.0));
    weight = inner * ratio;
    ratio *= steepening;
  }
  result = sum;
}
