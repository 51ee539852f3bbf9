/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The transmittance, with its outlines in place of its areas. */
#include "effects/godrays/godrays-math.h"

uniform sampler2D areas;
uniform vec2 canvas_size;
uniform float radius, p_edges;

float
open_at (float x, float y)
{
  return texelFetch (areas,
      ivec2 (
          clamp (gl_FragCoord.xy + vec2 (x, y), vec2 (0.0), canvas_size - 1.0)),
      0)
      .r;
}

void
main ()
{
  result = vec4 (godrays_outline (open_at (0.0, 0.0),
      open_at (radius, 0.0) - open_at (-radius, 0.0),
      open_at (0.0, radius) - open_at (0.0, -radius), p_edges));
}
