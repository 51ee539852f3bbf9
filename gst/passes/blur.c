/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "passes/blur.h"

#include "convolve.frag.h"
#include "reduce.frag.h"

/* Longer loops would leave most of a GPU idle. */
#define MAX_SHIFT_PER_PASS 2

/* Draws the pass that has begun into the texture that it does not read. */
static void
draw_next (LfxGlBlur *blur, LfxGlContext *context, LfxTexels texels,
    GstVideoRectangle cells, gint shift)
{
  const gint margin = blur->margin >> shift;
  gint left = MAX ((blur->area.x >> shift) - margin, 0);
  gint right =
      MIN (((blur->area.x + blur->area.w) >> shift) + margin + 3, cells.w);

  blur->current ^= 1;
  lfx_texture_reserve (&blur->textures[blur->current], context, texels, cells.w,
      cells.h);
  lfx_pass_draw (context, &blur->textures[blur->current],
      (GstVideoRectangle){ left, 0, right - left, cells.h });
}

static void
convolve (LfxGlBlur *blur, LfxGlContext *context, const LfxBlurPlan *plan,
    const LfxTaps *taps, gboolean down, LfxTexels texels)
{
  GstVideoRectangle cells = lfx_area (plan->columns + 2, plan->rows + 2);

  if (taps->radius == 0 && !context->is_animated)
    return;
  lfx_pass_begin (context, convolve_frag, 0);
  lfx_pass_texture (context, "source", &blur->textures[blur->current]);
  lfx_pass_vec2 (context, "source_size", cells.w, cells.h);
  lfx_pass_vec2 (context, "direction", !down, down);
  lfx_pass_int (context, "radius", taps->radius);
  lfx_pass_float (context, "middle_weight", taps->weights[0]);
  lfx_pass_float (context, "first_ratio",
      taps->radius > 0 ? taps->weights[1] / taps->weights[0] : 0);
  draw_next (blur, context, texels, cells, plan->shift);
}

static void
reduce (LfxGlBlur *blur, LfxGlContext *context, gint last_shift,
    LfxTexels texels, const gchar *first_shader)
{
  GstVideoRectangle source = lfx_whole_frame (context);
  gint shift = 0;

  blur->current = 1;
  do {
    gint more = MIN (last_shift - shift, MAX_SHIFT_PER_PASS);
    gboolean first = shift == 0;

    lfx_pass_begin (context, first && first_shader ? first_shader : reduce_frag,
        first ? -(1 << more) : 1 << more);
    lfx_pass_texture (context, "source", &blur->textures[blur->current]);
    lfx_pass_vec2 (context, "source_size", source.w, source.h);
    if (first && blur->picture)
      lfx_pass_texture (context, "picture", blur->picture);
    shift += more;
    source = lfx_area (((context->frame->width - 1) >> shift) + 3,
        ((context->frame->height - 1) >> shift) + 3);
    draw_next (blur, context, texels, source, shift);
  } while (shift < last_shift);
}

void
lfx_gl_blur_run (LfxGlBlur *blur, LfxGlContext *context,
    const LfxBlurPlan *plan, GstVideoRectangle area, LfxTexels texels,
    const gchar *first_shader)
{
  LfxTaps across, down;

  lfx_blur_plan_taps (plan, plan->sigma_x, LFX_ENLARGE_LINEAR, &across);
  lfx_blur_plan_taps (plan, plan->sigma_y, LFX_ENLARGE_LINEAR, &down);
  blur->area = area;
  blur->margin = (across.radius + 2) << plan->shift;
  blur->cell_size = 1 << plan->shift;
  for (gint shift = 0; context->is_animated && shift <= 2 * MAX_SHIFT_PER_PASS;
       shift++)
    reduce (blur, context, shift, texels, first_shader);
  reduce (blur, context, plan->shift, texels, first_shader);
  convolve (blur, context, plan, &across, FALSE, texels);
  convolve (blur, context, plan, &down, TRUE, texels);
}

void
lfx_gl_blur_bind (const LfxGlBlur *blur, LfxGlContext *context)
{
  lfx_pass_texture (context, "cells", &blur->textures[blur->current]);
  lfx_pass_float (context, "cell_size", blur->cell_size);
}
