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

  plan.shift = 16 - (gint) g_bit_storage (plan.span);
  plan.fraction = lfx_fraction (keep * 0x8000 / (plan.span << plan.shift));
  return plan;
}

/* A section's windows reach a row into the next, which may have moved on. */
static gboolean
keep_seams (LfxDenoiser *self)
{
  const gint n_seams = lfx_cpu_context_count_sections (self->context) - 1;
  const gint width = self->denoised.width;

  if (n_seams > 0 &&
      !lfx_plane_reserve (&self->seams, self->context->owner, width,
          2 * n_seams, sizeof (guint16)))
    return FALSE;
  for (gint i = 0; i < 2 * n_seams; i++) {
    const gint y = lfx_cpu_context_section_rows (self->context, i / 2).end;

    memcpy (lfx_plane_row (&self->seams, i),
        lfx_plane_row (&self->denoised, y - 1 + i % 2),
        width * sizeof (guint16));
  }
  return TRUE;
}

gboolean
lfx_denoiser_prepare (LfxDenoiser *self, const LfxCpuContext *context,
    const LfxVisionState *frame_state)
{
  const gdouble keep = frame_state->denoise_keep,
                noise = frame_state->camera_noise.deviation * LFX_LEVEL_ONE;

  self->context = context;
  self->keeps = keep > 0 && self->denoised.data;
  if (self->keeps) {
    self->window = plan_stillness (VISION_WINDOW_STILL, VISION_WINDOW_MOVED,
        noise * VISION_WINDOW_COLUMNS * VISION_WINDOW_ROWS, keep);
    self->pixel =
        plan_stillness (VISION_PIXEL_STILL, VISION_PIXEL_MOVED, noise, keep);
  }
  return lfx_cpu_context_reserve_words (context, &self->denoised) &&
      (!self->keeps || keep_seams (self));
}

void
lfx_denoiser_reader_init (LfxDenoiserReader *self, const LfxDenoiser *denoiser,
    LfxWorker *worker, gint section)
{
  const LfxSpan rows =
      lfx_cpu_context_section_rows (denoiser->context, section);
  const gint width = denoiser->denoised.width;

  *self = (LfxDenoiserReader){ denoiser, section, rows,
    .next = MAX (rows.start - denoiser->keeps, 0) };
  for (gint i = 0; i < VISION_WINDOW_ROWS; i++)
    self->changes[i] = lfx_worker_row (worker, gint16, width);
  self->sums = lfx_worker_row (worker, gint16, width);
  self->keeps = lfx_worker_row (worker, guint16, width);
}

gboolean
lfx_denoiser_reader_is_hungry (const LfxDenoiserReader *self, gint y)
{
  const LfxDenoiser *denoiser = self->denoiser;

  return self->next <=
      (denoiser->keeps ? MIN ((y | 1) + 1, denoiser->denoised.height - 1) : y);
}

static gint16 *
changes_of (const LfxDenoiserReader *self, gint y)
{
  return self->changes[CLAMP (y, 0, self->denoiser->denoised.height - 1) %
      VISION_WINDOW_ROWS];
}

void
lfx_denoiser_reader_feed (LfxDenoiserReader *self, const guint16 *signal)
{
  const LfxDenoiser *denoiser = self->denoiser;
  const gint y = self->next++, width = denoiser->denoised.width;
  guint16 *last = y < self->rows.start
      ? lfx_plane_row (&denoiser->seams, 2 * self->section - 2)
      : y >= self->rows.end
      ? lfx_plane_row (&denoiser->seams, 2 * self->section + 1)
      : lfx_plane_row (&denoiser->denoised, y);

  if (denoiser->keeps)
    lfx_denoiser_find_changes (changes_of (self, y), signal, last,
        lfx_padded (width));
  else
    memcpy (last, signal, width * sizeof *signal);
}

/* For row @y, which is even, and the next. */
static void
judge_windows (const LfxDenoiserReader *self, gint y)
{
  const LfxStillness *plan = &self->denoiser->window;
  const gint width = self->denoiser->denoised.width, n = lfx_padded (width);
  gint16 *sums = self->sums;

  lfx_denoiser_sum_down (sums, changes_of (self, y - 1), changes_of (self, y),
      changes_of (self, y + 1), changes_of (self, y + 2), n);
  for (gint i = 1; i <= WINDOW_REACH; i++) {
    sums[-i] = sums[0];
    sums[width - 1 + i] = sums[width - 1];
  }
  lfx_denoiser_judge_window (self->keeps, sums - 3, sums - 2, sums - 1, sums,
      sums + 1, sums + 2, sums + 3, plan->moved, plan->span, plan->shift,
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
  lfx_denoiser_average (denoised, changes_of (self, y), self->keeps,
      plan->moved, plan->span, plan->shift, plan->fraction,
      lfx_padded (denoiser->denoised.width));
  return denoised;
}
