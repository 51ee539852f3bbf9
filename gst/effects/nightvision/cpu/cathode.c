/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/cathode.h"

#include "cathode-kernels.h"

#include <string.h>

#define WINDOW_REACH (VISION_WINDOW_COLUMNS / 2)

guint16 *
lfx_cathode_sense (gconstpointer params, const LfxReader *input, gint y,
    LfxSpan columns, const LfxRow *row)
{
  const gdouble infrared = ((const LfxVisionParams *) params)->infrared;
  guint16 *const *rows = row->channel;
  const LfxRow colors = { { rows[1], rows[2], rows[3] } };
  const gint x = columns.start;

  lfx_read_luma (input, y, columns, rows[0]);
  if (infrared == 0)
    return rows[0];

  lfx_read_rgb (input, y, columns, 2, &colors);
  lfx_cathode_kernels (input->target)
      ->sense_infrared (rows[1] + x, rows[0] + x, rows[1] + x, rows[2] + x,
          rows[3] + x, lfx_fraction (vision_warmth (0.25f, 0, 0)),
          lfx_fraction (vision_warmth (0, 0.25f, 0)),
          lfx_fraction (vision_warmth (0, 0, -0.25f)),
          lfx_level (VISION_NEUTRAL_WARMTH / 2),
          lfx_fraction (1 - VISION_BLUE_FLOOR), lfx_fraction (infrared),
          lfx_padded (lfx_span_length (columns)));
  return rows[1];
}

/* @still and @moved are in units of @unit levels. */
static LfxStillness
plan_stillness (gdouble still, gdouble moved, gdouble unit, gdouble keep)
{
  LfxStillness plan = { (gint) lround (moved * unit),
    (gint) lround ((moved - still) * unit) };

  plan.whole = G_MAXUINT16 / plan.span;
  plan.fraction = lfx_fraction (keep * 0x8000 / (plan.span * plan.whole));
  return plan;
}

gboolean
lfx_denoiser_prepare (LfxDenoiser *self, const LfxCpuContext *context,
    const LfxVisionState *frame_state)
{
  const gdouble keep = frame_state->denoise_keep,
                noise = frame_state->camera_noise.deviation * LFX_LEVEL_ONE;

  self->keeps = keep > 0 && self->denoised.data;
  if (self->keeps) {
    self->window = plan_stillness (VISION_WINDOW_STILL, VISION_WINDOW_MOVED,
        noise * VISION_WINDOW_COLUMNS * VISION_WINDOW_ROWS, keep);
    self->pixel =
        plan_stillness (VISION_PIXEL_STILL, VISION_PIXEL_MOVED, noise, keep);
  }
  return lfx_cpu_context_reserve_words (context, &self->denoised) &&
      lfx_cpu_context_reserve_words (context, &self->changes);
}

void
lfx_denoiser_feed (const LfxDenoiser *self, LfxTarget target, gint y,
    const guint16 *signal)
{
  guint16 *denoised = lfx_plane_row (&self->denoised, y);
  const gint width = self->denoised.width;

  if (self->keeps)
    lfx_cathode_kernels (target)->find_changes (lfx_plane_row (&self->changes,
                                                    y),
        signal, denoised, lfx_padded (width));
  else
    memcpy (denoised, signal, width * sizeof *signal);
}

void
lfx_denoiser_reader_init (LfxDenoiserReader *self, const LfxDenoiser *denoiser,
    LfxWorker *worker)
{
  *self = (LfxDenoiserReader){ denoiser, worker->target };
  self->sums = lfx_worker_row (worker, gint16, denoiser->denoised.width);
  self->keeps = lfx_worker_row (worker, guint16, denoiser->denoised.width);
}

/* For row @y, which is even, and the next. */
static void
judge_windows (const LfxDenoiserReader *self, gint y)
{
  const LfxCathodeKernels *kernels = lfx_cathode_kernels (self->target);
  const LfxPlane *changes = &self->denoiser->changes;
  const LfxStillness *plan = &self->denoiser->window;
  const gint width = changes->width, n = lfx_padded (width);
  const gint16 *rows[VISION_WINDOW_ROWS];
  gint16 *sums = self->sums;

  for (gint i = 0; i < VISION_WINDOW_ROWS; i++)
    rows[i] =
        lfx_plane_row (changes, CLAMP (y - 1 + i, 0, changes->height - 1));
  kernels->sum_down (sums, rows[0], rows[1], rows[2], rows[3], n);
  for (gint i = 1; i <= WINDOW_REACH; i++) {
    sums[-i] = sums[0];
    sums[width - 1 + i] = sums[width - 1];
  }
  kernels->judge_window (self->keeps, sums - 3, sums - 2, sums - 1, sums,
      sums + 1, sums + 2, sums + 3, plan->moved, plan->span, plan->whole,
      plan->fraction, n);
}

const guint16 *
lfx_denoiser_reader_take (const LfxDenoiserReader *self, gint y)
{
  const LfxDenoiser *denoiser = self->denoiser;
  const LfxStillness *plan = &denoiser->pixel;
  guint16 *denoised = lfx_plane_row (&denoiser->denoised, y);

  if (!denoiser->keeps)
    return denoised;
  if (y % 2 == 0)
    judge_windows (self, y);
  lfx_cathode_kernels (self->target)
      ->denoise (denoised, lfx_plane_row (&denoiser->changes, y), self->keeps,
          plan->moved, plan->span, plan->whole, plan->fraction,
          lfx_padded (denoiser->denoised.width));
  return denoised;
}
