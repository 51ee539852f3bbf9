/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/**
 * SECTION:element-glgodrays
 *
 * `godrays` on GL memory, with the same properties, presets and `mask` pad.
 *
 * ```
 * gst-launch-1.0 gltestsrc ! glgodrays ! glimagesink
 * ```
 */
#include "effects/godrays/gl/polar-grid.h"
#include "effects/godrays/gl/source.h"
#include "passes/luma-grid.h"

#include "godrays-gather.frag.h"
#include "godrays-lights.frag.h"
#include "godrays-sum.frag.h"
#include "godrays-window.frag.h"
#include "godrays.frag.h"

typedef struct {
  LfxRaysState state;
  LfxGlRaySource source;
  LfxTexture luma_grid, sums[2], table, shading, lights[2];
  LfxLayer color;
  LfxGlLumaDetail detail;

  gint index; /* of the light that is being drawn */
  LfxPolarGrid grid;
} Rays;

/* Begins a pass that includes godrays-common.glsl. */
static void
begin_pass (const Rays *self, LfxGlContext *context, const gchar *shader,
    gint features)
{
  const LfxLight *light = &self->state.lights[self->index];
  const LfxPolarGrid *grid = &self->grid;

  lfx_pass_begin (context, shader,
      features | (self->state.is_shaded ? GODRAYS_HAS_SHADING : 0));
  lfx_pass_texture (context, "transmittance", &self->source.transmittance);
  lfx_pass_vec2 (context, "field_size", self->state.field.width,
      self->state.field.height);

  lfx_pass_vec2 (context, "light", light->x, light->y);
  lfx_pass_vec2 (context, "per_radius", 1 / light->radius_x,
      1 / light->radius_y);
  lfx_pass_vec2 (context, "heading", light->heading[0], light->heading[1]);
  lfx_pass_float (context, "ray_length", light->length);
  lfx_pass_float (context, "magnification", light->magnification);
  lfx_pass_float (context, "core", self->state.maps[self->index].core);
  lfx_pass_vec4 (context, "phases", light->phases);
  lfx_pass_int (context, "streak_key", (gint) light->streak_key);

  lfx_pass_vec2 (context, "stretch", grid->stretch, 1);
  lfx_pass_float (context, "first_ray", grid->first_ray);
  lfx_pass_float (context, "ray_spacing", grid->ray_spacing);
  lfx_pass_float (context, "first_gap", grid->first_gap);
  lfx_pass_float (context, "growth", grid->growth);
  lfx_pass_float (context, "first_sum_ring", grid->first_sum_ring);
  lfx_pass_float (context, "first_table_ring", grid->first_table_ring);
  lfx_pass_float (context, "sum_scale", grid->sum_scale);
}

/* A moving light changes the grid's size, so leave it room to. */
static void
reserve_roomy (LfxTexture *texture, LfxGlContext *context, LfxTexels texels,
    GstVideoRectangle area)
{
  if (area.w > texture->width || area.h > texture->height)
    lfx_texture_reserve (texture, context, texels,
        MIN (area.w * 3 / 2, context->max_texture_side),
        MIN (area.h * 3 / 2, context->max_texture_side));
}

static void
fill_table (Rays *self, LfxGlContext *context, gint pattern)
{
  const LfxPolarGrid *grid = &self->grid;
  const GstVideoRectangle sums =
      lfx_area ((grid->n_rays + 1) / 2, grid->n_sum_rings);
  const GstVideoRectangle table = lfx_area (grid->n_rays, grid->n_table_rings);
  gint current = 0;

  for (gint i = 0; i < 2; i++)
    reserve_roomy (&self->sums[i], context, LFX_TEXELS_HALF4, sums);
  reserve_roomy (&self->table, context, LFX_TEXELS_HALF, table);

  begin_pass (self, context, godrays_gather_frag, 0);
  lfx_pass_draw (context, &self->sums[0], sums);

  for (gint stride = 1; stride < grid->n_sum_rings; stride *= 4, current ^= 1) {
    lfx_pass_begin (context, godrays_sum_frag, 0);
    lfx_pass_texture (context, "sums", &self->sums[current]);
    lfx_pass_int (context, "stride", stride);
    lfx_pass_draw (context, &self->sums[current ^ 1], sums);
  }

  begin_pass (self, context, godrays_window_frag, pattern);
  lfx_pass_texture (context, "sums", &self->sums[current]);
  lfx_pass_int (context, "n_sum_rings", grid->n_sum_rings);
  lfx_pass_draw (context, &self->table, table);
}

/* The last light goes straight onto the video, unless it must be enlarged. */
static gboolean
draws_output (const Rays *self, const LfxGlContext *context)
{
  return self->index == self->state.n_lights - 1 &&
      !lfx_rays_state_is_reduced (&self->state, context->frame);
}

static void
set_lit_area (LfxGlContext *context, const LfxRaysState *state)
{
  const GstVideoRectangle area = state->lit_area;

  lfx_pass_vec4 (context, "lit_area",
      (float[]){ area.x, area.y, area.x + area.w, area.y + area.h });
}

static void
draw_light (const Rays *self, LfxGlContext *context, gint features,
    GstVideoRectangle area)
{
  const LfxRaysState *state = &self->state;
  const LfxShadingMap *map = &state->maps[self->index];
  const gboolean is_last = draws_output (self, context);

  begin_pass (self, context, is_last ? godrays_frag : godrays_lights_frag,
      features);
  lfx_pass_texture (context, "table", &self->table);
  lfx_pass_texture (context, "shading", &self->shading);
  lfx_pass_texture (context, "color_image", &self->color.texture);
  lfx_pass_texture (context, "earlier_lights",
      &self->lights[(self->index + 1) % 2]);
  lfx_pass_vec2 (context, "last_cell", self->grid.n_rays - 1,
      self->grid.n_table_rings - 1);
  lfx_pass_vec2 (context, "last_node", map->columns - 1, map->rows - 1);
  set_lit_area (context, state);
  lfx_pass_float (context, "strength",
      state->gain * state->lights[self->index].strength);
  lfx_pass_draw (context,
      is_last ? &context->output : &self->lights[self->index % 2], area);
}

static void
cast_light (Rays *self, LfxGlContext *context, gint features)
{
  const LfxRaysParams *params = lfx_rays_params (context->frame);
  const LfxRaysState *state = &self->state;
  const LfxShadingMap *map = &state->maps[self->index];
  const GstVideoRectangle field =
      lfx_area (state->field.width, state->field.height);
  const gint pattern =
      params->shimmer > 0 || params->streaks > 0 ? GODRAYS_HAS_PATTERN : 0;

  if (self->index > 0)
    features |= GODRAYS_HAS_EARLIER_LIGHTS;
  if (self->index == state->n_lights - 1 && params->auto_intensity)
    features |= GODRAYS_HAS_SHOULDER;
  if (!draws_output (self, context))
    lfx_texture_reserve (&self->lights[self->index % 2], context,
        LFX_TEXELS_HALF4, field.w, field.h);
  if (state->is_shaded)
    lfx_texture_fill (&self->shading, context, LFX_TEXELS_HALF4, map->columns,
        map->rows, map->nodes);

  if (state->lights[self->index].is_beams) {
    draw_light (self, context, features | GODRAYS_IS_BEAMS, field);
    return;
  }

  lfx_polar_grid_plan (&self->grid, &state->field, &state->lights[self->index],
      context->max_texture_side);
  if (self->grid.needed) {
    fill_table (self, context, pattern);
    draw_light (self, context, features | GODRAYS_HAS_TABLE, field);
  }
  draw_light (self, context, features | GODRAYS_HAS_TAPS | pattern,
      self->grid.direct);
}

/* For an output in which no light is cast. */
static void
draw_output (const Rays *self, LfxGlContext *context, gint features)
{
  const LfxRaysState *state = &self->state;

  lfx_pass_begin (context, godrays_frag, features);
  lfx_pass_texture (context, "transmittance", &self->source.transmittance);
  lfx_pass_texture (context, "earlier_lights",
      &self->lights[(state->n_lights + 1) % 2]);
  lfx_pass_vec2 (context, "field_size", state->field.width,
      state->field.height);
  set_lit_area (context, state);
  lfx_pass_draw (context, &context->output, lfx_whole_frame (context));
}

static void
render (gpointer data, LfxGlContext *context)
{
  const LfxRaysParams *params = lfx_rays_params (context->frame);
  Rays *self = data;
  LfxRaysState *state = &self->state;
  gint features =
      params->alpha_mode != GODRAYS_ALPHA_KEEP ? GODRAYS_HAS_COVERAGE : 0;
  LfxLumaGrid luma_grid;

  self->detail.detail.wanted = lfx_rays_wanted_detail (params);
  if (lfx_rays_wants_luma_grid (params))
    lfx_gl_luma_grid_in_detail (context, &self->luma_grid, &luma_grid,
        &self->detail);
  lfx_rays_state_advance (state, context->frame, context->mask, &luma_grid,
      &self->detail.detail);
  if (lfx_rays_state_wants_transmittance (state) ||
      params->output == GODRAYS_OCCLUSION)
    lfx_gl_ray_source_find (&self->source, context, state);

  if (state->n_lights == 0) {
    draw_output (self, context,
        params->output == GODRAYS_COMPOSITE && !lfx_rays_fades_video (params)
            ? 0
            : features);
    return;
  }

  lfx_rays_state_shade (state);
  if (lfx_layer_update (&self->color, context, params->color_image, FALSE))
    features |= GODRAYS_HAS_COLOR_IMAGE;
  for (self->index = 0; self->index < state->n_lights; self->index++)
    cast_light (self, context, features);
  if (lfx_rays_state_is_reduced (state, context->frame))
    draw_output (self, context,
        (features & GODRAYS_HAS_COVERAGE) | GODRAYS_HAS_EARLIER_LIGHTS);
}

const LfxGlRenderer lfx_godrays_gl = { &lfx_godrays, sizeof (Rays), render };
