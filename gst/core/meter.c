/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "core/meter.h"

#include <string.h>

/* A cut changes the blocks by this share, and this many times as much as the
 * frame before did, which a fast pan does not. */
#define CUT_CHANGE 0.12f
#define CUT_SURPRISE 2.5f

/* Roots make a change in the shadows count beside one in the lamps. */
static gboolean
detect_cut (LfxMeter *meter, const LfxLumaGrid *grid)
{
  float blocks[LFX_METER_BLOCKS] = { 0 };
  float difference = 0,
        sum = 0.02f * LFX_GRID_CELLS / (LFX_METER_BLOCK * LFX_METER_BLOCK);

  for (gint y = 0; y < LFX_GRID_ROWS; y++) {
    for (gint x = 0; x < LFX_GRID_COLUMNS; x++) {
      const gint cell = y * LFX_GRID_COLUMNS + x;

      blocks[y / LFX_METER_BLOCK * (LFX_GRID_COLUMNS / LFX_METER_BLOCK) +
          x / LFX_METER_BLOCK] += grid->luma[cell] * grid->alpha[cell];
    }
  }
  for (gint i = 0; i < LFX_METER_BLOCKS; i++) {
    float root = sqrtf (blocks[i]) / LFX_METER_BLOCK;

    difference += fabsf (root - meter->blocks[i]);
    sum += lfx_max (root, meter->blocks[i]);
    meter->blocks[i] = root;
  }

  const float change = meter->running ? difference / sum : 0;
  const gboolean is_cut = !meter->running || change > 3 * CUT_CHANGE ||
      change > lfx_max (CUT_CHANGE, CUT_SURPRISE * meter->change);
  meter->change = change;
  meter->running = TRUE;
  return is_cut;
}

void
lfx_meter_update (LfxMeter *meter, const LfxFrameParams *frame,
    const LfxLumaGrid *grid)
{
  if (frame->restart)
    meter->running = FALSE;
  meter->is_cut = detect_cut (meter, grid);
  if (meter->is_cut)
    meter->surround = (LfxSurround){ 0 };
  lfx_surround_update (&meter->surround, grid, meter->weight);
  memcpy (meter->luma, grid->luma, sizeof meter->luma);

  float total = 0;
  gint n_lit = 0;
  for (gint i = 0; i < LFX_GRID_CELLS; i++) {
    total += meter->weight[i];
    n_lit += meter->weight[i] > 0 && meter->luma[i] >= 0.5f / 255;
  }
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
