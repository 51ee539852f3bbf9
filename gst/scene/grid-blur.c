/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "scene/grid-blur.h"

#include <string.h>

#define COLUMNS LFX_GRID_COLUMNS
#define ROWS LFX_GRID_ROWS

#define MAX_STEP 8

void
lfx_grid_blur (float *out, const float *in, gint step)
{
  static const float zeros[COLUMNS];
  float down[ROWS][MAX_STEP + COLUMNS + MAX_STEP];

  for (gssize y = 0; y < ROWS; y++) {
    const float *row = in + y * COLUMNS;
    const float *above = y >= step ? in + (y - step) * COLUMNS : zeros;
    const float *below = y + step < ROWS ? in + (y + step) * COLUMNS : zeros;

    memset (down[y], 0, MAX_STEP * sizeof (float));
    memset (down[y] + MAX_STEP + COLUMNS, 0, MAX_STEP * sizeof (float));
    for (gint x = 0; x < COLUMNS; x++)
      down[y][MAX_STEP + x] = above[x] + 2 * row[x] + below[x];
  }
  for (gssize y = 0; y < ROWS; y++) {
    const float *row = down[y] + MAX_STEP;

    for (gint x = 0; x < COLUMNS; x++)
      out[y * COLUMNS + x] = (row[x - step] + 2 * row[x] + row[x + step]) / 16;
  }
}
