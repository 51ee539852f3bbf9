/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/exposure.h"

#include "effects/nightvision/cpu/artefacts.h"
#include "effects/nightvision/cpu/warp-mesh.h"

#include "input-stage-kernels.h"
#include "tube-kernels.h"

#include <string.h>

/* A ring's first rows follow its last again, as dsp/warp.h needs. */
#define REPEATED_ROWS 2
/* A row of the frame shows this far around where the barrel puts it. */
#define ROW_MARGIN 4
/* More would not stay in the cache. */
#define MOST_SHARED_ROWS 128

static guint16 *
sense (const LfxExposer *self, gint y)
{
  return lfx_input_stage_sense (self->exposure->params, &self->input, y,
      self->exposure->columns, &self->row);
}

static const guint16 *
sense_and_denoise (LfxExposer *self, gint y)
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
expose_row (LfxExposer *self, gint y)
{
  const LfxExposure *exposure = self->exposure;
  const LfxSpan columns = exposure->columns;
  const gint x = columns.start, n = lfx_padded (lfx_span_length (columns));
  guint16 *light = lfx_plane_row (&exposure->fresh, y & exposure->row_mask);

  if (exposure->gain_stage.byte_fraction > 0)
    lfx_amplify_bytes (&exposure->gain_stage, self->input.picture, y, columns,
        light);
  else
    lfx_amplify_row (&self->gain_stage, y, columns, light,
        exposure->params->denoise > 0 ? sense_and_denoise (self, y)
                                      : sense (self, y));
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
  if (exposure->is_ring && (y & exposure->row_mask) < REPEATED_ROWS)
    memcpy (lfx_plane_row (&exposure->fresh,
                (y & exposure->row_mask) + exposure->row_mask + 1),
        light, exposure->fresh.width * sizeof *light);
}

void
lfx_exposer_init (LfxExposer *self, const LfxExposure *exposure,
    LfxWorker *worker, gint section)
{
  *self = (LfxExposer){ exposure,
    .rows = lfx_span_overlap (exposure->rows,
        lfx_cpu_context_section_rows (exposure->context, section)) };
  lfx_reader_init (&self->input, worker, &exposure->context->input);
  self->row = lfx_row_take (worker, exposure->fresh.width);
  if (exposure->params->denoise > 0)
    lfx_denoiser_reader_init (&self->denoiser, &exposure->denoiser, worker,
        section);
  lfx_gain_stage_reader_init (&self->gain_stage, &exposure->gain_stage, worker);
  if (exposure->frame_state->halo == 0)
    return;

  lfx_blur_reader_init (&self->halo, &exposure->halo.blur, worker);
  /* The luma of RGB is dear, and the halo has just read it. */
  const gint lead = lfx_blur_lead (&exposure->halo.blur);
  if (exposure->is_ring && self->input.picture->is_rgb &&
      lead <= MOST_SHARED_ROWS)
    lfx_readers_share_luma (&self->input, &self->halo.gatherer.input, worker,
        lead + ROW_MARGIN);
}

static void
expose_until (LfxExposer *self, gint end)
{
  while (self->rows.start < MIN (end, self->rows.end))
    expose_row (self, self->rows.start++);
}

void
lfx_exposer_keep_ahead (LfxExposer *self, gint end)
{
  const float middle = (float) self->exposure->ring.height / 2;
  const float down = (float) end - middle;

  expose_until (self,
      MAX (end, (gint) (middle + down * self->exposure->factors[down > 0])) +
          ROW_MARGIN);
}

void
lfx_exposer_look_ahead (const LfxExposer *self, LfxLookahead *lookahead,
    gint n_steps)
{
  const LfxExposure *exposure = self->exposure;
  const LfxPicture *input = self->input.picture;
  const LfxPlane *denoised = &exposure->denoiser.denoised;
  const gint y = self->rows.start + 4;
  const gint first_read = y +
      (exposure->frame_state->halo > 0 ? lfx_blur_lead (&exposure->halo.blur)
                                       : 0);

  if (first_read < input->height && input->stride[0] > 0)
    lfx_lookahead_add (lookahead, lfx_picture_locate (input, 0, 0, first_read),
        input->stride[0], n_steps);
  if (exposure->params->denoise > 0)
    lfx_lookahead_add (lookahead, lfx_plane_row (denoised, y), denoised->stride,
        n_steps);
}

static void
expose_section (gconstpointer data, gint section, LfxWorker *worker)
{
  LfxExposer exposer;

  lfx_exposer_init (&exposer, data, worker, section);
  if (lfx_worker_is_ready (worker))
    expose_until (&exposer, exposer.rows.end);
}

/* The last row of the frame shows the one that is furthest behind it. */
static gboolean
prepare_fresh (LfxExposure *self)
{
  const LfxCpuContext *context = self->context;
  const LfxFrameParams *frame = context->frame;

  lfx_warp_mesh_find_factors (frame, self->factors);

  const gint n_rows =
      1 << g_bit_storage ((gint) (CLAMP (1 - self->factors[0], 0, 2) *
                              (float) frame->height / 2) +
          4 * ROW_MARGIN);
  self->is_ring = lfx_cpu_context_count_sections (context) == 1 &&
      n_rows < frame->height && self->is_opaque && !self->has_trail &&
      self->params->blur == 0 && lfx_warp_mesh_is_gentle (frame);
  self->row_mask = self->is_ring ? n_rows - 1 : -1;
  if (!self->is_ring)
    return lfx_cpu_context_reserve_words (context, &self->fresh);
  if (!lfx_plane_reserve (&self->fresh, context->owner, frame->width,
          n_rows + REPEATED_ROWS, sizeof (guint16)))
    return FALSE;
  self->ring = self->fresh;
  self->ring.height = frame->height;
  self->light = &self->ring;
  return TRUE;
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

  return prepare_fresh (self) &&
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

  if (!self->is_ring)
    lfx_cpu_context_run_sections (context, expose_section, self);
  if (params->blur == 0)
    return TRUE;

  /* The trail stays sharp, or it would blur more in every frame. */
  const LfxPlane *sharp = self->light;
  self->light = &self->fresh;
  return lfx_defocus (&self->defocus, context, &frame_state->blur, self->light,
      sharp, self->is_opaque ? NULL : &self->alpha);
}
