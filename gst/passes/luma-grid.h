/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#pragma once

#include "core/luma-grid.h"
#include "passes/pass.h"

/* Draws the luma grid of the input into @texture, and waits to read it back. */
void lfx_gl_luma_grid (LfxGlContext *context, LfxTexture *texture,
    LfxLumaGrid *luma_grid);
/* The same by a @shader that includes luma-grid.glsl. */
void lfx_gl_luma_grid_by (LfxGlContext *context, const gchar *shader,
    gint features, LfxTexture *texture, LfxLumaGrid *luma_grid);

#define LFX_MAX_EXTRA_ROWS 288

/* Four bytes to a texel. The parts lie under the grid in its texture. */
#define LFX_DETAIL_TEXELS                                           \
  (LFX_GRID_COLUMNS *                                               \
          (2 * LFX_GRID_ROWS + LFX_TAP_ROWS + LFX_MAX_EXTRA_ROWS) + \
      LFX_MAX_SIDE / 2 + 2 * LFX_GRID_COLUMNS)

typedef struct {
  LfxLumaDetail detail;
  guint8 texels[LFX_DETAIL_TEXELS][4];
  const guint8 *lines[2]; /* the rows' and the columns' */
  float per_byte;

  /* Rows that the caller has drawn under the parts, to be read with them. */
  gint n_extra_rows;
  const guint8 *extra;
} LfxGlLumaDetail;

/* The rows that the grid and the wanted parts take. */
gint lfx_gl_luma_detail_count_rows (const LfxGlContext *context,
    const LfxGlLumaDetail *detail);

/* As lfx_gl_luma_grid, with what the detail wants in the same read-back. */
void lfx_gl_luma_grid_in_detail (LfxGlContext *context, LfxTexture *texture,
    LfxLumaGrid *luma_grid, LfxGlLumaDetail *detail);
