/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The luma of the four pixels of each cell of a view. Each pixel is clamped by
 * itself, or the edge of what burns out would show the cells as steps. Away
 * from that edge, enlarging the cells' luma gives the same for a third of the
 * work, but ORC cannot branch. */
#pragma once

#include "dsp/target.h"

typedef struct {
  guint16 *channels[3]; /* the view's words */
  /* Of the clamped channels. Three more bits after it tell which those are. */
  guint16 *luma;
} LfxViewCells;

typedef struct {
  /* Above, the pixels' own and below, with a cell to spare on either side. */
  LfxViewCells rows[3];
  /* Luma is a byte shifted left by 5 at most: the offset, and channels times
   * fractions. */
  gint white, weights[3], offset, shift;
} LfxCellLuma;

/* @n pixels in each of two rows, from the cell @first. It writes no more. */
LFX_DECLARE_VARIANTS (lfx_cell_luma, guint8 *const out[2],
    const LfxCellLuma *cells, gint first, gint n);
#define lfx_cell_luma LFX_PICK_VARIANT (lfx_cell_luma)
