/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A segment is the eight pixels between two nodes, and fills a block. Most lie
 * within a window of 8 or 16 samples by 2 or 3 rows, which takes a few loads
 * and shuffles. */
#include "dsp/warp.h"

#include "dsp/simd/vector.h"

#define ONE (1 << LFX_WARP_SHIFT)
/* Segments are planned this many at a time, one to a bit. */
#define BATCH 64

typedef struct {
  gint32 offsets[BATCH]; /* of the window, in bytes */
  /* For x and y: the start within the window, and the step in the high word. */
  guint32 lines[2][BATCH];
  guint64 tall; /* reaches a third row */
  guint64 wide; /* reaches past 8 samples */
  guint64 steep; /* fits no window, or leaves the plane */
} Batch;

VEC_INLINE void
plan (Batch *batch, gint first, const LfxPlane *plane, const gint32 *nodes_x,
    const gint32 *nodes_y)
{
  const gint32 *nodes[2] = { nodes_x + first, nodes_y + first };
  const gint sides[2] = { plane->width, plane->height }, window[2] = { 16, 2 };
  VecInts origin[2], reach[2], steep = { 0 };

  for (gint axis = 0; axis < 2; axis++) {
    VecInts start = (VecInts) vec_load (nodes[axis]);
    VecInts step = ((VecInts) vec_load (nodes[axis] + 1) - start + 4) >> 3;
    VecInts end = start + (step << 3) - step;
    VecInts corner = vec_min_ints (start, end) & -ONE;
    VecInts room = vec_min_ints (vec_splat_int (window[axis] * ONE - 1),
        (sides[axis] - 1) * ONE - corner);

    reach[axis] = vec_max_ints (start, end) - corner;
    steep |= corner | (room - reach[axis]);
    origin[axis] = corner >> LFX_WARP_SHIFT;
    vec_store (batch->lines[axis] + first,
        (VecWords) ((start - corner) | step << 16));
  }

  vec_store (batch->offsets + first,
      (VecWords) (2 * origin[0] + origin[1] * plane->stride));
  batch->steep |= (guint64) vec_sign_bits (steep) << first;
  batch->wide |= (guint64) vec_sign_bits (reach[0] << (28 - LFX_WARP_SHIFT))
      << first;
  batch->tall |= (guint64) vec_sign_bits (reach[1] << (31 - LFX_WARP_SHIFT))
      << first;
}

VEC_INLINE VecWords
follow_lines (const guint32 *lines)
{
  VecWords start, step;

  vec_splat_pairs (lines, &start, &step);
  return start +
      step * vec_opaque ((VecWords) VEC_EACH_BLOCK (0, 1, 2, 3, 4, 5, 6, 7));
}

VEC_INLINE VecWords
pick (const guint8 *first, const guint8 *second, VecWords picks, gboolean wide)
{
  if (!wide)
    return vec_shuffle (vec_load_blocks (first, second), picks);
  return vec_shuffle_or_zero (vec_load_blocks (first, second), picks) |
      vec_shuffle (vec_load_blocks (first + 16, second + 16),
          (VecWords) ((VecBytes) picks - 16));
}

/* The vectors that begin at the segments whose @bits are set. */
VEC_INLINE void
warp_windows (guint16 *out, const Batch *batch, guint64 bits,
    const guint8 *data, gssize stride, gssize n_rows, gboolean wide)
{
  const VecWords both_bytes = vec_opaque (vec_splat (0x0202));
  const VecWords high_byte = vec_opaque (vec_splat (0x0100));
  const VecWords fraction = vec_opaque (vec_splat (0x7fff));

  for (; bits; bits &= bits - 1) {
    const gssize i = __builtin_ctzll (bits);
    const guint8 *first = data + batch->offsets[i],
                 *second = data + batch->offsets[i + VEC_BLOCKS - 1];
    VecWords x = follow_lines (batch->lines[0] + i);
    VecWords picks = (x >> LFX_WARP_SHIFT) * both_bytes + high_byte;
    VecWords across = (x << (15 - LFX_WARP_SHIFT)) & fraction;
    VecWords down = follow_lines (batch->lines[1] + i) << (15 - LFX_WARP_SHIFT);
    VecWords rows[3];

    for (gssize row = 0; row < n_rows; row++) {
      const guint8 *a = first + row * stride, *b = second + row * stride;

      rows[row] = vec_lerp (pick (a, b, picks, wide),
          pick (a + 2, b + 2, picks, wide), across);
    }
    __builtin_prefetch (first + 3 * stride);
    if (n_rows == 3) {
      VecWords lower = (VecWords) ((VecShorts) down >> 15);

      rows[0] = vec_select (lower, rows[1], rows[0]);
      rows[1] = vec_select (lower, rows[2], rows[1]);
      down &= fraction;
    }
    vec_store (out + LFX_WARP_SPACING * i, vec_lerp (rows[0], rows[1], down));
  }
}

/* One segment of any slope, by fetching each pixel's pairs of samples. */
static inline void
warp_steep (guint16 *out, const LfxPlane *plane, const gint32 *nodes_x,
    const gint32 *nodes_y)
{
  static const gint32 lanes[LFX_WARP_SPACING] = { 0, 1, 2, 3, 4, 5, 6, 7 };
  const gint32 *nodes[2] = { nodes_x, nodes_y };
  const gint sides[2] = { plane->width, plane->height };

  for (gint first = 0; first < LFX_WARP_SPACING; first += VEC_INTS) {
    VecInts at[2];
    VecWords weights[2], rows[2];

    for (gint axis = 0; axis < 2; axis++) {
      gint step = (nodes[axis][1] - nodes[axis][0] + 4) >> 3;
      VecInts position =
          nodes[axis][0] + step * (VecInts) vec_load (lanes + first);

      position = vec_min_ints (vec_max_ints (position, vec_splat_int (0)),
          vec_splat_int ((sides[axis] - 1) * ONE));
      at[axis] = position >> LFX_WARP_SHIFT;
      weights[axis] = ((VecWords) position << (15 - LFX_WARP_SHIFT)) & 0x7fff;
    }

    VecInts offsets = 2 * at[0] + at[1] * plane->stride;
    for (gint y = 0; y < 2; y++) {
      VecInts pairs = { 0 };

      for (gint i = 0; i < VEC_INTS; i++) {
        gint32 pair;

        memcpy (&pair, (guint8 *) lfx_plane_row (plane, y) + offsets[i],
            sizeof pair);
        pairs[i] = pair;
      }
      rows[y] =
          vec_lerp ((VecWords) pairs, (VecWords) (pairs >> 16), weights[0]);
    }

    VecWords samples = vec_lerp (rows[0], rows[1], weights[1]);
    for (gint i = 0; i < VEC_INTS; i++)
      out[first + i] = samples[2 * i];
  }
}

/* The first bit of each vector that has any of its segments set. */
static inline guint64
vectors_with (guint64 bits)
{
  return VEC_BLOCKS == 1
      ? bits
      : (bits | bits >> 1) & G_GUINT64_CONSTANT (0x5555555555555555);
}

/* Each kind of segment has its own loop, so that no branch is a guess. */
void
LFX_VARIANT (lfx_warp) (guint16 *out, const LfxPlane *shared,
    const gint32 *nodes_x, const gint32 *nodes_y, gint n)
{
  const LfxPlane plane = *shared;
  Batch batch;

  for (gint left = (n + VEC_WORDS - 1) / VEC_WORDS * VEC_BLOCKS; left > 0;
       left -= BATCH) {
    const gint count = MIN (BATCH, left);
    const guint64 all = vectors_with (G_MAXUINT64 >> (BATCH - count));

    batch.tall = batch.wide = 0;
    batch.steep = VEC_SHUFFLES ? 0 : all;
    for (gint i = 0; i < count && VEC_SHUFFLES; i += VEC_INTS)
      plan (&batch, i, &plane, nodes_x, nodes_y);

    const guint64 gentle = all & ~vectors_with (batch.steep);
    const guint64 narrow = gentle & ~vectors_with (batch.wide);
    const guint64 tall = vectors_with (batch.tall);
    warp_windows (out, &batch, narrow & ~tall, plane.data, plane.stride, 2,
        FALSE);
    warp_windows (out, &batch, narrow & tall, plane.data, plane.stride, 3,
        FALSE);
    warp_windows (out, &batch, gentle & ~narrow, plane.data, plane.stride, 3,
        TRUE);
    for (guint64 bits = all & ~gentle; bits; bits &= bits - 1) {
      const gssize first = __builtin_ctzll (bits);

      for (gssize i = first; i < first + VEC_BLOCKS; i++)
        warp_steep (out + LFX_WARP_SPACING * i, &plane, nodes_x + i,
            nodes_y + i);
    }
    out += (gssize) LFX_WARP_SPACING * BATCH;
    nodes_x += BATCH;
    nodes_y += BATCH;
  }
}
