/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "scene/structure.h"

#include "scene/grid-blur.h"

#define COLUMNS LFX_GRID_COLUMNS
#define ROWS LFX_GRID_ROWS

/* Added to luma, so that noise in the blacks is no structure. */
#define DARK 0.02f
/* No cell counts for more, or one lamp or logo would outweigh the picture. */
#define LIMIT 0.4f
/* The energy of a camera's noise on a blank wall, at most. */
#define NOISE 3e-4f
#define FAINT 7e-4f

#define LANES 8

static float
dot (const float *a, const float *b, gint n)
{
  float lanes[LANES] = { 0 }, sum = 0;
  const gint whole = n - n % LANES;

  for (gint i = 0; i < whole; i += LANES) {
    for (gint lane = 0; lane < LANES; lane++)
      lanes[lane] += a[i + lane] * b[i + lane];
  }
  for (gint i = whole; i < n; i++)
    sum += a[i] * b[i];
  for (gint lane = 0; lane < LANES; lane++)
    sum += lanes[lane];
  return sum;
}

static float
find_energy (const LfxStructure *structure)
{
  return dot (structure->cells, structure->cells, LFX_GRID_CELLS) /
      LFX_GRID_CELLS;
}

/* Within 3% of the logarithm from 0.02 to 2, but for a constant, and quicker.
 */
static inline float
quick_log (float x)
{
  const float root = sqrtf (sqrtf (x));

  return 8 * (root - 0.67f) / (root + 0.67f);
}

void
lfx_structure_find (LfxStructure *structure, const float *luma,
    const float *framed)
{
  float fine[LFX_GRID_CELLS], fine_share[LFX_GRID_CELLS];
  float wide[LFX_GRID_CELLS], wide_share[LFX_GRID_CELLS];

  for (gint i = 0; i < LFX_GRID_CELLS; i++)
    fine[i] = framed[i] * quick_log (luma[i] + DARK);
  lfx_grid_blur (fine, fine, 1);
  lfx_grid_blur (wide, fine, 2);
  lfx_grid_blur (wide, wide, 4);
  lfx_grid_blur (fine_share, framed, 1);
  lfx_grid_blur (wide_share, fine_share, 2);
  lfx_grid_blur (wide_share, wide_share, 4);

  for (gint i = 0; i < LFX_GRID_CELLS; i++) {
    const float detail =
        fine[i] / (fine_share[i] + 1e-9f) - wide[i] / (wide_share[i] + 1e-9f);

    structure->cells[i] = framed[i] * detail / (1 + fabsf (detail) / LIMIT);
  }
  structure->energy = find_energy (structure);
}

void
lfx_structure_drop_horizons (LfxStructure *structure, const float *framed)
{
  for (gint first = 0; first < LFX_GRID_CELLS; first += COLUMNS) {
    float *row = structure->cells + first;
    const float *shown = framed + first;
    const float mean =
        dot (row, shown, COLUMNS) / (dot (shown, shown, COLUMNS) + 1e-9f);

    for (gint x = 0; x < COLUMNS; x++)
      row[x] -= mean * shown[x];
  }
  structure->energy = find_energy (structure);
}

gboolean
lfx_structure_is_faint (const LfxStructure *structure)
{
  return structure->energy < FAINT;
}

float
lfx_structure_likeness (const LfxStructure *before, const LfxStructure *after,
    gint x, gint y)
{
  float sum = 0;

  for (gssize row = MAX (y, 0); row < ROWS + MIN (y, 0); row++)
    sum += dot (before->cells + (row - y) * COLUMNS + MAX (-x, 0),
        after->cells + row * COLUMNS + MAX (x, 0), COLUMNS - ABS (x));
  return (sum / LFX_GRID_CELLS + NOISE) /
      sqrtf ((before->energy + NOISE) * (after->energy + NOISE));
}

float
lfx_structure_match (const LfxStructure *before, const LfxStructure *after,
    gint shift[2])
{
  float best = lfx_structure_likeness (before, after, 0, 0);

  shift[0] = shift[1] = 0;
  for (gint y = -LFX_MAX_SHIFT_Y; y <= LFX_MAX_SHIFT_Y; y++) {
    for (gint x = -LFX_MAX_SHIFT_X; x <= LFX_MAX_SHIFT_X; x++) {
      const float likeness = lfx_structure_likeness (before, after, x, y);

      if (likeness > best) {
        best = likeness;
        shift[0] = x;
        shift[1] = y;
      }
    }
  }
  return best;
}
