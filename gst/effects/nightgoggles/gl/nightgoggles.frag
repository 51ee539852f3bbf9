/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightgoggles/nightgoggles-math.h"
#include "passes/video.glsl"

uniform sampler2D cells;
uniform float cell_size, gain, lens_radius, lens_edge, lens_separation;

uniform vec4 p_vision_color, p_glow_color, p_lens_color;
uniform float p_glow, p_saturation;
uniform int p_lens_shape;
uniform float p_lens_x, p_lens_y, p_lens_stretch;

vec3
vision ()
{
  vec4 soft = blurred_at (cells, cell_size, gl_FragCoord.xy - 0.5);
  vec3 seen;

  soft *= lfx_unpremultiply (gain, soft.a);
  for (int c = 0; c < 3; c++)
    seen[c] = goggles_seen (soft[c], luma_of (soft), p_saturation, p_glow,
        p_glow_color[c], p_vision_color[c]);
  return min (seen, GOGGLES_HEADROOM);
}

float
inside ()
{
  vec2 offset = gl_FragCoord.xy / frame_size - vec2 (p_lens_x, p_lens_y);
  float across = goggles_across (offset.x * aspect, p_lens_shape,
      lens_separation, p_lens_stretch);

  return p_lens_shape == GOGGLES_NONE
      ? 1.0
      : goggles_inside (across, offset.y, lens_radius, lens_edge);
}

vec4
effect_color (out float shown)
{
  vec4 pixel = video_here ();
  vec3 color = mix (pixel.rgb, p_lens_color.rgb, p_lens_color.a);

  shown = 1.0 - p_lens_color.a;
  if (HAS (GOGGLES_HAS_LENS)) {
    float lens = inside ();

    color = mix (color, HAS (GOGGLES_HAS_VISION) ? vision () : pixel.rgb, lens);
    shown = mix (shown, float (!HAS (GOGGLES_HAS_VISION)), lens);
  }
  return vec4 (color, pixel.a);
}

#include "passes/output.glsl"
