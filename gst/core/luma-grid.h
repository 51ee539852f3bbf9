/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A coarse view of a frame, which each twin takes and scene/meter.h reads. */
#pragma once

#include "core/common-math.h"

#include <glib.h>

#define LFX_GRID_CELLS (LFX_GRID_ROWS * LFX_GRID_COLUMNS)

/* A block is a square of this many cells a side. */
#define LFX_GRID_BLOCK 4
#define LFX_GRID_BLOCKS (LFX_GRID_CELLS / (LFX_GRID_BLOCK * LFX_GRID_BLOCK))

/* Both row by row. */
typedef struct {
  /* The mean of a cell's taps, each counting by its alpha; 0 if none shows.
   * White is 1, which HDR video can pass. */
  float luma[LFX_GRID_CELLS];
  float alpha[LFX_GRID_CELLS]; /* the taps' mean, 0..1 */
} LfxLumaGrid;

#define LFX_TAP_COLUMNS (LFX_GRID_COLUMNS * LFX_GRID_TAPS_X)
#define LFX_TAP_ROWS (LFX_GRID_ROWS * LFX_GRID_TAPS_Y)

typedef enum {
  LFX_DETAIL_TAPS = 1 << 0,
  LFX_DETAIL_OPACITY = 1 << 1,
  LFX_DETAIL_LINES = 1 << 2
} LfxDetailFlags;

/* What the cells' means hide. A twin fills in the parts that are wanted. */
typedef struct {
  LfxDetailFlags wanted;
  /* Each tap's luma times its alpha, where 255 is the top of the signal. */
  guint8 taps[LFX_TAP_ROWS][LFX_TAP_COLUMNS];
  float opacity; /* the highest alpha of any tap */
  /* The mean luma of the taps in a row or a column of the frame. */
  float (*read_line) (gconstpointer lines, gboolean is_column, gint index);
  gconstpointer lines;
} LfxLumaDetail;
