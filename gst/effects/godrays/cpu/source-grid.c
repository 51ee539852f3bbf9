/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/cpu/source-grid.h"

#include "dsp/resample.h"
#include "pixels/reader.h"

#include "transmittance-kernels.h"

#define CELL_ROWS_PER_JOB 8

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

/* A channel of the video's row, at the width of the field. */
static const guint16 *
fit (const Summer *summer, gint c)
{
  const gint from = summer->input.picture->width;
  const gint to = summer->jobs->open->rows.width;

  if (from == to)
    return summer->video.channel[c];
  lfx_resample_words (summer->narrow, to, (LfxSpan){ 0, to },
      summer->video.channel[c], from, lfx_line_spanning (from, to));
  return summer->narrow;
}

static void
sum_colors (const Summer *summer, gint y)
{
  const Jobs *jobs = summer->jobs;
  const LfxPicture *video = summer->input.picture;
  const LfxSpan columns = { 0, video->width };
  const gint row =
      y * video->height / (jobs->open->rows.height << jobs->open->shift);
  const gint n = lfx_padded (jobs->open->rows.width);
  const guint16 *open = lfx_transmittance_levels (jobs->open, y, summer->open);

  lfx_read_rgb (&summer->input, row, columns, 1, &summer->video);
  if (video->has_alpha &&
      lfx_rays_params (jobs->context->frame)->alpha_mode !=
          GODRAYS_ALPHA_PREMULTIPLIED) {
    lfx_read_alpha (&summer->input, row, columns, summer->video.channel[3]);
    for (gint c = 0; c < 3; c++)
      lfx_transmittance_weigh_by_levels (summer->video.channel[c],
          summer->video.channel[c], summer->video.channel[3],
          lfx_padded (video->width));
  }
  for (gint c = 0; c < 3; c++)
    lfx_transmittance_sum_open_color (summer->sums.channel[c], fit (summer, c),
        open, n);
}

static void
sum_across (const Summer *summer, gint row, const float scales[4])
{
  LfxSourceGrid *grid = summer->jobs->grid;
  const gint width = summer->jobs->open->rows.width;
  guint16 *const *sums = summer->sums.channel;

  for (gint column = 0; column < grid->columns; column++) {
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
  const LfxSourceGrid *grid = summer->jobs->grid;
  const LfxTransmittance *open = summer->jobs->open;
  const gint top = row * grid->cell_height, n = lfx_padded (open->rows.width);
  const gint n_rows =
      MIN (grid->cell_height, (open->rows.height << open->shift) - top);
  gint n_colored = 0;

  for (gint c = 0; c < 4; c++)
    memset (summer->sums.channel[c], 0, n * sizeof (guint16));
  for (gint y = top; y < top + n_rows; y++) {
    if (open->is_deep)
      lfx_transmittance_sum_open_levels (summer->sums.channel[3],
          lfx_plane_row (&open->rows, y >> open->shift), n);
    else
      lfx_transmittance_sum_open_bytes (summer->sums.channel[3],
          lfx_plane_row (&open->rows, y >> open->shift), n);
  }
  for (gint y = top; y < top + n_rows; y += grid->color_step, n_colored++)
    sum_colors (summer, y);

  const float per_color = 1 / (float) (LFX_LEVEL_ONE * MAX (n_colored, 1));
  sum_across (summer, row,
      (float[]){ per_color, per_color, per_color, 1 / (float) (255 * n_rows) });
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
