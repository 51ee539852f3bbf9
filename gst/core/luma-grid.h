/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A coarse view of a frame, which each twin takes and scene/meter.h reads. */
#pragma once

#include "core/common-math.h"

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
