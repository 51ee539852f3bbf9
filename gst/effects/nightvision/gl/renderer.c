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
#include "effects/nightvision/gl/spots.h"
#include "passes/blur.h"
#include "passes/luma-grid.h"

#include "nightvision-change.frag.h"
#include "nightvision-columns.frag.h"
#include "nightvision-defocus.frag.h"
#include "nightvision-denoise.frag.h"
#include "nightvision-excess.frag.h"
#include "nightvision-expose.frag.h"
#include "nightvision-grid.frag.h"
#include "nightvision.frag.h"

typedef struct {
  LfxVisionState frame_state;
  LfxGlBlur halo, defocus;
  LfxTexture luma_grid, local_maps;
  LfxTexture denoised, last_denoised, changes, columns;
  LfxTexture exposure, trail; /* the trail is the last frame's exposure */
  gboolean has_trail;
  gdouble scale; /* the light that 1 stands for in the exposure */
  LfxLayer vignette, scanlines, noise;
  LfxSpots spots;
} Vision;

static const LfxVisionParams *
params_of (const LfxGlContext *context)
{
  return (const LfxVisionParams *) context->frame->params;
}

/* Those of nightvision-sense.glsl. */
static gint
sense_features (const LfxGlContext *context)
{
  return params_of (context)->infrared > 0 ? VISION_HAS_INFRARED : 0;
}

static void
denoise (Vision *self, LfxGlContext *context)
{
  const LfxVisionState *frame_state = &self->frame_state;
  const GstVideoRectangle all =
      lfx_area ((context->frame->width + 3) / 4, context->frame->height);
  const GstVideoRectangle pairs = lfx_area (all.w, (all.h + 1) / 2);

  lfx_texture_swap (&self->denoised, &self->last_denoised, context);
  lfx_texture_reserve (&self->denoised, context, LFX_TEXELS_HALF4, all.w,
      all.h);
  if (frame_state->denoise_keep == 0 || !self->last_denoised.id) {
    lfx_pass_begin (context, nightvision_change_frag, sense_features (context));
    lfx_pass_draw (context, &self->denoised, all);
    return;
  }

  lfx_texture_reserve (&self->changes, context, LFX_TEXELS_HALF4, all.w, all.h);
  lfx_texture_reserve (&self->columns, context, LFX_TEXELS_HALF4, pairs.w,
      pairs.h);
  lfx_pass_begin (context, nightvision_change_frag,
      sense_features (context) | VISION_HAS_DENOISE);
  lfx_pass_texture (context, "denoised", &self->last_denoised);
  lfx_pass_draw (context, &self->changes, all);

  lfx_pass_begin (context, nightvision_columns_frag, 0);
  lfx_pass_texture (context, "changes", &self->changes);
  lfx_pass_draw (context, &self->columns, pairs);

  lfx_pass_begin (context, nightvision_denoise_frag, 0);
  lfx_pass_texture (context, "denoised", &self->last_denoised);
  lfx_pass_texture (context, "changes", &self->changes);
  lfx_pass_texture (context, "columns", &self->columns);
  lfx_pass_int (context, "last_texel", all.w - 1);
  lfx_pass_float (context, "keep", frame_state->denoise_keep);
  lfx_pass_float (context, "per_noise",
      1 / MAX (frame_state->camera_noise.deviation, 1e-9));
  lfx_pass_draw (context, &self->denoised, all);
}

static void
upload_local_maps (Vision *self, LfxGlContext *context)
{
  float texels[LFX_GRID_CELLS][4] = { { 0 } };

  for (gint i = 0; i < LFX_GRID_CELLS; i++) {
    for (gint map = 0; map < LFX_N_LOCAL_MAPS; map++)
      texels[i][map] = self->frame_state.local_gain.maps[map][i];
  }
  lfx_texture_fill (&self->local_maps, context, LFX_TEXELS_HALF4,
      LFX_GRID_COLUMNS, LFX_GRID_ROWS, texels);
}

static void
expose (Vision *self, LfxGlContext *context)
{
  const LfxFrameParams *frame = context->frame;
  const LfxVisionParams *params = params_of (context);
  const gdouble persistence = params->persistence;
  gint features = sense_features (context) |
      (params->shoulder > 0 ? VISION_HAS_SHOULDER : 0);

  if (params->denoise > 0) {
    if (context->is_rehearsal) {
      self->frame_state.denoise_keep = 0;
      denoise (self, context);
      self->frame_state.denoise_keep = 1;
    }
    denoise (self, context);
    features |= VISION_HAS_DENOISE;
  }
  if (lfx_vision_has_local_maps (params)) {
    upload_local_maps (self, context);
    features |= VISION_HAS_LOCAL_GAIN;
  }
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
  lfx_pass_texture (context, "denoised", &self->denoised);
  lfx_pass_texture (context, "local_maps", &self->local_maps);
  lfx_pass_float (context, "gain", self->frame_state.gain);
  lfx_pass_float (context, "steepest", self->frame_state.local_gain.steepest);
  lfx_pass_float (context, "per_scale", 1 / self->scale);
  lfx_pass_float (context, "halo", self->frame_state.halo);
  lfx_pass_float (context, "halo_knee", self->frame_state.halo_knee);
  lfx_pass_float (context, "decay", faded > 0 ? ldexp (1, exponent) : 0);
  lfx_pass_draw (context, &self->exposure, lfx_whole_frame (context));
  self->has_trail = persistence > 0;
}

static void
begin_show (const Vision *self, LfxGlContext *context, gint features)
{
  const LfxVisionState *frame_state = &self->frame_state;

  lfx_pass_begin (context, nightvision_frag, features);
  lfx_gl_blur_bind (&self->defocus, context);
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
  lfx_pass_int (context, "seed_key", (gint) frame_state->seed_key);
  lfx_pass_int (context, "frame_key", (gint) frame_state->frame_key);
  lfx_pass_float (context, "grain", frame_state->grain);
  lfx_pass_float (context, "sparkle_density", frame_state->sparkle_density);
  lfx_pass_float (context, "sparkle_radius", frame_state->sparkle_radius);
  lfx_pass_vec2 (context, "honeycomb_tile", frame_state->honeycomb_tile[0],
      frame_state->honeycomb_tile[1]);
  lfx_pass_float (context, "seam_width", frame_state->seam_width);
}

static void
show (Vision *self, LfxGlContext *context, gboolean squares)
{
  const LfxVisionParams *params = params_of (context);
  const LfxVisionState *frame_state = &self->frame_state;
  gint features = (params->scintillation > 0 ? VISION_HAS_SCINTILLATION : 0) |
      (squares ? VISION_SQUARES_TONE : 0) |
      (params->scanlines > 0 ? VISION_HAS_SCANLINES : 0) |
      (params->noise > 0 ? VISION_HAS_NOISE : 0) |
      (params->honeycomb > 0 ? VISION_HAS_HONEYCOMB : 0);
  const gint spots = (params->scintillation > 0 ? VISION_HAS_SPARKLES : 0) |
      (params->blemishes > 0 ? VISION_HAS_BLEMISHES : 0);

  if (lfx_layer_update (&self->vignette, context, params->vignette_image,
          FALSE))
    features |= VISION_HAS_VIGNETTE_IMAGE;
  if (lfx_layer_update (&self->scanlines, context, params->scanline_image,
          TRUE))
    features |= VISION_HAS_SCANLINE_IMAGE;
  if (lfx_layer_update (&self->noise, context, params->noise_image, TRUE))
    features |= VISION_HAS_NOISE_IMAGE;
  if (params->blur > 0) {
    self->defocus.picture = &self->exposure;
    lfx_gl_blur_run (&self->defocus, context, &frame_state->blur,
        lfx_whole_frame (context), LFX_TEXELS_HALF2, nightvision_defocus_frag);
    features |= VISION_HAS_BLUR;
  }

  begin_show (self, context, features);
  lfx_pass_draw (context, &context->output, lfx_whole_frame (context));
  if (spots) {
    lfx_spots_find (&self->spots, frame_state, context->frame);
    begin_show (self, context, features | spots | LFX_IN_PATCHES);
    lfx_pass_draw_patches (context, self->spots.patches, self->spots.n);
  }
}

static void
render (gpointer state, LfxGlContext *context)
{
  Vision *self = state;
  LfxLumaGrid luma_grid;

  if (lfx_vision_is_metered (params_of (context)))
    lfx_gl_luma_grid_by (context, nightvision_grid_frag,
        sense_features (context), &self->luma_grid, &luma_grid);
  lfx_vision_state_advance (&self->frame_state, context->frame, &luma_grid);
  expose (self, context);
  show (self, context, params_of (context)->contrast == 2);
  /* A frame between two keys may hit that value. */
  if (context->is_animated)
    show (self, context, TRUE);
}

const LfxGlRenderer lfx_nightvision_gl = { &lfx_nightvision, sizeof (Vision),
  render };
