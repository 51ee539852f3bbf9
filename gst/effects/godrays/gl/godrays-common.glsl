/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Positions are in pixels of the field, and offsets are from the light.
 * polar-grid.h explains the grid's uniforms. */
#include "effects/godrays/godrays-math.h"

uniform sampler2D transmittance;
uniform vec2 field_size;

uniform vec2 light, per_radius, heading;
uniform float ray_length, magnification, core;
uniform vec4 phases;
uniform int streak_key;

uniform vec2 stretch;
uniform float first_ray, ray_spacing, first_gap, growth;
uniform float first_sum_ring, first_table_ring, sum_scale;

uniform float p_feather, p_shimmer, p_streaks, p_definition;

vec2
in_heights (vec2 offset)
{
  return offset * vec2 (aspect, 1.0) / field_size;
}

float
radii_squared (vec2 offset)
{
  return dot (offset * per_radius, offset * per_radius);
}

float
gather (vec2 offset)
{
  float open = sample_at (transmittance, light + offset).r;
  vec2 q = in_heights (offset);

  if (HAS (GODRAYS_HAS_SHADING))
    open = mix (open, core,
        godrays_core_share (godrays_outward (dot (q, q)), p_definition));
  return open * godrays_disc (radii_squared (offset), p_feather);
}

/* The mean at the middles of n equal parts of a line. */
float
gather_line (vec2 from, vec2 to, int n)
{
  vec2 part = (to - from) / float (max (n, 1));
  float sum = 0.0;

  for (int i = 0; i < n; i++)
    sum += gather (from + (float (i) + 0.5) * part);
  return sum / float (max (n, 1));
}

float
pattern_at (vec2 q)
{
  float bearing =
      godrays_bearing (q.x, q.y, heading.x, heading.y, magnification);

  return godrays_pattern (godrays_shimmer (bearing, p_shimmer, phases.x,
                              phases.y, phases.z, phases.w),
      godrays_streaks (bearing, p_streaks, uint (streak_key)),
      godrays_outward (dot (q, q)));
}

/* The rays at offset, from the mean of the line that they gather along. */
float
finish_ray (vec2 offset, float mean)
{
  float ends = gather (offset) + gather (offset - ray_length * offset);
  float rays = mean + GODRAYS_END_SHARE * (ends - 2.0 * mean);

  if (HAS (GODRAYS_HAS_PATTERN))
    rays *= pattern_at (in_heights (offset));
  return rays;
}

/* The inverse of godrays_ray_through: the offset of a column's ring of side 1.
 */
vec2
direction_of (float column)
{
  float ray = first_ray + column * ray_spacing;

  return clamp (abs (mod (ray - vec2 (1.0, 3.0), 8.0) - 4.0) - 2.0, -1.0, 1.0) /
      stretch;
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
