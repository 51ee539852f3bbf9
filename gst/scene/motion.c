/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Lucas and Kanade's method, for one translation. */
#include "scene/motion.h"

#define COLUMNS LFX_GRID_COLUMNS
#define ROWS LFX_GRID_ROWS

/* The blur does not move with the picture within this many cells of its edge.
 */
#define MARGIN 4
/* A cell this far from the position counts half. */
#define HALF_WEIGHT 12
#define N_ROUNDS 4
/* Keeps a picture without features still. */
#define DAMPING 1e-4f

typedef struct {
  float xx, xy, yy, x, y;
} Moments;

static float
sample (const float *cells, gint column, gint row, float across, float down)
{
  const float *at = cells + (gssize) row * COLUMNS + column;

  return lfx_lerp (lfx_lerp (at[0], at[1], across),
      lfx_lerp (at[COLUMNS], at[COLUMNS + 1], across), down);
}

static gboolean
is_clear (const float *cell, float ignored)
{
  const gssize down = (gssize) MARGIN * COLUMNS;

  return lfx_min (lfx_min (cell[-MARGIN], cell[MARGIN]),
             lfx_min (cell[-down], cell[down])) > ignored;
}

/* Compares @after with @before as moved by @moved cells. */
static Moments
compare (const float *before, const float *after, float ignored,
    const float center[2], const float moved[2])
{
  const float left = floorf (-moved[0]), top = floorf (-moved[1]);
  Moments sums = { DAMPING, 0, DAMPING };

  for (gint row = MARGIN; row < ROWS - MARGIN; row += 2) {
    for (gint column = MARGIN; column < COLUMNS - MARGIN; column += 2) {
      const float *cell = after + (gssize) row * COLUMNS + column;

      if (!is_clear (cell, ignored))
        continue;

      const float x = ((float) column - center[0]) / HALF_WEIGHT;
      const float y = ((float) row - center[1]) / HALF_WEIGHT;
      const float weight = 1 / (1 + x * x + y * y);
      const float slope_x = (cell[1] - cell[-1]) / 2;
      const float slope_y = (cell[COLUMNS] - cell[-COLUMNS]) / 2;
      const float error =
          sample (before, column + (gint) left, row + (gint) top,
              -moved[0] - left, -moved[1] - top) -
          *cell;

      sums.xx += weight * slope_x * slope_x;
      sums.xy += weight * slope_x * slope_y;
      sums.yy += weight * slope_y * slope_y;
      sums.x += weight * slope_x * error;
      sums.y += weight * slope_y * error;
    }
  }
  return sums;
}

void
lfx_motion_find (const float *before, const float *after, float ignored,
    const gdouble position[2], gdouble shift[2])
{
  const float center[2] = { (float) position[0] * COLUMNS - 0.5f,
    (float) position[1] * ROWS - 0.5f };
  float moved[2] = { 0, 0 };

  for (gint round = 0; round < N_ROUNDS; round++) {
    const Moments m = compare (before, after, ignored, center, moved);
    /* Along a horizon, nothing tells how far it moved. */
    const float damping = 0.02f * (m.xx + m.yy);
    const float xx = m.xx + damping, yy = m.yy + damping;
    const float determinant = xx * yy - m.xy * m.xy;

    moved[0] += (yy * m.x - m.xy * m.y) / determinant;
    moved[1] += (xx * m.y - m.xy * m.x) / determinant;
    for (gint axis = 0; axis < 2; axis++)
      moved[axis] = CLAMP (moved[axis], 1 - MARGIN, MARGIN - 1);
  }
  shift[0] = moved[0] / COLUMNS;
  shift[1] = moved[1] / ROWS;
}
