/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/exposure.h"

#include "effects/nightvision/cpu/artefacts.h"
#include "effects/nightvision/cpu/warp-mesh.h"

#include "gain-stage-kernels.h"
#include "input-stage-kernels.h"
#include "tube-kernels.h"

#include <string.h>

/* Fills the planes, and leaves the row's excess in its first channel. */
static void
expose_row (gconstpointer data, const LfxReader *input, gint y, LfxSpan columns,
    const LfxRow *row)
{
  const LfxExposure *self = data;
  const gint x = columns.start, n = lfx_padded (lfx_span_length (columns));
  guint16 *signal =
      lfx_input_stage_sense (self->params, input, y, columns, row) + x;
  guint16 *luma = row->channel[0] + x, *excess = luma;
  guint16 *fresh = (guint16 *) lfx_plane_row (&self->fresh, y) + x;
  guint16 *alpha = self->is_opaque ? NULL : lfx_plane_row (&self->alpha, y);

  if (alpha)
    lfx_read_alpha (input, y, columns, alpha);
  if (self->params->denoise > 0) {
    if (alpha)
      lfx_input_stage_hide (signal, alpha + x, n);
    lfx_denoiser_feed (&self->denoiser, y, signal);
  } else if (!self->is_plain) {
    memcpy (fresh, signal, n * sizeof *signal);
  }

  if (self->is_plain)
    lfx_tube_expose (fresh, excess, luma,
        lfx_fraction (self->frame_state->gain / self->top), self->threshold,
        self->most_excess, self->excess_factor, n);
  else if (self->frame_state->halo > 0)
    lfx_tube_find_excess (excess, luma, self->threshold, self->most_excess,
        self->excess_factor, n);
  if (alpha)
    lfx_tube_weigh_by_alpha (excess, alpha + x, n);
}

static LfxSpan
exposed_rows (const LfxExposure *self, gint band)
{
  LfxSpan rows = lfx_band_rows (band, self->rows.end);

  return (LfxSpan){ MAX (rows.start, self->rows.start), rows.end };
}

static void
expose_band (gconstpointer data, gint band, LfxWorker *worker)
{
  const LfxExposure *self = data;
  const LfxSpan rows = exposed_rows (self, band);
  const LfxRow row = lfx_row_take (worker, self->fresh.width);
  LfxReader input;

  lfx_reader_init (&input, worker, &self->context->input);
  if (!lfx_worker_is_ready (worker))
    return;
  for (gint y = rows.start; y < rows.end; y++)
    expose_row (self, &input, y, self->columns, &row);
}

static void
shape_halo (gconstpointer data, guint16 *const out[4], guint16 *const in[4],
    gint n)
{
  const LfxExposure *self = data;
  const float knee = self->frame_state->halo_knee;
  const float per_word = self->excess_per_word, words = self->halo_words;
  const guint16 *blurred = in[0];
  guint16 *restrict halo = out[0];

  for (gint i = 0; i < n; i++)
    halo[i] = (guint16) (gint) (words *
        vision_halo ((float) blurred[i] * per_word, knee));
}

static LfxSpan
exposed_columns (gconstpointer data, LfxSpan rows)
{
  const LfxExposure *self = data;

  return rows.start < self->rows.end && rows.end > self->rows.start
      ? self->columns
      : (LfxSpan){ 0, 0 };
}

static const LfxBlurHooks halo_hooks = { .n_channels = 1,
  .is_sparse = TRUE,
  .read = expose_row,
  .map = shape_halo,
  .n_results = 1,
  .wanted = exposed_columns };

/* @shares is a row of local gain's map, or NULL. */
static void
add_halo (LfxBlurReader *halo, gint y, const guint16 *shares, guint16 *light,
    LfxSpan exposed)
{
  lfx_blur_reader_seek (halo, y);

  const LfxSpan columns = lfx_span_overlap (exposed, halo->columns);
  const gint x = columns.start, n = lfx_padded (lfx_span_length (columns));
  const guint16 *upper = halo->upper[0] + x, *lower = halo->lower[0] + x;
  const gint weight = halo->toward_lower / 2;
  if (shares)
    lfx_gain_stage_add_thinned_halo (light + x, upper, lower, shares + x,
        0x8000 - weight, weight, n);
  else
    lfx_tube_add_halo (light + x, upper, lower, 0x8000 - weight, weight, n);
}

/* Adds what needs the whole frame, or the last one. */
static void
finish_band (gconstpointer data, gint band, LfxWorker *worker)
{
  const LfxExposure *self = data;
  const gboolean has_halo = self->frame_state->halo > 0;
  const LfxSpan rows = exposed_rows (self, band);
  const gint x = self->columns.start,
             n = lfx_padded (lfx_span_length (self->columns));
  const gboolean denoises = self->params->denoise > 0;
  LfxDenoiserReader denoiser;
  LfxGainStageReader gain_stage;
  LfxBlurReader halo;
  const guint16 *halo_shares = NULL;

  if (denoises)
    lfx_denoiser_reader_init (&denoiser, &self->denoiser, worker);
  if (!self->is_plain) {
    lfx_gain_stage_reader_init (&gain_stage, &self->gain_stage, worker);
    if (self->gain_stage.is_local)
      halo_shares = gain_stage.maps[LFX_LOCAL_HALO];
  }
  if (has_halo)
    lfx_blur_reader_init (&halo, &self->halo, worker);
  if (!lfx_worker_is_ready (worker))
    return;

  for (gint y = rows.start; y < rows.end; y++) {
    guint16 *light = lfx_plane_row (&self->fresh, y);

    if (!self->is_plain)
      lfx_amplify_row (&gain_stage, y, self->columns, light,
          denoises ? lfx_denoiser_reader_take (&denoiser, y) : light);
    if (has_halo)
      add_halo (&halo, y, halo_shares, light, self->columns);
    if (!self->is_opaque)
      lfx_tube_weigh_by_alpha (light + x,
          (guint16 *) lfx_plane_row (&self->alpha, y) + x, n);
    if (self->has_trail)
      lfx_tube_persist (lfx_plane_row (&self->trail, y), light,
          self->trail_decay, n);
  }
}

/* Makes the words of each step as large as the brightest input allows. */
static void
choose_scales (LfxExposure *self, const LfxVisionParams *params)
{
  const LfxFrameParams *frame = self->context->frame;
  const LfxVisionState *state = self->frame_state;
  const float threshold = (float) params->halo_threshold,
              brightest = (float) (1 / frame->white);
  const gdouble most_halo = state->halo *
      MAX (vision_halo (vision_excess (brightest, threshold), state->halo_knee),
          1);
  const gdouble faded = self->has_trail && self->trail.data
      ? self->top * lfx_frame_decay (frame, params->persistence)
      : 0;
  gdouble top = lfx_gain_stage_find_top (frame, state) + most_halo;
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

  self->threshold = lfx_level (threshold);
  self->most_excess = lfx_level (brightest) - self->threshold;
  self->excess_factor =
      (0xffff - LFX_ROUNDING_BIAS) / MAX (self->most_excess, 1);
  self->excess_per_word = vision_excess (threshold + 1, threshold) /
      (float) (LFX_LEVEL_ONE * self->excess_factor);
  self->halo_words = (float) (2 * LFX_EXPOSURE_TOP * state->halo / self->top);
}

static gboolean
prepare_steps (LfxExposure *self)
{
  const LfxCpuContext *context = self->context;

  return lfx_cpu_context_reserve_words (context, &self->fresh) &&
      (!self->has_trail ||
          lfx_cpu_context_reserve_words (context, &self->trail)) &&
      (self->is_opaque ||
          lfx_cpu_context_reserve_words (context, &self->alpha)) &&
      (self->params->denoise == 0 ||
          lfx_denoiser_prepare (&self->denoiser, context, self->frame_state)) &&
      (self->is_plain ||
          lfx_gain_stage_prepare (&self->gain_stage, context, self->frame_state,
              LFX_EXPOSURE_TOP / self->top));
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
  self->is_plain = params->infrared == 0 && params->denoise == 0 &&
      !lfx_vision_has_local_maps (params) && params->shoulder == 0;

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

  if (frame_state->halo == 0)
    lfx_cpu_context_run_bands (context, expose_band, self);
  else if (!lfx_blur_gather (&self->halo, context, &frame_state->halo_blur,
               &halo_hooks, self))
    return FALSE;
  if (frame_state->halo > 0 || !self->is_opaque || self->has_trail ||
      !self->is_plain)
    lfx_cpu_context_run_bands (context, finish_band, self);
  if (params->blur == 0)
    return TRUE;

  /* The trail stays sharp, or it would blur more in every frame. */
  const LfxPlane *sharp = self->light;
  self->light = &self->fresh;
  return lfx_defocus (&self->defocus, context, &frame_state->blur, self->light,
      sharp, self->is_opaque ? NULL : &self->alpha);
}
