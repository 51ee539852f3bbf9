/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/denoiser.h"

#include "denoiser-kernels.h"

#include <string.h>

#define WINDOW_REACH (VISION_WINDOW_COLUMNS / 2)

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
lfx_denoiser_feed (const LfxDenoiser *self, gint y, const guint16 *signal)
{
  guint16 *denoised = lfx_plane_row (&self->denoised, y);
  const gint width = self->denoised.width;

  if (self->keeps)
    lfx_denoiser_find_changes (lfx_plane_row (&self->changes, y), signal,
        denoised, lfx_padded (width));
  else
    memcpy (denoised, signal, width * sizeof *signal);
}

void
lfx_denoiser_reader_init (LfxDenoiserReader *self, const LfxDenoiser *denoiser,
    LfxWorker *worker)
{
  *self = (LfxDenoiserReader){ denoiser };
  self->sums = lfx_worker_row (worker, gint16, denoiser->denoised.width);
  self->keeps = lfx_worker_row (worker, guint16, denoiser->denoised.width);
}

/* For row @y, which is even, and the next. */
static void
judge_windows (const LfxDenoiserReader *self, gint y)
{
  const LfxPlane *changes = &self->denoiser->changes;
  const LfxStillness *plan = &self->denoiser->window;
  const gint width = changes->width, n = lfx_padded (width);
  const gint16 *rows[VISION_WINDOW_ROWS];
  gint16 *sums = self->sums;

  for (gint i = 0; i < VISION_WINDOW_ROWS; i++)
    rows[i] =
        lfx_plane_row (changes, CLAMP (y - 1 + i, 0, changes->height - 1));
  lfx_denoiser_sum_down (sums, rows[0], rows[1], rows[2], rows[3], n);
  for (gint i = 1; i <= WINDOW_REACH; i++) {
    sums[-i] = sums[0];
    sums[width - 1 + i] = sums[width - 1];
  }
  lfx_denoiser_judge_window (self->keeps, sums - 3, sums - 2, sums - 1, sums,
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
  lfx_denoiser_average (denoised, lfx_plane_row (&denoiser->changes, y),
      self->keeps, plan->moved, plan->span, plan->whole, plan->fraction,
      lfx_padded (denoiser->denoised.width));
  return denoised;
}
