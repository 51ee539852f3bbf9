/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A row of taps through text meets many narrow strokes, close together. A few
 * such rows lie on each other, and make a box that is wider than it is high. */
#include "scene/lettering.h"

#include <string.h>

#define MIN_STROKES 4
/* In taps. */
#define MAX_GAP 20
#define MAX_STROKE 16
/* Strokes cover at most this share of a row, where a window's panes cover more.
 */
#define MAX_INK 0.65f
#define MIN_INK 0.05f
/* Rows that meet the bars of letters have few strokes. */
#define MAX_SKIPPED_ROWS 2
#define MIN_ASPECT 2.0
/* The rows span this share of their box. */
#define MIN_FILL 0.5f
#define MAX_BOXES 64

/* In taps, with the right and the bottom outside it. */
typedef struct {
  gint left, right, top, bottom;
  gint n_strokes,
      n_spanned; /* the taps from each row's first stroke to its last */
} Box;

typedef struct {
  Box boxes[MAX_BOXES];
  gint n;
} Boxes;

static void
add_row (Boxes *found, const Box *row, gint n_inked)
{
  if (row->n_strokes < MIN_STROKES ||
      (float) n_inked > MAX_INK * (float) (row->right - row->left))
    return;

  Box joined = *row;
  for (gint i = found->n - 1; i >= 0; i--) {
    const Box box = found->boxes[i];

    if (row->top - box.bottom <= MAX_SKIPPED_ROWS && row->left < box.right &&
        row->right > box.left) {
      joined = (Box){ MIN (box.left, joined.left),
        MAX (box.right, joined.right), MIN (box.top, joined.top), joined.bottom,
        box.n_strokes + joined.n_strokes, box.n_spanned + joined.n_spanned };
      found->boxes[i] = found->boxes[--found->n];
    }
  }
  if (found->n < MAX_BOXES)
    found->boxes[found->n++] = joined;
}

static void
scan_row (Boxes *found, const guint8 *taps, gint y, guint8 ink)
{
  guint8 inked[LFX_TAP_COLUMNS + 1], *stop = inked + sizeof inked - 1;
  Box row = { .top = y, .bottom = y + 1 };
  gint n_inked = 0;

  for (gint x = 0; x < LFX_TAP_COLUMNS; x++)
    inked[x] = taps[x] > ink;
  *stop = FALSE;

  for (const guint8 *at = inked; (at = memchr (at, TRUE, stop - at));) {
    const gint start = (gint) (at - inked);

    while (*at)
      at++;

    const gint end = (gint) (at - inked);
    if (start - row.right > MAX_GAP || end - start > MAX_STROKE ||
        row.n_strokes == 0) {
      add_row (found, &row, n_inked);
      row.left = start;
      row.n_strokes = n_inked = 0;
    }
    row.right = end;
    row.n_spanned = end - row.left;
    row.n_strokes += end - start <= MAX_STROKE;
    n_inked += end - start;
  }
  add_row (found, &row, n_inked);
}

/* The share of the taps under @box's columns that are inked, in some rows. */
static float
ink_share (const LfxLumaDetail *detail, const Box *box, gint top, gint bottom,
    guint8 ink)
{
  gint n = 0;

  for (gint y = MAX (top, 0); y < MIN (bottom, LFX_TAP_ROWS); y++) {
    for (gint x = box->left; x < box->right; x++)
      n += detail->taps[y][x] > ink;
  }
  return (float) n / (float) ((bottom - top) * (box->right - box->left));
}

/* Capitals and tails stand out of the box by this many rows. */
static gint
margin_of (const Box *box)
{
  return 2 + (box->bottom - box->top) / 3;
}

/* Sky between branches makes such boxes too, but goes on above and below. */
static gboolean
is_text (const LfxLumaDetail *detail, const Box *box, guint8 ink,
    gdouble aspect)
{
  const gint margin = margin_of (box);
  const gint above = box->top - margin, below = box->bottom + margin;

  return box->n_strokes >= 2 * MIN_STROKES &&
      (float) box->n_spanned > MIN_FILL *
          (float) ((box->right - box->left) * (box->bottom - box->top)) &&
      aspect * (box->right - box->left) / LFX_TAP_COLUMNS >
      MIN_ASPECT * (box->bottom - box->top) / LFX_TAP_ROWS &&
      ink_share (detail, box, box->top, box->bottom, ink) >
      lfx_max (MIN_INK,
          3 *
              lfx_min (ink_share (detail, box, above - 2, above + 1, ink),
                  ink_share (detail, box, below - 1, below + 2, ink)));
}

void
lfx_lettering_leave_out (const LfxLumaDetail *detail, gint ink, gdouble aspect,
    float weight[LFX_GRID_CELLS])
{
  Boxes found = { .n = 0 };

  for (gint y = 0; y < LFX_TAP_ROWS; y++)
    scan_row (&found, detail->taps[y], y, (guint8) ink);
  for (const Box *box = found.boxes; box < found.boxes + found.n; box++) {
    const gint margin = margin_of (box);
    const gint left = MAX (box->left - 2 * margin, 0) / LFX_GRID_TAPS_X;
    const gint right =
        MIN (box->right + 2 * margin, LFX_TAP_COLUMNS - 1) / LFX_GRID_TAPS_X;
    const gint top = MAX (box->top - margin, 0) / LFX_GRID_TAPS_Y;
    const gint bottom =
        MIN (box->bottom + margin, LFX_TAP_ROWS - 1) / LFX_GRID_TAPS_Y;

    if (!is_text (detail, box, (guint8) ink, aspect))
      continue;
    for (gint y = top; y <= bottom; y++) {
      for (gint x = left; x <= right; x++)
        weight[y * LFX_GRID_COLUMNS + x] = 0;
    }
  }
}
