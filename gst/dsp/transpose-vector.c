/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "dsp/transpose.h"

#include "dsp/simd/vector.h"

/* Transposes a square of 16 bytes a side in each block: interleaving the two
 * halves of the rows, once for each bit of the row's number, does it. */
VEC_INLINE void
transpose_blocks (VecWords rows[16], gssize size)
{
  const gssize half = 8 / size;

  for (gssize bit = 1; bit <= half; bit *= 2) {
    VecWords next[16];

    for (gssize k = 0; k < 2 * half; k++)
      next[k] = size == 1
          ? vec_zip_bytes (rows[k / 2], rows[k / 2 + half], k % 2)
          : vec_zip_words (rows[k / 2], rows[k / 2 + half], k % 2);
    for (gssize k = 0; k < 2 * half; k++)
      rows[k] = next[k];
  }
}

VEC_INLINE void
transpose (guint8 *out, gssize out_stride, const guint8 *in, gssize in_stride,
    gint in_width, gint in_height, gssize size)
{
  const gssize side = 16 / size, n_rows = VEC_BLOCKS * side;

  for (gssize y = 0; y < in_height; y += n_rows) {
    for (gssize x = 0; x < in_width; x += side) {
      const guint8 *from = in + y * in_stride + x * size;
      VecWords rows[16];

      /* A column's lines are too far apart for the processor to foresee. */
      for (gssize k = 0;
           k < n_rows && x % 32 == 0 && size == 2 && in_width <= 64; k++)
        __builtin_prefetch (from + (k + 32) * in_stride + 62);
      for (gssize k = 0; k < side && y * size % 64 == 0 && in_width > 64; k++)
        __builtin_prefetch (out + (x + k + 32) * out_stride + y * size, 1);
      for (gssize k = 0; k < side; k++)
        rows[k] = vec_load_blocks (from + k * in_stride,
            from + (k + side) * in_stride);
      transpose_blocks (rows, size);
      for (gssize k = 0; k < side; k++)
        vec_store (out + (x + k) * out_stride + y * size, rows[k]);
    }
  }
}

void
LFX_VARIANT (lfx_transpose_bytes) (gpointer out, gssize out_stride,
    gconstpointer in, gssize in_stride, gint in_width, gint in_height)
{
  transpose (out, out_stride, in, in_stride, in_width, in_height, 1);
}

void
LFX_VARIANT (lfx_transpose_words) (gpointer out, gssize out_stride,
    gconstpointer in, gssize in_stride, gint in_width, gint in_height)
{
  transpose (out, out_stride, in, in_stride, in_width, in_height, 2);
}
