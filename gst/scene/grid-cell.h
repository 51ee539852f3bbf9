/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Indices into the luma grid. A place outside it gets the nearest cell. */
#pragma once

#include "core/luma-grid.h"

static inline gint
lfx_cell_at (gint x, gint y)
{
  return CLAMP (y, 0, LFX_GRID_ROWS - 1) * LFX_GRID_COLUMNS +
      CLAMP (x, 0, LFX_GRID_COLUMNS - 1);
}

/* @position is from 0 to 1 across the frame. */
static inline gint
lfx_cell_under (const gdouble position[2])
{
  return lfx_cell_at ((gint) (position[0] * LFX_GRID_COLUMNS),
      (gint) (position[1] * LFX_GRID_ROWS));
}
