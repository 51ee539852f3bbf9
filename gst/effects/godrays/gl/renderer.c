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
#include "godrays-pattern.frag.h"
#include "godrays-sum.frag.h"
#include "godrays-window.frag.h"
#include "godrays.frag.h"

typedef struct {
  LfxRaysState state;
  LfxGlRaySource source;
  LfxTexture luma_grid, rings, fours[2], sums, waves, table, shading, lights[2];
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
  lfx_pass_vec2 (context, "canvas_size", self->state.canvas.width,
      self->state.canvas.height);
  lfx_pass_vec2 (context, "heights_per_pixel",
      self->state.canvas.aspect / self->state.canvas.width,
      1.0 / self->state.canvas.height);
  lfx_pass_int (context, "seed_key",
      (gint) lfx_hash (lfx_rays_params (context->frame)->seed));

  lfx_pass_vec2 (context, "light", light->x, light->y);
  lfx_pass_vec2 (context, "per_radius", 1 / light->radius_x,
      1 / light->radius_y);
  lfx_pass_vec2 (context, "heading", light->heading[0], light->heading[1]);
  lfx_pass_float (context, "ray_length", light->length);
  lfx_pass_float (context, "magnification", light->magnification);
  lfx_pass_float (context, "core", self->state.maps[self->index].core);
  lfx_pass_vec4 (context, "phases", light->phases);
  lfx_pass_int (context, "streak_key", (gint) light->streak_key);

  lfx_pass_float (context, "stretch", grid->stretch);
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

/* Sums self->rings down each ray, into self->sums. */
static void
sum_rings (Rays *self, LfxGlContext *context, GstVideoRectangle area)
{
  const GstVideoRectangle fours = lfx_area (area.w, (area.h + 3) / 4);
  gint current = 0;

  for (gint i = 0; i < 2; i++)
    reserve_roomy (&self->fours[i], context, LFX_TEXELS_HALF4, fours);
  reserve_roomy (&self->sums, context, LFX_TEXELS_HALF4, area);

  lfx_pass_begin (context, godrays_sum_frag, 0);
  lfx_pass_texture (context, "sums", &self->rings);
  lfx_pass_int (context, "group", 4);
  lfx_pass_int (context, "stride", 1);
  lfx_pass_draw (context, &self->fours[0], fours);

  for (gint stride = 1; stride < fours.h; stride *= 4, current ^= 1) {
    lfx_pass_begin (context, godrays_sum_frag, 0);
    lfx_pass_texture (context, "sums", &self->fours[current]);
    lfx_pass_int (context, "group", 1);
    lfx_pass_int (context, "stride", stride);
    lfx_pass_draw (context, &self->fours[current ^ 1], fours);
  }

  lfx_pass_begin (context, godrays_sum_frag, GODRAYS_IS_LAST_ROUND);
  lfx_pass_texture (context, "sums", &self->fours[current]);
  lfx_pass_texture (context, "rings", &self->rings);
  lfx_pass_draw (context, &self->sums, area);
}

static void
fill_table (Rays *self, LfxGlContext *context, gint pattern)
{
  const LfxPolarGrid *grid = &self->grid;
  const GstVideoRectangle sums =
      lfx_area ((grid->n_rays + 1) / 2, grid->n_sum_rings);
  const GstVideoRectangle table = lfx_area (grid->n_rays, grid->n_table_rings);
  const gboolean is_short = self->state.lights[self->index].length < 1;

  reserve_roomy (&self->rings, context, LFX_TEXELS_HALF4, sums);
  reserve_roomy (&self->table, context, LFX_TEXELS_HALF, table);
  begin_pass (self, context, godrays_gather_frag, 0);
  lfx_pass_draw (context, &self->rings, sums);
  sum_rings (self, context, sums);

  if (pattern) {
    reserve_roomy (&self->waves, context, LFX_TEXELS_HALF2,
        lfx_area (table.w, 1));
    begin_pass (self, context, godrays_pattern_frag, 0);
    lfx_pass_draw (context, &self->waves, lfx_area (table.w, 1));
  }

  begin_pass (self, context, godrays_window_frag,
      pattern | (is_short ? GODRAYS_HAS_SHORT_WINDOW : 0));
  lfx_pass_texture (context, "sums", &self->sums);
  lfx_pass_texture (context, "waves", &self->waves);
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

static gint
output_features (const LfxGlContext *context)
{
  const LfxRaysParams *params = lfx_rays_params (context->frame);

  return params->blend << GODRAYS_BLEND_SHIFT |
      params->output << GODRAYS_OUTPUT_SHIFT;
}

static GstVideoRectangle
intersect (GstVideoRectangle a, GstVideoRectangle b)
{
  const gint x = MAX (a.x, b.x), y = MAX (a.y, b.y);

  return (GstVideoRectangle){ x, y, MIN (a.x + a.w, b.x + b.w) - x,
    MIN (a.y + a.h, b.y + b.h) - y };
}

static void
draw_light (const Rays *self, LfxGlContext *context, gint features,
    GstVideoRectangle area)
{
  const LfxRaysState *state = &self->state;
  const LfxShadingMap *map = &state->maps[self->index];
  const gboolean is_last = draws_output (self, context);
  const float per_column = 1 / (float) MAX (self->shading.width, 1),
              per_row = 1 / (float) MAX (self->shading.height, 1);

  begin_pass (self, context, is_last ? godrays_frag : godrays_lights_frag,
      features | (is_last ? output_features (context) : 0));
  lfx_pass_texture (context, "table", &self->table);
  lfx_pass_texture (context, "shading", &self->shading);
  lfx_pass_texture (context, "color_image", &self->color.texture);
  lfx_pass_texture (context, "earlier_lights",
      &self->lights[(self->index + 1) % 2]);
  lfx_pass_vec2 (context, "last_cell", self->grid.n_rays - 1,
      self->grid.n_table_rings - 1);
  lfx_pass_vec4 (context, "to_shading",
      (float[]){ (float) (map->columns - 1) / (float) state->canvas.width *
              per_column,
          (float) (map->rows - 1) / (float) state->canvas.height * per_row,
          per_column / 2, per_row / 2 });
  lfx_pass_float (context, "strength",
      state->gain * state->lights[self->index].strength);
  lfx_pass_draw (context,
      is_last ? &context->output : &self->lights[self->index % 2],
      is_last ? intersect (area, state->lit_area) : area);
}

/* Whether later frames may have other lights than this one. */
static gboolean
may_change (const LfxGlContext *context)
{
  return context->is_animated ||
      lfx_rays_wants_luma_grid (lfx_rays_params (context->frame));
}

static void
cast_light (Rays *self, LfxGlContext *context, gint features)
{
  const LfxRaysParams *params = lfx_rays_params (context->frame);
  const LfxRaysState *state = &self->state;
  const LfxShadingMap *map = &state->maps[self->index];
  const GstVideoRectangle canvas =
      lfx_area (state->canvas.width, state->canvas.height);
  const gint pattern =
      params->shimmer > 0 || params->streaks > 0 ? GODRAYS_HAS_PATTERN : 0;

  if (self->index > 0)
    features |= GODRAYS_HAS_EARLIER_LIGHTS;
  if (self->index == state->n_lights - 1 && params->auto_intensity)
    features |= GODRAYS_HAS_SHOULDER;
  if (!draws_output (self, context))
    lfx_texture_reserve (&self->lights[self->index % 2], context,
        LFX_TEXELS_HALF4, canvas.w, canvas.h);
  if (state->is_shaded)
    lfx_texture_fill (&self->shading, context, LFX_TEXELS_HALF4, map->columns,
        map->rows, map->nodes);

  if (state->lights[self->index].is_beams) {
    draw_light (self, context, features | GODRAYS_IS_BEAMS, canvas);
    return;
  }

  lfx_polar_grid_plan (&self->grid, &state->canvas, &state->lights[self->index],
      context->max_texture_side);
  if (!self->grid.needed && context->is_rehearsal && may_change (context))
    self->grid = (LfxPolarGrid){ .needed = TRUE,
      .n_rays = 9,
      .n_sum_rings = 9,
      .n_table_rings = 9,
      .stretch = 1,
      .first_gap = 1,
      .growth = 1 };
  if (self->grid.needed) {
    fill_table (self, context, pattern);
    draw_light (self, context, features | GODRAYS_HAS_TABLE, canvas);
  }
  draw_light (self, context, features | GODRAYS_HAS_TAPS | pattern,
      self->grid.direct);
}

/* Begins a pass on the output that casts no light. */
static void
begin_output (const Rays *self, LfxGlContext *context, gint features)
{
  const LfxRaysState *state = &self->state;

  lfx_pass_begin (context, godrays_frag, features | output_features (context));
  lfx_pass_texture (context, "transmittance", &self->source.transmittance);
  lfx_pass_texture (context, "earlier_lights",
      &self->lights[(state->n_lights + 1) % 2]);
  lfx_pass_vec2 (context, "canvas_size", state->canvas.width,
      state->canvas.height);
}

static void
draw_around (LfxGlContext *context, GstVideoRectangle lit)
{
  const gint width = context->frame->width, right = lit.x + lit.w,
             bottom = lit.y + lit.h;
  const GstVideoRectangle sides[] = { { 0, 0, width, lit.y },
    { 0, lit.y, lit.x, lit.h }, { right, lit.y, width - right, lit.h },
    { 0, bottom, width, context->frame->height - bottom } };

  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++)
    lfx_pass_draw (context, &context->output, sides[i]);
}

static void
draw_frame (Rays *self, LfxGlContext *context)
{
  const LfxRaysParams *params = lfx_rays_params (context->frame);
  const LfxRaysState *state = &self->state;
  const gint coverage =
      params->alpha_mode != GODRAYS_ALPHA_KEEP ? GODRAYS_HAS_COVERAGE : 0;

  if (state->n_lights == 0 || params->keep_bars) {
    begin_output (self, context,
        params->output == GODRAYS_COMPOSITE && !lfx_rays_fades_video (params)
            ? 0
            : coverage);
    draw_around (context,
        state->n_lights > 0 ? state->lit_area : lfx_area (0, 0));
  }
  if (state->n_lights == 0)
    return;

  const gboolean has_image =
      lfx_layer_update (&self->color, context, params->color_image, FALSE);
  for (self->index = 0; self->index < state->n_lights; self->index++)
    cast_light (self, context,
        coverage | (has_image ? GODRAYS_HAS_COLOR_IMAGE : 0));
  if (lfx_rays_state_is_reduced (state, context->frame)) {
    begin_output (self, context, coverage | GODRAYS_HAS_EARLIER_LIGHTS);
    lfx_pass_draw (context, &context->output, state->lit_area);
  }
}

/* Draws with each set of lights that a picture could bring. */
static void
rehearse (Rays *self, LfxGlContext *context)
{
  const LfxRaysParams *params = lfx_rays_params (context->frame);
  const gint most = lfx_rays_follows_camera (params) ? 2
      : params->light_mode == LFX_LIGHT_TRACK        ? (gint) params->lights
                                                     : 1;

  for (gint n_cast = 0; n_cast <= most; n_cast++) {
    for (gint beams = 0; beams <= lfx_rays_follows_camera (params); beams++) {
      lfx_rays_state_pretend (&self->state, n_cast, beams);
      lfx_gl_ray_source_find (&self->source, context, &self->state,
          &self->detail);
      draw_frame (self, context);
    }
  }
}

static void
render (gpointer data, LfxGlContext *context)
{
  const LfxRaysParams *params = lfx_rays_params (context->frame);
  Rays *self = data;
  LfxRaysState *state = &self->state;
  LfxLumaGrid luma_grid;

  lfx_rays_state_plan_source (state, context->frame, context->mask);
  self->detail.detail.wanted = lfx_rays_wanted_detail (params);
  if (lfx_rays_wants_luma_grid (params)) {
    lfx_gl_ray_source_draw_ahead (&self->source, context, state,
        &self->luma_grid, &self->detail);
    lfx_gl_luma_grid_in_detail (context, &self->luma_grid, &luma_grid,
        &self->detail);
  }
  if (context->is_rehearsal && may_change (context)) {
    rehearse (self, context);
    return;
  }

  lfx_rays_state_advance (state, context->frame, context->mask, &luma_grid,
      &self->detail.detail);
  lfx_gl_ray_source_find (&self->source, context, state, &self->detail);
  if (state->n_lights > 0)
    lfx_rays_state_shade (state);
  draw_frame (self, context);
}

const LfxGlRenderer lfx_godrays_gl = { &lfx_godrays, sizeof (Rays), render };
