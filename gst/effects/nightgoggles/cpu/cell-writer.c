/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightgoggles/cpu/cell-writer.h"

#include "goggles-kernels.h"

#include <math.h>

/* Luma is summed with as many bits after the byte as leave its weights
 * fractions. */
static void
plan_luma (LfxCellLuma *self, const LfxPicture *picture, gint factor)
{
  const gdouble bytes_per_word =
      picture->white * picture->range / 256 * factor / LFX_LEVEL_ONE;

  self->white = LFX_LEVEL_ONE / factor;
  for (self->shift = 5;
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
  const gint n = (output->width + 1) / 2;

  self->strip = strip;
  self->shift = g_bit_nth_lsf (factor, -1);
  plan_luma (&self->luma, output, factor);
  for (LfxViewCells *row = self->luma.rows; row < self->luma.rows + 3; row++) {
    for (gint c = 0; c < 3; c++)
      row->channels[c] = lfx_worker_row (strip->worker, guint16, output->width);
    row->luma = lfx_worker_row (strip->worker, guint16, n);
  }
  for (gint i = 0; i < 4; i++)
    self->chroma[i / 2][i % 2] = lfx_worker_row (strip->worker, guint16, n);
}

static void
swap (guint16 **a, guint16 **b)
{
  guint16 *first = *a;

  *a = *b;
  *b = first;
}

void
lfx_cell_writer_take (LfxCellWriter *self, LfxSpan cells, LfxRow *view)
{
  const LfxYuvFactors *k = &self->strip->writer.yuv;
  const gint x = cells.start, n = lfx_span_length (cells);
  LfxCellLuma *luma = &self->luma;
  LfxViewCells row = luma->rows[0];
  guint16 **rgb = row.channels;

  for (gint c = 0; c < 3; c++)
    swap (&rgb[c], &view->channel[c]);
  for (gint i = 0; i < 2; i++)
    swap (&self->chroma[i][0], &self->chroma[i][1]);
  luma->rows[0] = luma->rows[1];
  luma->rows[1] = luma->rows[2];
  luma->rows[2] = row;

  lfx_goggles_chroma_of_view (self->chroma[0][1] + x, self->chroma[1][1] + x,
      rgb[0] + x, rgb[1] + x, rgb[2] + x, luma->white, self->shift, k->u_red,
      k->v_blue, k->half, lfx_padded (n));
  lfx_goggles_luma_of_view (row.luma + x, rgb[0] + x, rgb[1] + x, rgb[2] + x,
      luma->white, luma->weights[0], luma->weights[1], luma->weights[2],
      luma->offset, lfx_padded (n));
  for (gint c = 0; c < 3; c++)
    lfx_repeat_ends (rgb[c] + x, n);
  lfx_repeat_ends (row.luma + x, n);
}

void
lfx_cell_writer_write (const LfxCellWriter *self, LfxSpan columns)
{
  const gint x = columns.start, n = lfx_span_length (columns);

  if (n == 0)
    return;

  const LfxPatch patch = lfx_strip_claim (self->strip, columns);
  const LfxPacker *packer = &self->strip->writer.packer;
  guint8 *const out[2] = { lfx_picture_locate (packer->output, 0, x, patch.y),
    patch.n_rows == 2 ? lfx_picture_locate (packer->output, 0, x, patch.y + 1)
                      : self->strip->writer.codes[0] };

  lfx_cell_luma (out, &self->luma, x / 2, n);
  lfx_pack (packer, patch.y, columns,
      &(LfxCodes){
          { NULL, self->chroma[0][0] + x / 2, self->chroma[1][0] + x / 2 },
          .gain = LFX_PACK_UNITY });
}
