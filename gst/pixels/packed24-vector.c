/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A block holds four 24-bit pixels and reaches into the two after them. */
#include "pixels/packed24.h"

#include "dsp/simd/vector.h"

void
LFX_VARIANT (
    lfx_packed24_to_32) (guint8 *packed32, const guint8 *packed24, gint n)
{
  const VecBytes picks =
      VEC_EACH_BLOCK (0, 1, 2, 2, 3, 4, 5, 5, 6, 7, 8, 8, 9, 10, 11, 11);
  gssize i = 0;

  for (; VEC_SHUFFLES && i + VEC_INTS + 2 <= n; i += VEC_INTS) {
    __builtin_prefetch (packed24 + 3 * i + LFX_PREFETCH_DISTANCE);
    vec_store (packed32 + 4 * i,
        vec_shuffle (vec_load_blocks (packed24 + 3 * i, packed24 + 3 * i + 12),
            (VecWords) picks));
  }
  for (; i < n; i++) {
    memcpy (packed32 + 4 * i, packed24 + 3 * i, 3);
    packed32[4 * i + 3] = packed24[3 * i + 2];
  }
}

void
LFX_VARIANT (
    lfx_packed24_from_32) (guint8 *packed24, const guint8 *packed32, gint n)
{
  const VecBytes picks =
      VEC_EACH_BLOCK (0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
  gssize i = 0;

  for (; VEC_SHUFFLES && i + VEC_INTS + 2 <= n; i += VEC_INTS) {
    __builtin_prefetch (packed24 + 3 * i + LFX_PREFETCH_DISTANCE);
    vec_store_blocks (packed24 + 3 * i, packed24 + 3 * i + 12,
        vec_shuffle (vec_load (packed32 + 4 * i), (VecWords) picks));
  }
  for (; i < n; i++)
    memcpy (packed24 + 3 * i, packed32 + 4 * i, 3);
}
