/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/exposure.h"
#include "effects/nightvision/cpu/artefacts.h"
#include "effects/nightvision/cpu/tone-curve.h"
#include "pixels/alpha.h"
#include "pixels/lookahead.h"
#include "pixels/luma-grid.h"
#include "pixels/strip.h"

#include "input-stage-kernels.h"
#include "rows-kernels.h"
#include "tube-kernels.h"

#include <string.h>

/* The calls of lfx_lookahead_step for each strip. */
#define STEPS_PER_STRIP 6

typedef struct {
  const LfxCpuContext *context;
  LfxVisionState frame_state;
  LfxExposure exposure;
  LfxArtefacts artefacts;
  LfxGainMap gain_map;
  LfxToneCurve curve;
  gboolean shades_frame; /* with no rows of levels between */
} Vision;

typedef struct {
  const Vision *vision;
  LfxStrip strip;
  LfxLookahead lookahead;
  LfxExposer exposer;
  LfxWarpMesh mesh;
  LfxArtefactsReader artefacts;
  LfxGainMapReader gain_map;
  LfxToneWorker tone_worker;
  LfxShading shading;
  guint16 *light[2], *shaded[2];
  LfxRow input;
} Painter;

/* Bends the light of row @i of the strip, and its alpha, and marks it. */
static void
take_light (Painter *self, gint i, LfxSpan columns)
{
  const LfxExposure *exposure = &self->vision->exposure;
  const gint x = columns.start, y = self->strip.y + i;
  guint16 *light = self->light[i], *alpha = self->strip.rows[i].channel[3];

  lfx_warp_mesh_advance (&self->mesh, y);
  lfx_gain_map_reader_advance (&self->gain_map, y);
  lfx_lookahead_step (&self->lookahead);
  lfx_warp_mesh_sample (&self->mesh, light, exposure->light, columns);
  if (!exposure->is_opaque) {
    lfx_warp_mesh_sample (&self->mesh, alpha, &exposure->alpha, columns);
    lfx_unpremultiply_row (light + x, alpha + x, 1, 1, LFX_EXPOSURE_TOP - 1,
        lfx_span_length (columns));
  }
  lfx_lookahead_step (&self->lookahead);
  lfx_artefacts_mark_light (&self->artefacts, y, columns, light);
}

/* Alpha is bent, so a plain mix would show the input's hidden colours. */
static void
mix_by_alpha (Painter *self, const LfxReader *reader, gint y, const LfxRow *row,
    gdouble mix)
{
  const LfxSpan all = { 0, reader->picture->width };
  const gint n = lfx_padded (all.end);
  guint16 *const *input = self->input.channel, *alpha = row->channel[3],
                 *shares = self->light[0];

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
paint_levels (Painter *self, LfxSpan columns)
{
  const gdouble mix = self->vision->context->frame->params->mix;
  LfxStrip *strip = &self->strip;

  for (gint i = 0; i < strip->n_rows; i++) {
    const LfxRow *row = &strip->rows[i];

    take_light (self, i, columns);
    lfx_shade_row (&self->tone_worker, row, columns, self->light[i],
        &self->gain_map);
    lfx_lookahead_step (&self->lookahead);
    lfx_artefacts_mark_colors (&self->artefacts, strip->y + i, row);
    if (strip->mix != mix)
      mix_by_alpha (self, &strip->writer.reader, strip->y + i, row, mix);
  }
  lfx_strip_fill (strip, (LfxSpan){ 0, columns.start }, 0);
  lfx_strip_write (strip, columns);
}

/* Writes what the kernel has left in scratch rows, of its row @i. */
static void
write_shaded (const Painter *self, gint i, gint y, LfxSpan columns)
{
  const LfxShading *shading = &self->shading;
  const LfxPicture *output = &self->strip.context->output;
  const guint16 *left =
      shading->rows[i].out == self->shaded[i] ? self->shaded[i] : NULL;

  if (!output->is_rgb && !shading->has_chroma_bytes)
    lfx_write_codes (&self->strip.writer, y, columns, left,
        i == 0 ? shading->chroma : NULL);
  else if (left)
    memcpy (lfx_picture_locate (output, 0, columns.start, y), left,
        (gsize) 4 * lfx_span_length (columns));
}

static void
paint_frame (Painter *self, LfxSpan columns)
{
  const LfxToneCurve *curve = &self->vision->curve;
  LfxStrip *strip = &self->strip;
  LfxShading *shading = &self->shading;
  const LfxPicture *output = &strip->context->output;
  const gint n_rows = output->w_sub && !output->h_sub ? 1 : strip->n_rows;
  const gint x = columns.start, n = lfx_span_length (columns);
  /* The kernel writes whole vectors. */
  const gboolean is_direct = n == lfx_padded (n) &&
      (output->is_rgb || output->format->pixel_stride[0] == 1);

  if (shading->n_rows != n_rows)
    lfx_tone_curve_plan_frame (curve, &strip->writer, n_rows, shading);
  shading->has_luma_bytes = is_direct;
  shading->has_chroma_bytes =
      is_direct && output->format->format == GST_VIDEO_FORMAT_NV12;
  shading->chroma = output->is_rgb ? NULL : strip->rows[0].channel[1];
  if (shading->has_chroma_bytes)
    shading->chroma = lfx_picture_locate (output, 1, x, strip->y);

  lfx_strip_fill (strip, (LfxSpan){ 0, columns.start }, 0);
  lfx_strip_claim (strip, columns);
  for (gint first = 0; first < strip->n_rows; first += n_rows) {
    const gint y = strip->y + first;

    for (gint i = 0; i < n_rows; i++) {
      take_light (self, first + i, columns);
      lfx_tone_curve_plan_row (curve, self->light[first + i], &self->gain_map,
          x, shading, i);
      shading->rows[i].out = is_direct
          ? lfx_picture_locate (output, 0, x, y + i)
          : self->shaded[i];
    }
    lfx_shade_frame (shading, n);
    for (gint i = 0; i < n_rows; i++) {
      lfx_lookahead_step (&self->lookahead);
      write_shaded (self, i, y + i, columns);
    }
  }
}

static void
paint_section (gconstpointer data, gint section, LfxWorker *worker)
{
  const Vision *self = data;
  const LfxFrameParams *frame = self->context->frame;
  const gdouble mix = frame->params->mix;
  Painter painter = { self };
  LfxStrip *strip = &painter.strip;

  lfx_strip_init_section (strip, self->context, worker, section);
  strip->has_alpha = !self->exposure.is_opaque;
  /* A mix that rounds to nothing keeps every bit, as the strip sees to. */
  if (mix < 1 && lfx_fraction (mix) > 0 && strip->has_alpha) {
    strip->mix = 1;
    painter.input = lfx_row_take (worker, frame->width);
  }
  for (gint i = 0; i < 2; i++) {
    painter.light[i] = lfx_worker_row (worker, guint16, frame->width);
    painter.shaded[i] = lfx_worker_row (worker, guint16, 2 * frame->width);
  }
  if (self->exposure.is_ring)
    lfx_exposer_init (&painter.exposer, &self->exposure, worker, section);
  lfx_warp_mesh_init (&painter.mesh, worker, frame, self->exposure.light,
      strip->y);
  painter.mesh.row_mask = self->exposure.row_mask;
  lfx_gain_map_reader_init (&painter.gain_map, &self->gain_map, worker,
      strip->y);
  lfx_artefacts_reader_init (&painter.artefacts, &self->artefacts, worker);
  lfx_tone_worker_init (&painter.tone_worker, &self->curve, worker,
      frame->width);

  while (lfx_strip_next (strip)) {
    /* Alpha is bent even where the colour is black. */
    const LfxSpan lit = strip->has_alpha
        ? (LfxSpan){ 0, frame->width }
        : lfx_gain_map_extent (&self->gain_map,
              (LfxSpan){ strip->y, strip->y + strip->n_rows });

    painter.lookahead.n_planes = 0;
    lfx_lookahead_add_picture (&painter.lookahead, &self->context->output,
        strip->y + 4, STEPS_PER_STRIP);
    if (self->exposure.is_ring) {
      lfx_exposer_keep_ahead (&painter.exposer, strip->y + strip->n_rows);
      lfx_exposer_look_ahead (&painter.exposer, &painter.lookahead,
          STEPS_PER_STRIP);
    }
    if (self->shades_frame)
      paint_frame (&painter, lit);
    else
      paint_levels (&painter, lit);
    lfx_strip_fill (strip, (LfxSpan){ lit.end, frame->width }, 0);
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
  if (!lfx_artefacts_prepare (&self->artefacts, context, &self->frame_state,
          LFX_EXPOSURE_TOP / self->exposure.top) ||
      !lfx_gain_map_prepare (&self->gain_map, context, &self->frame_state,
          1 / self->curve.power, self->curve.brightest))
    return;

  self->shades_frame = params->base.mix == 1 && params->blemishes == 0 &&
      self->exposure.is_opaque &&
      lfx_tone_curve_fits_frame (&self->curve, &self->gain_map,
          &context->output);
  lfx_cpu_context_run_sections (context, paint_section, self);
}

const LfxCpuRenderer lfx_nightvision_cpu = { &lfx_nightvision, sizeof (Vision),
  render };
