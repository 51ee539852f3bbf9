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
#include "effects/nightgoggles/nightgoggles.h"
#include "passes/blur.h"

#include "nightgoggles.frag.h"

/* The columns that a lens may touch. */
static GstVideoRectangle
lens_columns (const LfxGlContext *context)
{
  const LfxFrameParams *frame = context->frame;
  const LfxGogglesParams *params = (const LfxGogglesParams *) frame->params;
  GstVideoRectangle area = lfx_whole_frame (context);

  if (params->lens_shape != GOGGLES_NONE) {
    gdouble reach =
        (goggles_outermost (params->lens_shape) * params->lens_separation +
            params->lens_radius * params->lens_stretch) /
        frame->aspect;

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
  const gboolean active = ((const LfxGogglesParams *) frame->params)->active;
  const GstVideoRectangle lens = lens_columns (context);
  const gint right = lens.x + lens.w;
  LfxGlBlur *blur = state;

  if (active) {
    LfxBlurPlan plan;

    lfx_goggles_plan_blur (&plan, frame);
    lfx_gl_blur_run (blur, context, &plan, lens, LFX_TEXELS_HALF4, NULL);
  }

  lfx_pass_begin (context, nightgoggles_frag,
      GOGGLES_HAS_LENS | (active ? GOGGLES_HAS_VISION : 0));
  lfx_gl_blur_bind (blur, context);
  lfx_pass_draw (context, &context->output, lens);

  lfx_pass_begin (context, nightgoggles_frag, 0);
  lfx_pass_draw (context, &context->output, lfx_area (lens.x, frame->height));
  lfx_pass_draw (context, &context->output,
      (GstVideoRectangle){ right, 0, frame->width - right, frame->height });
}

const LfxGlRenderer lfx_nightgoggles_gl = { &lfx_nightgoggles,
  sizeof (LfxGlBlur), render };
