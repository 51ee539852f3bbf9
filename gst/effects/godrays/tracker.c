/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/tracker.h"

#define COLUMNS LFX_GRID_COLUMNS
#define ROWS LFX_GRID_ROWS

/* Less than this above the mean, and a frame has no light to follow. */
#define MIN_CONTRAST 0.02f
/* The light that is followed stays while it has this share of the best one. */
#define LOYALTY 0.8f
/* A light's area ends where it has lost this share of its height. */
#define AREA_DEPTH 0.25f
/* The share of the rays that is left in the middle of a long way. */
#define TRAVEL_STRENGTH 0.3f

static gint
cell_at (gint x, gint y)
{
  return CLAMP (y, 0, ROWS - 1) * COLUMNS + CLAMP (x, 0, COLUMNS - 1);
}

/* A binomial blur of about 1.7 cells, which thins a glint to a twentieth. */
static void
blur (float *cells)
{
  float across[LFX_GRID_CELLS];

  for (gint round = 0; round < 6; round++) {
    for (gssize y = 0; y < ROWS; y++) {
      const float *in = cells + y * COLUMNS;
      float *out = across + y * COLUMNS;

      out[0] = 3 * in[0] + in[1];
      for (gint x = 1; x < COLUMNS - 1; x++)
        out[x] = in[x - 1] + 2 * in[x] + in[x + 1];
      out[COLUMNS - 1] = in[COLUMNS - 2] + 3 * in[COLUMNS - 1];
    }
    for (gint y = 0; y < ROWS; y++) {
      const float *above = across + cell_at (0, y - 1),
                  *below = across + cell_at (0, y + 1);

      for (gint x = 0; x < COLUMNS; x++)
        cells[y * COLUMNS + x] =
            (above[x] + 2 * across[y * COLUMNS + x] + below[x]) / 16;
    }
  }
}

/* Neighbours 0 to 8 are the square around a cell. */
static gint
neighbor (gint cell, gint i)
{
  return cell_at (cell % COLUMNS + i % 3 - 1, cell / COLUMNS + i / 3 - 1);
}

static gint
climb (const float *cells, gint cell)
{
  for (gint from = -1; from != cell;) {
    from = cell;
    for (gint i = 0; i < 9; i++) {
      if (cells[neighbor (from, i)] > cells[cell])
        cell = neighbor (from, i);
    }
  }
  return cell;
}

/* The centre of the cells that @peak reaches without going below @floor. Each
 * counts by its height above that, so none joins or leaves with a jump. */
static void
find_center (const float *cells, gint peak, float floor, gdouble center[2])
{
  gint16 queue[LFX_GRID_CELLS] = { (gint16) peak };
  guint8 seen[LFX_GRID_CELLS] = { 0 };
  gdouble total = 0, x = 0, y = 0;

  seen[peak] = TRUE;
  for (gint next = 0, n_queued = 1; next < n_queued; next++) {
    gint cell = queue[next], column = cell % COLUMNS, row = cell / COLUMNS;
    gdouble weight = cells[cell] - floor;

    total += weight;
    x += weight * (column + 0.5);
    y += weight * (row + 0.5);
    for (gint i = 1; i < 9; i += 2) {
      gint other = neighbor (cell, i);

      if (!seen[other] && cells[other] > floor) {
        seen[other] = TRUE;
        queue[n_queued++] = (gint16) other;
      }
    }
  }
  center[0] = x / total / COLUMNS;
  center[1] = y / total / ROWS;
}

static void
find_light (LfxTracker *tracker, const LfxLumaGrid *luma_grid)
{
  LfxLumaGrid smooth = *luma_grid;
  const float *cells = smooth.luma;
  float mean = 0;
  gint peak = 0;

  blur (smooth.luma);
  for (gint i = 0; i < LFX_GRID_CELLS; i++) {
    mean += cells[i] / LFX_GRID_CELLS;
    if (cells[i] > cells[peak])
      peak = i;
  }
  if (cells[peak] - mean < MIN_CONTRAST)
    return;

  if (tracker->running) {
    gint followed = climb (cells, tracker->peak);

    if (cells[followed] - mean >= LOYALTY * (cells[peak] - mean))
      peak = followed;
  }
  tracker->peak = peak;
  find_center (cells, peak, lfx_lerp (cells[peak], mean, AREA_DEPTH),
      tracker->goal);
}

gdouble
lfx_tracker_follow (LfxTracker *tracker, const LfxLumaGrid *luma_grid,
    gdouble decay, gboolean restart, gdouble position[2])
{
  if (restart)
    tracker->running = FALSE;
  if (!tracker->running) {
    /* With nothing in sight, wait at the fixed position and glide from there.
     */
    for (gint axis = 0; axis < 2; axis++)
      tracker->goal[axis] = position[axis];
    decay = 0;
  }
  find_light (tracker, luma_grid);
  tracker->running = TRUE;

  for (gint axis = 0; axis < 2; axis++) {
    gdouble goal = tracker->goal[axis];
    position[axis] = tracker->position[axis] =
        goal + (tracker->position[axis] - goal) * decay;
  }

  float way = (float) hypot (position[0] - tracker->goal[0],
      position[1] - tracker->goal[1]);
  gdouble strength = lfx_lerp (1, TRAVEL_STRENGTH, lfx_ramp (0.15f, 0.4f, way));
  tracker->strength =
      strength + (tracker->strength - strength) * pow (decay, 3);
  return tracker->strength;
}
