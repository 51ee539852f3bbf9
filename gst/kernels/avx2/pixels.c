/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* These touch frames, so they finish each row with the portable kernel. */
#include "kernels/avx2/vector.h"

/* Frames come from memory, in pieces too short for the processor to foresee. */
#define PREFETCH(pixels) __builtin_prefetch ((pixels) + 4096)

#define FINISH(kernel, ...) \
  if (i < n)                \
  lfx_kernels_portable.kernel (__VA_ARGS__, n - (int) i)

#define FROM3(planes, i) \
  ((guint8 *[4]){ (planes)[0] + (i), (planes)[1] + (i), (planes)[2] + (i) })
#define FROM4(planes, i)                                                   \
  ((guint8 *[4]){ (planes)[0] + (i), (planes)[1] + (i), (planes)[2] + (i), \
      (planes)[3] + (i) })

static void
split2 (guint8 *even, guint8 *odd, const guint8 *pairs, int n)
{
  gssize i = 0;

  for (; i + 32 <= n; i += 32) {
    Vector a = load (pairs + 2 * i), b = load (pairs + 2 * i + 32);

    PREFETCH (pairs + 2 * i);

    store (even + i,
        words_to_bytes (bit_and (a, splat (0xff)), bit_and (b, splat (0xff))));
    store (odd + i, words_to_bytes (shift_right (a, 8), shift_right (b, 8)));
  }
  FINISH (split2, even + i, odd + i, pairs + 2 * i);
}

static void
merge2 (guint8 *pairs, const guint8 *even, const guint8 *odd, int n)
{
  gssize i = 0;

  for (; i + 32 <= n; i += 32) {
    Vector a = in_order (load (even + i)), b = in_order (load (odd + i));

    store (pairs + 2 * i, _mm256_unpacklo_epi8 (a, b));
    store (pairs + 2 * i + 32, _mm256_unpackhi_epi8 (a, b));
  }
  FINISH (merge2, pairs + 2 * i, even + i, odd + i);
}

/* Transposes 4 by 4 groups of four bytes within each lane. */
static inline void
transpose_groups (Vector v[4])
{
  Vector a = _mm256_unpacklo_epi32 (v[0], v[1]);
  Vector b = _mm256_unpackhi_epi32 (v[0], v[1]);
  Vector c = _mm256_unpacklo_epi32 (v[2], v[3]);
  Vector d = _mm256_unpackhi_epi32 (v[2], v[3]);

  v[0] = _mm256_unpacklo_epi64 (a, c);
  v[1] = _mm256_unpackhi_epi64 (a, c);
  v[2] = _mm256_unpacklo_epi64 (b, d);
  v[3] = _mm256_unpackhi_epi64 (b, d);
}

/* Each lane takes 16 pixels. The last load of triples reaches 2 pixels on. */
SPECIALISED gssize
split (guint8 *const planes[4], const guint8 *pixels, int n, gssize size)
{
  const Vector by_channel = size == 4
      ? BYTES (0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15)
      : BYTES (0, 3, 6, 9, 1, 4, 7, 10, 2, 5, 8, 11, 0, 0, 0, 0);
  guint8 *out[4] = { planes[0], planes[1], planes[2], planes[size - 1] };
  gssize i = 0;

  for (; i + (size == 4 ? 32 : 34) <= n; i += 32) {
    Vector v[4];

    for (gssize k = 0; k < 4; k++) {
      const guint8 *at = pixels + size * (i + 4 * k);
      v[k] = shuffle (load_lanes (at, at + 16 * size), by_channel);
    }
    PREFETCH (pixels + size * i);
    PREFETCH (pixels + size * i + 64);
    transpose_groups (v);
    for (int c = 0; c < size; c++)
      store (out[c] + i, v[c]);
  }
  return i;
}

static void
split3 (guint8 *const planes[4], const guint8 *triples, int n)
{
  gssize i = split (planes, triples, n, 3);
  FINISH (split3, FROM3 (planes, i), triples + 3 * i);
}

static void
split4 (guint8 *const planes[4], const guint8 *quads, int n)
{
  gssize i = split (planes, quads, n, 4);
  FINISH (split4, FROM4 (planes, i), quads + 4 * i);
}

/* quads[k] gets pixels 4 k and on in one lane, and 16 + 4 k in the other. */
static inline void
interleave (Vector quads[4], Vector a, Vector b, Vector c, Vector d)
{
  Vector ab = _mm256_unpacklo_epi8 (a, b), cd = _mm256_unpacklo_epi8 (c, d);

  quads[0] = _mm256_unpacklo_epi16 (ab, cd);
  quads[1] = _mm256_unpackhi_epi16 (ab, cd);
  ab = _mm256_unpackhi_epi8 (a, b);
  cd = _mm256_unpackhi_epi8 (c, d);
  quads[2] = _mm256_unpacklo_epi16 (ab, cd);
  quads[3] = _mm256_unpackhi_epi16 (ab, cd);
}

static void
merge3 (guint8 *triples, guint8 *const planes[4], int n)
{
  const Vector squeeze =
      BYTES (0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
  const guint8 *a = planes[0], *b = planes[1], *c = planes[2];
  gssize i = 0;

  /* Each store spills 4 bytes that the next one covers. */
  for (; i + 34 <= n; i += 32) {
    Vector v[4];

    interleave (v, load (a + i), load (b + i), load (c + i), ZERO);
    for (gssize k = 0; k < 4; k++) {
      v[k] = shuffle (v[k], squeeze);
      _mm_storeu_si128 ((void *) (triples + 3 * i + 12 * k),
          _mm256_castsi256_si128 (v[k]));
    }
    for (gssize k = 0; k < 4; k++)
      _mm_storeu_si128 ((void *) (triples + 3 * i + 48 + 12 * k),
          _mm256_extracti128_si256 (v[k], 1));
  }
  FINISH (merge3, triples + 3 * i, FROM3 (planes, i));
}

static void
merge4 (guint8 *quads, guint8 *const planes[4], int n)
{
  const guint8 *a = planes[0], *b = planes[1], *c = planes[2], *d = planes[3];
  gssize i = 0;

  for (; i + 32 <= n; i += 32) {
    guint8 *at = quads + 4 * i;
    Vector v[4];

    interleave (v, load (a + i), load (b + i), load (c + i), load (d + i));
    store (at, _mm256_permute2x128_si256 (v[0], v[1], 0x20));
    store (at + 32, _mm256_permute2x128_si256 (v[2], v[3], 0x20));
    store (at + 64, _mm256_permute2x128_si256 (v[0], v[1], 0x31));
    store (at + 96, _mm256_permute2x128_si256 (v[2], v[3], 0x31));
  }
  FINISH (merge4, quads + 4 * i, FROM4 (planes, i));
}

typedef struct {
  Vector k[3], offset;
} MatrixRow;

static inline MatrixRow
splat_row (const LfxMatrixRow *row)
{
  return (
      MatrixRow){ { splat (row->k[0]), splat (row->k[1]), splat (row->k[2]) },
    splat (row->offset) };
}

static inline Vector
apply_row (const MatrixRow *row, const Vector centered[3])
{
  Vector sum = row->offset;

  for (int c = 0; c < 3; c++)
    sum = add (sum, _mm256_mulhi_epi16 (centered[c], row->k[c]));
  return _mm256_srai_epi16 (sum, 5);
}

static void
matrix_row (guint8 *out, guint8 *const in[3], const LfxMatrixRow *row, int n)
{
  const MatrixRow matrix = splat_row (row);
  const guint8 *from[3] = { in[0], in[1], in[2] };
  gssize i = 0;

  for (; i + 32 <= n; i += 32) {
    Vector low[3], high[3];

    for (int c = 0; c < 3; c++) {
      Vector centered = bit_xor (load (from[c] + i), splat (0x8080));
      low[c] = _mm256_unpacklo_epi8 (ZERO, centered);
      high[c] = _mm256_unpackhi_epi8 (ZERO, centered);
    }
    store (out + i,
        _mm256_packus_epi16 (apply_row (&matrix, low),
            apply_row (&matrix, high)));
  }
  FINISH (matrix_row, out + i, FROM3 (in, i), row);
}

/* Every YUV matrix has one weight of Y, no U in red and no V in blue. */
static void
rgb_from_422 (guint8 *const rgb[3], guint8 *const yuv[3],
    const LfxMatrixRow matrix[3], int n)
{
  const Vector zip =
      BYTES (0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15);
  const MatrixRow red = splat_row (&matrix[0]), green = splat_row (&matrix[1]),
                  blue = splat_row (&matrix[2]);
  const guint8 *from[3] = { yuv[0], yuv[1], yuv[2] };
  guint8 *to[3] = { rgb[0], rgb[1], rgb[2] };
  gssize i = 0;

  for (; i + 16 <= n; i += 16) {
    Vector y = bit_xor (load (from[0] + 2 * i), splat (0x8080));
    Vector u =
        shift_left (bit_xor (load_bytes_as_words (from[1] + i), splat (0x8080)),
            8);
    Vector v =
        shift_left (bit_xor (load_bytes_as_words (from[2] + i), splat (0x8080)),
            8);
    Vector even = _mm256_mulhi_epi16 (shift_left (y, 8), red.k[0]);
    Vector odd = _mm256_mulhi_epi16 (bit_and (y, splat (0xff00)), red.k[0]);
    Vector chroma[3] = {
      add (red.offset, _mm256_mulhi_epi16 (v, red.k[2])),
      add (add (green.offset, _mm256_mulhi_epi16 (u, green.k[1])),
          _mm256_mulhi_epi16 (v, green.k[2])),
      add (blue.offset, _mm256_mulhi_epi16 (u, blue.k[1])),
    };

    PREFETCH (from[0] + 2 * i);
    for (int c = 0; c < 3; c++) {
      Vector packed =
          _mm256_packus_epi16 (_mm256_srai_epi16 (add (even, chroma[c]), 5),
              _mm256_srai_epi16 (add (odd, chroma[c]), 5));
      store (to[c] + 2 * i, shuffle (packed, zip));
    }
  }
  FINISH (rgb_from_422, FROM3 (rgb, 2 * i),
      (guint8 *[]){ yuv[0] + 2 * i, yuv[1] + i, yuv[2] + i }, matrix);
}

static void
chroma_to_420 (guint8 *u, guint8 *v, guint8 *const upper[3],
    guint8 *const lower[3], const LfxMatrixRow matrix[2], int n)
{
  const MatrixRow u_row = splat_row (&matrix[0]),
                  v_row = splat_row (&matrix[1]);
  const guint8 *a[3] = { upper[0], upper[1], upper[2] };
  const guint8 *b[3] = { lower[0], lower[1], lower[2] };
  gssize i = 0;

  for (; i + 16 <= n; i += 16) {
    Vector mean[3];

    for (int c = 0; c < 3; c++) {
      Vector rows = _mm256_avg_epu8 (load (a[c] + 2 * i), load (b[c] + 2 * i));
      mean[c] =
          _mm256_maddubs_epi16 (splat (0x8080), bit_xor (rows, splat (0x8080)));
    }
    _mm256_storeu2_m128i ((void *) (v + i), (void *) (u + i),
        words_to_bytes (apply_row (&u_row, mean), apply_row (&v_row, mean)));
  }
  FINISH (chroma_to_420, u + i, v + i, FROM3 (upper, 2 * i),
      FROM3 (lower, 2 * i), matrix);
}

static void
levels_from_quads (guint16 *levels, const guint8 *quads,
    const guint16 weights[4], int n)
{
  const Vector even =
      _mm256_unpacklo_epi16 (splat (weights[0]), splat (weights[2]));
  const Vector odd =
      _mm256_unpacklo_epi16 (splat (weights[1]), splat (weights[3]));
  gssize i = 0;

  for (; i + 16 <= n; i += 16) {
    Vector halves[2];

    for (gssize k = 0; k < 2; k++) {
      Vector v = load (quads + 4 * i + 32 * k);
      halves[k] = add (mulhi (shift_left (v, 8), even),
          mulhi (bit_and (v, splat (0xff00)), odd));
      halves[k] =
          _mm256_srli_epi32 (add (halves[k], _mm256_slli_epi32 (halves[k], 16)),
              16);
    }
    PREFETCH (quads + 4 * i);
    store (levels + i,
        average (in_order (_mm256_packus_epi32 (halves[0], halves[1])), ZERO));
  }
  FINISH (levels_from_quads, levels + i, quads + 4 * i, weights);
}

static inline Vector
to_levels (Vector words, LfxLevelRange range)
{
  words = subtract_saturating (words, splat (range.black));
  return mulhi (_mm256_min_epu16 (words, splat (range.range)),
      splat (range.gain));
}

static void
levels_from_bytes (guint16 *levels, const guint8 *bytes,
    const LfxLevelRange *range, int n)
{
  const LfxLevelRange local = *range;
  gssize i = 0;

  for (; i + 32 <= n; i += 32) {
    Vector both = in_order (load (bytes + i));

    PREFETCH (bytes + i);
    store (levels + i, to_levels (_mm256_unpacklo_epi8 (ZERO, both), local));
    store (levels + i + 16,
        to_levels (_mm256_unpackhi_epi8 (ZERO, both), local));
  }
  FINISH (levels_from_bytes, levels + i, bytes + i, range);
}

static void
levels_from_pairs (guint16 *levels, const guint8 *pairs, int lift, int mask,
    const LfxLevelRange *range, int n)
{
  const LfxLevelRange local = *range;
  gssize i = 0;

  for (; i + 16 <= n; i += 16) {
    Vector words = mullo (load (pairs + 2 * i), splat (lift));

    PREFETCH (pairs + 2 * i);
    store (levels + i, to_levels (bit_and (words, splat (mask)), local));
  }
  FINISH (levels_from_pairs, levels + i, pairs + 2 * i, lift, mask, range);
}

void
lfx_avx2_use_pixels (LfxKernels *kernels)
{
  kernels->split2 = split2;
  kernels->merge2 = merge2;
  kernels->split3 = split3;
  kernels->merge3 = merge3;
  kernels->split4 = split4;
  kernels->merge4 = merge4;
  kernels->matrix_row = matrix_row;
  kernels->rgb_from_422 = rgb_from_422;
  kernels->chroma_to_420 = chroma_to_420;
  kernels->levels_from_quads = levels_from_quads;
  kernels->levels_from_bytes = levels_from_bytes;
  kernels->levels_from_pairs = levels_from_pairs;
}
