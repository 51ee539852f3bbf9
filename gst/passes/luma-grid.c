/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "passes/luma-grid.h"

#include "luma-detail.frag.h"
#include "luma-grid.frag.h"

#include <string.h>

void
lfx_gl_luma_grid (LfxGlContext *context, LfxTexture *texture,
    LfxLumaGrid *luma_grid)
{
  lfx_gl_luma_grid_by (context, luma_grid_frag, 0, texture, luma_grid);
}

static void
draw_grid (LfxGlContext *context, const gchar *shader, gint features,
    LfxTexture *texture, gint n_rows)
{
  lfx_texture_reserve (texture, context, LFX_TEXELS_BYTE4, LFX_GRID_COLUMNS,
      n_rows);
  lfx_pass_begin (context, shader, features);
  lfx_pass_draw (context, texture, lfx_area (LFX_GRID_COLUMNS, LFX_GRID_ROWS));
}

static void
read_back (LfxGlContext *context, const LfxTexture *texture,
    guint8 (*texels)[4], gint n_rows, LfxLumaGrid *luma_grid)
{
  lfx_pass_read (context, texture, lfx_area (LFX_GRID_COLUMNS, n_rows), texels);
  for (gint i = 0; i < LFX_GRID_CELLS; i++) {
    luma_grid->luma[i] = (float) (texels[i][0] | texels[i][1] << 8) /
        (float) (65535 * context->frame->white);
    luma_grid->alpha[i] = (float) (texels[i][2] | texels[i][3] << 8) / 65535;
  }
}

void
lfx_gl_luma_grid_by (LfxGlContext *context, const gchar *shader, gint features,
    LfxTexture *texture, LfxLumaGrid *luma_grid)
{
  guint8 texels[LFX_GRID_CELLS][4] = { { 0 } };

  draw_grid (context, shader, features, texture, LFX_GRID_ROWS);
  read_back (context, texture, texels, LFX_GRID_ROWS, luma_grid);
}

static float
read_line (gconstpointer data, gboolean is_column, gint index)
{
  const LfxGlLumaDetail *self = data;

  return self->per_byte * (float) self->lines[is_column][index];
}

static gint
height_of (const LfxGlContext *context, LfxDetailFlags wanted, gint part)
{
  const gint n_lines =
      part == LFX_PART_ROWS ? context->frame->height : context->frame->width;

  if (part == LFX_PART_TAPS)
    return wanted & LFX_DETAIL_TAPS ? LFX_TAP_ROWS : 0;
  if (part == LFX_PART_OPACITY)
    return wanted & LFX_DETAIL_OPACITY ? LFX_GRID_ROWS : 0;
  return wanted & LFX_DETAIL_LINES ? (n_lines - 1) / LFX_TAP_COLUMNS + 1 : 0;
}

gint
lfx_gl_luma_detail_count_rows (const LfxGlContext *context,
    const LfxGlLumaDetail *self)
{
  gint n_rows = LFX_GRID_ROWS;

  for (gint part = 0; part < LFX_N_PARTS; part++)
    n_rows += height_of (context, self->detail.wanted, part);
  return n_rows;
}

void
lfx_gl_luma_grid_in_detail (LfxGlContext *context, LfxTexture *texture,
    LfxLumaGrid *luma_grid, LfxGlLumaDetail *self)
{
  LfxLumaDetail *detail = &self->detail;
  const gint n_own_rows = lfx_gl_luma_detail_count_rows (context, self);
  const gint n_rows = n_own_rows + self->n_extra_rows;
  const guint8 *parts[LFX_N_PARTS];
  gint heights[LFX_N_PARTS];

  for (gint part = 0; part < LFX_N_PARTS; part++)
    heights[part] = height_of (context, detail->wanted, part);
  draw_grid (context, luma_grid_frag, 0, texture, n_rows);
  for (gint part = 0, top = LFX_GRID_ROWS; part < LFX_N_PARTS;
       top += heights[part++]) {
    parts[part] =
        (const guint8 *) (self->texels + (gssize) top * LFX_GRID_COLUMNS);
    if (heights[part] == 0)
      continue;
    lfx_pass_begin (context, luma_detail_frag,
        part == LFX_PART_COLUMNS ? LFX_PART_ROWS : part);
    lfx_pass_int (context, "is_row", part == LFX_PART_ROWS);
    lfx_pass_int (context, "top", top);
    lfx_pass_draw (context, texture,
        (GstVideoRectangle){ 0, top, LFX_GRID_COLUMNS, heights[part] });
  }
  read_back (context, texture, self->texels, n_rows, luma_grid);

  guint8 opacity = 0;
  for (gint i = 0; i < heights[LFX_PART_OPACITY] * LFX_TAP_COLUMNS; i++)
    opacity = MAX (opacity, parts[LFX_PART_OPACITY][i]);
  detail->opacity = (float) opacity / 255;
  memcpy (detail->taps, parts[LFX_PART_TAPS],
      heights[LFX_PART_TAPS] * sizeof detail->taps[0]);
  detail->read_line = read_line;
  detail->lines = self;
  self->lines[0] = parts[LFX_PART_ROWS];
  self->lines[1] = parts[LFX_PART_COLUMNS];
  self->extra =
      (const guint8 *) (self->texels + (gssize) n_own_rows * LFX_GRID_COLUMNS);
  self->per_byte = 1 / (float) (255 * context->frame->white);
}
