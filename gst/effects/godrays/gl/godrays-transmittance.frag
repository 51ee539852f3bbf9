/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* How much light each pixel lets through. FEATURES is one of GODRAYS_FROM_*. */
#include "effects/godrays/godrays-math.h"

uniform bool has_mask;
uniform float p_threshold, p_softness;
uniform bool p_mask_invert;

void
main ()
{
  float open = 0.0;

  if (FEATURES == GODRAYS_FROM_DARKNESS) {
    open = godrays_open (luma_of (video_here ()), p_threshold, p_softness);
  } else {
    vec4 pixel =
        has_mask ? sample_mask (gl_FragCoord.xy / frame_size) : video_here ();

    open = 1.0 - (FEATURES == GODRAYS_FROM_ALPHA ? pixel.a
                                        : min (luma_of (pixel), 1.0));
  }
  result = vec4 (FEATURES == GODRAYS_FROM_NOTHING ? 0.0
          : p_mask_invert                         ? 1.0 - open
                                                  : open);
}
