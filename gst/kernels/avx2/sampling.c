/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Eight samples that lie close together come from one load and a shuffle. */
#include "kernels/avx2/vector.h"

/* Sixteen positions, each relative to the first sample of its lane. */
typedef struct {
  Vector fraction, advance;
  Vector step_fraction; /* of i step, with the sign bit flipped */
  Vector step_bytes; /* the shuffle that the whole part of i step gives */
  Vector carry_bytes; /* what one more sample adds to that shuffle */
} Cursor;

static inline Cursor
cursor_new (int x, int step, int sample_size)
{
  const Vector lane = EACH_LANE_0_TO_7;
  const Vector all =
      add (lane, _mm256_setr_m128i (_mm_setzero_si128 (), _mm_set1_epi16 (8)));
  Vector whole =
      add (mulhi (lane, splat (step)), mullo (lane, splat (step >> 16)));
  Cursor cursor = {
    .fraction = add (splat (x), mullo (all, splat (step))),
    .advance = splat (16 * step),
    .step_fraction = bit_xor (mullo (lane, splat (step)), splat (0x8000)),
    .carry_bytes = splat (0x0101 * sample_size),
  };

  cursor.step_bytes = add (mullo (whole, cursor.carry_bytes), splat (0x0100));
  return cursor;
}

/* A fraction below that of i step alone has carried into the next sample. */
static inline Vector
cursor_shuffle (const Cursor *cursor)
{
  Vector carried = _mm256_cmpgt_epi16 (cursor->step_fraction,
      bit_xor (cursor->fraction, splat (0x8000)));

  return add (cursor->step_bytes, bit_and (carried, cursor->carry_bytes));
}

static void
resample_bytes (guint16 *out, const guint8 *bytes, int x, int step, int n)
{
  if (step >= 2 << 16) {
    lfx_kernels_portable.resample_bytes (out, bytes, x, step, n);
    return;
  }

  Cursor cursor = cursor_new (x, step, 1);
  for (gssize i = 0; i < n; i += 16, x += 16 * step) {
    Vector window =
        load_lanes (bytes + (x >> 16), bytes + ((x + 8 * step) >> 16));
    Vector weights =
        add (mullo (shift_right (cursor.fraction, 10), splat (255)),
            splat (64));

    store (out + i,
        _mm256_maddubs_epi16 (shuffle (window, cursor_shuffle (&cursor)),
            weights));
    cursor.fraction = add (cursor.fraction, cursor.advance);
  }
}

/* @n_windows of 8 words cover a lane's samples. Writes whole vectors. */
SPECIALISED void
resample_windows (guint16 *out, const guint16 *words, int x, int step, int n,
    gssize n_windows)
{
  Cursor cursor = cursor_new (x, step, 2);

  for (gssize i = 0; i + 16 <= n; i += 16, x += 16 * step) {
    const guint16 *low = words + (x >> 16),
                  *high = words + ((x + 8 * step) >> 16);
    Vector picks = cursor_shuffle (&cursor), a = ZERO, b = ZERO;

    for (gssize k = 0; k < 8 * n_windows; k += 8) {
      /* The top bit, which gives 0, is set for a pick outside the window. */
      Vector inside =
          n_windows == 1 ? picks : _mm256_adds_epu8 (picks, splat (0x7070));

      a = _mm256_or_si256 (a, shuffle (load_lanes (low + k, high + k), inside));
      b = _mm256_or_si256 (b,
          shuffle (load_lanes (low + k + 1, high + k + 1), inside));
      picks = _mm256_sub_epi8 (picks, splat (0x1010));
    }
    store (out + i, lerp_levels (a, b, shift_right (cursor.fraction, 1)));
    cursor.fraction = add (cursor.fraction, cursor.advance);
  }
}

static void
resample_words (guint16 *out, const guint16 *words, int x, int step, int n)
{
  gint64 n_windows = (7 * (gint64) step + 0xffff) / (8 << 16) + 1;

  if (n < 16 || n_windows > 6)
    lfx_kernels_portable.resample_words (out, words, x, step, n);
  else if (n_windows == 1)
    resample_windows (out, words, x, step, n, 1);
  else if (n_windows == 2)
    resample_windows (out, words, x, step, n, 2);
  else
    resample_windows (out, words, x, step, n, n_windows);

  if (n > 16 && n % 16 != 0 && n_windows <= 6)
    resample_windows (out + n - 16, words, x + (n - 16) * step, step, 16,
        n_windows);
}

/* Transposes a square of 16 bytes a side in each lane: interleaving the two
 * halves of the rows, once for each bit of the row's number, does it. */
SPECIALISED void
transpose_lanes (Vector rows[16], gssize size)
{
  const gssize half = 8 / size;

  for (gssize bit = 1; bit <= half; bit *= 2) {
    Vector next[16];

    for (gssize k = 0; k < half; k++) {
      Vector a = rows[k], b = rows[k + half];
      next[2 * k] = size == 1 ? _mm256_unpacklo_epi8 (a, b)
                              : _mm256_unpacklo_epi16 (a, b);
      next[2 * k + 1] = size == 1 ? _mm256_unpackhi_epi8 (a, b)
                                  : _mm256_unpackhi_epi16 (a, b);
    }
    for (gssize k = 0; k < 2 * half; k++)
      rows[k] = next[k];
  }
}

SPECIALISED void
transpose (guint8 *out, gssize out_stride, const guint8 *in, gssize in_stride,
    int in_width, int in_height, gssize size)
{
  const gssize side = 16 / size;

  for (gssize y = 0; y < in_height; y += 2 * side) {
    for (gssize x = 0; x < in_width; x += side) {
      const guint8 *from = in + y * in_stride + x * size;
      Vector rows[16];

      /* A column's lines are too far apart for the processor to foresee. */
      for (gssize k = 0; k < 2 * side && x == 0 && size == 2; k++)
        __builtin_prefetch (from + (k + 4 * side) * in_stride);
      for (gssize k = 0; k < side; k++)
        rows[k] =
            load_lanes (from + k * in_stride, from + (k + side) * in_stride);
      transpose_lanes (rows, size);
      for (gssize k = 0; k < side; k++)
        store (out + (x + k) * out_stride + y * size, rows[k]);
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

void
lfx_avx2_use_sampling (LfxKernels *kernels)
{
  kernels->resample_bytes = resample_bytes;
  kernels->resample_words = resample_words;
  kernels->transpose_bytes = transpose_bytes;
  kernels->transpose_words = transpose_words;
}
