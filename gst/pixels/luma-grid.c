/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pixels/luma-grid.h"

#define N_COLUMNS (LFX_GRID_COLUMNS * LFX_GRID_TAPS_X)
#define N_TAPS (LFX_GRID_TAPS_X * LFX_GRID_TAPS_Y)

typedef struct {
  const LfxPicture *picture;
  LfxLumaGrid *luma_grid;
  LfxSenseFunc sense;
  gconstpointer data;
  gint columns[N_COLUMNS];
} Jobs;

static void
take_row (gconstpointer data, gint row, LfxWorker *worker)
{
  const Jobs *jobs = data;
  const LfxPicture *picture = jobs->picture;
  const LfxSpan all = { 0, picture->width };
  guint16 *luma[LFX_GRID_TAPS_Y], *alpha[LFX_GRID_TAPS_Y];
  LfxReader reader;

  lfx_reader_init (&reader, worker, picture);
  for (gint tap = 0; tap < LFX_GRID_TAPS_Y; tap++) {
    gint y = lfx_grid_pixel (row * LFX_GRID_TAPS_Y + tap,
        LFX_GRID_ROWS * LFX_GRID_TAPS_Y, picture->height);
    const LfxRow channels = lfx_row_take (worker, picture->width);

    alpha[tap] = lfx_worker_row (worker, guint16, picture->width);
    if (!lfx_worker_is_ready (worker))
      return;
    luma[tap] = jobs->sense (jobs->data, &reader, y, all, &channels);
    if (picture->has_alpha)
      lfx_read_alpha (&reader, y, all, alpha[tap]);
  }

  for (gint cell = 0; cell < LFX_GRID_COLUMNS; cell++) {
    gint64 sum = 0, weight = 0;

    for (gint i = 0; i < N_TAPS; i++) {
      const gint
          x = jobs->columns[cell * LFX_GRID_TAPS_X + i % LFX_GRID_TAPS_X],
          tap = i / LFX_GRID_TAPS_X;
      const gint64 opacity = picture->has_alpha ? alpha[tap][x] : LFX_LEVEL_ONE;

      sum += opacity * luma[tap][x];
      weight += opacity;
    }
    jobs->luma_grid->luma[row * LFX_GRID_COLUMNS + cell] =
        (float) sum / (float) MAX (weight, 1) / LFX_LEVEL_ONE;
    jobs->luma_grid->alpha[row * LFX_GRID_COLUMNS + cell] =
        (float) weight / (LFX_LEVEL_ONE * N_TAPS);
  }
}

void
lfx_cpu_luma_grid_by (const LfxCpuContext *context, LfxSenseFunc sense,
    gconstpointer data, LfxLumaGrid *luma_grid)
{
  Jobs jobs = { &context->input, luma_grid, sense, data };

  for (gint i = 0; i < N_COLUMNS; i++)
    jobs.columns[i] = lfx_grid_pixel (i, N_COLUMNS, context->input.width);
  /* In case the workers fail. */
  memset (luma_grid, 0, sizeof *luma_grid);
  lfx_workers_run (context->workers, LFX_GRID_ROWS, take_row, &jobs);
}

static guint16 *
sense_luma (gconstpointer data, const LfxReader *input, gint y, LfxSpan columns,
    const LfxRow *row)
{
  lfx_read_luma (input, y, columns, row->channel[0]);
  return row->channel[0];
}

void
lfx_cpu_luma_grid (const LfxCpuContext *context, LfxLumaGrid *luma_grid)
{
  lfx_cpu_luma_grid_by (context, sense_luma, NULL, luma_grid);
}
