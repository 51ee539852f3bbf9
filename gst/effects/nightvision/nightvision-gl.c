#include "effects/nightvision/nightvision-tube.h"
#include "passes/blur.h"
#include "passes/survey.h"

#include "nightvision-excess.frag.h"
#include "nightvision-expose.frag.h"
#include "nightvision.frag.h"

typedef struct {
  LfxTube tube;
  LfxGlBlur halo;
  LfxTexture survey;
  LfxTexture exposure, trail; /* the trail is the last frame's exposure */
  gboolean has_trail;
  gdouble scale; /* the light that 1 stands for in the exposure */
  LfxLayer vignette, scanlines, noise;
} Vision;

static void
expose (Vision *self, LfxStage *stage)
{
  const LfxFrame *frame = stage->frame;
  const gdouble persistence =
      ((const LfxVisionParams *) frame->params)->persistence;
  gint features = 0;

  if (self->tube.halo > 0) {
    lfx_gl_blur_run (&self->halo, stage, &self->tube.halo_blur,
        lfx_whole_frame (stage), LFX_TEXELS_HALF, nightvision_excess_frag);
    features |= VISION_HAS_HALO;
  }
  if (persistence > 0) {
    LfxTexture last = self->exposure;

    self->exposure = self->trail;
    self->trail = last;
    lfx_texture_reserve (&self->trail, stage, LFX_TEXELS_HALF2, frame->width,
        frame->height);
    features |= VISION_HAS_TRAIL;
  }
  lfx_texture_reserve (&self->exposure, stage, LFX_TEXELS_HALF2, frame->width,
      frame->height);

  /* Half floats would round a slow fade away, or speed it up. So the scale
   * fades, and the texels are only ever halved, which is exact. */
  gdouble faded =
      self->has_trail ? self->scale * lfx_frame_decay (frame, persistence) : 0;
  gint exponent = 0;
  self->scale = faded > 0 ? frexp (faded, &exponent) : 1;

  lfx_pass_begin (stage, nightvision_expose_frag, features);
  lfx_gl_blur_bind (&self->halo, stage);
  lfx_pass_texture (stage, "trail", &self->trail);
  lfx_pass_float (stage, "gain", self->tube.gain / self->scale);
  lfx_pass_float (stage, "halo", self->tube.halo / self->scale);
  lfx_pass_float (stage, "halo_knee", self->tube.halo_knee);
  lfx_pass_float (stage, "decay", faded > 0 ? ldexp (1, exponent) : 0);
  lfx_pass_draw (stage, &self->exposure, lfx_whole_frame (stage));
  self->has_trail = persistence > 0;
}

static void
show (Vision *self, LfxStage *stage)
{
  const LfxVisionParams *params =
      (const LfxVisionParams *) stage->frame->params;
  const LfxTube *tube = &self->tube;
  gint features = params->base.mix < 1 ? VISION_HAS_MIX : 0;

  if (lfx_layer_update (&self->vignette, stage, params->vignette_image, FALSE))
    features |= VISION_HAS_VIGNETTE_IMAGE;
  if (lfx_layer_update (&self->scanlines, stage, params->scanline_image, TRUE))
    features |= VISION_HAS_SCANLINE_IMAGE;
  if (lfx_layer_update (&self->noise, stage, params->noise_image, TRUE))
    features |= VISION_HAS_NOISE_IMAGE;

  lfx_pass_begin (stage, nightvision_frag, features);
  lfx_pass_texture (stage, "exposure", &self->exposure);
  lfx_pass_float (stage, "exposure_scale", self->scale);
  lfx_pass_texture (stage, "vignette_image", &self->vignette.texture);
  lfx_pass_texture (stage, "scanline_image", &self->scanlines.texture);
  lfx_pass_texture (stage, "noise_image", &self->noise.texture);
  lfx_pass_vec2 (stage, "noise_cell", tube->noise_cell[0], tube->noise_cell[1]);
  lfx_pass_vec2 (stage, "noise_shift", tube->noise_shift[0],
      tube->noise_shift[1]);
  lfx_pass_int (stage, "noise_starts",
      (gint) LFX_NOISE_STARTS / tube->noise_cell[0]);
  lfx_pass_draw (stage, &stage->output, lfx_whole_frame (stage));
}

static void
render (gpointer state, LfxStage *stage)
{
  Vision *self = state;
  LfxSurvey survey;

  if (((const LfxVisionParams *) stage->frame->params)->auto_gain)
    lfx_gl_survey (stage, &self->survey, &survey);
  lfx_tube_advance (&self->tube, stage->frame, &survey);
  expose (self, stage);
  show (self, stage);
}

static void
release (gpointer state, LfxStage *stage)
{
  Vision *self = state;

  lfx_gl_blur_release (&self->halo, stage);
  lfx_texture_release (&self->survey, stage);
  lfx_texture_release (&self->exposure, stage);
  lfx_texture_release (&self->trail, stage);
  lfx_layer_update (&self->vignette, stage, NULL, FALSE);
  lfx_layer_update (&self->scanlines, stage, NULL, FALSE);
  lfx_layer_update (&self->noise, stage, NULL, FALSE);
  self->has_trail = FALSE;
}

const LfxGlRenderer lfx_nightvision_gl = { &lfx_nightvision, sizeof (Vision),
  render, release };
