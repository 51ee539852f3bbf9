/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/exposure.h"
#include "effects/nightvision/cpu/gain-map.h"

#include "pixels-orc.h"

typedef struct {
  LfxVisionState frame_state;
  LfxExposure exposure;
  LfxNoise noise;
  LfxCurve curve;
  gdouble curve_contrast;

  const LfxCpuContext *context;
  const LfxVisionParams *params;
  LfxTone tone;
  /* At a contrast of 2 the veil's root can go inside the square, and then all
   * of the shading fits 16 bits. */
  gboolean as_roots;
} Vision;

typedef struct {
  const Vision *vision;
  const LfxKernels *kernels;
  LfxKnots knots;
  LfxVeiler veiler;
  guint16 *levels;
} Painter;

static void
warp (const Painter *painter, const LfxPlane *plane)
{
  gint32 *const *knots = painter->knots.values;

  painter->kernels->warp (painter->levels, plane, knots[LFX_KNOT_X],
      knots[LFX_KNOT_Y], plane->width);
}

static LfxSquareTone
square_tone (const LfxTone *tone, gdouble root)
{
  const gdouble white = root * LFX_ROOT_WHITE;
  LfxSquareTone square = { lfx_fraction (white * tone->gain / 2) };

  /* The 1 makes up for two truncations. */
  for (gint c = 0; c < 3; c++)
    square.offset[c] = (guint16) (white * tone->offset[c] + 1.5);
  return square;
}

static void
paint_row (Painter *painter, gint y, const LfxRow *row)
{
  const Vision *self = painter->vision;
  const gint width = self->context->frame->width;
  LfxVeiler *veiler = &painter->veiler;

  lfx_knots_advance (&painter->knots, y);
  warp (painter, self->exposure.light);
  if (self->as_roots) {
    LfxSquareTone tone = square_tone (&self->tone,
        lfx_veiler_fill_roots (veiler, &painter->knots, y));
    painter->kernels->shade_square (row->channel, painter->levels,
        veiler->roots, &tone, width);
  } else {
    lfx_veiler_fill (veiler, &painter->knots, y);
    painter->kernels->shade (row->channel, painter->levels, veiler->channels,
        &self->tone, width);
  }

  if (self->context->input.has_alpha) {
    warp (painter, &self->exposure.alpha);
    lfx_orc_levels_to_bytes (row->channel[3], painter->levels, 0, width);
  }
}

static void
paint_band (gconstpointer data, gint band, LfxWorker *worker)
{
  const Vision *self = data;
  const LfxFrameParams *frame = self->context->frame;
  Painter painter = { self, worker->kernels };
  LfxStrip strip;

  lfx_strip_init (&strip, self->context, worker, band);
  painter.levels = lfx_worker_row (worker, guint16, frame->width);
  lfx_knots_init (&painter.knots, worker, frame, self->exposure.light,
      self->as_roots, strip.y);
  lfx_veiler_init (&painter.veiler, worker, frame, &self->frame_state,
      &self->noise, strip.y);

  while (lfx_strip_next (&strip)) {
    for (gint i = 0; i < strip.n_rows; i++)
      paint_row (&painter, strip.y + i, &strip.rows[i]);
    strip.has_alpha = TRUE;
    lfx_strip_write (&strip);
  }
}

static void
prepare_tone (Vision *self)
{
  const LfxVisionParams *params = self->params;
  gdouble brightest = 0;

  self->tone.gain = (float) self->exposure.top / LFX_LEVEL_ONE;
  for (gint c = 0; c < 3; c++) {
    float offset =
        (float) params->brightness + lfx_color_channel (params->color, c);

    self->tone.offset[c] = MAX (offset, LFX_CURVE_FLOOR);
    brightest = MAX (brightest, self->exposure.top + offset);
  }

  self->as_roots = params->contrast == 2 && !params->vignette_image &&
      !params->scanline_image && !params->noise_image &&
      brightest * lfx_veil_max_root (params) * LFX_ROOT_WHITE < 65000 &&
      lfx_knots_can_hold_roots (self->context->frame);

  if (!self->as_roots &&
      (!self->tone.curve || self->curve_contrast != params->contrast)) {
    lfx_curve_init (&self->curve, vision_tone, (float) params->contrast);
    self->curve_contrast = params->contrast;
    self->tone.curve = &self->curve;
  }
}

static void
render (gpointer state, const LfxCpuContext *context)
{
  const LfxFrameParams *frame = context->frame;
  Vision *self = state;
  LfxLumaGrid luma_grid;

  self->context = context;
  self->params = (const LfxVisionParams *) frame->params;
  if (self->params->auto_gain.enabled)
    lfx_cpu_luma_grid (context, &luma_grid);
  lfx_vision_state_advance (&self->frame_state, frame, &luma_grid);
  lfx_exposure_take (&self->exposure, context, &self->frame_state);

  prepare_tone (self);
  lfx_veil_prepare_noise (&self->noise, frame, &self->frame_state,
      self->as_roots);
  lfx_workers_run (context->workers, lfx_count_bands (frame->height),
      paint_band, self);
}

static void
release (gpointer state)
{
  Vision *self = state;

  lfx_exposure_release (&self->exposure);
  lfx_noise_release (&self->noise);
}

const LfxCpuRenderer lfx_nightvision_cpu = { &lfx_nightvision, sizeof (Vision),
  render, release };
