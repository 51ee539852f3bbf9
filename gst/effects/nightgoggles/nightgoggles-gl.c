#include "effects/nightgoggles/nightgoggles.h"
#include "passes/blur.h"

#include "nightgoggles.frag.h"

/* The columns that a lens may touch. */
static GstVideoRectangle
lens_columns (const LfxStage *stage)
{
  const LfxFrame *frame = stage->frame;
  const LfxGogglesParams *params = (const LfxGogglesParams *) frame->params;
  GstVideoRectangle area = lfx_whole_frame (stage);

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
render (gpointer state, LfxStage *stage)
{
  const LfxFrame *frame = stage->frame;
  const gboolean active = ((const LfxGogglesParams *) frame->params)->active;
  const GstVideoRectangle lens = lens_columns (stage);
  const gint right = lens.x + lens.w;
  LfxGlBlur *blur = state;

  if (active) {
    LfxBlurPlan plan;

    lfx_goggles_plan_blur (&plan, frame);
    lfx_gl_blur_run (blur, stage, &plan, lens, LFX_TEXELS_HALF4, NULL);
  }

  lfx_pass_begin (stage, nightgoggles_frag,
      GOGGLES_HAS_LENS | (active ? GOGGLES_HAS_VISION : 0));
  lfx_gl_blur_bind (blur, stage);
  lfx_pass_draw (stage, &stage->output, lens);

  lfx_pass_begin (stage, nightgoggles_frag, 0);
  lfx_pass_draw (stage, &stage->output, lfx_area (lens.x, frame->height));
  lfx_pass_draw (stage, &stage->output,
      (GstVideoRectangle){ right, 0, frame->width - right, frame->height });
}

static void
release (gpointer state, LfxStage *stage)
{
  lfx_gl_blur_release (state, stage);
}

const LfxGlRenderer lfx_nightgoggles_gl = { &lfx_nightgoggles,
  sizeof (LfxGlBlur), render, release };
