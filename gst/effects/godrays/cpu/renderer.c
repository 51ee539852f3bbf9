/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/cpu/composite.h"
#include "effects/godrays/cpu/source-grid.h"
#include "pixels/luma-grid.h"

typedef struct {
  LfxRaysState state;
  LfxTransmittance open;
  LfxRayCells cells;
  LfxRadialBlur blur;
  LfxLightPlan plan;
} Rays;

static gboolean
find_transmittance (Rays *self, const LfxCpuContext *context)
{
  return lfx_transmittance_find (&self->open, context, &self->state,
      self->cells.shift, &self->blur.columns);
}

static gboolean
cast_rays (Rays *self, const LfxCpuContext *context)
{
  LfxRaysState *state = &self->state;

  if (lfx_rays_state_wants_transmittance (state) &&
      !find_transmittance (self, context))
    return FALSE;
  if (state->wants_source)
    lfx_source_grid_fill (state, context, &self->open);
  lfx_rays_state_shade (state);
  return lfx_radial_blur_cast (&self->blur, context, state, &self->open);
}

static void
render (gpointer data, const LfxCpuContext *context)
{
  const LfxRaysParams *params = lfx_rays_params (context->frame);
  Rays *self = data;
  LfxRaysState *state = &self->state;
  LfxLumaGrid luma_grid;
  LfxLumaDetail detail;

  detail.wanted = lfx_rays_wanted_detail (params);
  if (lfx_rays_wants_luma_grid (params))
    lfx_cpu_luma_grid_in_detail (context, &luma_grid, &detail);
  lfx_rays_state_advance (state, context->frame, context->mask, &luma_grid,
      &detail);
  lfx_ray_cells_choose (&self->cells, state);
  self->blur.cells = &self->cells;

  if (params->output == GODRAYS_OCCLUSION) {
    if (find_transmittance (self, context))
      lfx_composite_occlusion (context, &self->open);
  } else if (state->n_lights == 0 && params->output == GODRAYS_COMPOSITE &&
      !lfx_rays_fades_video (params)) {
    lfx_cpu_context_keep (context);
  } else if ((state->n_lights == 0 || cast_rays (self, context)) &&
      lfx_light_plan_prepare (&self->plan, context, state, &self->blur)) {
    lfx_composite_light (&self->plan);
  }
}

const LfxCpuRenderer lfx_godrays_cpu = { &lfx_godrays, sizeof (Rays), render };
