/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/gl/godrays-common.glsl"

uniform sampler2D table, color_image;
uniform vec2 last_cell;
uniform float strength;

uniform vec4 p_color;
uniform float p_noise;
uniform int p_seed, p_blend, p_output;

float
rays_at (vec2 offset)
{
  float side = max (abs (offset.x), abs (offset.y));

  if (HAS (GODRAYS_HAS_TABLE)) {
    float ray = mod (godrays_ray_through (offset.x, offset.y) - first_ray, 8.0);
    float ring = godrays_ring_at (max (side - first_table_ring, 0.0), growth);

    return sample_at (table, min (vec2 (ray / ray_spacing, ring), last_cell)).r;
  }

  /* Near the light the window is a few pixels, and the grid too coarse. */
  vec2 start = (1.0 - p_length) * offset, q = in_heights (start);
  bool lit = godrays_reach (dot (q, q), p_light_size) < 1.0;
  return finish_ray (offset,
      gather_line (start, offset, lit ? int (1.5 * p_length * side) + 2 : 0));
}

vec3
light_here ()
{
  vec2 offset = gl_FragCoord.xy - 0.5 - light, q = in_heights (offset);
  uvec2 pixel = uvec2 (ivec2 (gl_FragCoord.xy));
  uint key = lfx_hash (uint (p_seed));
  uint random =
      lfx_noise_byte (lfx_noise_start (pixel.y, key, LFX_NOISE_STARTS) +
              pixel.x,
          key);
  vec3 color = p_color.rgb * strength * rays_at (offset) *
      godrays_grain (dot (q, q), random, p_noise);

  if (HAS (GODRAYS_HAS_COLOR_IMAGE))
    color *= textureLod (color_image, gl_FragCoord.xy / frame_size, 0.0).rgb;
  return color;
}

vec4
effect_color (out float shown)
{
  vec4 pixel = video_here ();
  vec4 color =
      p_output == GODRAYS_COMPOSITE ? pixel : vec4 (0.0, 0.0, 0.0, 1.0);

  if (HAS (GODRAYS_HAS_TABLE | GODRAYS_HAS_TAPS)) {
    vec3 added = light_here ();

    for (int c = 0; c < 3; c++)
      color[c] = godrays_blend (color[c], added[c], p_blend);
  } else if (p_output == GODRAYS_OCCLUSION) {
    color.rgb =
        vec3 (1.0 - texelFetch (transmittance, ivec2 (gl_FragCoord.xy), 0).r);
  }
  shown = float (p_output == GODRAYS_COMPOSITE);
  return color;
}

#include "passes/output.glsl"
