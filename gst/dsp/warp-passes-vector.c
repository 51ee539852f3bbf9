/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The two passes of a gentle warp. */
#include "dsp/warp.h"

#include "dsp/simd/vector.h"

#define ONE (1 << LFX_WARP_SHIFT)
/* Segments are planned this many at a time. */
#define BATCH 64

/* A segment lies within three rows. Its start and step are from the first of
 * them, with 15 bits after the point, and in both words of an int. */
typedef struct {
  gint32 offsets[BATCH], starts[BATCH], steps[BATCH];
  guint64 tall; /* a bit for each that reaches the third */
} Batch;

VEC_INLINE VecWords
in_both_words (VecInts value)
{
  return (VecWords) ((value & 0xffff) | value << 16);
}

VEC_INLINE void
plan (Batch *batch, gint i, const gint32 *nodes, gint stride, gint row_mask)
{
  const VecInts start = (VecInts) vec_load (nodes + i);
  const VecInts end = (VecInts) vec_load (nodes + i + 1);
  const VecInts top =
      vec_max_ints (vec_min_ints (start, end), vec_splat_int (0)) & -ONE;

  vec_store (batch->offsets + i,
      (VecWords) ((top >> LFX_WARP_SHIFT & row_mask) * stride));
  vec_store (batch->starts + i,
      in_both_words ((start - top) << (15 - LFX_WARP_SHIFT)));
  /* Towards 0, which keeps the last column between the nodes. */
  vec_store (batch->steps + i,
      in_both_words (
          (end - start) / (LFX_WARP_COLUMNS >> (15 - LFX_WARP_SHIFT))));
  batch->tall |=
      (guint64) vec_sign_bits (top + ONE - 1 - vec_max_ints (start, end)) << i;
}

VEC_INLINE void
sample_segment (guint16 *out, const guint16 *in, gssize stride,
    const Batch *batch, gssize i, gboolean is_tall)
{
  static const guint16 lanes[LFX_WARP_COLUMNS] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9,
    10, 11, 12, 13, 14, 15 };

  VEC_EACH (k, LFX_WARP_COLUMNS / VEC_WORDS) {
    const gssize x = i * LFX_WARP_COLUMNS + k * VEC_WORDS;
    const guint8 *at = (const guint8 *) (in + x) + batch->offsets[i];
    const VecWords down = (VecWords) vec_splat_int (batch->starts[i]) +
        (VecWords) vec_splat_int (batch->steps[i]) *
            vec_load (lanes + k * VEC_WORDS);
    const VecWords further = vec_less (down, vec_splat (0x7fff));
    const VecWords middle = vec_load (at + stride);

    vec_store (out + x,
        is_tall ? vec_lerp (vec_load (at), middle, down - further) +
                vec_mulhi_round (vec_load (at + 2 * stride) - middle, further)
                : vec_lerp (vec_load (at), middle, down));
  }
}

/* The few tall segments are sampled again, which is quicker than a branch that
 * is a guess. */
void
LFX_VARIANT (lfx_warp_down) (guint16 *row, const LfxPlane *plane, gint row_mask,
    const gint32 *nodes_y, LfxSpan columns)
{
  const gssize stride = plane->stride;
  const gint end = (columns.end + LFX_WARP_COLUMNS - 1) / LFX_WARP_COLUMNS;
  Batch batch;

  for (gssize first = columns.start / LFX_WARP_COLUMNS; first < end;
       first += BATCH) {
    const gint count = (gint) MIN (BATCH, end - first);
    const guint16 *in =
        (const guint16 *) plane->data + first * LFX_WARP_COLUMNS;
    guint16 *out = row + first * LFX_WARP_COLUMNS;

    batch.tall = 0;
    for (gint i = 0; i < count; i += VEC_INTS)
      plan (&batch, i, nodes_y + first, plane->stride, row_mask);
    for (gssize i = 0; i < count; i++) {
      /* A ring is in the cache already. */
      if (row_mask < 0)
        __builtin_prefetch ((const guint8 *) (in + i * LFX_WARP_COLUMNS) +
            batch.offsets[i] + 4 * stride);
      sample_segment (out, in, stride, &batch, i, FALSE);
    }
    for (guint64 bits = batch.tall & G_MAXUINT64 >> (BATCH - count); bits;
         bits &= bits - 1)
      sample_segment (out, in, stride, &batch, __builtin_ctzll (bits), TRUE);
  }
}

/* Where each pixel of a vector of segments is, from its segment's first sample.
 */
VEC_INLINE VecWords
follow_nodes (const gint32 *nodes)
{
  const VecWords shares = VEC_EACH_BLOCK (0x0000, 0x1000, 0x2000, 0x3000,
      0x4000, 0x5000, 0x6000, 0x7000);
  VecWords start, end, unused;

  vec_splat_pairs (nodes, &start, &unused);
  vec_splat_pairs (nodes + 1, &end, &unused);
  return (start & vec_opaque (vec_splat (ONE - 1))) +
      vec_mulhi_round (end - start, vec_opaque (shares));
}

void
LFX_VARIANT (lfx_warp_across) (guint16 *out, const guint16 *row,
    const gint32 *nodes_x, gint n)
{
  const VecWords both_bytes = vec_opaque (vec_splat (0x0202));
  const VecWords high_byte = vec_opaque (vec_splat (0x0100));
  const VecWords fraction = vec_opaque (vec_splat (0x7fff));
  /* It is found a turn ahead, or each turn would be one long chain. */
  VecWords x = follow_nodes (nodes_x);

  for (gssize i = 0; i < n; i += VEC_WORDS, nodes_x += VEC_BLOCKS) {
    const guint16 *first = row + (nodes_x[0] >> LFX_WARP_SHIFT),
                  *second = row + (nodes_x[VEC_BLOCKS - 1] >> LFX_WARP_SHIFT);
    const VecWords picks = (x >> LFX_WARP_SHIFT) * both_bytes + high_byte;
    const VecWords across = (x << (15 - LFX_WARP_SHIFT)) & fraction;

    x = follow_nodes (nodes_x + VEC_BLOCKS);
    vec_store (out + i,
        vec_lerp (vec_shuffle (vec_load_blocks (first, second), picks),
            vec_shuffle (vec_load_blocks (first + 1, second + 1), picks),
            across));
  }
}
