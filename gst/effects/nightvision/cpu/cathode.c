/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/cathode.h"

#include "cathode-kernels.h"
#include "rows-kernels.h"

#include <string.h>

#define WINDOW_REACH (VISION_WINDOW_COLUMNS / 2)

/* The word that stands for a warmth of 1. */
#define WARMTH_ONE (LFX_LEVEL_ONE / 8.0)

/* The weight of a word that is @color at @range. */
static gint
warmth_weight (gdouble red, gdouble green, gdouble blue, gdouble range)
{
  return (gint) lrint (
      vision_warmth ((float) red, (float) green, (float) blue) * WARMTH_ONE *
      65536 / range);
}

/* Leaves it in the second of @rows. Grey has no warmth, so of YUV only chroma
 * needs reading. */
static void
read_warmth (const LfxReader *input, gint y, LfxSpan columns,
    guint16 *const rows[4])
{
  const LfxPicture *picture = input->picture;
  const gint x = columns.start, n = lfx_span_length (columns);

  if (picture->is_rgb) {
    lfx_read_rgb (input, y, columns, 1,
        &(LfxRow){ { rows[1], rows[2], rows[3] } });
    lfx_cathode_warmth_from_rgb ((gint16 *) rows[1] + x, rows[1] + x,
        rows[2] + x, rows[3] + x, warmth_weight (1, 0, 0, LFX_LEVEL_ONE),
        warmth_weight (0, 1, 0, LFX_LEVEL_ONE),
        warmth_weight (0, 0, 1, LFX_LEVEL_ONE), lfx_padded (n));
    return;
  }

  const gdouble *k = picture->luma_weights, red = 2 * (1 - k[0]),
                blue = 2 * (1 - k[2]);
  const gdouble range = picture->white * picture->chroma_range;
  const gint n_chroma = lfx_picture_count_chroma (picture, n);
  guint16 *warmth = picture->w_sub ? rows[2] : rows[1] + x;
  const guint16 *words[4];

  lfx_unpack (&input->unpacker, y, columns, LFX_UNPACK_CHROMA, words);
  lfx_cathode_warmth_from_chroma ((gint16 *) warmth, words[1], words[2],
      warmth_weight (0, -blue * k[2] / k[1], blue, range),
      warmth_weight (red, -red * k[0] / k[1], 0, range), n_chroma);
  if (picture->w_sub)
    lfx_rows_interleave (rows[1] + x, warmth, warmth, lfx_padded (n_chroma));
}

guint16 *
lfx_cathode_sense (gconstpointer params, const LfxReader *input, gint y,
    LfxSpan columns, const LfxRow *row)
{
  const gdouble infrared = ((const LfxVisionParams *) params)->infrared;
  const gint x = columns.start,
             neutral = (gint) lrint (VISION_NEUTRAL_WARMTH * WARMTH_ONE);
  guint16 *const *rows = row->channel;

  lfx_read_luma (input, y, columns, rows[0]);
  if (infrared == 0)
    return rows[0];

  read_warmth (input, y, columns, rows);
  /* Truncation leaves the warmth a word short. */
  lfx_cathode_sense_infrared (rows[1] + x, rows[0] + x,
      (const gint16 *) rows[1] + x, neutral - 1, -neutral - 1,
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
lfx_denoiser_feed (const LfxDenoiser *self, gint y, const guint16 *signal)
{
  guint16 *denoised = lfx_plane_row (&self->denoised, y);
  const gint width = self->denoised.width;

  if (self->keeps)
    lfx_cathode_find_changes (lfx_plane_row (&self->changes, y), signal,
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
  lfx_cathode_sum_down (sums, rows[0], rows[1], rows[2], rows[3], n);
  for (gint i = 1; i <= WINDOW_REACH; i++) {
    sums[-i] = sums[0];
    sums[width - 1 + i] = sums[width - 1];
  }
  lfx_cathode_judge_window (self->keeps, sums - 3, sums - 2, sums - 1, sums,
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
  lfx_cathode_denoise (denoised, lfx_plane_row (&denoiser->changes, y),
      self->keeps, plan->moved, plan->span, plan->whole, plan->fraction,
      lfx_padded (denoiser->denoised.width));
  return denoised;
}
