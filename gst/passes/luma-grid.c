/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "passes/luma-grid.h"

#include "luma-grid.frag.h"

void
lfx_gl_luma_grid (LfxGlContext *context, LfxTexture *texture,
    LfxLumaGrid *luma_grid)
{
  lfx_gl_luma_grid_by (context, luma_grid_frag, 0, texture, luma_grid);
}

void
lfx_gl_luma_grid_by (LfxGlContext *context, const gchar *shader, gint features,
    LfxTexture *texture, LfxLumaGrid *luma_grid)
{
  guint8 texels[LFX_GRID_CELLS][4] = { { 0 } };

  lfx_texture_reserve (texture, context, LFX_TEXELS_BYTE4, LFX_GRID_COLUMNS,
      LFX_GRID_ROWS);
  lfx_pass_begin (context, shader, features);
  lfx_pass_draw (context, texture, lfx_area (LFX_GRID_COLUMNS, LFX_GRID_ROWS));
  lfx_pass_read (context, texture, lfx_area (LFX_GRID_COLUMNS, LFX_GRID_ROWS),
      texels);
  for (gint i = 0; i < LFX_GRID_CELLS; i++) {
    luma_grid->luma[i] = (float) (texels[i][0] | texels[i][1] << 8) /
        (float) (65535 * context->frame->white);
    luma_grid->alpha[i] = (float) (texels[i][2] | texels[i][3] << 8) / 65535;
  }
}
