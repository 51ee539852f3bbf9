/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* How much light each pixel lets through. FEATURES is one of GODRAYS_FROM_*. */
#include "effects/godrays/godrays-math.h"

uniform sampler2D source;
uniform float p_threshold, p_softness;
uniform bool p_mask_invert;

void
main ()
{
  float open = 0.0;

  if (FEATURES == GODRAYS_FROM_DARKNESS) {
    open = godrays_open (luma_of (video_here ()), p_threshold, p_softness);
  } else {
    vec4 pixel = textureLod (source, gl_FragCoord.xy / frame_size, 0.0);
    open = 1.0 - (FEATURES == GODRAYS_FROM_ALPHA ? pixel.a : luma_of (pixel));
  }
  result = vec4 (FEATURES == GODRAYS_FROM_NOTHING ? 0.0
          : p_mask_invert                         ? 1.0 - open
                                                  : open);
}
