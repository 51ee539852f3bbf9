/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A small picture of what shines. */
#pragma once

#include "core/effect.h"

#define LFX_SHADING_CELLS (96 * 96)
#define LFX_SHADING_MAX_SIDE 576

typedef float LfxCell
    __attribute__ ((vector_size (16), aligned (4), may_alias));

/* The means of blocks of pixels, which a twin fills in row by row. */
typedef struct {
  gint columns, rows;
  gint cell_width, cell_height; /* the last column and row may be smaller */
  /* Colour is taken from the first row of a block, and then every this many. */
  gint color_step;
  /* Red, green and blue, times alpha and transmittance; and transmittance.
   * Interpolation reads up to a row and a cell past them. */
  float cells[LFX_SHADING_CELLS + LFX_SHADING_MAX_SIDE + 1][4];
} LfxSourceGrid;

/* For about LFX_SHADING_CELLS cells that are nearly square. */
gint lfx_source_grid_most_columns (const LfxFrameParams *frame);
void lfx_source_grid_plan (LfxSourceGrid *grid, const LfxFrameParams *frame);
/* Its mean colour over the brightest channel; white if @source is NULL. */
void lfx_source_grid_find_hue (const LfxSourceGrid *source, float hue[3]);
