/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "scene/meter.h"

#include <string.h>

static void
find_scene (LfxMeter *meter, const LfxLumaGrid *grid)
{
  lfx_letterbox_update (&meter->letterbox, grid, meter->weight);
  for (gint i = 0; i < LFX_GRID_CELLS; i++)
    meter->framed[i] = (float) ((meter->weight[i] > 0) | (grid->alpha[i] == 0));
}

void
lfx_meter_update (LfxMeter *meter, const LfxFrameParams *frame,
    const LfxLumaGrid *grid)
{
  find_scene (meter, grid);
  meter->is_cut = lfx_cut_detector_update (&meter->cuts, grid, meter->framed,
      frame->restart || !meter->running);
  meter->running = TRUE;
  if (meter->is_cut) {
    meter->letterbox = (LfxLetterbox){ 0 };
    find_scene (meter, grid);
  }
  memcpy (meter->luma, grid->luma, sizeof meter->luma);

  float total = 0;
  gint n_lit = 0, n_framed = 0;
  for (gint i = 0; i < LFX_GRID_CELLS; i++) {
    total += meter->weight[i];
    n_lit += meter->weight[i] > 0 && meter->luma[i] >= 0.5f / 255;
    n_framed += meter->framed[i] > 0;
  }
  meter->n_framed = n_framed;
  meter->total_weight = total;
  meter->is_black = n_lit == 0;
}

float
lfx_meter_mean (const LfxMeter *meter, float limit)
{
  float sum = 0;

  for (gint i = 0; i < LFX_GRID_CELLS; i++)
    sum += meter->weight[i] * lfx_min (meter->luma[i], limit);
  return meter->total_weight > 0 ? sum / meter->total_weight : 0;
}
