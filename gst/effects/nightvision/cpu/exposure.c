/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/exposure.h"

#include "effects/nightvision/cpu/warp-mesh.h"

#include "tube-orc.h"

static const LfxVisionParams *
params_of (const LfxExposure *self)
{
  return (const LfxVisionParams *) self->context->frame->params;
}

static void
read_planes (const LfxExposure *self, const LfxAccess *input, gint y,
    LfxSpan columns)
{

  lfx_read_luma (input, y, columns, lfx_plane_row (&self->luma, y));
  if (input->picture->has_alpha)
    lfx_read_alpha (input, y, columns, lfx_plane_row (&self->alpha, y));
}

static LfxSpan
exposed_rows (const LfxExposure *self, gint band)
{
  LfxSpan rows = lfx_band_rows (band, self->rows.end);

  return (LfxSpan){ MAX (rows.start, self->rows.start), rows.end };
}

static void
read_band (gconstpointer data, gint band, LfxWorker *worker)
{
  const LfxExposure *self = data;
  LfxAccess input = lfx_access_take (worker, &self->context->input);
  LfxSpan rows = exposed_rows (self, band);

  for (gint y = rows.start; y < rows.end; y++)
    read_planes (self, &input, y, self->columns);
}

/* Fills the planes on the way, while the row is in cache. */
static void
read_excess (gconstpointer data, const LfxAccess *input, gint y,
    LfxSpan columns, const LfxRow *row)
{
  const LfxExposure *self = data;
  float threshold = (float) params_of (self)->halo_threshold;
  float slope = vision_excess (threshold + 1, threshold) * 255 / LFX_LEVEL_ONE;

  read_planes (self, input, y, columns);
  /* Starting half a step early rounds. */
  input->kernels->excess (row->channel[0] + columns.start,
      (guint16 *) lfx_plane_row (&self->luma, y) + columns.start,
      (gint) MAX (threshold * LFX_LEVEL_ONE - 0.49f / slope, 0),
      lfx_fraction (slope), columns.end - columns.start);
}

static void
shape_halo (gconstpointer data, const LfxKernels *kernels,
    guint16 *const out[3], guint16 *const in[3], gint n)
{
  const float knee = ((const LfxExposure *) data)->frame_state->halo_knee;
  const guint16 *blurred = in[0];
  guint16 *restrict halo = out[0];

  for (gint i = 0; i < n; i++)
    halo[i] = (guint16) (gint) (0xff00 *
        vision_halo ((float) blurred[i] * (1.0f / 0xff00), knee));
}

static LfxSpan
exposed_columns (gconstpointer data, LfxSpan rows)
{
  const LfxExposure *self = data;

  return rows.start < self->rows.end && rows.end > self->rows.start
      ? self->columns
      : (LfxSpan){ 0, 0 };
}

static const LfxBlurHooks halo_hooks = { 1, read_excess, shape_halo,
  exposed_columns };

static void
expose_band (gconstpointer data, gint band, LfxWorker *worker)
{
  const LfxExposure *self = data;
  const gdouble halo_share =
      self->frame_state->halo / self->top * LFX_LEVEL_ONE / 0xff00;
  const gint gain = lfx_fraction (self->frame_state->gain / self->top);
  LfxSpan rows = exposed_rows (self, band);
  const gint x = self->columns.start, n = self->columns.end - x;
  LfxBlurReader halo;

  if (halo_share > 0)
    lfx_blur_reader_init (&halo, &self->halo, worker);
  for (gint y = rows.start; y < rows.end; y++) {
    guint16 *levels = (guint16 *) lfx_plane_row (&self->luma, y) + x;

    if (halo_share > 0) {
      lfx_blur_reader_seek (&halo, y);
      gdouble lower = halo_share * halo.toward_lower / 65536;
      worker->kernels->expose (levels, halo.upper[0] + x, halo.lower[0] + x,
          gain, lfx_fraction (halo_share - lower), lfx_fraction (lower), n);
    } else {
      worker->kernels->expose (levels, levels, levels, gain, 0, 0, n);
    }
    if (self->has_trail)
      lfx_orc_persist (lfx_plane_row (&self->trail, y), levels,
          self->trail_decay, n);
  }
}

void
lfx_exposure_take (LfxExposure *self, const LfxCpuContext *context,
    const LfxVisionState *frame_state)
{
  const LfxFrameParams *frame = context->frame;
  const gint n_bands = lfx_count_bands (frame->height);

  self->context = context;
  self->frame_state = frame_state;
  /* A trail must be whole, since the next frame may show more of it. */
  gdouble persistence = params_of (self)->persistence;
  self->columns = persistence > 0 ? (LfxSpan){ 0, frame->width }
                                  : lfx_knots_extent (frame, frame->width);
  self->rows = persistence > 0 ? (LfxSpan){ 0, frame->height }
                               : lfx_knots_extent (frame, frame->height);
  lfx_plane_resize (&self->luma, frame->width, frame->height, sizeof (guint16));
  if (context->input.has_alpha)
    lfx_plane_resize (&self->alpha, frame->width, frame->height,
        sizeof (guint16));
  if (frame_state->halo > 0)
    lfx_blur_gather (&self->halo, &frame_state->halo_blur, &context->input,
        context->workers, &halo_hooks, self);
  else
    lfx_workers_run (context->workers, n_bands, read_band, self);

  /* The scale must hold what is left of the brightest trail too. */
  gdouble trail_top =
      self->has_trail ? self->top * lfx_frame_decay (frame, persistence) : 0;
  self->top =
      MAX (MAX (frame_state->gain + frame_state->halo, trail_top), 1e-6);
  self->trail_decay = lfx_fraction (trail_top / self->top);
  self->has_trail = persistence > 0;
  self->light = self->has_trail ? &self->trail : &self->luma;

  if (self->has_trail)
    lfx_plane_resize (&self->trail, frame->width, frame->height,
        sizeof (guint16));
  if (self->has_trail || frame_state->halo > 0)
    lfx_workers_run (context->workers, n_bands, expose_band, self);
}

void
lfx_exposure_release (LfxExposure *self)
{
  lfx_plane_clear (&self->luma);
  lfx_plane_clear (&self->alpha);
  lfx_plane_clear (&self->trail);
  lfx_blur_release (&self->halo);
  self->has_trail = FALSE;
}
