/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/nightvision-math.h"

uniform sampler2D exposure, vignette_image, scanline_image, noise_image;
uniform vec2 noise_cell, noise_shift;
uniform int noise_starts;
uniform float exposure_scale;

uniform vec4 p_color;
uniform float p_brightness, p_contrast, p_distortion, p_scale;
uniform float p_vignette, p_scanlines, p_noise;
uniform float p_scanline_count, p_scanline_tiles;
uniform int p_seed;

vec3
vignette (vec2 source)
{
  if (HAS (VISION_HAS_VIGNETTE_IMAGE))
    return textureLod (vignette_image, source, 0.0).rgb;
  return vec3 (lfx_ramp (0.0, 1.0, vision_clearance (length (source - 0.5))));
}

vec3
scanline (vec2 here)
{
  if (HAS (VISION_HAS_SCANLINE_IMAGE))
    return textureLod (scanline_image, fract (here * p_scanline_tiles), 0.0)
        .rgb;
  return vec3 (vision_scanline (here.y, p_scanline_count, frame_size.y));
}

vec3
grain ()
{
  vec2 pixel = gl_FragCoord.xy + noise_shift;

  pixel -= frame_size * step (frame_size, pixel);
  if (HAS (VISION_HAS_NOISE_IMAGE))
    return textureLod (noise_image, pixel / frame_size, 0.0).rgb;

  uvec2 cell = uvec2 (ivec2 (pixel / noise_cell));
  uint key = lfx_hash (uint (p_seed));
  return vec3 (vision_noise (
      lfx_noise_byte (lfx_noise_start (cell.y, key, uint (noise_starts)) +
              cell.x,
          key)));
}

vec4
effect_color (out float shown)
{
  vec2 here = gl_FragCoord.xy / frame_size, offset = here - 0.5;
  vec2 source =
      0.5 + vision_barrel (length (offset), p_distortion, p_scale) * offset;
  vec2 light_and_alpha = textureLod (exposure, source, 0.0).rg;
  float light = exposure_scale *
      lfx_unpremultiply (light_and_alpha.x, light_and_alpha.y);
  vec3 shade = vignette (source), lines = scanline (here), speckle = grain ();
  vec4 color = vec4 (light_and_alpha.y);

  for (int c = 0; c < 3; c++) {
    color[c] = vision_tone (light + p_brightness + p_color[c], p_contrast) *
        vision_layer (shade[c], p_vignette) *
        vision_layer (lines[c], p_scanlines) *
        vision_layer (speckle[c], p_noise);
  }
  shown = 0.0;
  return color;
}

#include "passes/output.glsl"
