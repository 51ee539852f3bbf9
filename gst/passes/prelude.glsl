/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Comes before every fragment shader. core/glsl-in-c.h is its C half. */
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
#endif

#define LFX_FORMULA
#define lfx_to_float(x) float (x)
#define lfx_to_uint(x) uint (x)
#define lfx_abs abs
#define lfx_cos cos
#define lfx_exp exp
#define lfx_floor floor
#define lfx_log log
#define lfx_max max
#define lfx_min min
#define lfx_pow pow
#define lfx_sin sin
#define lfx_sqrt sqrt

#include "core/common-math.h"
#include "core/hdr-math.h"

/* FEATURES is a constant, so what a pass does not have costs nothing. */
#define HAS(feature) ((FEATURES & (feature)) != 0)

/* Every pass gets these, and each property that it declares as p_name. */
uniform vec2 frame_size, pixel_size;
uniform float aspect;

/* The context defines IS_HDR, and VIDEO_ORDER and MASK_ORDER as swizzles. Only
 * the functions below know of them, so read the video and mask through those. */
uniform sampler2D video_texture, mask_texture;
uniform float reference_white;
#define WHITE (IS_HDR ? reference_white : 1.0)

out vec4 result;

/* From 0 to 1 across the frame. */
vec2
position_here ()
{
  return gl_FragCoord.xy * pixel_size;
}

float
luma_of (vec4 pixel)
{
  return lfx_luma (pixel.r, pixel.g, pixel.b);
}

/* In the formulas' units, where HDR passes 1. */
vec4
from_signal (vec4 texel)
{
  vec4 color = texel.VIDEO_ORDER;

  if (IS_HDR) {
    for (int c = 0; c < 3; c++)
      color[c] = lfx_hdr_value (color[c], reference_white);
  }
  return color;
}

vec4
video_at (ivec2 pixel)
{
  return from_signal (texelFetch (video_texture, pixel, 0));
}

vec4
video_here ()
{
  return video_at (ivec2 (gl_FragCoord.xy));
}

vec4
mask_at (ivec2 pixel)
{
  return texelFetch (mask_texture, pixel, 0).MASK_ORDER;
}

/* These two interpolate, at a position from 0 to 1 across the frame. */
vec4
sample_video (vec2 position)
{
  return from_signal (textureLod (video_texture, position, 0.0));
}

vec4
sample_mask (vec2 position)
{
  return textureLod (mask_texture, position, 0.0).MASK_ORDER;
}

/* A position in texels, with the centre of the first at 0. */
vec4
sample_at (sampler2D source, vec2 position)
{
  return textureLod (source, (position + 0.5) / vec2 (textureSize (source, 0)),
      0.0);
}

/* The result of passes/blur.h, at a position in pixels. */
vec4
blurred_at (sampler2D cells, float cell_size, vec2 position)
{
  return sample_at (cells, (position + 0.5) / cell_size + 0.5);
}
