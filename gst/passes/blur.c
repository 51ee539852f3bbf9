#include "passes/blur.h"

#include "convolve.frag.h"
#include "reduce.frag.h"

/* Longer loops would leave most of a GPU idle. */
#define MAX_SHIFT_PER_PASS 2

/* Draws the pass that has begun into the texture that it does not read. */
static void
draw_next (LfxGlBlur *blur, LfxStage *stage, LfxTexels texels,
    GstVideoRectangle area)
{
  blur->current ^= 1;
  lfx_texture_reserve (&blur->textures[blur->current], stage, texels, area.w,
      area.h);
  lfx_pass_draw (stage, &blur->textures[blur->current], area);
}

static void
convolve (LfxGlBlur *blur, LfxStage *stage, const LfxBlurPlan *plan,
    gboolean down, LfxTexels texels)
{
  GstVideoRectangle area = lfx_area (plan->columns + 2, plan->rows + 2);
  float pairs[LFX_BLUR_MAX_RADIUS + 1];
  gsize n_values = 0;
  LfxTaps taps;

  lfx_blur_plan_taps (plan, down ? plan->sigma_y : plan->sigma_x,
      LFX_ENLARGE_LINEAR, &taps);
  if (taps.radius == 0)
    return;
  for (gint i = 1; i <= taps.radius; i += 2) {
    float further = i < taps.radius ? taps.weights[i + 1] : 0,
          weight = taps.weights[i] + further;

    pairs[n_values++] = (float) i + further / weight;
    pairs[n_values++] = weight;
  }

  lfx_pass_begin (stage, convolve_frag, 0);
  lfx_pass_texture (stage, "source", &blur->textures[blur->current]);
  lfx_pass_vec2 (stage, "source_size", area.w, area.h);
  lfx_pass_vec2 (stage, "direction", !down, down);
  lfx_pass_float (stage, "center_weight", taps.weights[0]);
  lfx_pass_int (stage, "n_pairs", (gint) n_values / 2);
  lfx_pass_vec2_array (stage, "pairs", pairs, (gint) n_values / 2);
  draw_next (blur, stage, texels, area);
}

void
lfx_gl_blur_run (LfxGlBlur *blur, LfxStage *stage, const LfxBlurPlan *plan,
    LfxTexels texels, const gchar *first_shader)
{
  GstVideoRectangle source = lfx_whole_frame (stage);
  gint shift = 0;

  blur->current = 1;
  blur->cell_size = 1 << plan->shift;
  do {
    gint more = MIN (plan->shift - shift, MAX_SHIFT_PER_PASS);
    gboolean first = shift == 0;

    lfx_pass_begin (stage, first && first_shader ? first_shader : reduce_frag,
        1 << more);
    lfx_pass_texture (stage, "source",
        first ? &stage->input : &blur->textures[blur->current]);
    lfx_pass_vec2 (stage, "source_size", source.w, source.h);
    lfx_pass_int (stage, "source_border", !first);
    shift += more;
    source = lfx_area (((stage->frame->width - 1) >> shift) + 3,
        ((stage->frame->height - 1) >> shift) + 3);
    draw_next (blur, stage, texels, source);
  } while (shift < plan->shift);

  convolve (blur, stage, plan, FALSE, texels);
  convolve (blur, stage, plan, TRUE, texels);
}

void
lfx_gl_blur_bind (const LfxGlBlur *blur, LfxStage *stage)
{
  lfx_pass_texture (stage, "cells", &blur->textures[blur->current]);
  lfx_pass_float (stage, "cell_size", blur->cell_size);
}

void
lfx_gl_blur_release (LfxGlBlur *blur, LfxStage *stage)
{
  for (gint i = 0; i < 2; i++)
    lfx_texture_release (&blur->textures[i], stage);
}
