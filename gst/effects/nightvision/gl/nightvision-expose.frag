/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The light on the phosphor before it is bent: gain, halos and trails. It is
 * weighted by alpha, which goes with it. */
#include "effects/nightvision/gl/nightvision-sense.glsl"
#include "passes/video.glsl"

uniform sampler2D cells, trail, denoised, local_maps;
uniform float cell_size, gain, steepest, halo, halo_knee, decay, per_scale;
uniform float p_shoulder;

float
denoised_at (ivec2 pixel)
{
  vec4 four = texelFetch (denoised, ivec2 (pixel.x >> 2, pixel.y), 0);
  vec2 two = (pixel.x & 2) == 0 ? four.xy : four.zw;

  return (pixel.x & 1) == 0 ? two.x : two.y;
}

void
main ()
{
  ivec2 here = ivec2 (gl_FragCoord.xy);
  vec4 pixel = video_here ();
  float light = HAS (VISION_HAS_DENOISE) ? denoised_at (here) : sense (pixel);
  float local_halo = halo;

  if (HAS (VISION_HAS_LOCAL_GAIN)) {
    vec3 local = textureLod (local_maps, position_here (), 0.0).rgb;

    light = vision_local_gain (light, local[0], local[1], steepest);
    local_halo *= local[2];
  }
  light *= gain;
  if (HAS (VISION_HAS_SHOULDER))
    light = vision_shoulder (light, p_shoulder);
  if (HAS (VISION_HAS_HALO))
    light += local_halo *
        vision_halo (blurred_at (cells, cell_size, gl_FragCoord.xy - 0.5).r,
            halo_knee);
  light *= pixel.a * per_scale;
  if (HAS (VISION_HAS_TRAIL))
    light = max (light, decay * texelFetch (trail, here, 0).r);
  result = vec4 (light, pixel.a, 0.0, 0.0);
}
