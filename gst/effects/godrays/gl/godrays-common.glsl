/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Positions are in pixels, and offsets are from the light. */
#include "effects/godrays/godrays-math.h"

uniform sampler2D transmittance;
uniform vec2 light;
uniform vec4 phases;
uniform float first_ray, ray_spacing, growth;
uniform float first_sum_ring, first_table_ring;

uniform float p_length, p_light_size, p_feather, p_shimmer;

vec2
in_heights (vec2 offset)
{
  return offset * vec2 (aspect, 1.0) / frame_size;
}

float
gather (vec2 offset)
{
  vec2 q = in_heights (offset);

  return sample_at (transmittance, light + offset).r *
      godrays_disc (godrays_reach (dot (q, q), p_light_size), p_feather);
}

/* The mean at the middles of n equal parts of a line. */
float
gather_line (vec2 from, vec2 to, int n)
{
  vec2 part = (to - from) / float (max (n, 1)), offset = from + 0.5 * part;
  float sum = 0.0;

  for (int i = 0; i < n; i++, offset += part)
    sum += gather (offset);
  return sum / float (max (n, 1));
}

/* The rays at offset, from the mean of the line that they gather along. */
float
finish_ray (vec2 offset, float mean)
{
  vec2 q = in_heights (offset);
  float ends = gather (offset) + gather ((1.0 - p_length) * offset);
  float rays = mean + GODRAYS_END_SHARE * (ends - 2.0 * mean);

  if (HAS (GODRAYS_HAS_SHIMMER))
    rays *= godrays_shimmer (atan (q.y, q.x), p_shimmer, phases.x, phases.y,
        phases.z, phases.w);
  return rays;
}

/* The inverse of godrays_ray_through, for a column of the grid. */
vec2
direction_of (float column)
{
  float ray = first_ray + column * ray_spacing;

  return clamp (abs (mod (ray - vec2 (1.0, 3.0), 8.0) - 4.0) - 2.0, -1.0, 1.0);
}

/* The inverse of godrays_ring_at. */
float
beyond_first (float ring)
{
  return (exp (growth * ring) - 1.0) / growth;
}
