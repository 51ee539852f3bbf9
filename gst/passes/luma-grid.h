/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#pragma once

#include "core/luma-grid.h"
#include "passes/texture.h"

/* Draws the luma grid of the input into @texture, and waits to read it back. */
void lfx_gl_luma_grid (LfxGlContext *context, LfxTexture *texture,
    LfxLumaGrid *luma_grid);
/* The same by a @shader that includes luma-grid.glsl. */
void lfx_gl_luma_grid_by (LfxGlContext *context, const gchar *shader,
    gint features, LfxTexture *texture, LfxLumaGrid *luma_grid);
