/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* One direction of a Gaussian. A sample between two texels takes both. */
uniform sampler2D source;
uniform vec2 source_size, direction;
uniform float radius;
/* The middle texel's weight, and the next one's share of that. */
uniform float middle_weight, first_ratio;

void
main ()
{
  vec2 unit = 1.0 / vec2 (textureSize (source, 0));
  vec2 here = gl_FragCoord.xy * unit, last = (source_size - 0.5) * unit;
  float weight = middle_weight, ratio = first_ratio;
  float steepening = first_ratio * first_ratio;
  vec4 sum = weight * textureLod (source, here, 0.0);

  for (float i = 1.0; i <= radius; i += 2.0) {
    float inner = weight * ratio;

    ratio *= steepening;

    float outer_share = i < radius ? ratio : 0.0;
    vec2 offset = (i + outer_share / (1.0 + outer_share)) * direction * unit;

    sum += inner * (1.0 + outer_share) *
        (textureLod (source, min (here + offset, last), 0.0) +
            textureLod (source, here - offset, 0.0));
    weight = inner * ratio;
    ratio *= steepening;
  }
  result = sum;
}
