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
