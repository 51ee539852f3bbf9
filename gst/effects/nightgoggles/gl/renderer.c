/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/**
 * SECTION:element-glnightgoggles
 *
 * `nightgoggles` on GL memory, with the same properties and presets.
 *
 * ```
 * gst-launch-1.0 gltestsrc ! glnightgoggles ! glimagesink
 * ```
 */
#include "effects/nightgoggles/frame-state.h"
#include "passes/blur.h"
#include "passes/luma-grid.h"

#include "nightgoggles.frag.h"

typedef struct {
  LfxGogglesState frame_state;
  LfxTexture luma_grid;
  LfxGlBlur blur;
} Goggles;

/* The columns that a lens may touch. */
static GstVideoRectangle
lens_columns (const LfxGlContext *context, const LfxGogglesParams *params)
{
  const LfxFrameParams *frame = context->frame;
  GstVideoRectangle area = lfx_whole_frame (context);

  if (params->lens_shape != GOGGLES_NONE) {
    gdouble reach = lfx_goggles_reach (params) / frame->aspect;

    area.x = (gint) CLAMP ((params->lens_x - reach) * frame->width - 1, 0,
        frame->width);
    area.w = (gint) CLAMP ((params->lens_x + reach) * frame->width + 2, 0,
                 frame->width) -
        area.x;
  }
  return area;
}

static void
render (gpointer state, LfxGlContext *context)
{
  const LfxFrameParams *frame = context->frame;
  Goggles *self = state;
  const LfxGogglesParams *params = &self->frame_state.params;
  LfxLumaGrid luma_grid;

  if (lfx_goggles_are_metered (frame))
    lfx_gl_luma_grid (context, &self->luma_grid, &luma_grid);
  lfx_goggles_state_advance (&self->frame_state, frame, &luma_grid);

  const GstVideoRectangle lens = lens_columns (context, params);
  const gint right = lens.x + lens.w;

  if (params->active)
    lfx_gl_blur_run (&self->blur, context, &self->frame_state.blur, lens,
        LFX_TEXELS_HALF4, NULL);

  lfx_pass_begin (context, nightgoggles_frag,
      GOGGLES_HAS_LENS | (params->active ? GOGGLES_HAS_VISION : 0));
  lfx_gl_blur_bind (&self->blur, context);
  lfx_pass_float (context, "gain", params->gain);
  lfx_pass_float (context, "lens_radius", params->lens_radius);
  lfx_pass_float (context, "lens_edge", params->lens_edge);
  lfx_pass_float (context, "lens_separation", params->lens_separation);
  lfx_pass_draw (context, &context->output, lens);

  lfx_pass_begin (context, nightgoggles_frag, 0);
  lfx_pass_draw (context, &context->output, lfx_area (lens.x, frame->height));
  lfx_pass_draw (context, &context->output,
      (GstVideoRectangle){ right, 0, frame->width - right, frame->height });
}

const LfxGlRenderer lfx_nightgoggles_gl = { &lfx_nightgoggles, sizeof (Goggles),
  render };
