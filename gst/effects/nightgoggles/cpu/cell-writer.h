/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Writes a view that was drawn in cells of 2 by 2 pixels, to 8-bit 4:2:0.
 * Chroma is that of the cells. */
#pragma once

#include "effects/nightgoggles/cpu/cell-luma.h"
#include "pixels/strip.h"

/* One worker's last three rows of cells. */
typedef struct {
  LfxStrip *strip;
  gint shift; /* from the view's words to levels */
  LfxCellLuma luma;
  guint16 *chroma[2][2];
} LfxCellWriter;

static inline gboolean
lfx_cell_writer_suits (const LfxCpuContext *context)
{
  return context->output.h_sub && !context->output.is_deep &&
      context->frame->params->mix == 1;
}

/* The view's words are levels over @factor, a power of two. */
void lfx_cell_writer_init (LfxCellWriter *writer, LfxStrip *strip, gint factor);
/* Takes @cells, from a multiple of 16, of the next row down. It keeps the rows
 * of @view, and leaves others in their place. */
void lfx_cell_writer_take (LfxCellWriter *writer, LfxSpan cells, LfxRow *view);
/* The last row but one replaces @columns of the strip. All three must have been
 * taken there. */
void lfx_cell_writer_write (const LfxCellWriter *writer, LfxSpan columns);
