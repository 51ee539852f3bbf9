/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The kernels that run everywhere: ORC, and C for what ORC cannot express. */
#include "kernels/kernels.h"

#include "blur-orc.h"
#include "pixels-orc.h"
#include "rays-orc.h"
#include "tube-orc.h"

#include <string.h>

static void
split3 (guint8 *const planes[4], const guint8 *restrict triples, int n)
{
  guint8 *restrict a = planes[0], *restrict b = planes[1],
                   *restrict c = planes[2];

  for (gssize i = 0; i < n; i++) {
    a[i] = triples[3 * i];
    b[i] = triples[3 * i + 1];
    c[i] = triples[3 * i + 2];
  }
}

static void
merge3 (guint8 *restrict triples, guint8 *const planes[4], int n)
{
  const guint8 *a = planes[0], *b = planes[1], *c = planes[2];

  for (gssize i = 0; i < n; i++) {
    triples[3 * i] = a[i];
    triples[3 * i + 1] = b[i];
    triples[3 * i + 2] = c[i];
  }
}

static void
split4 (guint8 *const planes[4], const guint8 *quads, int n)
{
  lfx_orc_split4 (planes[0], planes[1], planes[2], planes[3], quads, n);
}

static void
merge4 (guint8 *quads, guint8 *const planes[4], int n)
{
  lfx_orc_merge4 (quads, planes[0], planes[1], planes[2], planes[3], n);
}

static void
matrix_row (guint8 *out, guint8 *const in[3], const LfxMatrixRow *row, int n)
{
  lfx_orc_matrix_row (out, in[0], in[1], in[2], row->k[0], row->k[1], row->k[2],
      row->offset, n);
}

static void
rgb_from_422 (guint8 *const rgb[3], guint8 *const yuv[3],
    const LfxMatrixRow matrix[3], int n)
{
  for (int c = 0; c < 3; c++)
    lfx_orc_matrix_row_from_422 (rgb[c], yuv[0], yuv[1], yuv[2], matrix[c].k[0],
        matrix[c].k[1], matrix[c].k[2], matrix[c].offset, n);
}

static void
chroma_to_420 (guint8 *u, guint8 *v, guint8 *const upper[3],
    guint8 *const lower[3], const LfxMatrixRow matrix[2], int n)
{
  for (int c = 0; c < 2; c++)
    lfx_orc_matrix_row_to_420 (c ? v : u, upper[0], lower[0], upper[1],
        lower[1], upper[2], lower[2], matrix[c].k[0], matrix[c].k[1],
        matrix[c].k[2], matrix[c].offset, n);
}

static void
levels_from_quads (guint16 *levels, const guint8 *quads,
    const guint16 weights[4], int n)
{
  lfx_orc_levels_from_quads (levels, quads,
      (int) (weights[0] | (guint) weights[2] << 16),
      (int) (weights[1] | (guint) weights[3] << 16), n);
}

static void
levels_from_bytes (guint16 *levels, const guint8 *bytes,
    const LfxLevelRange *range, int n)
{
  lfx_orc_levels_from_bytes (levels, bytes, range->black, range->range,
      range->gain, n);
}

static void
levels_from_pairs (guint16 *levels, const guint8 *pairs, int lift, int mask,
    const LfxLevelRange *range, int n)
{
  lfx_orc_levels_from_words (levels, pairs, lift, mask, range->black,
      range->range, range->gain, n);
}

static void
convolve (guint16 *out, const guint16 *const *rows, const guint16 *weights,
    int radius, int n)
{
  /* A radius of 0 still leaves the third pair to read. */
  int third = MIN (3, radius + 2);

  lfx_orc_first_taps (out, rows[0], rows[-1], rows[1], rows[-2], rows[2],
      rows[-third], rows[third], weights[0], weights[1], weights[2],
      weights[third], n);
  for (int i = 4; i <= radius; i += 2)
    lfx_orc_more_taps (out, rows[-i], rows[i], rows[-i - 1], rows[i + 1],
        weights[i], weights[i + 1], n);
}

static void
double_words (guint16 *out, const guint16 *words, int n)
{
  lfx_orc_double (out, words - 1, words, words + 1, n);
}

static void
tint (guint16 *out, guint16 *const in[3], const guint16 k[4], int n)
{
  lfx_orc_tint (out, in[0], in[1], in[2], k[0], k[1], k[2], k[3], n);
}

static void
resample_bytes (guint16 *out, const guint8 *bytes, int x, int step, int n)
{
  gint64 position = x;

  for (int i = 0; i < n; i++, position += step) {
    const guint8 *at = bytes + (position >> 16);
    int weight = (int) (position >> 10) & 63;

    out[i] = (at[0] << 6) + (at[1] - at[0]) * weight;
  }
}

/* @weight is in 1/32768. */
static inline int
lerp_levels (int a, int b, int weight)
{
  return a + (((gint16) (b - a) * weight + 0x4000) >> 15);
}

static void
resample_words (guint16 *out, const guint16 *words, int x, int step, int n)
{
  gint64 position = x;

  for (int i = 0; i < n; i++, position += step) {
    const guint16 *at = words + (position >> 16);

    out[i] = lerp_levels (at[0], at[1], (int) (position & 0xffff) >> 1);
  }
}

static void
warp (guint16 *restrict out, const LfxPlane *plane, const gint32 *knots_x,
    const gint32 *knots_y, int n)
{
  const int max_x = (plane->width - 1) << LFX_KNOT_SHIFT;
  const int max_y = (plane->height - 1) << LFX_KNOT_SHIFT;
  const int pitch = plane->stride / 2;
  const guint16 *levels = (const guint16 *) plane->data;

  for (int knot = 0; knot * LFX_KNOT_SPACING < n; knot++) {
    int step_x = (knots_x[knot + 1] - knots_x[knot] + 4) >> 3;
    int step_y = (knots_y[knot + 1] - knots_y[knot] + 4) >> 3;

    for (int i = 0; i < LFX_KNOT_SPACING; i++) {
      int x = CLAMP (knots_x[knot] + i * step_x, 0, max_x);
      int y = CLAMP (knots_y[knot] + i * step_y, 0, max_y);
      const guint16 *at =
          &levels[(y >> LFX_KNOT_SHIFT) * pitch + (x >> LFX_KNOT_SHIFT)];
      int across = (x << 3) & 0x7fff, down = (y << 3) & 0x7fff;

      *out++ = lerp_levels (lerp_levels (at[0], at[1], across),
          lerp_levels (at[pitch], at[pitch + 1], across), down);
    }
  }
}

static inline void
transpose (guint8 *restrict out, gssize out_stride, const guint8 *restrict in,
    gssize in_stride, int in_width, int in_height, gssize size)
{
  for (int top = 0; top < in_height; top += 32) {
    for (int x = 0; x < in_width; x++) {
      for (int y = top; y < top + 32; y++)
        memcpy (out + x * out_stride + y * size, in + y * in_stride + x * size,
            size);
    }
  }
}

static void
transpose_bytes (guint8 *out, gssize out_stride, const guint8 *in,
    gssize in_stride, int in_width, int in_height)
{
  transpose (out, out_stride, in, in_stride, in_width, in_height, 1);
}

static void
transpose_words (guint8 *out, gssize out_stride, const guint8 *in,
    gssize in_stride, int in_width, int in_height)
{
  transpose (out, out_stride, in, in_stride, in_width, in_height, 2);
}

static void
veil_roots (guint16 *restrict roots, const gint32 *knots, const guint8 *noise,
    int n)
{
  for (int knot = 0; knot * LFX_KNOT_SPACING < n; knot++) {
    gint16 start = (gint16) knots[knot],
           step = (gint16) ((gint16) (knots[knot + 1] - start) >> 3);

    for (int i = 0; i < LFX_KNOT_SPACING; i++)
      roots[knot * LFX_KNOT_SPACING + i] = start + step * i;
  }
  lfx_orc_veil_roots (roots, noise, n);
}

static void
shade_square (guint8 *const rgb[3], const guint16 *levels, const guint16 *roots,
    const LfxSquareTone *tone, int n)
{
  for (int c = 0; c < 3; c++)
    lfx_orc_shade_square (rgb[c], levels, roots, tone->gain, tone->offset[c],
        n);
}

static void
veil (float *restrict out, const gint32 *knots, const guint8 *noise,
    const LfxVeil *weights, int n)
{
  for (int knot = 0; knot * LFX_KNOT_SPACING < n; knot++) {
    float start = (float) knots[knot] * (1.0f / LFX_KNOT_ONE);
    float step = (float) (knots[knot + 1] - knots[knot]) *
        (1.0f / LFX_KNOT_ONE / LFX_KNOT_SPACING);

    for (int i = 0; i < LFX_KNOT_SPACING; i++)
      out[knot * LFX_KNOT_SPACING + i] = start + step * (float) i;
  }
  lfx_orc_veil (out, noise, 1 - weights->depth, 3 * weights->depth,
      -2 * weights->depth, weights->base, weights->slope, n);
}

static void
shade_by_curve (guint8 *restrict out, const guint16 *levels, const float *veils,
    const LfxCurve *curve, float gain, float offset, int n)
{
  for (int i = 0; i < n; i++) {
    float x = gain * (float) levels[i] + offset;
    guint32 bits;

    memcpy (&bits, &x, sizeof bits);
    float value = curve->table[(bits & 0x7fffff) >> (23 - LFX_CURVE_BITS)] *
        curve->fine[(bits >> 23) & 7] * curve->coarse[(bits >> 26) & 7];
    out[i] = (guint8) CLAMP (value * veils[i] + 0.5f, 0.0f, 255.0f);
  }
}

static void
shade (guint8 *const rgb[3], const guint16 *levels, float *const veils[3],
    const LfxTone *tone, int n)
{
  for (int c = 0; c < 3; c++)
    shade_by_curve (rgb[c], levels, veils[c], tone->curve, tone->gain,
        tone->offset[c], n);
}

static void
ramp_to_bytes (guint8 *bytes, const guint16 *levels, int start,
    const LfxRamp *ramp, int invert, int n)
{
  lfx_orc_ramp_to_bytes (bytes, levels, MAX (-start, 0), MAX (start, 0),
      ramp->width, ramp->gain, ramp->gain_fraction, invert, n);
}

static void
weigh_by_disc (guint16 *samples, const guint16 *spread, int distance, int rim,
    const LfxRamp *ramp, int n)
{
  lfx_orc_weigh_by_disc (samples, spread, distance, rim, ramp->width,
      ramp->gain, ramp->gain_fraction, n);
}

static void
window_mean (guint16 *mean, gint32 *sums, const guint16 *lead,
    const guint16 *before, const guint16 *after,
    const LfxWindowWeights *weights, int n)
{
  lfx_orc_window_mean (mean, sums, lead, before, after, weights->lead,
      weights->before, weights->after, weights->sum, n);
}

const LfxKernels lfx_kernels_portable = {
  .split2 = lfx_orc_split2,
  .merge2 = lfx_orc_merge2,
  .split3 = split3,
  .merge3 = merge3,
  .split4 = split4,
  .merge4 = merge4,
  .matrix_row = matrix_row,
  .rgb_from_422 = rgb_from_422,
  .chroma_to_420 = chroma_to_420,
  .levels_from_quads = levels_from_quads,
  .levels_from_bytes = levels_from_bytes,
  .levels_from_pairs = levels_from_pairs,
  .add_blocks = lfx_orc_add_blocks,
  .convolve = convolve,
  .double_words = double_words,
  .tint = tint,
  .draw_rows = lfx_orc_draw_rows,
  .draw_rows_masked = lfx_orc_draw_rows_masked,
  .resample_bytes = resample_bytes,
  .resample_words = resample_words,
  .warp = warp,
  .transpose_bytes = transpose_bytes,
  .transpose_words = transpose_words,
  .excess = lfx_orc_excess,
  .expose = lfx_orc_expose,
  .veil_roots = veil_roots,
  .shade_square = shade_square,
  .veil = veil,
  .shade = shade,
  .ramp_to_bytes = ramp_to_bytes,
  .weigh_by_disc = weigh_by_disc,
  .window_mean = window_mean,
  .grain = lfx_orc_grain,
  .add_light = lfx_orc_add_light,
  .screen_light = lfx_orc_screen_light,
};
