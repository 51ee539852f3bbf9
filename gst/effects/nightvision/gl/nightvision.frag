/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/nightvision-math.h"
#include "passes/video.glsl"

uniform sampler2D exposure, vignette_image, scanline_image, noise_image;
uniform vec2 noise_cell, noise_shift;
uniform int noise_starts;
uniform sampler2D cells;
uniform float exposure_scale, cell_size;
uniform int seed_key, frame_key;
uniform float grain, sparkle_density, sparkle_radius, seam_width;
uniform vec2 honeycomb_tile;

uniform vec4 p_color;
uniform float p_brightness, p_contrast, p_distortion, p_scale;
uniform float p_vignette, p_scanlines, p_noise;
uniform float p_scanline_count, p_scanline_tiles;
uniform float p_honeycomb, p_blemishes;

vec2
exposure_at (vec2 source)
{
  if (!HAS (VISION_HAS_BLUR))
    return textureLod (exposure, source, 0.0).rg;
  return blurred_at (cells, cell_size,
      clamp (source * frame_size - 0.5, vec2 (0.0), frame_size - 1.0))
      .rg;
}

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
noise ()
{
  vec2 pixel = gl_FragCoord.xy + noise_shift;

  pixel -= frame_size * step (frame_size, pixel);
  if (HAS (VISION_HAS_NOISE_IMAGE))
    return textureLod (noise_image, pixel / frame_size, 0.0).rgb;

  uvec2 cell = uvec2 (ivec2 (pixel / noise_cell));
  uint key = uint (seed_key);
  return vec3 (vision_noise (
      lfx_noise_byte (lfx_noise_start (cell.y, key, uint (noise_starts)) +
              cell.x,
          key)));
}

float
soft_noise ()
{
  uvec2 pixel = uvec2 (gl_FragCoord.xy), cell = uvec2 (noise_cell);
  uint row = uint (gl_FragCoord.y / noise_cell.y), key = uint (seed_key);
  float lower = float (pixel.y - row * cell.y) / noise_cell.y, sum = 0.0;

  for (uint i = 0u; i < 2u; i++) {
    uint start = lfx_noise_start (row + i, uint (frame_key), LFX_NOISE_STARTS);

    sum += vision_noise_weight (i == 0u ? 1.0 - lower : lower) *
        vision_soft_noise (start + pixel.x, cell.x, key);
  }
  return sum;
}

/* The square that @here is in, and where in it. */
uint
find_square (vec2 here, float n_squares, uint key, out vec2 position)
{
  position = here * vec2 (aspect, 1.0) * n_squares;

  uvec2 index = uvec2 (position);
  position -= vec2 (index);
  return vision_square (index.x, index.y, key);
}

float
spot (uint square, vec2 position, float radius)
{
  return vision_spot (position.x - vision_spot_center (square, 0u, radius),
      position.y - vision_spot_center (square, 1u, radius), radius);
}

float
sparkle (vec2 here)
{
  vec2 position;
  uint square =
      find_square (here, VISION_SPARKLE_SQUARES, uint (frame_key), position);

  return vision_sparkle (spot (square, position, sparkle_radius),
      vision_sparkle_peak (square, sparkle_density));
}

float
blemish (vec2 here)
{
  vec2 position;
  uint square = find_square (here, VISION_BLEMISH_SQUARES,
      uint (seed_key), position);

  return vision_blemish (spot (square, position, vision_blemish_radius (square)),
      vision_blemish_depth (square, p_blemishes));
}

/* What the tube itself does to the light, in the frame and not in the scene. */
float
on_screen (float light, vec2 here)
{
  if (HAS (VISION_HAS_HONEYCOMB)) {
    vec2 tile = fract (gl_FragCoord.xy / honeycomb_tile);

    light *= 1.0 -
        VISION_SEAM_DEPTH * p_honeycomb * vision_seam (tile.x, tile.y, seam_width);
  }
  if (HAS (VISION_HAS_SCINTILLATION))
    light = max (light + grain * vision_darkness (light) * soft_noise (), 0.0);
  if (HAS (VISION_HAS_SPARKLES))
    light += sparkle (here);
  return light;
}

float
tone (float light)
{
  light = max (light, 0.0);
  return HAS (VISION_SQUARES_TONE) ? light * light
                                   : vision_tone (light, p_contrast);
}

vec4
effect_color (out float shown)
{
  vec2 here = position_here (), offset = here - 0.5;
  vec2 source =
      0.5 + vision_barrel (length (offset), p_distortion, p_scale) * offset;
  vec2 light_and_alpha = exposure_at (source);
  float light = exposure_scale *
      lfx_unpremultiply (light_and_alpha.x, light_and_alpha.y);
  vec3 shade = vignette (source);
  vec3 lines = HAS (VISION_HAS_SCANLINES) ? scanline (here) : vec3 (1.0);
  vec3 speckle = HAS (VISION_HAS_NOISE) ? noise () : vec3 (1.0);
  vec4 color = vec4 (light_and_alpha.y);

  light = on_screen (light, here);
  for (int c = 0; c < 3; c++) {
    color[c] = tone (light + p_brightness + p_color[c]) *
        (vision_layer (shade[c], p_vignette) *
            vision_layer (lines[c], p_scanlines) *
            vision_layer (speckle[c], p_noise));
  }
  if (HAS (VISION_HAS_BLEMISHES))
    color.rgb = min (color.rgb, 1.0) * blemish (here);
  shown = 0.0;
  return color;
}

/* Alpha is bent, so a plain mix would show the video's hidden colours. */
vec4
mix_by_alpha (vec4 video, vec4 drawn, float share)
{
  float alpha = mix (video.a, drawn.a, share);

  /* A mix that rounds to nothing keeps every bit. */
  if (share >= 0.5 / 65536.0)
    share = lfx_unpremultiply (share * drawn.a, alpha);
  return vec4 (mix (video.rgb, drawn.rgb, share), alpha);
}

#define EFFECT_MIX mix_by_alpha
#include "passes/output.glsl"
