/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pixels/luma-grid.h"

#define N_COLUMNS LFX_TAP_COLUMNS
#define N_TAPS (LFX_GRID_TAPS_X * LFX_GRID_TAPS_Y)

typedef struct {
  const LfxPicture *picture;
  LfxLumaGrid *luma_grid;
  LfxSenseFunc sense;
  gconstpointer data;
  LfxLumaDetail *detail; /* or NULL */
  guint16 *opacities; /* the highest in each row of cells */
  gint columns[N_COLUMNS];
} Jobs;

typedef struct {
  guint16 luma[LFX_GRID_TAPS_Y][N_COLUMNS], alpha[LFX_GRID_TAPS_Y][N_COLUMNS];
} Taps;

static void
average (const Taps *taps, gboolean has_alpha, float *luma, float *alpha)
{
  float sums[N_COLUMNS] = { 0 }, weights[N_COLUMNS] = { 0 };

  for (gint tap = 0; tap < LFX_GRID_TAPS_Y; tap++) {
    for (gint x = 0; x < N_COLUMNS; x++) {
      const float opacity =
          has_alpha ? (float) taps->alpha[tap][x] / LFX_LEVEL_ONE : 1;

      sums[x] += opacity * (float) taps->luma[tap][x];
      weights[x] += opacity;
    }
  }
  for (gint cell = 0; cell < LFX_GRID_COLUMNS; cell++) {
    float sum = 0, weight = 0;

    for (gint x = 0; x < LFX_GRID_TAPS_X; x++) {
      sum += sums[cell * LFX_GRID_TAPS_X + x];
      weight += weights[cell * LFX_GRID_TAPS_X + x];
    }
    luma[cell] = sum / lfx_max (weight, 1e-9f) / LFX_LEVEL_ONE;
    alpha[cell] = weight / N_TAPS;
  }
}

static void
keep_detail (const Jobs *jobs, gint row, const Taps *taps)
{
  const gboolean has_alpha = jobs->picture->has_alpha;
  const float scale = (float) jobs->picture->white * 255 / LFX_LEVEL_ONE;
  guint16 most = has_alpha ? 0 : LFX_LEVEL_ONE;

  for (gint tap = 0; tap < LFX_GRID_TAPS_Y; tap++) {
    guint8 *bytes = jobs->detail->taps[row * LFX_GRID_TAPS_Y + tap];

    for (gint x = 0; x < N_COLUMNS; x++) {
      const float opacity =
          has_alpha ? (float) taps->alpha[tap][x] / LFX_LEVEL_ONE : 1;

      bytes[x] = (guint8) (gint)
          lfx_min (scale * opacity * (float) taps->luma[tap][x] + 0.5f, 255);
    }
    for (gint x = 0; x < N_COLUMNS && has_alpha; x++)
      most = MAX (most, taps->alpha[tap][x]);
  }
  jobs->opacities[row] = most;
}

static void
pick (const Jobs *jobs, guint16 *restrict taps, const guint16 *row)
{
  for (gint x = 0; x < N_COLUMNS; x++)
    taps[x] = row[jobs->columns[x]];
}

static void
take_row (gconstpointer data, gint row, LfxWorker *worker)
{
  const Jobs *jobs = data;
  const LfxPicture *picture = jobs->picture;
  const LfxSpan all = { 0, picture->width };
  const LfxRow channels = lfx_row_take (worker, picture->width);
  const gint first = row * LFX_GRID_COLUMNS;
  LfxReader reader;
  Taps taps;

  lfx_reader_init (&reader, worker, picture);
  if (!lfx_worker_is_ready (worker))
    return;
  for (gint tap = 0; tap < LFX_GRID_TAPS_Y; tap++) {
    const gint y = lfx_grid_pixel (row * LFX_GRID_TAPS_Y + tap, LFX_TAP_ROWS,
        picture->height);

    pick (jobs, taps.luma[tap],
        jobs->sense (jobs->data, &reader, y, all, &channels));
    if (picture->has_alpha) {
      lfx_read_alpha (&reader, y, all, channels.channel[3]);
      pick (jobs, taps.alpha[tap], channels.channel[3]);
    }
  }
  average (&taps, picture->has_alpha, jobs->luma_grid->luma + first,
      jobs->luma_grid->alpha + first);
  if (jobs->detail)
    keep_detail (jobs, row, &taps);
}

static void
take_grid (const LfxCpuContext *context, Jobs *jobs)
{
  for (gint i = 0; i < N_COLUMNS; i++)
    jobs->columns[i] = lfx_grid_pixel (i, N_COLUMNS, context->input.width);
  /* In case the workers fail. */
  memset (jobs->luma_grid, 0, sizeof *jobs->luma_grid);
  lfx_workers_run (context->workers, LFX_GRID_ROWS, take_row, jobs);
}

void
lfx_cpu_luma_grid_by (const LfxCpuContext *context, LfxSenseFunc sense,
    gconstpointer data, LfxLumaGrid *luma_grid)
{
  take_grid (context, &(Jobs){ &context->input, luma_grid, sense, data });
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

typedef struct {
  const LfxPicture *picture;
  gboolean is_column;
  gint index;
  float *mean;
} Line;

static void
take_line (gconstpointer data, gint job, LfxWorker *worker)
{
  const Line *line = data;
  const LfxPicture *picture = line->picture;
  guint16 *levels = lfx_worker_row (worker, guint16, picture->width);
  LfxReader reader;
  gint sum = 0;

  lfx_reader_init (&reader, worker, picture);
  if (!lfx_worker_is_ready (worker))
    return;
  if (!line->is_column)
    lfx_read_luma (&reader, line->index, (LfxSpan){ 0, picture->width },
        levels);
  for (gint tap = 0; tap < LFX_LINE_TAPS; tap++) {
    if (line->is_column)
      lfx_read_luma (&reader,
          lfx_grid_pixel (tap, LFX_LINE_TAPS, picture->height),
          (LfxSpan){ line->index & ~1,
              MIN ((line->index & ~1) + 2, picture->width) },
          levels);

    const gint x = line->is_column
        ? line->index
        : lfx_grid_pixel (tap, LFX_LINE_TAPS, picture->width);
    sum += MIN (levels[x], (gint) (LFX_LINE_LIMIT * LFX_LEVEL_ONE));
  }
  *line->mean = (float) sum / (LFX_LINE_TAPS * LFX_LEVEL_ONE);
}

/* Few lines are asked for, so each is read when it is. */
static float
read_line (gconstpointer data, gboolean is_column, gint index)
{
  const LfxCpuContext *context = data;
  float mean = 0;

  lfx_workers_run (context->workers, 1, take_line,
      &(Line){ &context->input, is_column, index, &mean });
  return mean;
}

void
lfx_cpu_luma_grid_in_detail (const LfxCpuContext *context,
    LfxLumaGrid *luma_grid, LfxLumaDetail *detail)
{
  const gboolean has_taps =
      (detail->wanted & (LFX_DETAIL_TAPS | LFX_DETAIL_OPACITY)) != 0;
  guint16 opacities[LFX_GRID_ROWS] = { 0 };

  take_grid (context,
      &(Jobs){ &context->input, luma_grid, sense_luma, NULL,
          has_taps ? detail : NULL, opacities });
  detail->opacity = 0;
  for (gint row = 0; row < LFX_GRID_ROWS; row++)
    detail->opacity =
        lfx_max (detail->opacity, (float) opacities[row] / LFX_LEVEL_ONE);
  detail->read_line = read_line;
  detail->lines = context;
}
