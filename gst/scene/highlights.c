/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "scene/highlights.h"

#include "scene/grid-blur.h"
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
/* A highlight's area ends at this share of its peak, and its middle is that of
 * the part above the second. */
#define AREA_SHARE 0.5f
#define CORE_SHARE 0.8f
/* The most cells that a source moves through the scene in a frame. */
#define MAX_CLIMB 5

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

static gint
cell_at (gint x, gint y)
{
  return CLAMP (y, 0, ROWS - 1) * COLUMNS + CLAMP (x, 0, COLUMNS - 1);
}

static gint
cell_of (const gdouble position[2])
{
  return cell_at ((gint) (position[0] * COLUMNS), (gint) (position[1] * ROWS));
}

/* A lamp's light fades away steadily and alike on every side, where a lit thing
 * ends at its outline. */
static float
find_glow (const LfxHighlights *self, gint cell)
{
  static const float radii[] = { 0.05f, 0.1f, 0.22f };
  const float *luma = self->meter->luma, center = luma[cell] + 0.01f;
  const gint column = cell % COLUMNS, row = cell / COLUMNS;
  float sum = 0, least = center, most = 0;

  for (gint way = 0; way < 8; way++) {
    const float x = cosf (LFX_TAU * (float) way / 8) * COLUMNS / self->aspect;
    const float y = sinf (LFX_TAU * (float) way / 8) * ROWS;
    float ring[3];

    for (gint i = 0; i < 3; i++)
      ring[i] = luma[cell_at (column + (gint) lrintf (radii[i] * x),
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

  const float glow = find_glow (self, peak);
  for (gint i = 0; i < 25 && glow > 0; i++) {
    const gint cell =
        cell_at (peak % COLUMNS + i % 5 - 2, peak / COLUMNS + i / 5 - 2);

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

float
lfx_highlights_mass_at (const LfxHighlights *self, const gdouble position[2])
{
  return self->mass[cell_of (position)];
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
  gint cell = cell_of (position);
  LfxHighlight highlight;

  for (gint step = 0; step < MAX_CLIMB; step++) {
    const gint x = cell % COLUMNS, y = cell / COLUMNS;

    for (gint i = 0; i < 9; i++) {
      const gint other = cell_at (x + i % 3 - 1, y + i / 3 - 1);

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
      find_glow (self, cell_of (highlight->position)));
}
