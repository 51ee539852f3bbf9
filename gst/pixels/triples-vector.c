/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A block holds four triples and reaches into the two after them. */
#include "pixels/triples.h"

#include "dsp/simd/vector.h"

void
LFX_VARIANT (lfx_packed24_to_32) (guint8 *quads, const guint8 *triples, gint n)
{
  const VecBytes picks =
      VEC_EACH_BLOCK (0, 1, 2, 2, 3, 4, 5, 5, 6, 7, 8, 8, 9, 10, 11, 11);
  gssize i = 0;

  for (; VEC_SHUFFLES && i + VEC_INTS + 2 <= n; i += VEC_INTS) {
    __builtin_prefetch (triples + 3 * i + LFX_PREFETCH_DISTANCE);
    vec_store (quads + 4 * i,
        vec_shuffle (vec_load_blocks (triples + 3 * i, triples + 3 * i + 12),
            (VecWords) picks));
  }
  for (; i < n; i++) {
    memcpy (quads + 4 * i, triples + 3 * i, 3);
    quads[4 * i + 3] = triples[3 * i + 2];
  }
}

void
LFX_VARIANT (
    lfx_packed24_from_32) (guint8 *triples, const guint8 *quads, gint n)
{
  const VecBytes picks =
      VEC_EACH_BLOCK (0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
  gssize i = 0;

  for (; VEC_SHUFFLES && i + VEC_INTS + 2 <= n; i += VEC_INTS) {
    __builtin_prefetch (triples + 3 * i + LFX_PREFETCH_DISTANCE);
    vec_store_blocks (triples + 3 * i, triples + 3 * i + 12,
        vec_shuffle (vec_load (quads + 4 * i), (VecWords) picks));
  }
  for (; i < n; i++)
    memcpy (triples + 3 * i, quads + 4 * i, 3);
}
