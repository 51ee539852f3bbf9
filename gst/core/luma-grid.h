/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A coarse view of a frame, from which both twins steer gain and tracking. */
#pragma once

#include "core/common-math.h"

#define LFX_GRID_CELLS (LFX_GRID_ROWS * LFX_GRID_COLUMNS)

typedef struct {
  float luma[LFX_GRID_CELLS]; /* row by row, 0..1 */
} LfxLumaGrid;
