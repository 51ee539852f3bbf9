/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/gl/source.h"

#include "godrays-outline.frag.h"
#include "godrays-source-bytes.frag.h"
#include "godrays-source.frag.h"
#include "godrays-transmittance.frag.h"

/* How far an end of the ramp may be from its forecast, as a share of the ramp.
 */
#define TOLERANCE 0.03

G_STATIC_ASSERT (
    2 * LFX_SHADING_CELLS <= LFX_MAX_EXTRA_ROWS * LFX_GRID_COLUMNS);

static void
begin_pass (LfxGlContext *context, const LfxRaysState *state,
    const gchar *shader, gint features)
{
  lfx_pass_begin (context, shader, features);
  lfx_pass_vec2 (context, "canvas_size", state->canvas.width,
      state->canvas.height);
}

static void
begin_threshold (LfxGlContext *context, const LfxRaysState *state,
    LfxRayRamp ramp)
{
  const gboolean has_mask = context->mask->state == LFX_MASK_PRESENT;
  const gint width =
      has_mask ? context->mask_texture.width : context->frame->width;
  const gint height =
      has_mask ? context->mask_texture.height : context->frame->height;
  const gboolean fits =
      width == state->canvas.width && height == state->canvas.height;

  begin_pass (context, state, godrays_transmittance_frag,
      state->occlusion | (has_mask ? GODRAYS_HAS_MASK : 0) |
          (fits ? 0 : GODRAYS_IS_STRETCHED));
  lfx_pass_vec2 (context, "source_size", width, height);
  lfx_pass_float (context, "threshold", ramp.threshold);
  lfx_pass_float (context, "softness", ramp.softness);
}

static void
block_border (const LfxGlRaySource *self, LfxGlContext *context,
    const LfxRaysState *state)
{
  const gint width = state->canvas.width, height = state->canvas.height;
  const GstVideoRectangle sides[] = { { 0, 0, width, 1 }, { 0, 0, 1, height },
    { 0, height - 1, width, 1 }, { width - 1, 0, 1, height } };

  lfx_pass_begin (context, godrays_transmittance_frag, GODRAYS_FROM_NOTHING);
  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++)
    lfx_pass_draw (context, &self->transmittance, sides[i]);
}

static gint
count_rows (const LfxRaysState *state)
{
  return (2 * state->source.columns * state->source.rows - 1) /
      LFX_GRID_COLUMNS +
      1;
}

static void
draw_grid (LfxGlRaySource *self, LfxGlContext *context,
    const LfxRaysState *state, const LfxTexture *bytes, gint top)
{
  const LfxSourceGrid *grid = &state->source;

  lfx_texture_reserve (&self->cells, context, LFX_TEXELS_HALF4, grid->columns,
      grid->rows);
  begin_pass (context, state, godrays_source_frag,
      lfx_rays_state_is_reduced (state, context->frame) ? GODRAYS_IS_STRETCHED
                                                        : 0);
  lfx_pass_texture (context, "transmittance", &self->transmittance);
  lfx_pass_vec2 (context, "cell_size", grid->cell_width, grid->cell_height);
  lfx_pass_int (context, "color_step", grid->color_step);
  lfx_pass_draw (context, &self->cells, lfx_area (grid->columns, grid->rows));

  lfx_pass_begin (context, godrays_source_bytes_frag, 0);
  lfx_pass_texture (context, "cells", &self->cells);
  lfx_pass_int (context, "columns", grid->columns);
  lfx_pass_int (context, "last_cell", grid->columns * grid->rows - 1);
  lfx_pass_int (context, "top", top);
  lfx_pass_draw (context, bytes,
      (GstVideoRectangle){ 0, top, LFX_GRID_COLUMNS, count_rows (state) });
}

static void
take_grid (LfxRaysState *state, const guint8 *bytes)
{
  LfxSourceGrid *grid = &state->source;

  for (gint i = 0; i < grid->columns * grid->rows; i++) {
    for (gint c = 0; c < 4; c++, bytes += 2)
      grid->cells[i][c] = (float) (bytes[0] | bytes[1] << 8) / 65535;
  }
}

static void
read_source_grid (LfxGlRaySource *self, LfxGlContext *context,
    LfxRaysState *state)
{
  const GstVideoRectangle area =
      lfx_area (LFX_GRID_COLUMNS, count_rows (state));
  guint8 bytes[LFX_SHADING_CELLS * 8];

  lfx_texture_reserve (&self->bytes, context, LFX_TEXELS_BYTE4, area.w, area.h);
  draw_grid (self, context, state, &self->bytes, 0);
  lfx_pass_read (context, &self->bytes, area, bytes);
  take_grid (state, bytes);
}

static void
draw_transmittance (LfxGlRaySource *self, LfxGlContext *context,
    const LfxRaysState *state, LfxRayRamp ramp, GstVideoRectangle bounds)
{
  const gint width = state->canvas.width, height = state->canvas.height;

  /* In a larger one, a trace of what lies past the edge would be sampled. */
  if (self->transmittance.width > width || self->transmittance.height > height)
    lfx_texture_release (&self->transmittance, context);
  lfx_texture_reserve (&self->transmittance, context, LFX_TEXELS_HALF, width,
      height);
  if (state->outline_radius > 0)
    lfx_texture_reserve (&self->areas, context, LFX_TEXELS_HALF, width, height);

  self->drawn = ramp;
  begin_threshold (context, state, ramp);
  if (state->outline_radius > 0) {
    lfx_pass_draw (context, &self->areas, bounds);
    begin_pass (context, state, godrays_outline_frag, 0);
    lfx_pass_texture (context, "areas", &self->areas);
    lfx_pass_float (context, "radius", state->outline_radius);
  }
  lfx_pass_draw (context, &self->transmittance, bounds);
  if (state->blocks_border)
    block_border (self, context, state);
}

static gboolean
is_metered (const LfxRaysState *state)
{
  return state->occlusion == GODRAYS_FROM_DARKNESS &&
      lfx_rays_params (&state->canvas)->auto_threshold;
}

void
lfx_gl_ray_source_draw_ahead (LfxGlRaySource *self, LfxGlContext *context,
    const LfxRaysState *state, LfxTexture *luma_grid, LfxGlLumaDetail *detail)
{
  const gint top = lfx_gl_luma_detail_count_rows (context, detail);
  const LfxRayRamp given = { state->threshold, state->softness };

  /* What came before a seek must not show. */
  self->has_forecast &= !context->frame->restart;
  self->is_drawn_ahead = lfx_rays_state_may_want_source (state) &&
      (!is_metered (state) || self->has_forecast);
  detail->n_extra_rows = self->is_drawn_ahead ? count_rows (state) : 0;
  /* Room for them from the start, so that the second frame is like the first.
   */
  if (lfx_rays_state_may_want_source (state))
    lfx_texture_reserve (luma_grid, context, LFX_TEXELS_BYTE4, LFX_GRID_COLUMNS,
        top + count_rows (state));
  if (!self->is_drawn_ahead)
    return;

  draw_transmittance (self, context, state,
      is_metered (state) ? self->forecast : given,
      lfx_area (state->canvas.width, state->canvas.height));
  draw_grid (self, context, state, luma_grid, top);
}

/* By the end that is further off, as a share of the ramp. */
static gdouble
distance (LfxRayRamp from, LfxRayRamp to)
{
  return (fabs (to.threshold - from.threshold) +
             fabs (to.softness - from.softness)) /
      MAX (2 * to.softness, 1e-9);
}

/* A drift goes on, and a jump does not. */
static void
update_forecast (LfxGlRaySource *self, const LfxRaysState *state,
    LfxRayRamp now)
{
  self->forecast = now;
  if (self->has_forecast && distance (self->last, now) < 0.5) {
    self->forecast.threshold += now.threshold - self->last.threshold;
    self->forecast.softness += now.softness - self->last.softness;
  }
  self->last = now;
  self->has_forecast = is_metered (state);
}

void
lfx_gl_ray_source_find (LfxGlRaySource *self, LfxGlContext *context,
    LfxRaysState *state, const LfxGlLumaDetail *detail)
{
  const LfxRayRamp ramp = { state->threshold, state->softness };

  if (self->is_drawn_ahead && distance (self->drawn, ramp) <= TOLERANCE) {
    take_grid (state, detail->extra);
  } else if (lfx_rays_state_wants_transmittance (state) ||
      lfx_rays_params (&state->canvas)->output == GODRAYS_OCCLUSION) {
    draw_transmittance (self, context, state, ramp, state->bounds);
    if (state->wants_source)
      read_source_grid (self, context, state);
  }
  self->is_drawn_ahead = FALSE;
  update_forecast (self, state, ramp);
}
