/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What lets the light through, in GL.
 *
 * The source grid comes back with the luma grid, so that a frame waits for the
 * GPU once. But auto-threshold needs the luma grid first, so its threshold is
 * forecast, and the source is drawn and read again only if that was off. */
#pragma once

#include "effects/godrays/frame-state.h"
#include "passes/luma-grid.h"

typedef struct {
  gdouble threshold, softness;
} LfxRayRamp;

/* Starts as zeros. */
typedef struct {
  LfxTexture transmittance; /* at the size of the canvas */
  LfxTexture areas, cells, bytes;

  gboolean is_drawn_ahead;
  LfxRayRamp drawn; /* what the transmittance was drawn with */
  gboolean has_forecast;
  LfxRayRamp last, forecast;
} LfxGlRaySource;

/* For after lfx_rays_state_plan_source. Draws the source grid, if it may be
 * wanted, as the extra rows of @detail in @luma_grid. */
void lfx_gl_ray_source_draw_ahead (LfxGlRaySource *source,
    LfxGlContext *context, const LfxRaysState *state, LfxTexture *luma_grid,
    LfxGlLumaDetail *detail);

/* For after each lfx_rays_state_advance. Leaves the transmittance and the
 * source grid right, as far as they are wanted. */
void lfx_gl_ray_source_find (LfxGlRaySource *source, LfxGlContext *context,
    LfxRaysState *state, const LfxGlLumaDetail *detail);
