/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Formulas that every effect uses, for C and GLSL alike. */
#ifndef LFX_COMMON_MATH_H
#define LFX_COMMON_MATH_H

#include "core/glsl-in-c.h"

#define LFX_TAU 6.28318531f

LFX_FORMULA float
lfx_luma (float red, float green, float blue)
{
  return 0.299f * red + 0.587f * green + 0.114f * blue;
}

LFX_FORMULA float
lfx_lerp (float a, float b, float t)
{
  return a + t * (b - a);
}

/* Smoothstep from 0 at a to 1 at b. When a = b it steps to 1 at b. */
LFX_FORMULA float
lfx_ramp (float a, float b, float x)
{
  float t = 1.0f + (x - b) * (1.0f / lfx_max (b - a, 1e-20f));
  t = lfx_min (lfx_max (t, 0.0f), 1.0f);
  return t * t * (3.0f - 2.0f * t);
}

/* Keeps a result from passing white. In HDR the video can be above white, and
 * that part survives by the share of the video that shows. */
LFX_FORMULA float
lfx_limit (float color, float video, float shown)
{
  return lfx_min (color, 1.0f + shown * lfx_max (video - 1.0f, 0.0f));
}

/* Undoes a weighting by alpha. What hardly shows fades to black. */
LFX_FORMULA float
lfx_unpremultiply (float value, float alpha)
{
  return value / lfx_max (alpha, 0.5f / 255.0f);
}

LFX_FORMULA uint
lfx_hash (uint x)
{
  x *= 0x9e3779b1u;
  x ^= x >> 15;
  x *= 0x85ebca77u;
  x ^= x >> 13;
  return x * 0xc2b2ae3du;
}

/* Noise is one long table of random bytes, and each row of a picture reads it
 * from a random start. That keeps it in cache on the CPU. The key is the
 * hash of a seed. */
LFX_FORMULA uint
lfx_noise_start (uint row, uint key, uint n_starts)
{
  return ((lfx_hash (row ^ ~key) >> 16) * n_starts) >> 16;
}

LFX_FORMULA uint
lfx_noise_byte (uint position, uint key)
{
  return lfx_hash (position + key) >> 24;
}

#define LFX_NOISE_STARTS 65536u

/* The luma grid is a coarse grid of mean luma. Each cell averages a few pixels.
 */
#define LFX_GRID_COLUMNS 64
#define LFX_GRID_ROWS 36
#define LFX_GRID_TAPS_X 4
#define LFX_GRID_TAPS_Y 3

/* A line of pixels is read at this many taps. None counts for more than this
 * luma, so that a subtitle does not make a line of a bar look lit. */
#define LFX_LINE_TAPS 32
#define LFX_LINE_LIMIT 0.15f

/* The parts of the grid's detail that GL draws. */
#define LFX_PART_TAPS 0
#define LFX_PART_OPACITY 1
#define LFX_PART_ROWS 2
#define LFX_PART_COLUMNS 3
#define LFX_N_PARTS 4

/* The pixel that a tap reads, when n_taps span a side of the frame. */
LFX_FORMULA int
lfx_grid_pixel (int tap, int n_taps, int side)
{
  return (2 * tap + 1) * side / (2 * n_taps);
}

#endif
