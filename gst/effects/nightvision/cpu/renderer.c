/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/exposure.h"
#include "effects/nightvision/cpu/artefacts.h"
#include "effects/nightvision/cpu/tone-curve.h"
#include "pixels/alpha.h"
#include "pixels/luma-grid.h"
#include "pixels/strip.h"

#include "input-stage-kernels.h"
#include "rows-kernels.h"
#include "tube-kernels.h"

#include <string.h>

typedef struct {
  const LfxCpuContext *context;
  LfxVisionState frame_state;
  LfxExposure exposure;
  LfxArtefacts artefacts;
  LfxGainMap gain_map;
  LfxToneCurve curve;
} Vision;

typedef struct {
  const LfxExposure *exposure;
  LfxWarpMesh mesh;
  LfxArtefactsReader artefacts;
  LfxGainMapReader gain_map;
  LfxToneWorker tone_worker;
  guint16 *light;
  LfxRow input;
} Painter;

static void
paint_row (Painter *self, gint y, LfxSpan columns, const LfxRow *row)
{
  const LfxExposure *exposure = self->exposure;
  const gint x = columns.start;

  lfx_warp_mesh_advance (&self->mesh, y);
  lfx_gain_map_reader_advance (&self->gain_map, y);
  lfx_warp_mesh_sample (&self->mesh, self->light, exposure->light, columns);
  if (!exposure->is_opaque) {
    lfx_warp_mesh_sample (&self->mesh, row->channel[3], &exposure->alpha,
        columns);
    lfx_unpremultiply_row (self->light + x, row->channel[3] + x, 1, 1,
        LFX_EXPOSURE_TOP - 1, lfx_span_length (columns));
  }
  lfx_artefacts_mark_light (&self->artefacts, y, columns, self->light);
  lfx_shade_row (&self->tone_worker, row, columns, self->light,
      &self->gain_map);
  lfx_artefacts_mark_colors (&self->artefacts, y, row);
}

/* Alpha is bent, so a plain mix would show the input's hidden colours. */
static void
mix_by_alpha (Painter *self, const LfxReader *reader, gint y, const LfxRow *row,
    gdouble mix)
{
  const LfxSpan all = { 0, reader->picture->width };
  const gint n = lfx_padded (all.end);
  guint16 *const *input = self->input.channel, *alpha = row->channel[3],
                 *shares = self->light;

  lfx_read_rgb (reader, y, all, 1, &self->input);
  lfx_read_alpha (reader, y, all, input[3]);
  memcpy (shares, alpha, n * sizeof *shares);
  lfx_rows_lerp (alpha, input[3], alpha, lfx_fraction (mix), n);
  lfx_unpremultiply_row (shares, alpha, 1,
      (float) (mix * 65536 / LFX_LEVEL_ONE), G_MAXUINT16, all.end);
  for (gint c = 0; c < 3; c++) {
    /* Rounding would let a trace of them through. */
    lfx_input_stage_hide (input[c], input[3], n);
    lfx_tube_mix_by_shares (row->channel[c], input[c], shares, n);
  }
}

static void
paint_band (gconstpointer data, gint band, LfxWorker *worker)
{
  const Vision *self = data;
  const LfxFrameParams *frame = self->context->frame;
  Painter painter = { &self->exposure };
  const gdouble mix = frame->params->mix;
  /* A mix that rounds to nothing keeps every bit, as the strip sees to. */
  const gboolean mixes =
      mix < 1 && lfx_fraction (mix) > 0 && !self->exposure.is_opaque;
  LfxStrip strip;

  lfx_strip_init (&strip, self->context, worker, band);
  strip.has_alpha = !self->exposure.is_opaque;
  if (mixes) {
    strip.mix = 1;
    painter.input = lfx_row_take (worker, frame->width);
  }
  painter.light = lfx_worker_row (worker, guint16, frame->width);
  lfx_warp_mesh_init (&painter.mesh, worker, frame, self->exposure.light,
      strip.y);
  lfx_gain_map_reader_init (&painter.gain_map, &self->gain_map, worker,
      strip.y);
  lfx_artefacts_reader_init (&painter.artefacts, &self->artefacts, worker);
  lfx_tone_worker_init (&painter.tone_worker, &self->curve, worker,
      frame->width);

  while (lfx_strip_next (&strip)) {
    /* Alpha is bent even where the colour is black. */
    const LfxSpan lit = strip.has_alpha
        ? (LfxSpan){ 0, frame->width }
        : lfx_gain_map_extent (&self->gain_map,
              (LfxSpan){ strip.y, strip.y + strip.n_rows });

    for (gint i = 0; i < strip.n_rows; i++) {
      paint_row (&painter, strip.y + i, lit, &strip.rows[i]);
      if (mixes)
        mix_by_alpha (&painter, &strip.writer.reader, strip.y + i,
            &strip.rows[i], mix);
    }
    lfx_strip_fill (&strip, (LfxSpan){ 0, lit.start }, 0);
    lfx_strip_write (&strip, lit);
    lfx_strip_fill (&strip, (LfxSpan){ lit.end, frame->width }, 0);
  }
}

static void
render (gpointer state, const LfxCpuContext *context)
{
  const LfxVisionParams *params =
      (const LfxVisionParams *) context->frame->params;
  Vision *self = state;
  LfxLumaGrid luma_grid;

  self->context = context;
  if (lfx_vision_is_metered (params))
    lfx_cpu_luma_grid_by (context, lfx_input_stage_sense, params, &luma_grid);
  lfx_vision_state_advance (&self->frame_state, context->frame, &luma_grid);
  if (!lfx_exposure_take (&self->exposure, context, &self->frame_state))
    return;

  lfx_tone_curve_init (&self->curve, params, self->exposure.top);
  if (lfx_artefacts_prepare (&self->artefacts, context, &self->frame_state,
          LFX_EXPOSURE_TOP / self->exposure.top) &&
      lfx_gain_map_prepare (&self->gain_map, context, &self->frame_state,
          1 / self->curve.power, self->curve.brightest))
    lfx_cpu_context_run_bands (context, paint_band, self);
}

const LfxCpuRenderer lfx_nightvision_cpu = { &lfx_nightvision, sizeof (Vision),
  render };
