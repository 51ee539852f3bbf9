/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What one light, and those before it, add at a pixel of the canvas. */
#include "effects/godrays/gl/godrays-common.glsl"

uniform sampler2D table, shading, color_image, earlier_lights;
uniform vec2 last_cell;
uniform vec4 to_shading; /* a scale and an offset on a pixel's position */
uniform float strength;

uniform vec4 p_color;
uniform float p_noise;
uniform int seed_key;

float
rays_at (vec2 offset)
{
  if (HAS (GODRAYS_IS_BEAMS))
    return 1.0;
  if (HAS (GODRAYS_HAS_TABLE)) {
    vec2 at = vec2 (offset.x * stretch, offset.y);
    float ray = mod (godrays_ray_through (at.x, at.y) - first_ray, 8.0);
    float ring = ring_at (max (abs (at.x), abs (at.y)) - first_table_ring);

    return sample_at (table, min (vec2 (ray / ray_spacing, ring), last_cell)).r;
  }

  /* Near the light the window is a few pixels, and the grid too coarse. */
  vec2 way = ray_length * offset;
  int n_taps = int (1.5 * max (abs (way.x), abs (way.y))) + 2;
  return finish_ray (offset,
      gather_line (offset - way, offset,
          radii_squared (offset - way) < 1.0 ? n_taps : 0),
      waves_at (in_heights (offset)));
}

float
grain_here (vec2 q)
{
  uvec2 pixel = uvec2 (ivec2 (gl_FragCoord.xy));
  uint key = uint (seed_key);
  uint start = lfx_noise_start (pixel.y, key, LFX_NOISE_STARTS);

  return godrays_grain (dot (q, q), lfx_noise_byte (start + pixel.x, key),
      p_noise);
}

vec3
light_here ()
{
  vec2 uv = gl_FragCoord.xy / canvas_size;
  vec2 offset = gl_FragCoord.xy - 0.5 - light;
  vec4 shade = HAS (GODRAYS_HAS_SHADING) ? textureLod (shading, gl_FragCoord.xy * to_shading.xy + to_shading.zw, 0.0)
                                         : vec4 (p_color.rgb, 0.0);
  vec3 color = shade.rgb *
      (strength * max (rays_at (offset) - shade.a, 0.0) *
          grain_here (in_heights (offset)));

  if (HAS (GODRAYS_HAS_COLOR_IMAGE))
    color *= textureLod (color_image, uv, 0.0).rgb;
  if (HAS (GODRAYS_HAS_EARLIER_LIGHTS))
    color += texelFetch (earlier_lights, ivec2 (gl_FragCoord.xy), 0).rgb;
  if (HAS (GODRAYS_HAS_SHOULDER))
    color = vec3 (godrays_shoulder (color.r), godrays_shoulder (color.g),
        godrays_shoulder (color.b));
  return color;
}
