/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The row operations that have more than one implementation. The portable set
 * is ORC, and plain C where ORC has no opcode. Operations with only an ORC
 * version are called by their lfx_orc_ names.
 *
 * Unless a contract says "exact", an operation may read and write up to
 * LFX_PADDING samples past the n that it is given. mulhi (a, b) is a b >> 16.
 */
#pragma once

#include "core/plane.h"

/* out = clamp ((sum of mulhi ((in - 128) << 8, k) + offset) >> 5) */
typedef struct {
  gint16 k[3], offset;
} LfxMatrixRow;

/* level = mulhi (min (max (word - black, 0), range), gain) */
typedef struct {
  guint16 black, range, gain;
} LfxLevelRange;

/* smoothstep (min (x, width) (gain + gain_fraction / 65536)), in 0..0xffff */
typedef struct {
  guint16 width, gain, gain_fraction;
} LfxRamp;

/* A warp's coordinates are straight lines between knots this many pixels
 * apart, in 1/4096 of a source pixel. */
#define LFX_KNOT_SPACING 8
#define LFX_KNOT_SHIFT 12
#define LFX_KNOT_ONE 16383

/* x ^ power for 2 ^ -47 <= x < 2 ^ 17, as the product of a function of x's
 * mantissa and two look-ups by its exponent. */
#define LFX_CURVE_FLOOR 0x1p-47f
#define LFX_CURVE_BITS 11
typedef struct {
  float table[1 << LFX_CURVE_BITS];
  float polynomial[5]; /* the same function, lowest power first */
  float fine[8], coarse[8];
} LfxCurve;

/* out = lerp (1, smoothstep (the line between knots), depth) (base + slope
 * noise) */
typedef struct {
  float depth, base, slope;
} LfxVeil;

/* out = min (round (y^2 / 32768), 255), so that white is LFX_ROOT_WHITE, where
 * y = mulhi (mulhi (2 level, gain) + offset, root) */
#define LFX_ROOT_WHITE 2890.65
typedef struct {
  guint16 gain, offset[3];
} LfxSquareTone;

/* out = min (curve (gain level + offset) veil, 255) */
typedef struct {
  float gain, offset[3];
  const LfxCurve *curve;
} LfxTone;

/* The ends of a sliding window fall between rows. */
typedef struct {
  guint16 lead, before, after; /* for mulhi */
  float sum;
} LfxWindowWeights;

typedef struct {
  /* Interleaved bytes to planes and back, exact. Pairs and quads are aligned
   * to their size. */
  void (*split2) (guint8 *even, guint8 *odd, const guint8 *pairs, int n);
  void (*merge2) (guint8 *pairs, const guint8 *even, const guint8 *odd, int n);
  void (*split3) (guint8 *const planes[4], const guint8 *triples, int n);
  void (*merge3) (guint8 *triples, guint8 *const planes[4], int n);
  void (*split4) (guint8 *const planes[4], const guint8 *quads, int n);
  void (*merge4) (guint8 *quads, guint8 *const planes[4], int n);

  /* Colour matrices, exact. Where chroma is subsampled, n counts chroma. */
  void (*matrix_row) (guint8 *out, guint8 *const in[3], const LfxMatrixRow *row,
      int n);
  void (*rgb_from_422) (guint8 *const rgb[3], guint8 *const yuv[3],
      const LfxMatrixRow matrix[3], int n);
  void (*chroma_to_420) (guint8 *u, guint8 *v, guint8 *const upper[3],
      guint8 *const lower[3], const LfxMatrixRow matrix[2], int n);

  /* Levels, exact. A quad gives (sum of mulhi (byte << 8, weight) + 1) / 2, a
   * byte the word byte << 8, and a pair the word (pair lift) & mask. */
  void (*levels_from_quads) (guint16 *levels, const guint8 *quads,
      const guint16 weights[4], int n);
  void (*levels_from_bytes) (guint16 *levels, const guint8 *bytes,
      const LfxLevelRange *range, int n);
  void (*levels_from_pairs) (guint16 *levels, const guint8 *pairs, int lift,
      int mask, const LfxLevelRange *range, int n);

  /* out = sums + weight (the sum of a block of 2 by 2 bytes) */
  void (*add_blocks) (guint16 *out, const guint16 *sums, const guint8 *upper,
      const guint8 *lower, int weight, int n);
  /* out = sum over i <= radius of mulhi (mean (rows[-i], rows[i]), weights[i]).
   * Both arrays go on to radius + 2, with weights of 0. */
  void (*convolve) (guint16 *out, const guint16 *const *rows,
      const guint16 *weights, int radius, int n);
  /* 2 n words, each 3/4 of its source and 1/4 of the nearer neighbour. Reads
   * words[-1] too. */
  void (*double_words) (guint16 *out, const guint16 *words, int n);
  /* out = k[3] + sum of mulhi (in, k), saturating */
  void (*tint) (guint16 *out, guint16 *const in[3], const guint16 k[4], int n);
  /* bytes = clamp (mulhi (lerp (a, b), scale) / 2), rounded; scale <= 0xff00 */
  void (*draw_rows) (guint8 *bytes, const guint16 *a, const guint16 *b,
      int toward_b, int scale, int n);
  /* The same, laid over the bytes by mask, before the clamp. */
  void (*draw_rows_masked) (guint8 *bytes, const guint16 *a, const guint16 *b,
      const guint16 *mask, int toward_b, int scale, int n);

  /* Linear interpolation at x + i step, in 1/65536 of a sample, with step >= 0.
   * Bytes come out shifted left by 6. Words are at most 0x7fff, and are
   * written exactly. */
  void (*resample_bytes) (guint16 *out, const guint8 *bytes, int x, int step,
      int n);
  void (*resample_words) (guint16 *out, const guint16 *words, int x, int step,
      int n);
  /* Bilinear sampling of a plane of levels, clamped to its edges. */
  void (*warp) (guint16 *out, const LfxPlane *plane, const gint32 *knots_x,
      const gint32 *knots_y, int n);
  /* Whole blocks of 32 by 32 samples; strides in bytes. */
  void (*transpose_bytes) (guint8 *out, gssize out_stride, const guint8 *in,
      gssize in_stride, int in_width, int in_height);
  void (*transpose_words) (guint8 *out, gssize out_stride, const guint8 *in,
      gssize in_stride, int in_width, int in_height);

  /* bytes = min (mulhi (max (levels - threshold, 0), gain), 255) */
  void (*excess) (guint8 *bytes, const guint16 *levels, int threshold, int gain,
      int n);
  /* levels = mulhi (levels, own) + mulhi (a, a_weight) + mulhi (b, b_weight) */
  void (*expose) (guint16 *levels, const guint16 *a, const guint16 *b,
      int own_weight, int a_weight, int b_weight, int n);
  /* roots = mulhi (4 max (the line between knots, 0), 257 noise). These knots
   * are within 2 LFX_KNOT_ONE below 0 and LFX_KNOT_ONE above. */
  void (*veil_roots) (guint16 *roots, const gint32 *knots, const guint8 *noise,
      int n);
  void (*shade_square) (guint8 *const rgb[3], const guint16 *levels,
      const guint16 *roots, const LfxSquareTone *tone, int n);
  void (*veil) (float *out, const gint32 *knots, const guint8 *noise,
      const LfxVeil *veil, int n);
  /* Implementations may differ by 1. */
  void (*shade) (guint8 *const rgb[3], const guint16 *levels,
      float *const veils[3], const LfxTone *tone, int n);

  /* bytes = 255 ramp (levels - start) xor invert */
  void (*ramp_to_bytes) (guint8 *bytes, const guint16 *levels, int start,
      const LfxRamp *ramp, int invert, int n);
  /* samples = mulhi (samples, ramp (rim - mulhi (spread, distance))) */
  void (*weigh_by_disc) (guint16 *samples, const guint16 *spread, int distance,
      int rim, const LfxRamp *ramp, int n);

  /* mean = the weighted sum of the four rows; then sums += lead */
  void (*window_mean) (guint16 *mean, gint32 *sums, const guint16 *lead,
      const guint16 *before, const guint16 *after,
      const LfxWindowWeights *weights, int n);
  /* light -= mulhi (light, mulhi (smoothstep (columns + row), noise amount)) */
  void (*grain) (guint16 *light, const guint16 *columns, const guint8 *noise,
      int row, int amount, int n);
  /* Blends mulhi (light, gain) / 8 into bytes; light is at most 0x7fff. */
  void (*add_light) (guint8 *bytes, const guint16 *light, int gain, int n);
  void (*screen_light) (guint8 *bytes, const guint16 *light, int gain, int n);
} LfxKernels;

extern const LfxKernels lfx_kernels_portable;

/* Fills in the fastest set that this processor runs. LIGHTFX_PORTABLE in the
 * environment keeps it to the portable one. */
void lfx_kernels_init (LfxKernels *kernels);

/* A ramp that reaches 1 at @width, which may exceed what a word holds. */
LfxRamp lfx_ramp_new (gdouble width);

void lfx_curve_init (LfxCurve *curve, float (*raise) (float, float),
    float power);

/* A share in 0..1 as a factor for mulhi. */
static inline guint16
lfx_fraction (gdouble share)
{
  return (guint16) CLAMP (share * 65536 + 0.5, 0, 65535);
}
