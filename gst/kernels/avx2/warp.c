/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A segment is the eight pixels between two knots. Most lie within a window of
 * 8 levels by 2 or 3 rows, which takes a few loads and shuffles. */
#include "kernels/avx2/vector.h"

/* Segments are planned this many at a time, one to a bit. */
#define BATCH 64

typedef struct {
  gint32 offsets[BATCH]; /* of the window, in bytes */
  /* For x and y: the start within the window, and the step in the high word. */
  guint32 lines[2][BATCH];
  guint64 tall; /* reaches a third row */
  guint64 steep; /* fits no window, or leaves the plane */
} Batch;

static inline guint64
sign_bits (Vector ints)
{
  return (guint64) _mm256_movemask_ps (_mm256_castsi256_ps (ints));
}

static inline void
plan_eight (Batch *batch, int first, const LfxPlane *plane,
    const gint32 *knots_x, const gint32 *knots_y)
{
  const gint32 *knots[2] = { knots_x + first, knots_y + first };
  const int sides[2] = { plane->width, plane->height }, window[2] = { 8, 2 };
  Vector origin[2], reach, steep = ZERO;

  for (int axis = 0; axis < 2; axis++) {
    Vector start = load (knots[axis]);
    Vector step =
        _mm256_srai_epi32 (_mm256_add_epi32 (_mm256_sub_epi32 (load (
                                                                   knots[axis] +
                                                                   1),
                                                 start),
                               _mm256_set1_epi32 (4)),
            3);
    Vector end = _mm256_add_epi32 (start,
        _mm256_sub_epi32 (_mm256_slli_epi32 (step, 3), step));
    Vector corner = bit_and (_mm256_min_epi32 (start, end),
        _mm256_set1_epi32 (-(1 << LFX_KNOT_SHIFT)));
    Vector room = _mm256_min_epi32 (_mm256_set1_epi32 (
                                        (window[axis] << LFX_KNOT_SHIFT) - 1),
        _mm256_sub_epi32 (_mm256_set1_epi32 (
                              (sides[axis] - 1) << LFX_KNOT_SHIFT),
            corner));

    reach = _mm256_sub_epi32 (_mm256_max_epi32 (start, end), corner);
    steep = _mm256_or_si256 (_mm256_or_si256 (steep, corner),
        _mm256_sub_epi32 (room, reach));
    origin[axis] = _mm256_srai_epi32 (corner, LFX_KNOT_SHIFT);
    store (batch->lines[axis] + first,
        _mm256_blend_epi16 (_mm256_sub_epi32 (start, corner),
            _mm256_slli_epi32 (step, 16), 0xaa));
  }

  Vector offset = _mm256_add_epi32 (_mm256_slli_epi32 (origin[0], 1),
      _mm256_mullo_epi32 (origin[1], _mm256_set1_epi32 (plane->stride)));
  store (batch->offsets + first,
      _mm256_andnot_si256 (_mm256_srai_epi32 (steep, 31), offset));
  batch->steep |= sign_bits (steep) << first;
  batch->tall |= sign_bits (_mm256_slli_epi32 (reach, 31 - LFX_KNOT_SHIFT))
      << first;
}

typedef struct {
  Vector starts, steps, lane, both_bytes, high_byte, fraction;
} Constants;

static inline Constants
constants_new (void)
{
  const Vector starts =
      _mm256_setr_m128i (_mm_set1_epi16 (0x0100), _mm_set1_epi16 (0x0504));

  return (Constants){ pinned (starts), pinned (add (starts, splat (0x0202))),
    pinned (EACH_LANE_0_TO_7), pinned (splat (0x0202)), pinned (splat (0x0100)),
    pinned (splat (0x7fff)) };
}

/* The positions along two segments, one in each lane. */
static inline Vector
follow_lines (const Constants *k, const guint32 *lines)
{
  Vector both =
      _mm256_broadcastq_epi64 (_mm_loadl_epi64 ((const void *) lines));

  return add (shuffle (both, k->starts),
      mullo (shuffle (both, k->steps), k->lane));
}

/* Segments @i and @i + 1. */
SPECIALISED Vector
warp_windows (const Constants *k, const Batch *batch, gssize i,
    const guint8 *data, gssize stride, gssize n_rows)
{
  const guint8 *low = data + batch->offsets[i],
               *high = data + batch->offsets[i + 1];
  Vector x = follow_lines (k, batch->lines[0] + i);
  Vector picks = add (mullo (shift_right (x, LFX_KNOT_SHIFT), k->both_bytes),
      k->high_byte);
  Vector across = bit_and (shift_left (x, 3), k->fraction);
  Vector down = shift_left (follow_lines (k, batch->lines[1] + i), 3), rows[3];

  for (gssize row = 0; row < n_rows; row++) {
    const guint8 *a = low + row * stride, *b = high + row * stride;

    rows[row] = lerp_levels (shuffle (load_lanes (a, b), picks),
        shuffle (load_lanes (a + 2, b + 2), picks), across);
  }
  __builtin_prefetch (low + 3 * stride);
  if (n_rows == 2)
    return lerp_levels (rows[0], rows[1], down);

  Vector lower = _mm256_srai_epi16 (down, 15);
  return lerp_levels (_mm256_blendv_epi8 (rows[0], rows[1], lower),
      _mm256_blendv_epi8 (rows[1], rows[2], lower),
      bit_and (down, k->fraction));
}

/* One segment of any slope, by gathering pairs of levels. */
static void
warp_steep (guint16 *out, const LfxPlane *plane, const gint32 *knots_x,
    const gint32 *knots_y)
{
  const gint32 *knots[2] = { knots_x, knots_y };
  const int sides[2] = { plane->width, plane->height };
  Vector at[2], weights[2];

  for (int axis = 0; axis < 2; axis++) {
    int step = (knots[axis][1] - knots[axis][0] + 4) >> 3;
    Vector v = _mm256_add_epi32 (_mm256_set1_epi32 (knots[axis][0]),
        _mm256_mullo_epi32 (_mm256_set1_epi32 (step),
            _mm256_setr_epi32 (0, 1, 2, 3, 4, 5, 6, 7)));

    v = _mm256_min_epi32 (_mm256_max_epi32 (v, ZERO),
        _mm256_set1_epi32 ((sides[axis] - 1) << LFX_KNOT_SHIFT));
    at[axis] = _mm256_srli_epi32 (v, LFX_KNOT_SHIFT);
    weights[axis] = bit_and (shift_left (v, 3), splat (0x7fff));
  }

  Vector index = _mm256_add_epi32 (at[0],
      _mm256_madd_epi16 (at[1], _mm256_set1_epi32 (plane->stride / 2)));
  Vector rows[2];
  for (int y = 0; y < 2; y++) {
    Vector pairs = _mm256_i32gather_epi32 (lfx_plane_row (plane, y), index, 2);
    rows[y] = lerp_levels (pairs, _mm256_srli_epi32 (pairs, 16), weights[0]);
  }

  Vector levels =
      _mm256_blend_epi16 (lerp_levels (rows[0], rows[1], weights[1]), ZERO,
          0xaa);
  _mm_storeu_si128 ((void *) out,
      _mm256_castsi256_si128 (in_order (_mm256_packus_epi32 (levels, levels))));
}

/* The first bit of each pair that has either set. */
static inline guint64
pairs_with (guint64 bits)
{
  return (bits | bits >> 1) & G_GUINT64_CONSTANT (0x5555555555555555);
}

/* Each kind of segment has its own loop, so that no branch is a guess. */
static void
warp (guint16 *out, const LfxPlane *plane, const gint32 *knots_x,
    const gint32 *knots_y, int n)
{
  const LfxPlane local = *plane;
  Batch batch = { 0 };

  for (int left = (n + 15) / 16 * 2; left > 0; left -= BATCH) {
    const int count = MIN (BATCH, left);
    const guint64 all = G_MAXUINT64 >> (BATCH - count);
    batch.tall = batch.steep = 0;
    for (int i = 0; i < count; i += 8)
      plan_eight (&batch, i, &local, knots_x, knots_y);

    const Constants k = constants_new ();
    const guint64 tall = pairs_with (batch.tall & all),
                  gentle = pairs_with (~batch.steep & all);
    for (guint64 bits = gentle & ~tall; bits; bits &= bits - 1) {
      gssize i = __builtin_ctzll (bits);
      store (out + 8 * i,
          warp_windows (&k, &batch, i, local.data, local.stride, 2));
    }
    for (guint64 bits = gentle & tall; bits; bits &= bits - 1) {
      gssize i = __builtin_ctzll (bits);
      store (out + 8 * i,
          warp_windows (&k, &batch, i, local.data, local.stride, 3));
    }
    for (guint64 bits = batch.steep & all; bits; bits &= bits - 1) {
      gssize i = __builtin_ctzll (bits);
      warp_steep (out + 8 * i, &local, knots_x + i, knots_y + i);
    }
    out += (gssize) 8 * BATCH;
    knots_x += BATCH;
    knots_y += BATCH;
  }
}

void
lfx_avx2_use_warp (LfxKernels *kernels)
{
  kernels->warp = warp;
}
