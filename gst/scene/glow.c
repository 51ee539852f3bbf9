/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "scene/glow.h"

#include "scene/grid-cell.h"

#define COLUMNS LFX_GRID_COLUMNS
#define ROWS LFX_GRID_ROWS

float
lfx_glow_find (const LfxMeter *meter, float aspect, gint cell)
{
  static const float radii[] = { 0.05f, 0.1f, 0.22f };
  const float *luma = meter->luma, center = luma[cell] + 0.01f;
  const gint column = cell % COLUMNS, row = cell / COLUMNS;
  float sum = 0, least = center, most = 0;

  for (gint way = 0; way < 8; way++) {
    const float x = cosf (LFX_TAU * (float) way / 8) * COLUMNS / aspect;
    const float y = sinf (LFX_TAU * (float) way / 8) * ROWS;
    float ring[3];

    for (gint i = 0; i < 3; i++)
      ring[i] = luma[lfx_cell_at (column + (gint) lrintf (radii[i] * x),
          row + (gint) lrintf (radii[i] * y))];
    least = lfx_min (least, ring[1]);
    most = lfx_max (most, ring[1]);
    sum += lfx_ramp (0.02f, 0.07f, (ring[0] - ring[1]) / center) *
        lfx_ramp (-0.05f, 0, (ring[1] - ring[2]) / center) *
        lfx_ramp (1.8f, 2.8f, center / (ring[2] + 0.03f));
  }
  return lfx_ramp (0.7f, 0.92f, sum / 8) * lfx_ramp (0.2f, 0.35f, center) *
      (1 - lfx_ramp (0.2f, 0.35f, (most - least) / center));
}
