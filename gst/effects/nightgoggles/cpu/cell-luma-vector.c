/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A lane is a cell, whose four pixels are in four vectors. */
#include "effects/nightgoggles/cpu/cell-luma.h"

#include "dsp/simd/vector.h"

/* So many cells choose their way together, in every variant. */
#define BLOCK 16

VEC_INLINE void
enlarge (VecWords pixels[4], const guint16 *above, const guint16 *own,
    const guint16 *below)
{
  VEC_EACH (i, 2) {
    VecWords columns[3];

    VEC_EACH (k, 3)
      columns[k] = vec_approach (vec_load (own + k - 1),
          vec_load ((i ? below : above) + k - 1));
    VEC_EACH (k, 2)
      pixels[2 * i + k] = vec_approach (columns[1], columns[2 * k]);
  }
}

VEC_INLINE gboolean
is_clamped_alike (const LfxViewCells rows[3], gssize x)
{
  const guint64 each_word = G_GUINT64_CONSTANT (0x0001000100010001);
  const guint64 own = rows[1].luma[x] * each_word;
  guint64 differences = 0;

  VEC_EACH (i, 3) {
    guint64 four;

    VEC_EACH (k, BLOCK / 4) {
      memcpy (&four, rows[i].luma + x + 4 * k - 1, sizeof four);
      differences |= four ^ own;
    }
    memcpy (&four, rows[i].luma + x + BLOCK - 3, sizeof four);
    differences |= four ^ own;
  }
  return (differences & 7 * each_word) == 0;
}

VEC_INLINE void
clamp_each_pixel (VecWords luma[4], const LfxCellLuma *cells, gssize x)
{
  const LfxViewCells *rows = cells->rows;

  VEC_EACH (i, 4)
    luma[i] = vec_splat (cells->offset);
  for (gint c = 0; c < 3; c++) {
    VecWords pixels[4];

    enlarge (pixels, rows[0].channels[c] + x, rows[1].channels[c] + x,
        rows[2].channels[c] + x);
    VEC_EACH (i, 4)
      luma[i] +=
          vec_mulhi (pixels[i] - vec_less (pixels[i], vec_splat (cells->white)),
              vec_splat (cells->weights[c]));
  }
}

VEC_INLINE void
draw_block (guint8 *upper, guint8 *lower, const LfxCellLuma *cells,
    gssize first, gboolean is_alike)
{
  const VecWords in_turn = (VecWords) (VecBytes) VEC_EACH_BLOCK (0, 8, 1, 9, 2,
      10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15);
  const LfxViewCells *rows = cells->rows;

  for (gssize done = 0; done < BLOCK; done += VEC_WORDS) {
    const gssize x = first + done;
    const gint shift = is_alike ? cells->shift + 3 : cells->shift;
    VecWords luma[4];

    if (is_alike)
      enlarge (luma, rows[0].luma + x, rows[1].luma + x, rows[2].luma + x);
    else
      clamp_each_pixel (luma, cells, x);
    VEC_EACH (i, 2)
      vec_store ((i ? lower : upper) + 2 * done,
          vec_shuffle (vec_pack_bytes (luma[2 * i] >> shift,
                           luma[2 * i + 1] >> shift),
              in_turn));
  }
}

void
LFX_VARIANT (lfx_cell_luma) (guint8 *const out[2], const LfxCellLuma *shared,
    gint first, gint n)
{
  const LfxCellLuma cells = *shared;
  guint8 *upper = out[0], *lower = out[1], rest[2][2 * BLOCK];
  const gssize whole = n & -(2 * BLOCK);

  for (gssize x = 0; x < whole / 2; x += BLOCK)
    draw_block (upper + 2 * x, lower + 2 * x, &cells, first + x,
        is_clamped_alike (cells.rows, first + x));
  if (whole == n)
    return;

  draw_block (rest[0], rest[1], &cells, first + whole / 2, FALSE);
  for (gint i = 0; i < 2; i++)
    memcpy (out[i] + whole, rest[i], n - whole);
}
