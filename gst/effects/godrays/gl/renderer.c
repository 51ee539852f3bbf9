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
#include "passes/luma-grid.h"

#include "godrays-gather.frag.h"
#include "godrays-transmittance.frag.h"
#include "godrays-sum.frag.h"
#include "godrays-window.frag.h"
#include "godrays.frag.h"

typedef struct {
  LfxLight light;
  LfxPolarGrid grid;
  LfxTexture luma_grid, transmittance, sums[2], table;
  LfxLayer color;
} Rays;

static void
find_transmittance (Rays *self, LfxGlContext *context, const gint bounds[4])
{
  const LfxFrameParams *frame = context->frame;

  lfx_texture_reserve (&self->transmittance, context, LFX_TEXELS_BYTE,
      frame->width, frame->height);
  lfx_pass_begin (context, godrays_transmittance_frag,
      lfx_rays_occlusion_source ((const LfxRaysParams *) frame->params,
          context->mask));
  lfx_pass_int (context, "has_mask", context->mask->state == LFX_MASK_PRESENT);
  lfx_pass_draw (context, &self->transmittance,
      (GstVideoRectangle){ bounds[0], bounds[1], bounds[2] + 1 - bounds[0],
          bounds[3] + 1 - bounds[1] });
}

/* Begins a pass that includes godrays-common.glsl. */
static void
begin_pass (const Rays *self, LfxGlContext *context, const gchar *shader,
    gint features)
{
  lfx_pass_begin (context, shader, features);
  lfx_pass_texture (context, "transmittance", &self->transmittance);
  lfx_pass_vec2 (context, "light", self->light.x, self->light.y);
  lfx_pass_vec4 (context, "phases", self->light.phases);
  lfx_pass_float (context, "first_ray", self->grid.first_ray);
  lfx_pass_float (context, "ray_spacing", self->grid.ray_spacing);
  lfx_pass_float (context, "growth", self->grid.growth);
  lfx_pass_float (context, "first_sum_ring", self->grid.first_sum_ring);
  lfx_pass_float (context, "first_table_ring", self->grid.first_table_ring);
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
fill_table (Rays *self, LfxGlContext *context, gint shimmer)
{
  const LfxPolarGrid *grid = &self->grid;
  const GstVideoRectangle sums =
      lfx_area ((grid->n_rays + 3) / 4, grid->n_sum_rings);
  const GstVideoRectangle table = lfx_area (grid->n_rays, grid->n_table_rings);
  gint current = 0;

  for (gint i = 0; i < 2; i++)
    reserve_roomy (&self->sums[i], context, LFX_TEXELS_FLOAT4, sums);
  reserve_roomy (&self->table, context, LFX_TEXELS_HALF, table);

  begin_pass (self, context, godrays_gather_frag, 0);
  lfx_pass_float (context, "taps_per_pixel", grid->taps_per_pixel);
  lfx_pass_draw (context, &self->sums[0], sums);

  for (gint stride = 1; stride < grid->n_sum_rings; stride *= 4, current ^= 1) {
    lfx_pass_begin (context, godrays_sum_frag, 0);
    lfx_pass_texture (context, "sums", &self->sums[current]);
    lfx_pass_int (context, "stride", stride);
    lfx_pass_draw (context, &self->sums[current ^ 1], sums);
  }

  begin_pass (self, context, godrays_window_frag, shimmer);
  lfx_pass_texture (context, "sums", &self->sums[current]);
  lfx_pass_int (context, "n_sum_rings", grid->n_sum_rings);
  lfx_pass_draw (context, &self->table, table);
}

static void
show (const Rays *self, LfxGlContext *context, gint features,
    GstVideoRectangle area)
{
  begin_pass (self, context, godrays_frag, features);
  lfx_pass_texture (context, "table", &self->table);
  lfx_pass_texture (context, "color_image", &self->color.texture);
  lfx_pass_vec2 (context, "last_cell", self->grid.n_rays - 1,
      self->grid.n_table_rings - 1);
  lfx_pass_float (context, "strength", self->light.strength);
  lfx_pass_draw (context, &context->output, area);
}

static void
cast_rays (Rays *self, LfxGlContext *context)
{
  const LfxRaysParams *params = (const LfxRaysParams *) context->frame->params;
  gint shimmer = params->shimmer > 0 ? GODRAYS_HAS_SHIMMER : 0;
  gint color =
      lfx_layer_update (&self->color, context, params->color_image, FALSE)
      ? GODRAYS_HAS_COLOR_IMAGE
      : 0;
  gint bounds[4];

  lfx_light_bounds (&self->light, context->frame, bounds);
  find_transmittance (self, context, bounds);
  lfx_polar_grid_plan (&self->grid, context->frame, &self->light,
      context->max_texture_side);
  if (self->grid.needed) {
    fill_table (self, context, shimmer);
    show (self, context, GODRAYS_HAS_TABLE | color, lfx_whole_frame (context));
  }
  show (self, context, GODRAYS_HAS_TAPS | color | shimmer, self->grid.direct);
}

static void
render (gpointer state, LfxGlContext *context)
{
  const LfxFrameParams *frame = context->frame;
  const LfxRaysParams *params = (const LfxRaysParams *) frame->params;
  Rays *self = state;
  LfxLumaGrid luma_grid;

  if (params->light_mode == LFX_LIGHT_TRACK)
    lfx_gl_luma_grid (context, &self->luma_grid, &luma_grid);
  lfx_light_advance (&self->light, frame, &luma_grid);

  if (params->output == GODRAYS_OCCLUSION)
    find_transmittance (self, context,
        (gint[]){ 0, 0, frame->width - 1, frame->height - 1 });
  if (params->output == GODRAYS_OCCLUSION || self->light.strength == 0 ||
      context->mask->state == LFX_MASK_AWAITED)
    show (self, context, 0, lfx_whole_frame (context));
  else
    cast_rays (self, context);
}

const LfxGlRenderer lfx_godrays_gl = { &lfx_godrays, sizeof (Rays), render };
