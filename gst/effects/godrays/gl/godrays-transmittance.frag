/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* How much light each pixel of the canvas lets through. */
#include "effects/godrays/godrays-math.h"
#include "passes/video.glsl"

#define SOURCE (FEATURES & GODRAYS_FROM_BITS)

/* The context defines MASK_ORDER as a swizzle. */
uniform sampler2D mask_texture;
uniform vec2 canvas_size, source_size;
uniform float threshold, softness;

uniform float p_mask_threshold, p_mask_softness;
uniform bool p_mask_invert;
uniform int p_alpha_mode;

float
open_at (vec2 position)
{
  ivec2 at = ivec2 (HAS (GODRAYS_IS_STRETCHED)
          ? clamp (position, vec2 (0.0), source_size - 1.0)
          : position);
  vec4 pixel = HAS (GODRAYS_HAS_MASK) ? texelFetch (mask_texture, at, 0).MASK_ORDER : video_at (at);
  float luma = luma_of (pixel);

  if (SOURCE != GODRAYS_FROM_DARKNESS)
    return 1.0 -
        godrays_blocked (SOURCE == GODRAYS_FROM_ALPHA ? pixel.a : luma,
            p_mask_threshold, p_mask_softness);
  if (p_alpha_mode == GODRAYS_ALPHA_PREMULTIPLIED)
    luma /= max (pixel.a, 1e-6);
  return pixel.a * godrays_open (luma, threshold, softness);
}

/* Thresholds come first: between two depths there is no third. */
float
stretched ()
{
  vec2 at = gl_FragCoord.xy * (source_size / canvas_size) - 0.5;
  vec2 first = floor (at), past = at - first;

  return mix (mix (open_at (first), open_at (first + vec2 (1.0, 0.0)), past.x),
      mix (open_at (first + vec2 (0.0, 1.0)), open_at (first + 1.0), past.x),
      past.y);
}

void
main ()
{
  float open =
      HAS (GODRAYS_IS_STRETCHED) ? stretched () : open_at (gl_FragCoord.xy);

  result = vec4 (SOURCE == GODRAYS_FROM_NOTHING ? 0.0
          : p_mask_invert                       ? 1.0 - open
                                                : open);
}
