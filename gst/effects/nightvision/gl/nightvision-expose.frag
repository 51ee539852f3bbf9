/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The light on the phosphor before it is bent: gain, halos and trails. It is
 * weighted by alpha, which goes with it. */
#include "effects/nightvision/nightvision-math.h"

uniform sampler2D cells, trail;
uniform float cell_size, gain, halo, halo_knee, decay;

void
main ()
{
  vec4 pixel = video_here ();
  float light = gain * luma_of (pixel);

  if (HAS (VISION_HAS_HALO))
    light += halo *
        vision_halo (blurred_at (cells, cell_size, gl_FragCoord.xy - 0.5).r,
            halo_knee);
  light *= pixel.a;
  if (HAS (VISION_HAS_TRAIL))
    light =
        max (light, decay * texelFetch (trail, ivec2 (gl_FragCoord.xy), 0).r);
  result = vec4 (light, pixel.a, 0.0, 0.0);
}
