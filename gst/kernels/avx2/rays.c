/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "kernels/avx2/vector.h"

static inline Vector
smoothstep (Vector t)
{
  Vector square = mulhi (t, t);
  Vector rest = mulhi (bit_xor (t, splat (0xffff)), square);

  return add_saturating (add_saturating (square, rest), rest);
}

static inline Vector
apply_ramp (Vector x, LfxRamp ramp)
{
  x = _mm256_min_epu16 (x, splat (ramp.width));
  return smoothstep (add_saturating (mullo (x, splat (ramp.gain)),
      mulhi (x, splat (ramp.gain_fraction))));
}

static void
ramp_to_bytes (guint8 *bytes, const guint16 *levels, int start,
    const LfxRamp *ramp, int invert, int n)
{
  const Vector lift = splat (MAX (-start, 0)), drop = splat (MAX (start, 0));
  const LfxRamp local = *ramp;

  for (gssize i = 0; i < n; i += 32) {
    Vector halves[2];

    for (gssize k = 0; k < 2; k++) {
      Vector x =
          subtract_saturating (add (load (levels + i + 16 * k), lift), drop);
      halves[k] = average (mulhi (apply_ramp (x, local), splat (510)), ZERO);
    }
    store (bytes + i,
        bit_xor (words_to_bytes (halves[0], halves[1]),
            splat (0x0101 * invert)));
  }
}

static void
weigh_by_disc (guint16 *samples, const guint16 *spread, int distance, int rim,
    const LfxRamp *ramp, int n)
{
  const LfxRamp local = *ramp;

  for (gssize i = 0; i < n; i += 16) {
    Vector depth = subtract_saturating (splat (rim),
        mulhi (load (spread + i), splat (distance)));
    store (samples + i, mulhi (load (samples + i), apply_ramp (depth, local)));
  }
}

static inline Vector
load_words_as_ints (const guint16 *from)
{
  return _mm256_cvtepu16_epi32 (_mm_loadu_si128 ((const void *) from));
}

static void
window_mean (guint16 *mean, gint32 *sums, const guint16 *lead,
    const guint16 *before, const guint16 *after,
    const LfxWindowWeights *weights, int n)
{
  const LfxWindowWeights w = *weights;

  for (gssize i = 0; i < n; i += 16) {
    Vector halves[2];

    for (gssize k = 0; k < 2; k++) {
      Vector old = load (sums + i + 8 * k);

      halves[k] = _mm256_cvttps_epi32 (_mm256_cvtepi32_ps (old) * w.sum);
      store (sums + i + 8 * k,
          _mm256_add_epi32 (old, load_words_as_ints (lead + i + 8 * k)));
    }

    Vector ends = add (mulhi (load (lead + i), splat (w.lead)),
        add (mulhi (load (before + i), splat (w.before)),
            mulhi (load (after + i), splat (w.after))));
    store (mean + i,
        add (ends, in_order (_mm256_packs_epi32 (halves[0], halves[1]))));
  }
}

static void
grain (guint16 *light, const guint16 *columns, const guint8 *noise, int row,
    int amount, int n)
{
  for (gssize i = 0; i < n; i += 16) {
    Vector reach =
        smoothstep (add_saturating (load (columns + i), splat (row)));
    Vector loss =
        mulhi (reach, mullo (load_bytes_as_words (noise + i), splat (amount)));
    Vector value = load (light + i);

    store (light + i, subtract (value, mulhi (loss, value)));
  }
}

static inline Vector
round_eighths (Vector eighths)
{
  return _mm256_mulhrs_epi16 (eighths, splat (1 << 12));
}

SPECIALISED void
blend_light (guint8 *bytes, const guint16 *light, int gain, gboolean screen,
    int n)
{
  for (gssize i = 0; i < n; i += 32) {
    Vector input = load (bytes + i);
    Vector a = mulhi (load (light + i), splat (gain));
    Vector b = mulhi (load (light + i + 16), splat (gain));

    if (screen) {
      Vector room = bit_xor (in_order (input), splat (0xffff));
      a = mulhi (_mm256_min_epi16 (a, splat (255 * 8)),
          _mm256_unpacklo_epi8 (room, room));
      b = mulhi (_mm256_min_epi16 (b, splat (255 * 8)),
          _mm256_unpackhi_epi8 (room, room));
    }
    store (bytes + i,
        _mm256_adds_epu8 (input,
            words_to_bytes (round_eighths (a), round_eighths (b))));
  }
}

static void
add_light (guint8 *bytes, const guint16 *light, int gain, int n)
{
  blend_light (bytes, light, gain, FALSE, n);
}

static void
screen_light (guint8 *bytes, const guint16 *light, int gain, int n)
{
  blend_light (bytes, light, gain, TRUE, n);
}

void
lfx_avx2_use_rays (LfxKernels *kernels)
{
  kernels->ramp_to_bytes = ramp_to_bytes;
  kernels->weigh_by_disc = weigh_by_disc;
  kernels->window_mean = window_mean;
  kernels->grain = grain;
  kernels->add_light = add_light;
  kernels->screen_light = screen_light;
}
