/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "scene/letterbox.h"

#include <string.h>

#define COLUMNS LFX_GRID_COLUMNS
#define ROWS LFX_GRID_ROWS

/* How far coding noise takes a blank cell from black. */
#define CODING_NOISE (4.0f / 255)
/* How far it does in a clean stream. */
#define CLEAN_NOISE (0.75f / 255)
/* Black, in limited-range video that is taken for full range. */
#define LIFTED_BLACK (16.0f / 255)
/* The share of the frame that a picture fills at least. */
#define MIN_PICTURE 0.195f
/* The share of a bar that a subtitle or a logo may cover. */
#define MAX_OVERLAY 0.2f

/* A side's opposite is side ^ 1. */
enum {
  LEFT,
  RIGHT,
  TOP,
  BOTTOM,
  N_SIDES
};

typedef struct {
  float level[LFX_GRID_CELLS]; /* how far each cell is from black */
  float noise; /* up to this level a cell is blank */
  gint margins[N_SIDES]; /* the lines that are all blank */
  gint n_lit;
} View;

static gint
line_length (gint side)
{
  return side < TOP ? ROWS : COLUMNS;
}

/* Cell @i of the line that is @depth lines in from @side. */
static float
level_at (const View *view, gint side, gint depth, gint i)
{
  if (side < TOP)
    return view
        ->level[i * COLUMNS + (side == LEFT ? depth : COLUMNS - 1 - depth)];
  return view->level[(side == TOP ? depth : ROWS - 1 - depth) * COLUMNS + i];
}

static gint
count_lit (const View *view, gint side, gint depth)
{
  gint n = 0;

  for (gint i = 0; i < line_length (side); i++)
    n += level_at (view, side, depth, i) > view->noise;
  return n;
}

static float
line_sum (const View *view, gint side, gint depth)
{
  float sum = 0;

  for (gint i = 0; i < line_length (side); i++)
    sum += level_at (view, side, depth, i);
  return sum;
}

/* A codec spills a faint ripple from the picture into the bar. */
static gboolean
is_ringing (const View *view, gint side, gint depth)
{
  const float sum = line_sum (view, side, depth);

  return depth > 0 && depth + 2 < line_length (side ^ 2) / 2 &&
      sum < CODING_NOISE / 2 * (float) line_length (side) &&
      10 * sum < line_sum (view, side, depth + 2);
}

static void
view_init (View *view, const LfxLumaGrid *grid, float black)
{
  for (gint i = 0; i < LFX_GRID_CELLS; i++)
    view->level[i] = fabsf (grid->luma[i] - black) * grid->alpha[i];

  /* A night scene may be as dark as noise, so allow only for as much as the
   * quietest edge has. */
  view->noise = CODING_NOISE;
  for (gint side = 0; side < N_SIDES; side++)
    view->noise = lfx_min (view->noise,
        CLEAN_NOISE +
            2 * line_sum (view, side, 0) / (float) line_length (side));
  view->n_lit = 0;
  for (gint i = 0; i < LFX_GRID_CELLS; i++)
    view->n_lit += view->level[i] > view->noise;

  for (gint side = 0; side < N_SIDES; side++) {
    const gint n_lines = line_length (side ^ 2);
    gint depth = 0;

    while (view->n_lit > 0 && depth < n_lines &&
        (count_lit (view, side, depth) == 0 || is_ringing (view, side, depth)))
      depth++;
    /* Near black, all that is lit may pass for ringing. */
    view->margins[side] = depth < n_lines ? depth : 0;
  }
}

static gboolean
is_blank_bar (const View *view, gint side, gint depth)
{
  gint n_lit = 0;

  for (gint line = 0; line < depth; line++)
    n_lit += count_lit (view, side, line);
  return (float) n_lit <= MAX_OVERLAY * (float) (depth * line_length (side));
}

/* The share of a margin's end that is a straight, unbroken step, unlike a
 * skyline or a fade. The first lit line may be part bar, so the second tells.
 */
static float
straightness (const View *view, gint side)
{
  const gint beside = side < TOP ? TOP : LEFT, depth = view->margins[side] + 1;
  const gint start = view->margins[beside],
             end = line_length (side) - view->margins[beside + 1];
  const float step = line_sum (view, side, depth);
  gint n = 0;

  if (depth == 1 ||
      (step < 6 * CODING_NOISE * (float) (end - start) &&
          line_sum (view, side, depth + 2) > 1.6f * step))
    return 0;
  for (gint i = start; i < end; i++)
    n += level_at (view, side, depth, i) > 1.5f * view->noise &&
        level_at (view, side, depth - 1, i) > view->noise / 2;
  return (float) n / (float) (end - start);
}

/* The margin with the blank share of the first lit line. */
static float
exact_margin (const View *view, gint side)
{
  const gint margin = view->margins[side];

  if (margin == 0)
    return 0;

  const float first = line_sum (view, side, margin);
  return (float) margin + 1 -
      first / lfx_max (first, line_sum (view, side, margin + 1));
}

/* Lettering is mostly outline. */
static gint
count_outline (const View *view)
{
  gint n = 0;

  for (gint i = COLUMNS; i < LFX_GRID_CELLS - COLUMNS; i++) {
    const float *cell = view->level + i;

    n += *cell > 4 * view->noise &&
        lfx_min (lfx_min (cell[-1], cell[1]),
            lfx_min (cell[-COLUMNS], cell[COLUMNS])) <= view->noise;
  }
  return n;
}

/* Heavy lettering or a ball is much of one level, with black in its rows. */
static gboolean
is_plain_shape (const View *view)
{
  const gint columns = COLUMNS - view->margins[LEFT] - view->margins[RIGHT];
  gint n_full = 0, n_gaps = 0;
  float ink = 0;

  for (gint i = 0; i < LFX_GRID_CELLS; i++)
    ink = lfx_max (ink, view->level[i]);
  for (gint i = 0; i < LFX_GRID_CELLS; i++)
    n_full += view->level[i] > 0.9f * ink;
  for (gint row = 0; row < ROWS; row++) {
    const gint n_lit = count_lit (view, TOP, row);

    n_gaps += n_lit > 0 ? MAX (columns - n_lit, 0) : 0;
  }
  return 6 * n_full > view->n_lit && 8 * n_gaps > view->n_lit;
}

/* Whether what is lit is large and solid enough, unlike a lamp or a title. */
static gboolean
holds_picture (const View *view)
{
  if ((float) view->n_lit < MIN_PICTURE / 3 * LFX_GRID_CELLS)
    return FALSE;

  const float columns =
      COLUMNS - exact_margin (view, LEFT) - exact_margin (view, RIGHT);
  const float rows =
      ROWS - exact_margin (view, TOP) - exact_margin (view, BOTTOM);
  const float n_lit = (float) view->n_lit;

  return columns * rows >= MIN_PICTURE * LFX_GRID_CELLS &&
      n_lit >= columns * rows / 3 &&
      (float) count_outline (view) - 2 * (columns + rows) < n_lit / 5 &&
      !is_plain_shape (view);
}

static gboolean
find_bars (const View *view, gint bars[N_SIDES])
{
  const gint *margins = view->margins;
  float best = 0;

  memset (bars, 0, N_SIDES * sizeof *bars);
  if (margins[LEFT] + margins[RIGHT] + margins[TOP] + margins[BOTTOM] == 0 ||
      !holds_picture (view))
    return FALSE;
  /* One sure edge vouches for others, which dark things in the picture break.
   */
  for (gint side = 0; side < N_SIDES; side++) {
    const float share = straightness (view, side);

    best = lfx_max (best, share);
    if (share >= 0.25f)
      bars[side] = margins[side] + 1;
  }
  /* Bars come in pairs, though a black sky or a subtitle may hide one. */
  for (gint side = 0; side < N_SIDES; side++) {
    const gint opposite = bars[side ^ 1];

    if (opposite > bars[side] && 2 * opposite < line_length (side ^ 2) &&
        (!bars[side] || count_lit (view, side, opposite - 2) == 0) &&
        is_blank_bar (view, side, opposite - 1))
      bars[side] = opposite;
  }

  /* A lone one that is not quite black is more likely the land under a sky. */
  const gint n_bars =
      !!bars[LEFT] + !!bars[RIGHT] + !!bars[TOP] + !!bars[BOTTOM];
  return best >= 0.5f && (n_bars > 1 || view->noise < 3 * CLEAN_NOISE);
}

/* A grey that is not quite black could be a wall, so it must be a pair of
 * equal bars from edge to edge. */
static gboolean
find_lifted_bars (const LfxLumaGrid *grid, gint bars[N_SIDES])
{
  View view;

  if (fabsf (grid->luma[0] - LIFTED_BLACK) > CODING_NOISE)
    return FALSE;
  view_init (&view, grid, LIFTED_BLACK);
  return find_bars (&view, bars) && !bars[LEFT] != !bars[TOP] &&
      ABS (bars[LEFT] - bars[RIGHT]) + ABS (bars[TOP] - bars[BOTTOM]) <= 1;
}

static gboolean
still_has_bars (const LfxLetterbox *letterbox, const LfxLumaGrid *grid)
{
  const gint *bars = letterbox->bars;
  View view;

  if (bars[LEFT] + bars[RIGHT] + bars[TOP] + bars[BOTTOM] == 0)
    return FALSE;
  view_init (&view, grid, letterbox->black);
  for (gint side = 0; side < N_SIDES; side++) {
    if (bars[side] && !is_blank_bar (&view, side, bars[side] - 1))
      return FALSE;
  }
  return TRUE;
}

/* The image of a fisheye lens or a scope: a centred ellipse, which the frame
 * may cut at the top and the bottom. It is lit up to its rim and no further. */
static void
leave_out_round_border (const View *view, float *weight)
{
  const gint *margins = view->margins;
  const float half_width =
      (float) (COLUMNS - margins[LEFT] - margins[RIGHT]) / 2;
  float radius2[LFX_GRID_CELLS], half_height = 0;
  gint n_inside = 0, n_rim = 0, n_lit_rim = 0;

  if (margins[LEFT] == 0 || view->noise >= CODING_NOISE ||
      ABS (margins[LEFT] - margins[RIGHT]) > 1 ||
      (float) view->n_lit < MIN_PICTURE * LFX_GRID_CELLS)
    return;

  for (gint i = 0; i < LFX_GRID_CELLS; i++) {
    const gint row = i / COLUMNS;
    float x =
        (fabsf ((float) (i % COLUMNS) - (COLUMNS - 1) / 2.0f) - 1) / half_width;
    float y = fabsf ((float) row - (ROWS - 1) / 2.0f);

    if (view->level[i] > view->noise)
      half_height = lfx_max (half_height, y / sqrtf (1 - x * x));
  }
  for (gint i = 0; i < LFX_GRID_CELLS; i++) {
    const gint row = i / COLUMNS;
    float x = ((float) (i % COLUMNS) - (COLUMNS - 1) / 2.0f) / (half_width - 1);
    float y = ((float) row - (ROWS - 1) / 2.0f) / (half_height - 0.5f);

    radius2[i] = x * x + y * y;
    n_inside += radius2[i] <= 1;
    if (radius2[i] > 0.85f && radius2[i] <= 1) {
      n_rim++;
      n_lit_rim += view->level[i] > 2 * view->noise;
    }
  }
  if (10 * n_lit_rim <= 9 * n_rim ||
      (float) n_inside < MIN_PICTURE * LFX_GRID_CELLS)
    return;
  for (gint i = 0; i < LFX_GRID_CELLS; i++) {
    if (radius2[i] > 1)
      weight[i] = 0;
  }
}

void
lfx_letterbox_update (LfxLetterbox *letterbox, const LfxLumaGrid *grid,
    float weight[LFX_GRID_CELLS])
{
  LfxLetterbox found = { 0 };
  View view;

  view_init (&view, grid, 0);
  memcpy (weight, grid->alpha, sizeof grid->alpha);
  if (find_bars (&view, found.bars)) {
    *letterbox = found;
  } else if (find_lifted_bars (grid, found.bars)) {
    *letterbox = found;
    letterbox->black = LIFTED_BLACK;
  } else if (!still_has_bars (letterbox, grid)) {
    *letterbox = (LfxLetterbox){ 0 };
  }
  leave_out_round_border (&view, weight);

  const gint *bars = letterbox->bars;
  for (gint y = 0; y < ROWS; y++) {
    for (gint x = 0; x < COLUMNS; x++) {
      if (x < bars[LEFT] || x >= COLUMNS - bars[RIGHT] || y < bars[TOP] ||
          y >= ROWS - bars[BOTTOM])
        weight[y * COLUMNS + x] = 0;
    }
  }
}

gdouble
lfx_letterbox_distance (const LfxLetterbox *letterbox,
    const gdouble position[2], gdouble aspect)
{
  const gint *bars = letterbox->bars;
  const gdouble x = position[0] * COLUMNS, y = position[1] * ROWS;
  const gdouble across = MAX (bars[LEFT] - x, x - (COLUMNS - bars[RIGHT]));
  const gdouble down = MAX (bars[TOP] - y, y - (ROWS - bars[BOTTOM]));

  return hypot (MAX (across, 0) * aspect / COLUMNS, MAX (down, 0) / ROWS);
}
