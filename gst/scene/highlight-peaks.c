/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "scene/highlight-peaks.h"

#include "scene/glow.h"
#include "scene/grid-cell.h"

#define COLUMNS LFX_GRID_COLUMNS
#define ROWS LFX_GRID_ROWS

/* A highlight's area ends at this share of its peak, and its middle is that of
 * the part above the second. */
#define AREA_SHARE 0.5f
#define CORE_SHARE 0.8f
/* The most cells that a source moves through the scene in a frame. */
#define MAX_CLIMB 5

float
lfx_highlights_mass_at (const LfxHighlights *self, const gdouble position[2])
{
  return self->mass[lfx_cell_under (position)];
}

/* What shines near the ground is mostly lit by something else. */
static float
height_share (gint row)
{
  return 1 - 0.6f * lfx_ramp (0.35f, 0.9f, ((float) row + 0.5f) / ROWS);
}

/* Floods the area around @peak. Returns FALSE if that meets a claimed one. */
static gboolean
measure (const LfxHighlights *self, gint peak, guint8 *claimed,
    LfxHighlight *highlight)
{
  const float *mass = self->mass, top = mass[peak];
  const float core = (self->is_cut_out ? AREA_SHARE : CORE_SHARE) * top;
  gint16 queue[LFX_GRID_CELLS] = { (gint16) peak };
  guint8 seen[LFX_GRID_CELLS] = { 0 };
  float total = 1e-12f, sums[2] = { 0 };
  gboolean is_apart = TRUE;

  *highlight = (LfxHighlight){ peak, .is_whole = { TRUE, TRUE }, top,
    top * height_share (peak / COLUMNS) };
  seen[peak] = TRUE;
  for (gint next = 0, n_queued = 1; next < n_queued; next++) {
    const gint cell = queue[next], x = cell % COLUMNS, y = cell / COLUMNS;
    const gint across = x - peak % COLUMNS, down = y - peak / COLUMNS;
    const gint others[] = { x > 0 ? cell - 1 : -1,
      x < COLUMNS - 1 ? cell + 1 : -1, y > 0 ? cell - COLUMNS : -1,
      y < ROWS - 1 ? cell + COLUMNS : -1 };
    /* The middle of a bent area may be outside it, so only what is near counts.
     */
    const float nearness = self->is_cut_out
        ? 1
        : lfx_max (1 - (float) (across * across + down * down) / 16, 0);
    const float weight = nearness * lfx_max (mass[cell] - core, 0);

    total += weight;
    sums[0] += weight * (float) across;
    sums[1] += weight * (float) down;
    is_apart &= !claimed[cell];
    claimed[cell] = TRUE;
    for (gint i = 0; i < 4; i++) {
      if (others[i] < 0 || self->meter->framed[others[i]] == 0) {
        highlight->is_whole[i / 2] = FALSE;
      } else if (!seen[others[i]] && mass[others[i]] > AREA_SHARE * top) {
        seen[others[i]] = TRUE;
        queue[n_queued++] = (gint16) others[i];
      }
    }
  }

  const gint row = peak / COLUMNS;
  highlight->position[0] = (peak % COLUMNS + 0.5 + sums[0] / total) / COLUMNS;
  highlight->position[1] = (row + 0.5 + sums[1] / total) / ROWS;
  return is_apart;
}

LfxHighlight
lfx_highlights_climb (const LfxHighlights *self, const gdouble position[2],
    guint8 claimed[LFX_GRID_CELLS])
{
  gint cell = lfx_cell_under (position);
  LfxHighlight highlight;

  for (gint step = 0; step < MAX_CLIMB; step++) {
    const gint x = cell % COLUMNS, y = cell / COLUMNS;

    for (gint i = 0; i < 9; i++) {
      const gint other = lfx_cell_at (x + i % 3 - 1, y + i / 3 - 1);

      if (self->mass[other] > self->mass[cell])
        cell = other;
    }
  }
  if (self->mass[cell] < 0.1f)
    return (LfxHighlight){ cell };
  if (!measure (self, cell, claimed, &highlight))
    highlight.score = 0;
  return highlight;
}

LfxHighlight
lfx_highlights_take_best (const LfxHighlights *self,
    guint8 claimed[LFX_GRID_CELLS])
{
  for (gint round = 0; round < 4; round++) {
    LfxHighlight highlight;
    float best = 0.1f;
    gint peak = -1;

    for (gint row = 0; row < ROWS; row++) {
      const float share = height_share (row);

      for (gint i = row * COLUMNS; i < (row + 1) * COLUMNS; i++) {
        if (share * self->mass[i] > best && !claimed[i]) {
          best = share * self->mass[i];
          peak = i;
        }
      }
    }
    if (peak < 0)
      break;
    if (measure (self, peak, claimed, &highlight))
      return highlight;
  }
  return (LfxHighlight){ 0 };
}

float
lfx_highlights_judge (const LfxHighlights *self, const LfxHighlight *highlight)
{
  if (highlight->score == 0)
    return 0;
  if (self->is_cut_out)
    return 1;

  const float contrast = self->level / (self->median + 0.01f);
  /* It clips, in a picture that is not white all over. */
  const float clips = lfx_ramp (0.95f, 0.99f, self->level) *
      lfx_ramp (0.12f, 0.36f, highlight->score * lfx_min (contrast / 2.8f, 1)) *
      lfx_ramp (1.15f, 1.55f, contrast);
  /* A graded film clips below white. So does a shirt, but lower in the frame.
   */
  const float backlights = lfx_ramp (0.68f, 0.8f, self->level) *
      lfx_ramp (0.55f, 0.85f, highlight->score) *
      lfx_ramp (2.2f, 3.2f, contrast) *
      (1 - lfx_ramp (0.45f, 0.65f, (float) highlight->position[1]));

  return lfx_max (lfx_max (clips, backlights),
      lfx_glow_find (self->meter, self->aspect,
          lfx_cell_under (highlight->position)));
}
