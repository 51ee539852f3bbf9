/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/cpu/source-grid.h"

#include "dsp/resample.h"
#include "pixels/reader.h"

#include "transmittance-kernels.h"

#define CELL_ROWS_PER_JOB 8
/* Colour is read only in the blocks of this many columns that have light. */
#define LIT_BLOCK 64

typedef struct {
  LfxSourceGrid *grid;
  const LfxCpuContext *context;
  const LfxTransmittance *open;
} Jobs;

typedef struct {
  const Jobs *jobs;
  LfxReader input;
  LfxRow video, sums; /* the sums are down each column of pixels */
  guint16 *open, *narrow;
} Summer;

/* @columns of a channel of the video's row, at the width of the canvas. */
static const guint16 *
fit (const Summer *summer, gint c, LfxSpan columns)
{
  const gint from = summer->input.picture->width;
  const gint to = summer->jobs->open->rows.width;

  if (from == to)
    return summer->video.channel[c];
  lfx_resample_words (summer->narrow, to, columns, summer->video.channel[c],
      from, lfx_line_spanning (from, to));
  return summer->narrow;
}

/* @columns are of the canvas, and start at a multiple of 16. */
static void
sum_colors (const Summer *summer, gint y, LfxSpan columns)
{
  const Jobs *jobs = summer->jobs;
  const LfxPicture *video = summer->input.picture;
  const gint x = columns.start, n = lfx_padded (lfx_span_length (columns));
  const gint row =
      y * video->height / (jobs->open->rows.height << jobs->open->shift);
  /* An odd frame's canvas drifts from it by up to a pixel. */
  const LfxSpan read = video->width == jobs->open->rows.width
      ? columns
      : (LfxSpan){ MAX (2 * x - 16, 0),
          MIN (2 * columns.end + 2, video->width) };
  const guint16 *open =
      lfx_transmittance_part (jobs->open, y, columns, summer->open);

  lfx_read_rgb (&summer->input, row, read, 1, &summer->video);
  if (video->has_alpha &&
      lfx_rays_params (jobs->context->frame)->alpha_mode !=
          GODRAYS_ALPHA_PREMULTIPLIED) {
    lfx_read_alpha (&summer->input, row, read, summer->video.channel[3]);
    for (gint c = 0; c < 3; c++) {
      guint16 *levels = summer->video.channel[c] + read.start;

      lfx_transmittance_weigh_by_levels (levels, levels,
          summer->video.channel[3] + read.start,
          lfx_padded (lfx_span_length (read)));
    }
  }
  for (gint c = 0; c < 3; c++)
    lfx_transmittance_sum_open_color (summer->sums.channel[c] + x,
        fit (summer, c, columns) + x, open + x, n);
}

static void
sum_open (const Summer *summer, LfxSpan rows)
{
  const LfxTransmittance *open = summer->jobs->open;
  const gint n = lfx_padded (open->rows.width);

  for (gint y = rows.start, count; y < rows.end; y += count) {
    gconstpointer row = lfx_plane_row (&open->rows, y >> open->shift);

    count = MIN (((y >> open->shift) + 1) << open->shift, rows.end) - y;
    if (open->is_deep)
      lfx_transmittance_sum_open_levels (summer->sums.channel[3], row, count,
          n);
    else
      lfx_transmittance_sum_open_bytes (summer->sums.channel[3], row, count, n);
  }
}

/* The next run of blocks from column @x on that have any light. */
static LfxSpan
next_lit (const Summer *summer, gint x)
{
  static const guint16 dark[LIT_BLOCK];
  const guint16 *sums = summer->sums.channel[3];
  const gint width = summer->jobs->open->rows.width;
  LfxSpan run = { x };

  while (run.start + LIT_BLOCK <= width &&
      memcmp (sums + run.start, dark, sizeof dark) == 0)
    run.start += LIT_BLOCK;
  run.end = run.start + LIT_BLOCK;
  while (run.end < width && memcmp (sums + run.end, dark, sizeof dark) != 0)
    run.end += LIT_BLOCK;
  return (LfxSpan){ run.start, MIN (run.end, width) };
}

/* Fills the cells that @columns touch. */
static void
sum_across (const Summer *summer, gint row, LfxSpan columns,
    const float scales[4])
{
  LfxSourceGrid *grid = summer->jobs->grid;
  const gint width = summer->jobs->open->rows.width;
  guint16 *const *sums = summer->sums.channel;

  for (gint column = columns.start / grid->cell_width;
       column * grid->cell_width < columns.end; column++) {
    const gint left = column * grid->cell_width;
    const gint n = MIN (grid->cell_width, width - left);
    gint totals[4] = { 0 };

    for (gint x = left; x < left + n; x++) {
      for (gint c = 0; c < 4; c++)
        totals[c] += sums[c][x];
    }
    for (gint c = 0; c < 4; c++)
      grid->cells[row * grid->columns + column][c] =
          (float) totals[c] * scales[c] / (float) n;
  }
}

static void
fill_row (const Summer *summer, gint row)
{
  LfxSourceGrid *grid = summer->jobs->grid;
  const LfxTransmittance *open = summer->jobs->open;
  const gint top = row * grid->cell_height;
  const gint n_rows =
      MIN (grid->cell_height, (open->rows.height << open->shift) - top);
  const gint n_colored = (n_rows - 1) / grid->color_step + 1;
  const float per_color = 1 / (float) (LFX_LEVEL_ONE * n_colored);

  memset (grid->cells + (gssize) row * grid->columns, 0,
      grid->columns * sizeof *grid->cells);
  for (gint c = 0; c < 4; c++)
    memset (summer->sums.channel[c], 0,
        (open->rows.width + LFX_PADDING) * sizeof (guint16));
  sum_open (summer, (LfxSpan){ top, top + n_rows });

  for (LfxSpan lit = next_lit (summer, 0); lit.start < lit.end;
       lit = next_lit (summer, lit.end)) {
    for (gint y = top; y < top + n_rows; y += grid->color_step)
      sum_colors (summer, y, lit);
    sum_across (summer, row, lit,
        (float[]){ per_color, per_color, per_color,
            1 / (float) (255 * n_rows) });
  }
}

static void
fill_rows (gconstpointer data, gint job, LfxWorker *worker)
{
  const Jobs *jobs = data;
  const gint width = jobs->context->input.width;
  const gint first = job * CELL_ROWS_PER_JOB;
  Summer summer = { jobs };

  lfx_reader_init (&summer.input, worker, &jobs->context->input);
  summer.video = lfx_row_take (worker, width);
  summer.sums = lfx_row_take (worker, width);
  summer.open = lfx_worker_row (worker, guint16, width);
  summer.narrow = lfx_worker_row (worker, guint16, width);
  if (!lfx_worker_is_ready (worker))
    return;
  for (gint row = first;
       row < MIN (first + CELL_ROWS_PER_JOB, jobs->grid->rows); row++)
    fill_row (&summer, row);
}

void
lfx_source_grid_fill (LfxRaysState *state, const LfxCpuContext *context,
    const LfxTransmittance *open)
{
  lfx_workers_run (context->workers,
      (state->source.rows - 1) / CELL_ROWS_PER_JOB + 1, fill_rows,
      &(Jobs){ &state->source, context, open });
}
