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
  LfxRadialBlur blurs[LFX_MAX_LIGHTS];
  LfxLightPlan plan;
} Rays;

static gboolean
cast_rays (Rays *self, const LfxCpuContext *context)
{
  LfxRaysState *state = &self->state;

  if (!lfx_transmittance_find (&self->open, context, state))
    return FALSE;
  if (state->wants_source)
    lfx_source_grid_fill (state, context, &self->open);
  lfx_rays_state_shade (state);
  for (gint i = 0; i < state->n_lights; i++) {
    if (!lfx_radial_blur_cast (&self->blurs[i], context, state, i, &self->open))
      return FALSE;
  }
  return TRUE;
}

static void
render (gpointer data, const LfxCpuContext *context)
{
  const LfxRaysParams *params = lfx_rays_params (context->frame);
  Rays *self = data;
  LfxRaysState *state = &self->state;
  LfxLumaGrid luma_grid;

  if (lfx_rays_wants_luma_grid (params))
    lfx_cpu_luma_grid (context, &luma_grid);
  lfx_rays_state_advance (state, context->frame, context->mask, &luma_grid);

  if (params->output == GODRAYS_OCCLUSION) {
    if (lfx_transmittance_find (&self->open, context, state))
      lfx_composite_occlusion (context, &self->open);
  } else if (state->n_lights == 0 && params->output == GODRAYS_COMPOSITE) {
    lfx_cpu_context_keep (context);
  } else if ((state->n_lights == 0 || cast_rays (self, context)) &&
      lfx_light_plan_prepare (&self->plan, context, state, self->blurs,
          &self->open)) {
    lfx_composite_light (&self->plan);
  }
}

const LfxCpuRenderer lfx_godrays_cpu = { &lfx_godrays, sizeof (Rays), render };
