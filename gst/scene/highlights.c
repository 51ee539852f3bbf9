/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "scene/highlights.h"

#include "scene/glow.h"
#include "scene/grid-blur.h"
#include "scene/grid-cell.h"
#include "scene/lettering.h"

#include <string.h>

#define COLUMNS LFX_GRID_COLUMNS
#define ROWS LFX_GRID_ROWS
#define TAPS_X LFX_GRID_TAPS_X
#define TAPS_Y LFX_GRID_TAPS_Y

/* This many cells reach the white level. */
#define LEVEL_CELLS 3
/* A tap is at that level from the first of these shares of it to the second. */
#define NEAR_LEVEL 0.92f
#define AT_LEVEL 0.985f
static void
find_peaks (const LfxLumaDetail *detail, guint8 *peaks)
{
  for (gssize row = 0; row < ROWS; row++) {
    const guint8 (*taps)[LFX_TAP_COLUMNS] = detail->taps + row * TAPS_Y;
    guint8 most[LFX_TAP_COLUMNS];

    for (gint x = 0; x < LFX_TAP_COLUMNS; x++)
      most[x] = MAX (MAX (taps[0][x], taps[1][x]), taps[2][x]);
    for (gssize x = 0; x < COLUMNS; x++) {
      const guint8 *at = most + x * TAPS_X;

      peaks[row * COLUMNS + x] = MAX (MAX (at[0], at[1]), MAX (at[2], at[3]));
    }
  }
}

static gint
find_level (const guint8 *peaks, const float *weight)
{
  gint counts[256] = { 0 }, level = 255;

  for (gint i = 0; i < LFX_GRID_CELLS; i++)
    counts[peaks[i]] += weight[i] > 0;
  for (gint n = counts[level]; n < LEVEL_CELLS && level > 0;)
    n += counts[--level];
  return level;
}

/* Taps are counted before they are averaged, or a small lamp would be lost. */
static void
count_white (const LfxLumaDetail *detail, const float *weight, gint level,
    float *shares)
{
  const guint8 low = (guint8) (NEAR_LEVEL * (float) level);
  const guint8 high = (guint8) MAX (AT_LEVEL * (float) level, low + 1);
  const float scale = 1.0f / (float) ((high - low) * TAPS_X * TAPS_Y);

  for (gssize row = 0; row < ROWS; row++) {
    guint16 sums[LFX_TAP_COLUMNS] = { 0 };

    for (gssize y = row * TAPS_Y; y < (row + 1) * TAPS_Y; y++) {
      for (gint x = 0; x < LFX_TAP_COLUMNS; x++)
        sums[x] += (guint8) (MIN (MAX (detail->taps[y][x], low), high) - low);
    }
    for (gssize x = 0; x < COLUMNS; x++) {
      const guint16 *at = sums + x * TAPS_X;

      shares[row * COLUMNS + x] = weight[row * COLUMNS + x] * scale *
          (float) (at[0] + at[1] + at[2] + at[3]);
    }
  }
}

/* The wide part puts the peak of a large area in its middle. */
static void
spread (float *mass, float wide_share)
{
  float wide[LFX_GRID_CELLS];

  lfx_grid_blur (mass, mass, 1);
  lfx_grid_blur (mass, mass, 1);
  lfx_grid_blur (wide, mass, 2);
  lfx_grid_blur (wide, wide, 4);
  for (gint i = 0; i < LFX_GRID_CELLS; i++)
    mass[i] = sqrtf (lfx_lerp (mass[i], wide[i], wide_share));
}

/* A strongly coloured lamp is far from white in luma, but may be the brightest
 * area. */
static void
add_glowing_lamp (LfxHighlights *self, const float *weight)
{
  float soft[LFX_GRID_CELLS];
  gint peak = 0;

  for (gint i = 0; i < LFX_GRID_CELLS; i++)
    soft[i] = weight[i] * self->meter->luma[i];
  lfx_grid_blur (soft, soft, 1);
  lfx_grid_blur (soft, soft, 1);
  for (gint i = 0; i < LFX_GRID_CELLS; i++)
    peak = soft[i] > soft[peak] ? i : peak;
  if (self->meter->luma[peak] > NEAR_LEVEL * self->level)
    return;

  const float glow = lfx_glow_find (self->meter, self->aspect, peak);
  for (gint i = 0; i < 25 && glow > 0; i++) {
    const gint cell =
        lfx_cell_at (peak % COLUMNS + i % 5 - 2, peak / COLUMNS + i / 5 - 2);

    self->mass[cell] = lfx_max (self->mass[cell],
        glow * lfx_ramp (0.6f, 1, soft[cell] / soft[peak]));
  }
}

void
lfx_highlights_find (LfxHighlights *self, const LfxFrameParams *frame,
    const LfxMeter *meter, const LfxLumaDetail *detail, float median,
    gboolean may_be_cut_out)
{
  const float white = 255 * (float) frame->white;
  float weight[LFX_GRID_CELLS];
  guint8 peaks[LFX_GRID_CELLS];

  self->meter = meter;
  self->median = median;
  self->aspect = (float) frame->aspect;
  self->is_cut_out = may_be_cut_out &&
      meter->total_weight < 0.5f * detail->opacity * LFX_GRID_CELLS;
  if (self->is_cut_out) {
    self->level = 1;
    for (gint i = 0; i < LFX_GRID_CELLS; i++)
      self->mass[i] = meter->weight[i] / detail->opacity;
    lfx_grid_blur (self->mass, self->mass, 2);
    lfx_grid_blur (self->mass, self->mass, 4);
    spread (self->mass, 1);
    return;
  }

  memcpy (weight, meter->framed, sizeof weight);
  find_peaks (detail, peaks);

  gint level = find_level (peaks, weight);
  /* Thin text reaches the level only here and there, and only heavy text stands
   * out from a pale wall. */
  const float thin =
      lfx_lerp (lfx_min (median * white, (float) level), (float) level, 0.6f);
  lfx_lettering_leave_out (detail, (gint) thin, frame->aspect, weight);
  lfx_lettering_leave_out (detail, (gint) (NEAR_LEVEL * (float) level),
      frame->aspect, weight);
  level = find_level (peaks, weight);
  self->level = (float) level / white;
  count_white (detail, weight, level, self->mass);
  add_glowing_lamp (self, weight);
  spread (self->mass, 0.25f);
}
