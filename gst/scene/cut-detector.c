/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "scene/cut-detector.h"

#include <string.h>

#define COLUMNS LFX_GRID_COLUMNS
#define ROWS LFX_GRID_ROWS
#define BLOCK LFX_GRID_BLOCK

/* A cut changes the blocks by this share, and this many times as much as the
 * frame before did, which a whirling camera does not. */
#define CUT_CHANGE 0.12f
#define CUT_SURPRISE 2.5f
/* It alters this share of the picture, which a lamp on black does not. */
#define CUT_AREA 0.25f
/* The most cells that a pan or a title is taken to move in a frame. */
#define MAX_SHIFT_X 6
#define MAX_SHIFT_Y 4

/* Roots make a change in the shadows count beside one in the lamps. */
static void
take_roots (float *roots, const LfxLumaGrid *grid, gint shift_x, gint shift_y)
{
  for (gint top = 0; top < ROWS; top += BLOCK) {
    float columns[COLUMNS] = { 0 };

    for (gint y = top; y < top + BLOCK; y++) {
      const gint first = CLAMP (y + shift_y, 0, ROWS - 1) * COLUMNS;

      for (gint x = 0; x < COLUMNS; x++)
        columns[x] += grid->luma[first + x] * grid->alpha[first + x];
    }
    for (gint left = 0; left < COLUMNS; left += BLOCK) {
      float sum = 0;

      for (gint x = left; x < left + BLOCK; x++)
        sum += columns[CLAMP (x + shift_x, 0, COLUMNS - 1)];
      *roots++ = sqrtf (sum) / BLOCK;
    }
  }
}

static float
change_between (const float *before, const float *after)
{
  float difference = 0, sum = 0;

  for (gint i = 0; i < LFX_GRID_BLOCKS; i++) {
    difference += fabsf (after[i] - before[i]);
    sum += lfx_max (after[i], before[i]) + 0.02f;
  }
  return difference / sum;
}

static gint
count_altered_cells (const float *before, const float *after)
{
  gint n_blocks = 0;

  for (gint i = 0; i < LFX_GRID_BLOCKS; i++)
    n_blocks += fabsf (after[i] - before[i]) >
        0.06f * lfx_max (after[i], before[i]) + 0.01f;
  return n_blocks * BLOCK * BLOCK;
}

/* Whether moving the picture back takes away about half of its @change. */
static gboolean
has_only_moved (const float *before, const LfxLumaGrid *grid, float change)
{
  float roots[LFX_GRID_BLOCKS];

  for (gint y = -MAX_SHIFT_Y; y <= MAX_SHIFT_Y; y++) {
    for (gint x = -MAX_SHIFT_X; x <= MAX_SHIFT_X; x++) {
      take_roots (roots, grid, x, y);
      if (change_between (before, roots) < 0.55f * change)
        return TRUE;
    }
  }
  return FALSE;
}

gboolean
lfx_cut_detector_update (LfxCutDetector *self, const LfxLumaGrid *grid,
    gint n_framed, gboolean is_first)
{
  float roots[LFX_GRID_BLOCKS];

  take_roots (roots, grid, 0, 0);

  const float change = is_first ? 0 : change_between (self->roots, roots);
  self->is_unsettled = change > CUT_CHANGE &&
      (float) count_altered_cells (self->roots, roots) >
          CUT_AREA * (float) n_framed;

  const gboolean is_cut = self->is_unsettled &&
      change > lfx_min (CUT_SURPRISE * self->change, 3 * CUT_CHANGE) &&
      !has_only_moved (self->roots, grid, change);
  memcpy (self->roots, roots, sizeof roots);
  self->change = change;
  return is_first || is_cut;
}
