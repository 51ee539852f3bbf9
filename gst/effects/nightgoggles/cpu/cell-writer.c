/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightgoggles/cpu/cell-writer.h"

#include "goggles-kernels.h"
#include "rows-kernels.h"

#include <math.h>

/* Luma is summed with as many bits after the byte as leave its weights
 * fractions. */
static void
plan_luma (LfxCellWriter *self, const LfxPicture *picture)
{
  const gdouble bytes_per_word =
      picture->white * picture->range / 256 * self->factor / LFX_LEVEL_ONE;

  for (self->shift = 6;
       ldexp (bytes_per_word * picture->luma_weights[1], self->shift) >= 1;)
    self->shift--;
  for (gint c = 0; c < 3; c++)
    self->weights[c] = lfx_fraction (
        ldexp (bytes_per_word * picture->luma_weights[c], self->shift));
  /* The products lose one and a half, and black must stay black. */
  self->offset = (picture->black >> 8 << self->shift) +
      MIN ((1 << self->shift >> 1) + 1, (1 << self->shift) - 1);
}

void
lfx_cell_writer_init (LfxCellWriter *self, LfxStrip *strip, gint factor)
{
  const LfxPicture *output = &strip->context->output;

  self->strip = strip;
  self->factor = factor;
  plan_luma (self, output);
  for (gint i = 0; i < 9; i++)
    self->wide[i / 3][i % 3] =
        lfx_worker_row (strip->worker, guint16, output->width);
  for (gint i = 0; i < 4; i++)
    self->chroma[i / 2][i % 2] =
        lfx_worker_row (strip->worker, guint16, output->width / 2);
}

static void
rotate (guint16 **rows, gint n)
{
  guint16 *oldest = rows[0];

  for (gint i = 1; i < n; i++)
    rows[i - 1] = rows[i];
  rows[n - 1] = oldest;
}

void
lfx_cell_writer_take (LfxCellWriter *self, LfxSpan cells, const LfxRow *view)
{
  const LfxYuvFactors *k = &self->strip->writer.yuv;
  const gssize x = cells.start;
  const gint n = lfx_span_length (cells);
  guint16 *const *rgb = view->channel;

  for (gint c = 0; c < 3; c++) {
    guint16 *words = rgb[c] + x;

    rotate (self->wide[c], 3);
    words[-1] = words[0];
    words[n] = words[n - 1];
  }
  rotate (self->chroma[0], 2);
  rotate (self->chroma[1], 2);
  lfx_goggles_chroma_of_view (self->chroma[0][1] + x, self->chroma[1][1] + x,
      rgb[0] + x, rgb[1] + x, rgb[2] + x, LFX_LEVEL_ONE / self->factor,
      self->factor, k->u_red, k->v_blue, k->half, lfx_padded (n));
  for (gint c = 0; c < 3; c++)
    lfx_rows_enlarge (self->wide[c][2] + 2 * x, rgb[c] + x - 1, rgb[c] + x,
        rgb[c] + x + 1, lfx_padded (n));
}

void
lfx_cell_writer_write (const LfxCellWriter *self, LfxSpan columns)
{
  const gint x = columns.start, n = lfx_span_length (columns);
  guint16 *const(*wide)[3] = self->wide;

  if (n == 0)
    return;

  const LfxPatch patch = lfx_strip_claim (self->strip, columns);
  const LfxPacker *packer = &self->strip->writer.packer;
  for (gint i = 0; i < patch.n_rows; i++) {
    const gint far = 2 * i;

    lfx_goggles_luma_between (lfx_picture_locate (packer->output, 0, x,
                                  patch.y + i),
        wide[0][1] + x, wide[0][far] + x, wide[1][1] + x, wide[1][far] + x,
        wide[2][1] + x, wide[2][far] + x, LFX_LEVEL_ONE / self->factor,
        self->weights[0], self->weights[1], self->weights[2], self->offset,
        self->shift, n);
  }
  lfx_pack (packer, patch.y, columns,
      &(LfxCodes){
          { NULL, self->chroma[0][0] + x / 2, self->chroma[1][0] + x / 2 },
          .gain = LFX_PACK_UNITY });
}
