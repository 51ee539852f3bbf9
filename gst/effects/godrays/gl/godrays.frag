/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/gl/godrays-light.glsl"
#include "passes/video.glsl"

#define BLEND (FEATURES >> GODRAYS_BLEND_SHIFT & 3)
#define OUTPUT (FEATURES >> GODRAYS_OUTPUT_SHIFT & 3)

uniform int p_alpha_mode;
uniform float p_opacity;

bool
is_straight ()
{
  return HAS (GODRAYS_HAS_COVERAGE) && p_alpha_mode == GODRAYS_ALPHA_STRAIGHT;
}

vec4
premultiplied (vec4 color)
{
  return is_straight () ? vec4 (color.rgb * color.a, color.a) : color;
}

vec4
as_output (vec4 color, float video_alpha)
{
  if (is_straight ())
    color.rgb /= godrays_divisor (color.a, video_alpha);
  return color;
}

vec4
add_light (vec4 color, vec3 added)
{
  const int blend = OUTPUT == GODRAYS_COMPOSITE ? BLEND : GODRAYS_ADD;

  for (int c = 0; c < 3; c++)
    color[c] = godrays_blend (color[c], added[c], blend);
  if (HAS (GODRAYS_HAS_COVERAGE))
    color.a = godrays_cover (color.a, added.r, added.g, added.b, blend);
  return color;
}

vec3
enlarged_light ()
{
  vec2 at = gl_FragCoord.xy * (canvas_size / frame_size) - 0.5;

  return sample_at (earlier_lights, min (at, canvas_size - 1.0)).rgb;
}

vec4
effect_color (out float shown)
{
  vec4 color = OUTPUT == GODRAYS_COMPOSITE
      ? premultiplied (video_here ())
      : vec4 (0.0, 0.0, 0.0, float (!HAS (GODRAYS_HAS_COVERAGE)));
  float video_alpha = color.a;

  shown = float (OUTPUT == GODRAYS_COMPOSITE);
  if (HAS (GODRAYS_HAS_TABLE | GODRAYS_HAS_TAPS | GODRAYS_IS_BEAMS))
    color = add_light (color, light_here ());
  else if (HAS (GODRAYS_HAS_EARLIER_LIGHTS))
    color = add_light (color, enlarged_light ());
  else if (OUTPUT == GODRAYS_OCCLUSION)
    return vec4 (vec3 (1.0 -
                     texelFetch (transmittance, ivec2 (gl_FragCoord.xy), 0).r),
        1.0);
  color = as_output (color, video_alpha);
  if (is_straight ())
    color.a *= p_opacity;
  else if (HAS (GODRAYS_HAS_COVERAGE) && p_opacity < 1.0)
    color = min (color, max (video_here () * shown, 1.0)) * p_opacity;
  return color;
}

/* Mixing straight colours would show those that are hidden. */
vec4
mix_by_coverage (vec4 video, vec4 color, float share)
{
  return as_output (mix (premultiplied (video), premultiplied (color), share),
      1.0);
}

#define EFFECT_MIX mix_by_coverage
#include "passes/output.glsl"
