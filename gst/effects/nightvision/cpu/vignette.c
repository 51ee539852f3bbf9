/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/vignette.h"

#include "dsp/power.h"

static gint *
margins_of (const LfxVignette *self)
{
  return lfx_plane_row (&self->margins, 0);
}

static void
draw_band (gconstpointer data, gint band, LfxWorker *worker)
{
  const LfxVignette *self = data;
  const LfxSpan rows = lfx_band_rows (band, self->layer.plane.height);
  const gint width = self->layer.plane.width, half = (width + 1) / 2;
  float *layer = lfx_worker_row (worker, float, half);

  if (!lfx_worker_is_ready (worker))
    return;
  for (gint y = rows.start; y < rows.end; y++) {
    guint16 *row = lfx_plane_row (&self->layer.plane, y);
    gint margin = 0;

    lfx_vignette_evaluate (layer, &self->settings, 1.0f / (float) width,
        ((float) (y << self->settings.row_shift) + 0.5f) /
                (float) self->frame_height -
            0.5f,
        lfx_padded (half));
    lfx_power (row, layer, self->settings.exponent, 65536, lfx_padded (half));
    lfx_vignette_mirror (row, width);
    while (margin < half && row[margin] == 0)
      margin++;
    margins_of (self)[y] = margin;
  }
}

/* Between two rows that it keeps, the layer is wrong at its rim by about what
 * it rises in that distance, which is three times the square of the clearance.
 */
static gint
choose_row_shift (const LfxFrameParams *frame, gdouble brightest)
{
  const LfxVisionParams *params = (const LfxVisionParams *) frame->params;
  const gdouble steepest =
      params->scale * (1 + 1.5 * fabs (params->distortion));
  const gdouble per_row =
      (vision_clearance (0) - vision_clearance (1)) * steepest / frame->height;
  gint shift = 0;

  while (shift < 3 &&
      3 * MAX (brightest, 100) * pow (per_row * (2 << shift), 2) < 0.2)
    shift++;
  return shift;
}

gboolean
lfx_vignette_prepare (LfxVignette *self, const LfxCpuContext *context,
    gdouble exponent, gdouble brightest)
{
  const LfxFrameParams *frame = context->frame;
  const LfxVisionParams *params = (const LfxVisionParams *) frame->params;
  const LfxVignetteSettings settings = { (float) params->distortion,
    (float) params->scale, (float) params->vignette, (float) exponent,
    choose_row_shift (frame, brightest) };
  const gint n_rows = (frame->height / 2 >> settings.row_shift) + 2;

  if (!lfx_keyed_plane_renew (&self->layer, context->owner, frame->width,
          n_rows, sizeof (guint16),
          (LfxPlaneKey){ { settings.distortion, settings.scale,
              settings.strength, settings.exponent, settings.row_shift } }) ||
      !lfx_plane_reserve (&self->margins, context->owner, n_rows,
          LFX_SINGLE_ROW, sizeof (gint)))
    return !context->owner->failed;

  self->settings = settings;
  self->frame_height = frame->height;
  lfx_workers_run (context->workers, lfx_count_bands (n_rows), draw_band, self);
  return TRUE;
}

static gint
fold (const LfxVignette *self, gint y)
{
  return MIN (y, self->frame_height - 1 - y);
}

LfxVignetteRow
lfx_vignette_row (const LfxVignette *self, gint y)
{
  const gint shift = self->settings.row_shift, at = fold (self, y);
  const gint nearer = (at + (1 << shift >> 1)) >> shift,
             past = at - (nearer << shift);

  return (LfxVignetteRow){ lfx_plane_row (&self->layer.plane, nearer),
    lfx_plane_row (&self->layer.plane, nearer + (past > 0) - (past < 0)),
    MIN (ABS (past) << (16 - shift), G_MAXINT16) };
}

LfxSpan
lfx_vignette_extent (const LfxVignette *self, LfxSpan rows)
{
  const gint width = self->layer.plane.width;
  gint margin = width;

  for (gint y = rows.start; y < rows.end; y++) {
    const gint *margins =
        margins_of (self) + (fold (self, y) >> self->settings.row_shift);

    margin = MIN (margin, MIN (margins[0], margins[1]));
  }
  if (2 * margin >= width)
    return (LfxSpan){ 0, 0 };
  return (LfxSpan){ margin & ~31, MIN ((width - margin + 31) & ~31, width) };
}
