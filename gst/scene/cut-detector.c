/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "scene/cut-detector.h"

#include "scene/structure.h"

#include <string.h>

#define COLUMNS LFX_GRID_COLUMNS
#define ROWS LFX_GRID_ROWS
#define BLOCK LFX_GRID_BLOCK

/* A cut changes the blocks by this share. Less is not looked into. */
#define CUT_CHANGE 0.08f
#define UNSETTLING_CHANGE 0.12f
/* It alters this share of the picture, which a lamp on black does not. */
#define CUT_AREA 0.25f
/* Its structure is less like that of the frames before than this. */
#define CUT_LIKENESS 0.36f
/* A whirling camera does all that in every frame. So a cut also changes this
 * many times as much as the last frame did, or is less alike than this. */
#define CUT_SURPRISE 1.6f
#define SURE_LIKENESS 0.19f

/* A frame without structure is blank if its mean luma is outside these. */
#define BLACK 0.01f
#define WHITE 0.75f

/* Roots make a change in the shadows count beside one in the lamps. Returns the
 * sum of the luma. */
static float
take_roots (float *roots, const float *luma)
{
  float total = 0;

  for (gint top = 0; top < ROWS; top += BLOCK) {
    float columns[COLUMNS] = { 0 };

    for (gint y = top; y < top + BLOCK; y++) {
      for (gint x = 0; x < COLUMNS; x++)
        columns[x] += luma[y * COLUMNS + x];
    }
    for (gint left = 0; left < COLUMNS; left += BLOCK) {
      float sum = 0;

      for (gint x = left; x < left + BLOCK; x++)
        sum += columns[x];
      *roots++ = sqrtf (sum) / BLOCK;
      total += sum;
    }
  }
  return total;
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

/* The steps into and out of a blank frame are large, but are no whirl. */
static float
change_across_blank (const LfxCutDetector *self, const float *roots)
{
  float before[LFX_GRID_BLOCKS];

  take_roots (before, self->earlier[self->newest]);
  return change_between (before, roots);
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

static gboolean
is_blank (const float *luma, const float *framed, float mean)
{
  LfxStructure structure;

  if (mean > BLACK && mean < WHITE)
    return FALSE;
  lfx_structure_find (&structure, luma, framed);
  return lfx_structure_is_faint (&structure);
}

static gboolean
resembles (const LfxStructure *now, const float *luma, const float *framed,
    float likeness)
{
  LfxStructure before;
  gint shift[2];

  lfx_structure_find (&before, luma, framed);
  lfx_structure_drop_horizons (&before, framed);
  return lfx_structure_likeness (&before, now, 0, 0) >= likeness ||
      lfx_structure_match (&before, now, shift) >= likeness;
}

/* The frame after a flash may be like none but those before the flash. */
static gboolean
resembles_shot (const LfxCutDetector *self, const float *luma,
    const float *framed, float likeness)
{
  float shared[LFX_GRID_CELLS];
  LfxStructure now;

  /* The edges of bars are the same in every shot. */
  for (gint i = 0; i < LFX_GRID_CELLS; i++)
    shared[i] = framed[i] * self->framed[i];
  lfx_structure_find (&now, luma, shared);
  lfx_structure_drop_horizons (&now, shared);
  if (resembles (&now, self->luma, shared, likeness))
    return TRUE;
  for (gint age = 0; age < self->n_earlier; age += 2) {
    const gint i = (self->newest + LFX_CUT_MEMORY - age) % LFX_CUT_MEMORY;

    if (resembles (&now, self->earlier[i], shared, likeness))
      return TRUE;
  }
  return FALSE;
}

static void
remember_last_frame (LfxCutDetector *self)
{
  self->newest = (self->newest + 1) % LFX_CUT_MEMORY;
  self->n_earlier = MIN (self->n_earlier + 1, LFX_CUT_MEMORY);
  memcpy (self->earlier[self->newest], self->luma, sizeof self->luma);
}

gboolean
lfx_cut_detector_update (LfxCutDetector *self, const LfxLumaGrid *grid,
    const float *framed, gboolean is_first)
{
  float luma[LFX_GRID_CELLS], roots[LFX_GRID_BLOCKS];
  gint n_framed = 0;

  for (gint i = 0; i < LFX_GRID_CELLS; i++) {
    luma[i] = grid->luma[i] * grid->alpha[i];
    n_framed += framed[i] > 0;
  }

  const float mean = take_roots (roots, luma) / (float) MAX (n_framed, 1);
  const gboolean blank = is_blank (luma, framed, mean);
  const float change = is_first ? 0 : change_between (self->roots, roots);
  const gboolean is_altered = change > CUT_CHANGE &&
      (float) count_altered_cells (self->roots, roots) >
          CUT_AREA * (float) n_framed;
  const float stir = self->is_blank && !is_first && self->n_earlier > 0
      ? change_across_blank (self, roots)
      : change;
  /* Small pictures are more often alike by chance. */
  const float chance =
      sqrtf (sqrtf (LFX_GRID_CELLS / (float) MAX (n_framed, 1)));
  const float likeness = chance *
      (stir > CUT_SURPRISE * self->change ? CUT_LIKENESS : SURE_LIKENESS);
  const gboolean is_cut = is_first ||
      (is_altered && !blank && !resembles_shot (self, luma, framed, likeness));

  if (is_cut)
    self->n_earlier = 0;
  else if (!self->is_blank)
    remember_last_frame (self);
  self->is_unsettled = is_altered && change > UNSETTLING_CHANGE;
  if (!blank)
    self->change = stir;
  else if (is_first || self->is_blank)
    self->change = 0;
  self->is_blank = blank;
  memcpy (self->luma, luma, sizeof luma);
  memcpy (self->framed, framed, sizeof self->framed);
  memcpy (self->roots, roots, sizeof roots);
  return is_cut;
}
