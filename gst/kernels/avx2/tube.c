/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "kernels/avx2/vector.h"

static void
excess (guint8 *bytes, const guint16 *levels, int threshold, int gain, int n)
{
  for (gssize i = 0; i < n; i += 32) {
    Vector a = subtract_saturating (load (levels + i), splat (threshold));
    Vector b = subtract_saturating (load (levels + i + 16), splat (threshold));

    store (bytes + i,
        words_to_bytes (mulhi (a, splat (gain)), mulhi (b, splat (gain))));
  }
}

static void
expose (guint16 *levels, const guint16 *a, const guint16 *b, int own_weight,
    int a_weight, int b_weight, int n)
{
  for (gssize i = 0; i < n; i += 16)
    store (levels + i,
        add (mulhi (load (levels + i), splat (own_weight)),
            add (mulhi (load (a + i), splat (a_weight)),
                mulhi (load (b + i), splat (b_weight)))));
}

static void
veil_roots (guint16 *roots, const gint32 *knots, const guint8 *noise, int n)
{
  const Vector first = pinned (
      _mm256_setr_m128i (_mm_set1_epi16 (0x0100), _mm_set1_epi16 (0x0504)));
  const Vector second = pinned (add (first, splat (0x0404)));
  const Vector twice =
      pinned (_mm256_setr_epi8 (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7,
          8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14, 15, 15));

  for (gssize i = 0; i < n; i += 16, knots += 2) {
    Vector three = load_lanes (knots, knots), start = shuffle (three, first);
    Vector step =
        _mm256_srai_epi16 (subtract (shuffle (three, second), start), 3);
    Vector line =
        _mm256_max_epi16 (add (start, mullo (step, EACH_LANE_0_TO_7)), ZERO);

    store (roots + i,
        mulhi (shift_left (line, 2),
            shuffle (load_lanes (noise + i, noise + i), twice)));
  }
}

static inline Vector
square_rounded (Vector root)
{
  root = _mm256_min_epu16 (root, splat (4095));
  return _mm256_mulhrs_epi16 (root, root);
}

static void
shade_square (guint8 *const rgb[3], const guint16 *levels, const guint16 *roots,
    const LfxSquareTone *tone, int n)
{
  const Vector gain = splat (tone->gain);
  const Vector offsets[3] = { splat (tone->offset[0]), splat (tone->offset[1]),
    splat (tone->offset[2]) };
  guint8 *to[3] = { rgb[0], rgb[1], rgb[2] };

  for (gssize i = 0; i < n; i += 32) {
    Vector light[2], root[2];

    /* Loaded so that packing puts them in order. */
    for (gssize k = 0; k < 2; k++) {
      light[k] = mulhi (shift_left (load_lanes (levels + i + 8 * k,
                                        levels + i + 16 + 8 * k),
                            1),
          gain);
      root[k] = load_lanes (roots + i + 8 * k, roots + i + 16 + 8 * k);
    }
    for (int c = 0; c < 3; c++) {
      Vector a = mulhi (add (light[0], offsets[c]), root[0]),
             b = mulhi (add (light[1], offsets[c]), root[1]);

      store (to[c] + i,
          _mm256_packus_epi16 (square_rounded (a), square_rounded (b)));
    }
  }
}

static inline __m256
knot_as_floats (const gint32 *knot)
{
  return _mm256_cvtepi32_ps (_mm256_set1_epi32 (*knot)) * (1.0f / LFX_KNOT_ONE);
}

static void
veil (float *out, const gint32 *knots, const guint8 *noise,
    const LfxVeil *weights, int n)
{
  const __m256 along =
      _mm256_setr_ps (0, 1, 2, 3, 4, 5, 6, 7) / LFX_KNOT_SPACING;
  const LfxVeil w = *weights;
  __m256 start = knot_as_floats (knots);

  for (gssize i = 0; i < n; i += LFX_KNOT_SPACING) {
    __m256 end = knot_as_floats (++knots);
    __m256 t = _mm256_min_ps (_mm256_max_ps (start + (end - start) * along,
                                  _mm256_setzero_ps ()),
        _mm256_set1_ps (1));
    __m256 shade = (t * (-2 * w.depth) + 3 * w.depth) * (t * t) + (1 - w.depth);
    __m256 grain = _mm256_cvtepi32_ps (
        _mm256_cvtepu8_epi32 (_mm_loadl_epi64 ((const void *) (noise + i))));

    _mm256_storeu_ps (out + i, shade * (w.base + w.slope * grain));
    start = end;
  }
}

static inline __m256
apply_curve (__m256 x, const LfxCurve *curve)
{
  Vector bits = _mm256_castps_si256 (x);
  __m256 mantissa = _mm256_castsi256_ps (
      _mm256_or_si256 (bit_and (bits, _mm256_set1_epi32 (0x7fffff)),
          _mm256_set1_epi32 (0x3f800000)));
  __m256 value = _mm256_set1_ps (curve->polynomial[4]);

  for (int k = 3; k >= 0; k--)
    value = value * mantissa + curve->polynomial[k];
  value *= _mm256_permutevar8x32_ps (_mm256_loadu_ps (curve->fine),
      _mm256_srli_epi32 (bits, 23));
  return value *
      _mm256_permutevar8x32_ps (_mm256_loadu_ps (curve->coarse),
          _mm256_srli_epi32 (bits, 26));
}

static void
shade (guint8 *const rgb[3], const guint16 *levels, float *const veils[3],
    const LfxTone *shared, int n)
{
  const LfxTone tone = *shared;
  const Vector order = _mm256_setr_epi32 (0, 4, 1, 5, 2, 6, 3, 7);
  guint8 *to[3] = { rgb[0], rgb[1], rgb[2] };
  const float *veil_of[3] = { veils[0], veils[1], veils[2] };

  for (gssize i = 0; i < n; i += 32) {
    __m256 light[4];

    for (gssize k = 0; k < 4; k++)
      light[k] = _mm256_cvtepi32_ps (_mm256_cvtepu16_epi32 (
          _mm_loadu_si128 ((const void *) (levels + i + 8 * k))));
    for (int c = 0; c < 3; c++) {
      Vector v[4];

      for (gssize k = 0; k < 4; k++) {
        __m256 x = light[k] * tone.gain + tone.offset[c];
        __m256 value = apply_curve (x, tone.curve) *
            _mm256_loadu_ps (veil_of[c] + i + 8 * k);

        v[k] = _mm256_cvtps_epi32 (_mm256_min_ps (value, _mm256_set1_ps (255)));
      }
      store (to[c] + i,
          _mm256_permutevar8x32_epi32 (
              _mm256_packus_epi16 (_mm256_packs_epi32 (v[0], v[1]),
                  _mm256_packs_epi32 (v[2], v[3])),
              order));
    }
  }
}

void
lfx_avx2_use_tube (LfxKernels *kernels)
{
  kernels->excess = excess;
  kernels->expose = expose;
  kernels->veil_roots = veil_roots;
  kernels->shade_square = shade_square;
  kernels->veil = veil;
  kernels->shade = shade;
}
