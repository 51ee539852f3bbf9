/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "kernels/blur.h"

#include "blur-orc.h"

#define N_TAP_ROWS (2 * (LFX_BLUR_MAX_RADIUS + 2) + 1)

static LfxFixedTaps
fixed_taps (const LfxBlurPlan *plan, gdouble sigma, LfxEnlarge enlarge)
{
  LfxTaps taps;
  gint rest = 65536;

  lfx_blur_plan_taps (plan, sigma, enlarge, &taps);

  LfxFixedTaps fixed = { taps.radius };
  for (gint i = 1; i <= taps.radius; i++) {
    fixed.weights[i] = lfx_fraction (2 * taps.weights[i]);
    rest -= fixed.weights[i];
  }
  fixed.weights[0] = MIN (rest, 65535);
  return fixed;
}

/* The cells, without the border, that the result needs in the rows of pixels
 * within @reach cells of cell row @row. */
static LfxSpan
wanted_cells (const LfxBlur *blur, gint row, gint reach)
{
  gint cell = 1 << blur->plan.shift;

  LfxSpan columns = blur->hooks->wanted (blur->data,
      (LfxSpan){ (row - reach) * cell, (row + 1 + reach) * cell });
  if (columns.start >= columns.end)
    return (LfxSpan){ 0, 0 };
  return (
      LfxSpan){ (columns.start / cell) & ~15, (columns.end - 1) / cell + 1 };
}

typedef struct {
  const LfxBlur *blur;
  const LfxKernels *kernels;
  LfxAccess input;
  LfxRow rows[2];
  guint16 *sums[3], *spare, *zeros;
} Gatherer;

/* Reads the pixels of @cells, repeating the edge where they pass it. */
static void
read_cells (const Gatherer *g, gint y, LfxSpan cells, const LfxRow *row)
{
  const LfxBlur *blur = g->blur;
  gint cell = 1 << blur->plan.shift, width = blur->input->width;
  LfxSpan columns = { MAX (cells.start * cell, 0) & ~1,
    MIN (cells.end * cell, width) };

  blur->hooks->read (blur->data, &g->input,
      CLAMP (y, 0, blur->input->height - 1), columns, row);
  for (gint c = 0; c < blur->hooks->n_channels; c++) {
    guint8 *bytes = row->channel[c];

    if (cells.start < 0)
      memset (bytes - cell, bytes[0], cell);
    if (cells.end * cell > width)
      memset (bytes + width, bytes[width - 1], cells.end * cell - width);
  }
}

/* Leaves the mean of each of @cells in sums, the first at index 0. */
static void
average_cells (Gatherer *g, gint row, LfxSpan cells)
{
  const gint shift = g->blur->plan.shift, cell = 1 << shift;
  const gint n_channels = g->blur->hooks->n_channels;
  const gint x = cells.start * cell, n = cells.end - cells.start;

  if (shift == 0) {
    read_cells (g, row, cells, &g->rows[0]);
    for (gint c = 0; c < n_channels; c++)
      lfx_orc_widen (g->sums[c], g->rows[0].channel[c] + x, n);
    return;
  }

  for (gint y = 0; y < cell; y += 2) {
    read_cells (g, row * cell + y, cells, &g->rows[0]);
    read_cells (g, row * cell + y + 1, cells, &g->rows[1]);
    for (gint c = 0; c < n_channels; c++)
      g->kernels->add_blocks (g->sums[c], y == 0 ? g->zeros : g->sums[c],
          g->rows[0].channel[c] + x, g->rows[1].channel[c] + x, 128 >> shift,
          n * cell / 2);
  }
  for (gint c = 0; c < n_channels; c++) {
    for (gint left = shift - 1; left > 0; left--) {
      guint16 *halved = g->spare;

      lfx_orc_halve (halved, g->sums[c], n << (left - 1));
      g->spare = g->sums[c];
      g->sums[c] = halved;
    }
  }
}

/* Enlarging reads one cell more on each side. In the planes, cell 0 has this
 * index, which keeps it aligned. */
#define ORIGIN 16

static void
gather_row (Gatherer *g, gint row)
{
  const LfxBlur *blur = g->blur;
  const gint radius = blur->across.radius;
  LfxSpan wanted = wanted_cells (blur, row, blur->down.radius + 1);
  const guint16 *taps[N_TAP_ROWS], **center = &taps[N_TAP_ROWS / 2];

  if (wanted.start == wanted.end)
    return;

  LfxSpan cells = { MAX (wanted.start - 1 - radius, -1),
    MIN (wanted.end + 1 + radius, blur->plan.columns + 1) };
  gint n = cells.end - cells.start;

  average_cells (g, row, cells);
  for (gint c = 0; c < blur->hooks->n_channels; c++) {
    guint16 *sums = g->sums[c], *out = lfx_plane_row (&blur->cells[c], row + 1);

    for (gint i = 0; i < radius; i++) {
      sums[-1 - i] = sums[0];
      sums[n + i] = sums[n - 1];
    }
    for (gint i = -radius - 2; i <= radius + 2; i++)
      center[i] = sums + (wanted.start - 1 - cells.start + i);
    g->kernels->convolve (out + ORIGIN + wanted.start - 1, center,
        blur->across.weights, radius, wanted.end - wanted.start + 2);
  }
}

static gint
cell_rows_per_job (const LfxBlurPlan *plan)
{
  return MAX (LFX_BAND_ROWS >> plan->shift, 1);
}

static void
gather_band (gconstpointer data, gint band, LfxWorker *worker)
{
  const LfxBlur *blur = data;
  const gint margin = 2 << blur->plan.shift,
             width = blur->input->width + 2 * margin;
  Gatherer g = { blur, worker->kernels, lfx_access_take (worker, blur->input) };

  for (gint i = 0; i < 2; i++) {
    g.rows[i] = lfx_row_take (worker, width + 256);
    for (gint c = 0; c < 4; c++)
      g.rows[i].channel[c] += 256;
  }
  /* Taps read up to a radius past the padding that convolving needs. */
  for (gint c = 0; c < 3; c++)
    g.sums[c] = lfx_worker_row (worker, guint16, width + LFX_PADDING);
  g.spare = lfx_worker_row (worker, guint16, width + LFX_PADDING);
  g.zeros = memset (lfx_worker_row (worker, guint16, width), 0,
      width * sizeof (guint16));

  /* A border row goes with the band whose pixels it repeats. */
  gint first = band * cell_rows_per_job (&blur->plan);
  gint end = first + cell_rows_per_job (&blur->plan);
  if (end >= blur->plan.rows)
    end = blur->plan.rows + 1;
  for (gint row = first == 0 ? -1 : first; row < end; row++)
    gather_row (&g, row);
}

void
lfx_blur_gather (LfxBlur *blur, const LfxBlurPlan *plan,
    const LfxPicture *input, LfxWorkers *workers, const LfxBlurHooks *hooks,
    gconstpointer data)
{
  blur->plan = *plan;
  blur->across = fixed_taps (plan, plan->sigma_x, LFX_ENLARGE_BY_DOUBLING);
  blur->down = fixed_taps (plan, plan->sigma_y, LFX_ENLARGE_LINEAR);
  blur->input = input;
  blur->hooks = hooks;
  blur->data = data;
  for (gint c = 0; c < hooks->n_channels; c++)
    lfx_plane_resize (&blur->cells[c], ORIGIN + plan->columns + 1,
        plan->rows + 2, sizeof (guint16));

  lfx_workers_run (workers, (plan->rows - 1) / cell_rows_per_job (plan) + 1,
      gather_band, blur);
}

void
lfx_blur_release (LfxBlur *blur)
{
  for (gint c = 0; c < 3; c++)
    lfx_plane_clear (&blur->cells[c]);
}

void
lfx_blur_reader_init (LfxBlurReader *reader, const LfxBlur *blur,
    LfxWorker *worker)
{
  gint width = ((blur->plan.columns + 1) << blur->plan.shift) + 2 * LFX_PADDING;

  *reader = (LfxBlurReader){ .blur = blur,
    .kernels = worker->kernels,
    .upper_row = G_MININT };
  reader->halfway = lfx_worker_row (worker, guint16, width);
  for (gint c = 0; c < blur->hooks->n_channels; c++) {
    reader->upper[c] = lfx_worker_row (worker, guint16, width);
    reader->lower[c] = lfx_worker_row (worker, guint16, width);
    reader->blurred[c] = lfx_worker_row (worker, guint16, width);
    reader->mapped[c] = lfx_worker_row (worker, guint16, width);
  }
}

/* Doubles @cells until they are pixels. Each round starts early enough to
 * make the one sample that the next needs before the span. */
static void
enlarge (const LfxBlurReader *reader, guint16 *out, const guint16 *from,
    LfxSpan cells)
{
  for (gint left = reader->blur->plan.shift; left > 0; left--) {
    guint16 *to = left % 2 == 1 ? out : reader->halfway;
    gssize first = cells.start - (left > 1 ? 8 : 0);

    reader->kernels->double_words (to + 2 * first, from + first,
        cells.end + 1 - (gint) first);
    cells = (LfxSpan){ 2 * cells.start, 2 * cells.end };
    from = to;
  }
}

static void
produce_row (const LfxBlurReader *reader, gint row, guint16 *const out[3])
{
  const LfxBlur *blur = reader->blur;
  const gint radius = blur->down.radius;
  LfxSpan cells = wanted_cells (blur, row, 1);
  const gint first = cells.start - ORIGIN, n = cells.end + 1 - first;
  const guint16 *taps[N_TAP_ROWS], **center = &taps[N_TAP_ROWS / 2];
  guint16 *mapped[3];

  if (cells.start == cells.end)
    return;

  for (gint c = 0; c < blur->hooks->n_channels; c++) {
    for (gint i = -radius - 2; i <= radius + 2; i++) {
      gint y = CLAMP (row + i, -1, blur->plan.rows) + 1;
      center[i] =
          (guint16 *) lfx_plane_row (&blur->cells[c], y) + ORIGIN + first;
    }
    reader->kernels->convolve (reader->blurred[c], center, blur->down.weights,
        radius, n);
    mapped[c] = (blur->plan.shift == 0 ? out[c] : reader->mapped[c]) + first;
  }
  blur->hooks->map (blur->data, reader->kernels, mapped, reader->blurred, n);
  for (gint c = 0; c < blur->hooks->n_channels; c++)
    enlarge (reader, out[c], reader->mapped[c], cells);
}

void
lfx_blur_reader_seek (LfxBlurReader *reader, gint y)
{
  const gint shift = reader->blur->plan.shift;
  /* In 1/65536 of a cell, with the centre of cell 0 at 0. */
  gint position = (2 * y + 1) * (0x8000 >> shift) - 0x8000;
  gint row = position >> 16;

  reader->toward_lower = position & 0xffff;
  if (row == reader->upper_row)
    return;

  if (row == reader->upper_row + 1) {
    for (gint c = 0; c < 3; c++) {
      guint16 *spent = reader->upper[c];
      reader->upper[c] = reader->lower[c];
      reader->lower[c] = spent;
    }
  } else {
    produce_row (reader, row, reader->upper);
  }
  produce_row (reader, row + 1, reader->lower);
  reader->upper_row = row;
}
