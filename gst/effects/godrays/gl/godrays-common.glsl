/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Positions are in pixels of the canvas, and offsets are from the light.
 * polar-grid.h explains the grid's uniforms. */
#include "effects/godrays/godrays-math.h"

uniform sampler2D transmittance;
uniform vec2 canvas_size, heights_per_pixel;

uniform vec2 light, per_radius, heading;
uniform float ray_length, magnification, core;
uniform vec4 phases;
uniform int streak_key;

uniform float stretch;
uniform float first_ray, ray_spacing, first_gap, growth;
uniform float first_sum_ring, first_table_ring, sum_scale;

uniform float p_feather, p_shimmer, p_streaks, p_definition;

vec2
in_heights (vec2 offset)
{
  return offset * heights_per_pixel;
}

float
radii_squared (vec2 offset)
{
  return dot (offset * per_radius, offset * per_radius);
}

/* The mean at the middles of n equal parts of a line. All that the points share
 * is worked out before the loop. */
float
gather_line (vec2 from, vec2 to, int n)
{
  float share = 1.0 / float (max (n, 1)), sum = 0.0;
  float definition = p_definition, core_open = core, feather = p_feather;
  vec2 part = (to - from) * share, first = from + 0.5 * part;
  vec2 unit = 1.0 / vec2 (textureSize (transmittance, 0));
  vec2 first_texel = (light + first + 0.5) * unit, texel_part = part * unit;
  vec4 scales = vec4 (heights_per_pixel, per_radius);
  vec4 first_scaled = first.xyxy * scales, scaled_part = part.xyxy * scales;

  for (int i = 0; i < n; i++) {
    float open = textureLod (transmittance, first_texel + float (i) * texel_part, 0.0).r;
    vec4 at = first_scaled + float (i) * scaled_part;

    if (HAS (GODRAYS_HAS_SHADING))
      open = mix (open, core_open,
          godrays_core_share (godrays_outward (dot (at.xy, at.xy)), definition));
    sum += open * godrays_disc (dot (at.zw, at.zw), feather);
  }
  return sum * share;
}

float
gather (vec2 offset)
{
  return gather_line (offset, offset, 1);
}

/* The shimmer and the streaks. */
vec2
waves_at (vec2 q)
{
  float bearing =
      godrays_bearing (q.x, q.y, heading.x, heading.y, magnification);

  return vec2 (godrays_shimmer (bearing, p_shimmer, phases.x, phases.y, phases.z,
                   phases.w),
      godrays_streaks (bearing, p_streaks, uint (streak_key)));
}

/* The rays at offset, from the mean of the line that they gather along. */
float
finish_ray (vec2 offset, float mean, vec2 waves)
{
  float ends = gather (offset) + gather (offset - ray_length * offset);
  float rays = mean + GODRAYS_END_SHARE * (ends - 2.0 * mean);
  vec2 q = in_heights (offset);

  if (HAS (GODRAYS_HAS_PATTERN))
    rays *= godrays_pattern (waves.x, waves.y, godrays_outward (dot (q, q)));
  return rays;
}

/* The inverse of godrays_ray_through: the offset of a column's ring of side 1.
 */
vec2
direction_of (float column)
{
  float ray = first_ray + column * ray_spacing;

  return clamp (abs (mod (ray - vec2 (1.0, 3.0), 8.0) - 4.0) - 2.0, -1.0, 1.0) /
      vec2 (stretch, 1.0);
}

float
ring_at (float beyond)
{
  return godrays_ring_at (max (beyond, 0.0) / first_gap, growth);
}

/* The inverse of that. */
float
beyond_first (float ring)
{
  return first_gap * (exp (growth * ring) - 1.0) / growth;
}
