/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/**
 * SECTION:element-glnightvision
 *
 * `nightvision` on GL memory, with the same properties and presets.
 *
 * ```
 * gst-launch-1.0 gltestsrc ! glnightvision ! glimagesink
 * ```
 */
#include "effects/nightvision/frame-state.h"
#include "passes/blur.h"
#include "passes/luma-grid.h"

#include "nightvision-excess.frag.h"
#include "nightvision-expose.frag.h"
#include "nightvision.frag.h"

typedef struct {
  LfxVisionState frame_state;
  LfxGlBlur halo;
  LfxTexture luma_grid;
  LfxTexture exposure, trail; /* the trail is the last frame's exposure */
  gboolean has_trail;
  gdouble scale; /* the light that 1 stands for in the exposure */
  LfxLayer vignette, scanlines, noise;
} Vision;

static void
expose (Vision *self, LfxGlContext *context)
{
  const LfxFrameParams *frame = context->frame;
  const gdouble persistence =
      ((const LfxVisionParams *) frame->params)->persistence;
  gint features = 0;

  if (self->frame_state.halo > 0) {
    lfx_gl_blur_run (&self->halo, context, &self->frame_state.halo_blur,
        lfx_whole_frame (context), LFX_TEXELS_HALF, nightvision_excess_frag);
    features |= VISION_HAS_HALO;
  }
  if (persistence > 0) {
    lfx_texture_swap (&self->exposure, &self->trail, context);
    lfx_texture_reserve (&self->trail, context, LFX_TEXELS_HALF2, frame->width,
        frame->height);
    features |= VISION_HAS_TRAIL;
  }
  lfx_texture_reserve (&self->exposure, context, LFX_TEXELS_HALF2, frame->width,
      frame->height);

  /* Half floats would round a slow fade away, or speed it up. So the scale
   * fades, and the texels are only ever halved, which is exact. */
  gdouble faded =
      self->has_trail ? self->scale * lfx_frame_decay (frame, persistence) : 0;
  gint exponent = 0;
  self->scale = faded > 0 ? frexp (faded, &exponent) : 1;

  lfx_pass_begin (context, nightvision_expose_frag, features);
  lfx_gl_blur_bind (&self->halo, context);
  lfx_pass_texture (context, "trail", &self->trail);
  lfx_pass_float (context, "gain", self->frame_state.gain / self->scale);
  lfx_pass_float (context, "halo", self->frame_state.halo / self->scale);
  lfx_pass_float (context, "halo_knee", self->frame_state.halo_knee);
  lfx_pass_float (context, "decay", faded > 0 ? ldexp (1, exponent) : 0);
  lfx_pass_draw (context, &self->exposure, lfx_whole_frame (context));
  self->has_trail = persistence > 0;
}

static void
show (Vision *self, LfxGlContext *context)
{
  const LfxVisionParams *params =
      (const LfxVisionParams *) context->frame->params;
  const LfxVisionState *frame_state = &self->frame_state;
  gint features = 0;

  if (lfx_layer_update (&self->vignette, context, params->vignette_image,
          FALSE))
    features |= VISION_HAS_VIGNETTE_IMAGE;
  if (lfx_layer_update (&self->scanlines, context, params->scanline_image,
          TRUE))
    features |= VISION_HAS_SCANLINE_IMAGE;
  if (lfx_layer_update (&self->noise, context, params->noise_image, TRUE))
    features |= VISION_HAS_NOISE_IMAGE;

  lfx_pass_begin (context, nightvision_frag, features);
  lfx_pass_texture (context, "exposure", &self->exposure);
  lfx_pass_float (context, "exposure_scale", self->scale);
  lfx_pass_texture (context, "vignette_image", &self->vignette.texture);
  lfx_pass_texture (context, "scanline_image", &self->scanlines.texture);
  lfx_pass_texture (context, "noise_image", &self->noise.texture);
  lfx_pass_vec2 (context, "noise_cell", frame_state->noise_cell[0],
      frame_state->noise_cell[1]);
  lfx_pass_vec2 (context, "noise_shift", frame_state->noise_shift[0],
      frame_state->noise_shift[1]);
  lfx_pass_int (context, "noise_starts",
      (gint) LFX_NOISE_STARTS / frame_state->noise_cell[0]);
  lfx_pass_draw (context, &context->output, lfx_whole_frame (context));
}

static void
render (gpointer state, LfxGlContext *context)
{
  Vision *self = state;
  LfxLumaGrid luma_grid;

  if (((const LfxVisionParams *) context->frame->params)->auto_gain.enabled)
    lfx_gl_luma_grid (context, &self->luma_grid, &luma_grid);
  lfx_vision_state_advance (&self->frame_state, context->frame, &luma_grid);
  expose (self, context);
  show (self, context);
}

const LfxGlRenderer lfx_nightvision_gl = { &lfx_nightvision, sizeof (Vision),
  render };
