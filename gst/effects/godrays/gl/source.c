/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/gl/source.h"

#include "godrays-outline.frag.h"
#include "godrays-source.frag.h"
#include "godrays-transmittance.frag.h"

static void
begin_pass (LfxGlContext *context, const LfxRaysState *state,
    const gchar *shader, gint features)
{
  lfx_pass_begin (context, shader, features);
  lfx_pass_vec2 (context, "field_size", state->field.width,
      state->field.height);
}

static void
begin_threshold (LfxGlContext *context, const LfxRaysState *state)
{
  const gboolean has_mask = context->mask->state == LFX_MASK_PRESENT;
  const gint width =
      has_mask ? context->mask_texture.width : context->frame->width;
  const gint height =
      has_mask ? context->mask_texture.height : context->frame->height;
  const gboolean fits =
      width == state->field.width && height == state->field.height;

  begin_pass (context, state, godrays_transmittance_frag,
      state->occlusion | (has_mask ? GODRAYS_HAS_MASK : 0) |
          (fits ? 0 : GODRAYS_IS_STRETCHED));
  lfx_pass_vec2 (context, "source_size", width, height);
  lfx_pass_float (context, "threshold", state->threshold);
  lfx_pass_float (context, "softness", state->softness);
}

static void
block_border (const LfxGlRaySource *self, LfxGlContext *context,
    const LfxRaysState *state)
{
  const gint width = state->field.width, height = state->field.height;
  const GstVideoRectangle sides[] = { { 0, 0, width, 1 }, { 0, 0, 1, height },
    { 0, height - 1, width, 1 }, { width - 1, 0, 1, height } };

  lfx_pass_begin (context, godrays_transmittance_frag, GODRAYS_FROM_NOTHING);
  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++)
    lfx_pass_draw (context, &self->transmittance, sides[i]);
}

static void
read_source_grid (LfxGlRaySource *self, LfxGlContext *context,
    LfxRaysState *state)
{
  LfxSourceGrid *grid = &state->source;
  const GstVideoRectangle area = lfx_area (2 * grid->columns, grid->rows);
  guint16 words[LFX_SHADING_CELLS][4];

  lfx_texture_reserve (&self->cells, context, LFX_TEXELS_BYTE4, area.w, area.h);
  begin_pass (context, state, godrays_source_frag, 0);
  lfx_pass_texture (context, "transmittance", &self->transmittance);
  lfx_pass_vec2 (context, "cell_size", grid->cell_width, grid->cell_height);
  lfx_pass_int (context, "color_step", grid->color_step);
  lfx_pass_draw (context, &self->cells, area);
  if (context->error)
    return;

  context->gl->ReadPixels (0, 0, area.w, area.h, GL_RGBA, GL_UNSIGNED_BYTE,
      words);
  for (gint i = 0; i < grid->columns * grid->rows; i++) {
    for (gint c = 0; c < 4; c++)
      grid->cells[i][c] = (float) words[i][c] / 65535;
  }
}

void
lfx_gl_ray_source_find (LfxGlRaySource *self, LfxGlContext *context,
    LfxRaysState *state)
{
  const gint width = state->field.width, height = state->field.height;

  lfx_texture_reserve (&self->transmittance, context, LFX_TEXELS_HALF, width,
      height);
  if (state->outline_radius > 0)
    lfx_texture_reserve (&self->areas, context, LFX_TEXELS_HALF, width, height);

  begin_threshold (context, state);
  if (state->outline_radius > 0) {
    lfx_pass_draw (context, &self->areas, state->bounds);
    begin_pass (context, state, godrays_outline_frag, 0);
    lfx_pass_texture (context, "areas", &self->areas);
    lfx_pass_float (context, "radius", state->outline_radius);
  }
  lfx_pass_draw (context, &self->transmittance, state->bounds);
  if (state->blocks_border)
    block_border (self, context, state);
  if (state->wants_source)
    read_source_grid (self, context, state);
}
