/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/source-grid.h"

#include "core/common-math.h"

gint
lfx_source_grid_most_columns (const LfxFrameParams *frame)
{
  return (gint) CLAMP (sqrt (1.0 * LFX_SHADING_CELLS * frame->width /
                           frame->height),
      16, LFX_SHADING_MAX_SIDE);
}

void
lfx_source_grid_plan (LfxSourceGrid *grid, const LfxFrameParams *frame)
{
  const gint columns = lfx_source_grid_most_columns (frame);

  grid->cell_width = (frame->width - 1) / columns + 1;
  grid->cell_height = (frame->height - 1) / (LFX_SHADING_CELLS / columns) + 1;
  grid->columns = (frame->width - 1) / grid->cell_width + 1;
  grid->rows = (frame->height - 1) / grid->cell_height + 1;
  grid->color_step = (grid->cell_height + 2) / 3;
}

void
lfx_source_grid_find_hue (const LfxSourceGrid *source, float hue[3])
{
  LfxCell sum = { 1e-6f, 1e-6f, 1e-6f };

  for (gint i = 0; source && i < source->columns * source->rows; i++)
    sum += *(const LfxCell *) source->cells[i];
  for (gint c = 0; c < 3; c++)
    hue[c] = sum[c] / lfx_max (sum[0], lfx_max (sum[1], sum[2]));
}
