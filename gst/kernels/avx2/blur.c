/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "kernels/avx2/vector.h"

static void
add_blocks (guint16 *out, const guint16 *sums, const guint8 *upper,
    const guint8 *lower, int weight, int n)
{
  const Vector weights = _mm256_set1_epi8 ((char) weight);

  for (gssize i = 0; i < n; i += 16) {
    Vector block = add (_mm256_maddubs_epi16 (load (upper + 2 * i), weights),
        _mm256_maddubs_epi16 (load (lower + 2 * i), weights));
    store (out + i, add (load (sums + i), block));
  }
}

static void
convolve (guint16 *out, const guint16 *const *rows, const guint16 *weights,
    int radius, int n)
{
  for (gssize i = 0; i < n; i += 64) {
    Vector sums[4];

    for (gssize k = 0; k < 4; k++)
      sums[k] = mulhi (load (rows[0] + i + 16 * k), splat (weights[0]));
    for (int tap = 1; tap <= radius; tap++) {
      const guint16 *before = rows[-tap] + i, *after = rows[tap] + i;

      for (gssize k = 0; k < 4; k++) {
        Vector pair = average (load (before + 16 * k), load (after + 16 * k));
        sums[k] = add (sums[k], mulhi (pair, splat (weights[tap])));
      }
    }
    for (gssize k = 0; k < 4; k++)
      store (out + i + 16 * k, sums[k]);
  }
}

static void
double_words (guint16 *out, const guint16 *words, int n)
{
  for (gssize i = 0; i < n; i += 16) {
    Vector center = load (words + i);
    Vector left =
        in_order (average (average (load (words + i - 1), center), center));
    Vector right =
        in_order (average (average (load (words + i + 1), center), center));

    store (out + 2 * i, _mm256_unpacklo_epi16 (left, right));
    store (out + 2 * i + 16, _mm256_unpackhi_epi16 (left, right));
  }
}

static void
tint (guint16 *out, guint16 *const in[3], const guint16 k[4], int n)
{
  const Vector kr = splat (k[0]), kg = splat (k[1]), kb = splat (k[2]),
               offset = splat (k[3]);
  const guint16 *red = in[0], *green = in[1], *blue = in[2];

  for (gssize i = 0; i < n; i += 16)
    store (out + i,
        add_saturating (add_saturating (mulhi (load (red + i), kr),
                            mulhi (load (green + i), kg)),
            add_saturating (mulhi (load (blue + i), kb), offset)));
}

SPECIALISED void
draw (guint8 *bytes, const guint16 *a, const guint16 *b, const guint16 *mask,
    int toward_b, int scale, int n)
{
  const Vector weight = splat (toward_b);

  for (gssize i = 0; i < n; i += 32) {
    Vector halves[2];

    for (gssize k = 0; k < 2; k++) {
      const gssize at = i + 16 * k;
      Vector from = load (a + at), to = load (b + at);
      Vector value =
          add (subtract (from, mulhi (from, weight)), mulhi (to, weight));

      if (mask) {
        Vector cover = load (mask + at),
               under = shift_left (load_bytes_as_words (bytes + at), 1);

        value = mulhi (mulhi (value, cover), splat (scale));
        value = subtract (add_saturating (value, under), mulhi (under, cover));
      } else {
        value = mulhi (value, splat (scale));
      }
      halves[k] = average (value, ZERO);
    }
    store (bytes + i, words_to_bytes (halves[0], halves[1]));
  }
}

static void
draw_rows (guint8 *bytes, const guint16 *a, const guint16 *b, int toward_b,
    int scale, int n)
{
  draw (bytes, a, b, NULL, toward_b, scale, n);
}

__attribute__ ((nonnull)) static void
draw_rows_masked (guint8 *bytes, const guint16 *a, const guint16 *b,
    const guint16 *mask, int toward_b, int scale, int n)
{
  draw (bytes, a, b, mask, toward_b, scale, n);
}

void
lfx_avx2_use_blur (LfxKernels *kernels)
{
  kernels->add_blocks = add_blocks;
  kernels->convolve = convolve;
  kernels->double_words = double_words;
  kernels->tint = tint;
  kernels->draw_rows = draw_rows;
  kernels->draw_rows_masked = draw_rows_masked;
}
