/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/exposure.h"

#include "effects/nightvision/cpu/artefacts.h"
#include "effects/nightvision/cpu/warp-mesh.h"

#include "input-stage-kernels.h"
#include "tube-kernels.h"

/* One worker's way down a section. */
typedef struct {
  const LfxExposure *exposure;
  LfxReader input;
  LfxRow row;
  LfxDenoiserReader denoiser;
  LfxGainStageReader gain_stage;
  LfxBlurReader halo;
} Exposer;

static guint16 *
sense (const Exposer *self, gint y)
{
  return lfx_input_stage_sense (self->exposure->params, &self->input, y,
      self->exposure->columns, &self->row);
}

static const guint16 *
sense_and_denoise (Exposer *self, gint y)
{
  const LfxSpan all = self->exposure->columns;
  LfxDenoiserReader *denoiser = &self->denoiser;

  while (lfx_denoiser_reader_is_hungry (denoiser, y)) {
    guint16 *signal = sense (self, denoiser->next);

    if (!self->exposure->is_opaque) {
      lfx_read_alpha (&self->input, denoiser->next, all, self->row.channel[3]);
      lfx_input_stage_hide (signal, self->row.channel[3], lfx_padded (all.end));
    }
    lfx_denoiser_reader_feed (denoiser, signal);
  }
  return lfx_denoiser_reader_take (denoiser, y);
}

static void
expose_row (Exposer *self, gint y)
{
  const LfxExposure *exposure = self->exposure;
  const LfxSpan columns = exposure->columns;
  const gint x = columns.start, n = lfx_padded (lfx_span_length (columns));
  guint16 *light = lfx_plane_row (&exposure->fresh, y);
  const guint16 *signal = exposure->params->denoise > 0
      ? sense_and_denoise (self, y)
      : sense (self, y);

  lfx_amplify_row (&self->gain_stage, y, columns, light, signal);
  if (exposure->frame_state->halo > 0) {
    const LfxSpan lit = lfx_halo_seek (&exposure->halo, &self->halo, y);

    if (lit.start < lit.end)
      lfx_halo_add (&self->halo, lit,
          lfx_gain_stage_halo_shares (&self->gain_stage, y), light);
  }
  if (!exposure->is_opaque) {
    guint16 *alpha = lfx_plane_row (&exposure->alpha, y);

    lfx_read_alpha (&self->input, y, columns, alpha);
    lfx_tube_weigh_by_alpha (light + x, alpha + x, n);
  }
  if (exposure->has_trail)
    lfx_tube_persist (lfx_plane_row (&exposure->trail, y), light,
        exposure->trail_decay, n);
}

static void
expose_section (gconstpointer data, gint section, LfxWorker *worker)
{
  const LfxExposure *self = data;
  const LfxSpan rows = lfx_span_overlap (self->rows,
      lfx_cpu_context_section_rows (self->context, section));
  Exposer exposer = { self };

  lfx_reader_init (&exposer.input, worker, &self->context->input);
  exposer.row = lfx_row_take (worker, self->fresh.width);
  if (self->params->denoise > 0)
    lfx_denoiser_reader_init (&exposer.denoiser, &self->denoiser, worker,
        section);
  lfx_gain_stage_reader_init (&exposer.gain_stage, &self->gain_stage, worker);
  if (self->frame_state->halo > 0)
    lfx_blur_reader_init (&exposer.halo, &self->halo.blur, worker);
  if (!lfx_worker_is_ready (worker))
    return;
  for (gint y = rows.start; y < rows.end; y++)
    expose_row (&exposer, y);
}

/* Makes the words of each step as large as the brightest input allows. */
static void
choose_scales (LfxExposure *self, const LfxVisionParams *params)
{
  const LfxFrameParams *frame = self->context->frame;
  const LfxVisionState *state = self->frame_state;
  const gdouble faded = self->has_trail && self->trail.data
      ? self->top * lfx_frame_decay (frame, params->persistence)
      : 0;
  gdouble top =
      lfx_gain_stage_find_top (frame, state) + lfx_halo_find_top (frame, state);
  gint n_halvings = 0;

  if (params->scintillation > 0)
    top += LFX_ARTEFACTS_HEADROOM;
  if (params->scintillation > 0 || params->shoulder > 0)
    top = MAX (top, LFX_GAIN_STAGE_LEAST_TOP);
  top = MAX (top * 1.001, 1e-6);

  /* Rounding would cut a slow trail short, or leave it for good. So its scale
   * fades, and its words are only ever halved. */
  while (n_halvings < 16 && ldexp (faded, n_halvings) < top)
    n_halvings++;
  self->top = MAX (top, ldexp (faded, n_halvings));
  self->trail_decay = 0x8000 >> n_halvings;
}

static gboolean
prepare_steps (LfxExposure *self)
{
  const LfxCpuContext *context = self->context;
  const gdouble unit = LFX_EXPOSURE_TOP / self->top;

  return lfx_cpu_context_reserve_words (context, &self->fresh) &&
      (!self->has_trail ||
          lfx_cpu_context_reserve_words (context, &self->trail)) &&
      (self->is_opaque ||
          lfx_cpu_context_reserve_words (context, &self->alpha)) &&
      (self->params->denoise == 0 ||
          lfx_denoiser_prepare (&self->denoiser, context, self->frame_state)) &&
      lfx_gain_stage_prepare (&self->gain_stage, context, self->frame_state,
          unit) &&
      (self->frame_state->halo == 0 ||
          lfx_halo_prepare (&self->halo, context, self->frame_state, unit,
              self->is_opaque, self->columns, self->rows));
}

gboolean
lfx_exposure_take (LfxExposure *self, const LfxCpuContext *context,
    const LfxVisionState *frame_state)
{
  const LfxFrameParams *frame = context->frame;
  const LfxVisionParams *params = (const LfxVisionParams *) frame->params;

  self->context = context;
  self->params = params;
  self->frame_state = frame_state;
  choose_scales (self, params);
  self->has_trail = params->persistence > 0;
  self->is_opaque = lfx_cpu_context_is_opaque (context);
  self->light = self->has_trail ? &self->trail : &self->fresh;

  /* What is remembered must be whole, since the next frame may show more, and
   * so must what is blurred. */
  const gboolean is_whole =
      self->has_trail || params->denoise > 0 || params->blur > 0;
  self->columns = is_whole ? (LfxSpan){ 0, frame->width }
                           : lfx_warp_mesh_extent (frame, frame->width);
  self->rows = is_whole ? (LfxSpan){ 0, frame->height }
                        : lfx_warp_mesh_extent (frame, frame->height);
  if (!prepare_steps (self))
    return FALSE;

  lfx_cpu_context_run_sections (context, expose_section, self);
  if (params->blur == 0)
    return TRUE;

  /* The trail stays sharp, or it would blur more in every frame. */
  const LfxPlane *sharp = self->light;
  self->light = &self->fresh;
  return lfx_defocus (&self->defocus, context, &frame_state->blur, self->light,
      sharp, self->is_opaque ? NULL : &self->alpha);
}
