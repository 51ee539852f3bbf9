/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Lets C compile the *-math.h headers, which are written in the common subset
 * of C and GLSL. passes/prelude.glsl is the other half. */
#pragma once

#include <math.h>
#include <stdint.h>

typedef unsigned int uint;

#define LFX_FORMULA static inline
#define lfx_to_float(x) ((float) (x))
#define lfx_to_uint(x) ((uint) (x))
#define lfx_abs fabsf
#define lfx_cos cosf
#define lfx_exp expf
#define lfx_floor floorf
#define lfx_log logf
#define lfx_pow powf
#define lfx_sin sinf
#define lfx_sqrt sqrtf

/* Unlike fminf and fmaxf, these vectorise. */
static inline float
lfx_min (float a, float b)
{
  return a < b ? a : b;
}

static inline float
lfx_max (float a, float b)
{
  return a > b ? a : b;
}
