/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The formulas of nightvision, for C and GLSL alike. */
#ifndef LFX_NIGHTVISION_MATH_H
#define LFX_NIGHTVISION_MATH_H

#include "core/common-math.h"

/* Features of the shaders. */
#define VISION_HAS_HALO 1
#define VISION_HAS_TRAIL 2
#define VISION_HAS_VIGNETTE_IMAGE 4
#define VISION_HAS_SCANLINE_IMAGE 8
#define VISION_HAS_NOISE_IMAGE 16
#define VISION_HAS_INFRARED 32
#define VISION_HAS_DENOISE 64
#define VISION_HAS_LOCAL_GAIN 128
#define VISION_HAS_SHOULDER 256
#define VISION_HAS_SCINTILLATION 512
#define VISION_HAS_HONEYCOMB 1024
#define VISION_HAS_BLEMISHES 2048
#define VISION_HAS_BLUR 4096
#define VISION_HAS_SCANLINES 8192
#define VISION_HAS_NOISE 16384
#define VISION_SQUARES_TONE 32768
#define VISION_HAS_SPARKLES 65536

/* Colour stands in for near infrared: leaves and skin, which reflect it, are
 * yellowish, and the sky, which does not scatter it, is blue. */
LFX_FORMULA float
vision_warmth (float red, float green, float blue)
{
  return 0.6f * red + 1.55f * green - 2.15f * blue;
}

/* Two steps of chroma, which the gain would show as blocks in the dark. */
#define VISION_NEUTRAL_WARMTH 0.04f
/* The share of its luma that the deepest blue keeps. */
#define VISION_BLUE_FLOOR 0.3f

/* What the cathode senses. */
LFX_FORMULA float
vision_signal (float luma, float warmth, float infrared)
{
  float paler = lfx_min (lfx_max (warmth - VISION_NEUTRAL_WARMTH, 0.0f), 1.0f) *
      lfx_max (1.0f - luma, 0.0f);
  float darker = lfx_max (lfx_min (warmth + VISION_NEUTRAL_WARMTH, 0.0f),
      (VISION_BLUE_FLOOR - 1.0f) * luma);

  return luma + infrared * (paler + darker);
}

/* Denoising looks for motion in a window of this many pixels, which two rows
 * share. */
#define VISION_WINDOW_COLUMNS 7
#define VISION_WINDOW_ROWS 4
/* In deviations of the camera's noise: the change of the window's mean, and of
 * one pixel, from which there may be motion, and from which there surely is. */
#define VISION_WINDOW_STILL 0.4f
#define VISION_WINDOW_MOVED 1.1f
#define VISION_PIXEL_STILL 3.4f
#define VISION_PIXEL_MOVED 5.5f

LFX_FORMULA float
vision_stillness (float window_change, float pixel_change)
{
  float window = (VISION_WINDOW_MOVED - lfx_abs (window_change)) /
      (VISION_WINDOW_MOVED - VISION_WINDOW_STILL);
  float pixel = (VISION_PIXEL_MOVED - lfx_abs (pixel_change)) /
      (VISION_PIXEL_MOVED - VISION_PIXEL_STILL);

  return lfx_min (lfx_max (lfx_min (window, pixel), 0.0f), 1.0f);
}

/* The steepest gain keeps black from being lifted by a line's offset. */
LFX_FORMULA float
vision_local_gain (float signal, float slope, float offset, float steepest)
{
  return lfx_min (slope * signal + offset, steepest * signal);
}

/* The shoulder begins at a light of 1 - shoulder, and rises by this times the
 * shoulder. It ends below white, which is left to halos. */
#define VISION_SHOULDER_RISE 0.7f

LFX_FORMULA float
vision_shoulder (float light, float shoulder)
{
  float knee = 1.0f - shoulder, rise = VISION_SHOULDER_RISE * shoulder;
  float left =
      lfx_max (1.0f - lfx_max (light - knee, 0.0f) / (4.0f * rise), 0.0f);

  left *= left;
  return lfx_min (light, knee) + rise * (1.0f - left * left);
}

/* The factor on a pixel's offset from the centre, whose length is radius. */
LFX_FORMULA float
vision_barrel (float radius, float distortion, float scale)
{
  return scale * (1.0f + distortion * radius * radius * radius);
}

/* GLSL leaves a power of 0 undefined. */
LFX_FORMULA float
vision_tone (float light, float contrast)
{
  return light > 0.0f   ? lfx_pow (light, contrast)
      : contrast > 0.0f ? 0.0f
                        : 1.0f;
}

/* The vignette is the smoothstep of this. radius is that of the position which
 * is sampled. */
LFX_FORMULA float
vision_clearance (float radius)
{
  return (0.6f - radius) * (1.0f / 0.4f);
}

LFX_FORMULA float
vision_scanline (float v, float count, float height)
{
  float turns = lfx_min (count, 0.25f * height) * v;
  return 0.5f + 0.5f * lfx_cos (LFX_TAU * (turns - lfx_floor (turns)));
}

LFX_FORMULA float
vision_noise (uint random_byte)
{
  return lfx_to_float (random_byte) * (2.0f / 255.0f);
}

/* The factor that a layer puts on the tone. */
LFX_FORMULA float
vision_layer (float value, float strength)
{
  return lfx_lerp (1.0f, value, strength);
}

/* The light that makes halos, from 0 at the threshold to 1 at white. */
LFX_FORMULA float
vision_excess (float luma, float threshold)
{
  return lfx_max (luma - threshold, 0.0f) / lfx_max (1.0f - threshold, 0.01f);
}

/* The halo of blurred excess, from 0 to 1. With a low knee it saturates
 * early, so that a lamp of a few pixels and a large one get much the same disc.
 */
LFX_FORMULA float
vision_halo (float blurred, float knee)
{
  return (1.0f + knee) * blurred / (blurred + knee);
}

/* Noise from -1 to 1 along a table, interpolated between cells. */
LFX_FORMULA float
vision_soft_noise (uint position, uint cell_width, uint key)
{
  /* A GPU has no division of integers. */
  uint cell = lfx_to_uint (
      (lfx_to_float (position) + 0.5f) / lfx_to_float (cell_width));

  return lfx_lerp (vision_noise (lfx_noise_byte (cell, ~key)),
             vision_noise (lfx_noise_byte (cell + 1u, ~key)),
             lfx_to_float (position - cell * cell_width) /
                 lfx_to_float (cell_width)) -
      1.0f;
}

/* The weight of a row of noise that is share of the way near. It keeps the
 * variance even, or the rows would show as stripes. */
LFX_FORMULA float
vision_noise_weight (float share)
{
  return share / lfx_sqrt (share * share + (1.0f - share) * (1.0f - share));
}

/* Shot noise drowns in this much light. */
#define VISION_GRAINLESS_LIGHT 0.8f

LFX_FORMULA float
vision_darkness (float light)
{
  float dark = lfx_max (1.0f - light / VISION_GRAINLESS_LIGHT, 0.0f);

  return dark * dark;
}

/* Sparkles and blemishes are spots. The frame is cut into squares, this many to
 * its height, and each holds at most one, so a pixel need look no further. */
#define VISION_SPARKLE_SQUARES 18.0f
#define VISION_BLEMISH_SQUARES 5.0f

LFX_FORMULA uint
vision_square (uint column, uint row, uint key)
{
  return lfx_hash (column + lfx_hash (row + key));
}

/* A square's random numbers, from 0 to 1. */
LFX_FORMULA float
vision_random (uint square, uint index)
{
  return lfx_to_float (lfx_hash (square ^ lfx_hash (index)) >> 16) / 65536.0f;
}

/* On axis 0 or 1, in squares. */
LFX_FORMULA float
vision_spot_center (uint square, uint axis, float radius)
{
  return lfx_lerp (radius, 1.0f - radius, vision_random (square, axis));
}

/* From 1 at a spot's centre to 0 at its radius. */
LFX_FORMULA float
vision_spot (float across, float down, float radius)
{
  return lfx_max (1.0f - (across * across + down * down) / (radius * radius),
      0.0f);
}

/* The light at the centre of a square's sparkle. density is the share of the
 * squares that have one. */
LFX_FORMULA float
vision_sparkle_peak (uint square, float density)
{
  float size = vision_random (square, 3u);

  return vision_random (square, 2u) < density ? 0.2f + 0.6f * size * size
                                              : 0.0f;
}

LFX_FORMULA float
vision_sparkle (float spot, float peak)
{
  return peak * spot * spot;
}

LFX_FORMULA float
vision_blemish_radius (uint square)
{
  float size = vision_random (square, 3u);

  return 0.022f + 0.06f * size * size * size;
}

/* Blemishes fade in one after another as their property rises. */
LFX_FORMULA float
vision_blemish_depth (uint square, float blemishes)
{
  float onset = 2.0f * vision_random (square, 2u);

  return 0.9f * lfx_ramp (onset, onset + 0.1f, blemishes);
}

/* The factor on the colour. */
LFX_FORMULA float
vision_blemish (float spot, float depth)
{
  return 1.0f - depth * lfx_ramp (0.0f, 0.7f, spot);
}

/* The share of the light that the seams take at a honeycomb of 1. */
#define VISION_SEAM_DEPTH 0.3f

/* 1 on a seam between bundles of fibres, and 0 from width away. The pattern
 * repeats as u and v go from 0 to 1, over 1 and sqrt (3) bundles. */
LFX_FORMULA float
vision_seam (float u, float v, float width)
{
  float x = lfx_abs (u - 0.5f), y = 1.5f * lfx_abs (v - 0.5f);
  float to_middle = lfx_max (x, 0.5f * x + y);
  float to_corner = lfx_max (0.5f - x, 1.0f - 0.5f * x - y);

  return 1.0f - lfx_ramp (0.0f, width, 0.5f - lfx_min (to_middle, to_corner));
}

#endif
