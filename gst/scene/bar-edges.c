/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "scene/bar-edges.h"

/* How far coding noise takes a bar from black. */
#define NOISE (3.0f / 255)
/* A line is picture from this share of the luma further in. A codec's ringing
 * and a subtitle give less.
 */
#define EDGE_SHARE 0.4f

typedef struct {
  const LfxLumaDetail *detail;
  gboolean is_upright, is_far; /* the left or right one; the right or bottom */
  gint n_lines, n_cells; /* across the frame */
  float black;
} Bar;

static float
read_line (const Bar *bar, gint depth)
{
  return bar->detail->read_line (bar->detail->lines, bar->is_upright,
             bar->is_far ? bar->n_lines - 1 - depth : depth) -
      bar->black;
}

/* The edge lies about the last line of cells that the bar touches. */
static gint
find_edge (const Bar *bar, gint n_touched)
{
  gint blank = MAX (n_touched - 2, 0) * bar->n_lines / bar->n_cells - 1;
  gint lit =
      MIN ((n_touched + 1) * bar->n_lines / bar->n_cells, bar->n_lines - 1);
  const float least = lfx_max (EDGE_SHARE * read_line (bar, lit), NOISE / 3);

  while (lit - blank > 1) {
    const gint middle = (blank + lit) / 2;

    *(read_line (bar, middle) > least ? &lit : &blank) = middle;
  }
  return lit;
}

/* A subtitle may lie on one of the two lines. */
static gboolean
is_still_blank (const Bar *bar, gint depth)
{
  return depth > 0 &&
      (fabsf (read_line (bar, MAX (depth - 2, 0))) < NOISE ||
          fabsf (read_line (bar, 0)) + fabsf (read_line (bar, depth / 2)) <
              NOISE);
}

static void
update_pair (LfxBarEdges *self, const LfxMeter *meter,
    const LfxLumaDetail *detail, gint first)
{
  const gint *touched = meter->letterbox.bars + first;
  /* A lone bar is more likely dark land under a sky. */
  const gboolean is_found = touched[0] > 0 && touched[1] > 0;
  gint *depths = self->depths + first;
  gint found[2];

  if (is_found)
    self->black = meter->letterbox.black;
  for (gint i = 0; i < 2; i++) {
    const Bar bar = { detail, first == 0, i,
      first == 0 ? self->width : self->height,
      first == 0 ? LFX_GRID_COLUMNS : LFX_GRID_ROWS, self->black };

    found[i] = is_found ? find_edge (&bar, touched[i]) : 0;
    /* The picture may be black at its own edge. */
    if (is_still_blank (&bar, depths[i]) &&
        (!is_found || (depths[i] < found[i] && !meter->is_cut)))
      found[i] = depths[i];
  }
  for (gint i = 0; i < 2; i++)
    depths[i] = found[0] > 0 && found[1] > 0 ? found[i] : 0;
}

GstVideoRectangle
lfx_bar_edges_update (LfxBarEdges *self, const LfxFrameParams *frame,
    const LfxMeter *meter, const LfxLumaDetail *detail)
{
  const gint *depths = self->depths;

  if (frame->restart || frame->width != self->width ||
      frame->height != self->height)
    *self = (LfxBarEdges){ frame->width, frame->height };
  /* What is transparent around a title is no bar. */
  if (meter->framed[0] > 0 && meter->weight[0] == 0) {
    *self = (LfxBarEdges){ frame->width, frame->height };
  } else {
    update_pair (self, meter, detail, 0);
    update_pair (self, meter, detail, 2);
  }
  return (GstVideoRectangle){ depths[0], depths[2],
    MAX (frame->width - depths[0] - depths[1], 0),
    MAX (frame->height - depths[2] - depths[3], 0) };
}
