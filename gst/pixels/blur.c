/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pixels/blur.h"

#include "rows-kernels.h"

#include <math.h>
#include <string.h>

/* Enlarging reads one cell more on each side. In a row, cell 0 has this index,
 * and spans of cells start at multiples of it, which keeps them aligned. */
#define ORIGIN 16

/* A seam reaches this many rows of cells further than the taps. */
#define SEAM_MARGIN 2

/* A row of cells that is blurred across. */
typedef struct {
  guint16 *cells; /* NULL until it is gathered */
  LfxSpan lit; /* if sparse */
} CellRow;

/* There is a border row above and below. */
static CellRow *
cell_row (const LfxBlur *blur, gint row)
{
  return (CellRow *) blur->rows.data + CLAMP (row, -1, blur->plan.rows) + 1;
}

static gint
count_doublings (const LfxBlur *blur)
{
  return blur->plan.shift - blur->hooks.result_shift;
}

/* What must be blurred to give @cells of the result. */
static LfxSpan
with_neighbours (const LfxBlur *blur, LfxSpan cells)
{
  return count_doublings (blur) > 0
      ? (LfxSpan){ cells.start - ORIGIN, cells.end + 1 }
      : cells;
}

/* The cells outside which cell rows @first to @last of a sparse result are 0.
 */
static LfxSpan
lit_cells (const LfxBlur *blur, gint first, gint last)
{
  LfxSpan all = { G_MAXINT, 0 };

  for (gint row = first - blur->down.radius; row <= last + blur->down.radius;
       row++) {
    const LfxSpan *extent = &cell_row (blur, row)->lit;

    if (extent->start < extent->end)
      all = (LfxSpan){ MIN (all.start, extent->start),
        MAX (all.end, extent->end) };
  }
  return lfx_span_overlap (all, (LfxSpan){ 0, blur->plan.columns });
}

/* The cells, without the border, that the result needs in the rows of pixels
 * within @reach cells of cell row @row. */
static LfxSpan
wanted_cells (const LfxBlur *blur, gint row, gint reach)
{
  const gint shift = blur->plan.shift, cell = 1 << shift;
  LfxSpan columns = blur->hooks.wanted (blur->data,
      (LfxSpan){ (row - reach) * cell, (row + 1 + reach) * cell });

  if (columns.start >= columns.end)
    return (LfxSpan){ 0, 0 };
  return (LfxSpan){ (columns.start >> shift) & -ORIGIN,
    ((columns.end - 1) >> shift) + 1 };
}

/* Reads row @y of samples for @cells, repeating the edge where they pass it. */
static void
read_samples (const LfxBlurGatherer *g, gint y, LfxSpan cells,
    const LfxRow *row)
{
  const LfxBlur *blur = g->blur;
  const gint cell = 1 << blur->plan.shift, last_row = blur->input->height - 1;
  const gint width = blur->input->width, per_cell = 1 << g->cell_shift;
  const LfxSpan columns = { MAX (cells.start * cell, 0) &
        -(16 << g->sample_shift),
    MIN (lfx_padded (cells.end * cell), width) };
  /* Where the edge pixels' own values are. */
  const gint left = -g->sample_shift,
             right = g->sample_shift ? (width + 1) / 2 : width - 1;

  if (g->sample_shift)
    blur->hooks.read_halved (blur->data, &g->input,
        (gint[]){ CLAMP (2 * y, 0, last_row), CLAMP (2 * y + 1, 0, last_row) },
        columns, row);
  else
    blur->hooks.read (blur->data, &g->input, CLAMP (y, 0, last_row), columns,
        row);

  for (gint c = 0; c < blur->hooks.n_channels; c++) {
    guint16 *samples = row->channel[c];

    for (gint x = cells.start * per_cell; x < left; x++)
      samples[x] = samples[left];
    for (gint x = right + 1; x < cells.end * per_cell; x++)
      samples[x] = samples[right];
  }
}

/* Points @means at the first of @cells in each channel. */
static void
average_cells (const LfxBlurGatherer *g, gint row, LfxSpan cells,
    guint16 *means[4])
{
  const gint shift = g->cell_shift, per_cell = 1 << shift;
  const gint n_channels = g->blur->hooks.n_channels;
  const gint x = cells.start * per_cell, n = lfx_span_length (cells);
  const LfxRow *upper = &g->rows[0], *lower = &g->rows[1];

  if (shift == 0) {
    read_samples (g, row, cells, upper);
    for (gint c = 0; c < n_channels; c++)
      means[c] = upper->channel[c] + x;
    return;
  }

  for (gint y = 0; y < per_cell; y += 2) {
    read_samples (g, row * per_cell + y, cells, upper);
    read_samples (g, row * per_cell + y + 1, cells, lower);
    for (gint c = 0; c < n_channels; c++) {
      if (shift == 1)
        lfx_rows_halve_both_ways (g->sums[c], upper->channel[c] + x,
            lower->channel[c] + x, lfx_padded (n));
      else
        lfx_rows_accumulate (g->sums[c], y == 0 ? g->zeros : g->sums[c],
            upper->channel[c] + x, lower->channel[c] + x, 0x20000 >> shift,
            lfx_padded (n << shift));
    }
  }
  for (gint c = 0; c < n_channels; c++) {
    for (gint left = shift; left > 0 && shift > 1; left--)
      lfx_rows_halve (g->sums[c], g->sums[c], lfx_padded (n << (left - 1)));
    means[c] = g->sums[c];
  }
}

#define STRIDE 8

static inline gboolean
are_zeros (const guint16 *words)
{
  static const guint16 zeros[STRIDE];

  return memcmp (words, zeros, sizeof zeros) == 0;
}

/* Fills the row with the rounding bias, and returns the cells that
 * @means, which start at the first of @cells, will raise above it. */
static LfxSpan
begin_sparse_row (const LfxBlurGatherer *g, gint row, guint16 *means,
    LfxSpan cells)
{
  const LfxBlur *blur = g->blur;
  gint first = 0, end = lfx_span_length (cells);

  /* Coarsely, which is quicker, as the span is rounded out anyway. */
  while (first + STRIDE <= end && are_zeros (means + first))
    first += STRIDE;
  while (end - STRIDE >= first && are_zeros (means + end - STRIDE))
    end -= STRIDE;
  while (first < end && means[first] == 0)
    first++;
  lfx_rows_fill (cell_row (blur, row)->cells,
      lfx_convolve_flat (&blur->across, LFX_ROUNDING_BIAS), blur->pitch);
  if (first == end)
    return (LfxSpan){ 0, 0 };

  lfx_rows_offset (means, means, LFX_ROUNDING_BIAS, 0, lfx_span_length (cells));
  /* Enlarging spreads them by a cell more. */
  return (LfxSpan){ (cells.start + first - blur->across.radius - 1) & -ORIGIN,
    lfx_padded (cells.start + end + blur->across.radius + 1) };
}

static void
gather_row (const LfxBlurGatherer *g, gint row)
{
  const LfxBlur *blur = g->blur;
  const gint radius = blur->across.radius;
  LfxSpan wanted = wanted_cells (blur, row, blur->down.radius + 1);
  const guint16 *taps[2 * LFX_MAX_TAPS + 1], **center = &taps[LFX_MAX_TAPS];
  guint16 *means[4] = { g->sums[0], g->sums[1], g->sums[2], g->sums[3] };

  if (wanted.start == wanted.end)
    return;

  const LfxSpan cells = { MAX (wanted.start - 1 - radius, -1),
    MIN (wanted.end + 1 + radius, blur->plan.columns + 1) };
  const gint n = lfx_span_length (cells);

  average_cells (g, row, cells, means);
  if (blur->hooks.is_sparse)
    wanted = cell_row (blur, row)->lit =
        lfx_span_overlap (wanted, begin_sparse_row (g, row, means[0], cells));

  const LfxSpan blurred = with_neighbours (blur, wanted);
  const gint first = blurred.start;
  for (gint c = 0; c < blur->hooks.n_channels && wanted.end > 0; c++) {
    guint16 *out = cell_row (blur, row)->cells + (gssize) c * blur->pitch;

    for (gint i = 0; i < radius; i++) {
      means[c][-1 - i] = means[c][0];
      means[c][n + i] = means[c][n - 1];
    }
    for (gint i = -radius - LFX_SPARE_TAPS; i <= radius + LFX_SPARE_TAPS; i++)
      center[i] = means[c] + (first - cells.start + i);
    lfx_convolve (out + ORIGIN + first, center, &blur->across,
        blurred.end - first);
  }
}

static void
gatherer_init (LfxBlurGatherer *g, const LfxBlur *blur, LfxWorker *worker)
{
  /* For two cells of pixels, and the taps past them. */
  const gint margin = MAX (2 << blur->plan.shift, 32) + 32;
  const gint width = blur->input->width + 2 * margin;

  *g = (LfxBlurGatherer){ blur };
  g->sample_shift = blur->hooks.read_halved && blur->plan.shift > 0;
  g->cell_shift = blur->plan.shift - g->sample_shift;
  lfx_reader_init (&g->input, worker, blur->input);
  for (gint i = 0; i < 2; i++)
    g->rows[i] = lfx_row_take (worker, width);
  for (gint c = 0; c < 4; c++)
    g->sums[c] = lfx_worker_row (worker, guint16, width);
  g->zeros = lfx_worker_filled_row (worker, width, 0);
  for (gint c = 0; c < 4 && lfx_worker_is_ready (worker); c++) {
    g->rows[0].channel[c] += margin;
    g->rows[1].channel[c] += margin;
  }
}

static gint
cell_rows_per_job (const LfxBlurPlan *plan)
{
  return MAX (LFX_BAND_ROWS >> plan->shift, 1);
}

static void
gather_seams (gconstpointer data, gint job, LfxWorker *worker)
{
  const LfxBlur *blur = data;
  const gint first = job * cell_rows_per_job (&blur->plan) - 1;
  const gint end =
      MIN (first + cell_rows_per_job (&blur->plan), blur->plan.rows + 1);
  LfxBlurGatherer g;

  gatherer_init (&g, blur, worker);
  for (gint row = first; row < end && lfx_worker_is_ready (worker); row++) {
    if (cell_row (blur, row)->cells)
      gather_row (&g, row);
  }
}

static gboolean
prepare_seams (LfxBlur *blur, const LfxCpuContext *context)
{
  const LfxBlurPlan *plan = &blur->plan;
  const gint n_seams = lfx_cpu_context_count_sections (context) - 1;
  const gint reach = blur->down.radius + SEAM_MARGIN;
  gint n_taken = 0;

  if (n_seams == 0)
    return TRUE;
  if (!lfx_plane_reserve (&blur->seams, context->owner,
          blur->pitch * blur->hooks.n_channels,
          MIN (n_seams * (2 * reach + 1), plan->rows + 2), sizeof (guint16)))
    return FALSE;
  for (gint i = 0; i < n_seams; i++) {
    const gint middle =
        lfx_cpu_context_section_rows (context, i).end >> plan->shift;

    for (gint row = middle - reach; row <= middle + reach; row++) {
      if (!cell_row (blur, row)->cells)
        cell_row (blur, row)->cells = lfx_plane_row (&blur->seams, n_taken++);
    }
  }
  lfx_workers_run (context->workers,
      (plan->rows + 1) / cell_rows_per_job (plan) + 1, gather_seams, blur);
  return TRUE;
}

gboolean
lfx_blur_prepare (LfxBlur *blur, const LfxCpuContext *context,
    const LfxBlurPlan *plan, const LfxBlurHooks *hooks, gconstpointer data)
{
  /* Enlarging down in two steps spreads a pixel by this much more variance. */
  const gdouble spread =
      hooks->result_shift > 0 && plan->shift > hooks->result_shift;
  LfxTaps across, down;

  lfx_blur_plan_taps (plan, plan->sigma_x, LFX_ENLARGE_BY_DOUBLING, &across);
  lfx_blur_plan_taps (plan, sqrt (plan->sigma_y * plan->sigma_y - spread),
      LFX_ENLARGE_LINEAR, &down);
  blur->plan = *plan;
  blur->across = lfx_fixed_taps (&across);
  blur->down = lfx_fixed_taps (&down);
  blur->pitch = (ORIGIN + lfx_padded (plan->columns + 1) + 31) & ~31;
  blur->input = &context->input;
  blur->hooks = *hooks;
  blur->data = data;
  if (!lfx_plane_reserve (&blur->rows, context->owner, plan->rows + 2,
          LFX_SINGLE_ROW, sizeof (CellRow)))
    return FALSE;
  memset (blur->rows.data, 0, (plan->rows + 2) * sizeof (CellRow));
  return prepare_seams (blur, context);
}

void
lfx_blur_reader_init (LfxBlurReader *reader, const LfxBlur *blur,
    LfxWorker *worker)
{
  gint width = ((blur->plan.columns + 1) << blur->plan.shift) + 2 * LFX_PADDING;

  *reader = (LfxBlurReader){ .blur = blur,
    .ring_rows = MIN (2 * blur->down.radius + 2, blur->plan.rows + 2),
    .next_row = -1 };
  gatherer_init (&reader->gatherer, blur, worker);
  reader->ring = lfx_worker_row (worker, guint16,
      reader->ring_rows * blur->pitch * blur->hooks.n_channels);
  reader->halfway = lfx_worker_row (worker, guint16, width);
  for (gint c = 0; c < MAX (blur->hooks.n_channels, blur->hooks.n_results);
       c++) {
    reader->rows[0][c] = lfx_worker_row (worker, guint16, width);
    reader->rows[1][c] = lfx_worker_row (worker, guint16, width);
    reader->blurred[c] = lfx_worker_row (worker, guint16, width);
    reader->mapped[c] = lfx_worker_row (worker, guint16, width);
  }
}

/* Gathers the rows of cells that row @row of the result needs. */
static void
gather_around (LfxBlurReader *reader, gint row)
{
  const LfxBlur *blur = reader->blur;
  const gint reach = blur->down.radius + 1;

  for (reader->next_row = MAX (reader->next_row, row - reach);
       reader->next_row <= MIN (row + reach, blur->plan.rows);
       reader->next_row++) {
    CellRow *next = cell_row (blur, reader->next_row);

    if (next->cells)
      continue;
    next->cells = reader->ring +
        (gssize) ((reader->next_row + 1) % reader->ring_rows) * blur->pitch *
            blur->hooks.n_channels;
    gather_row (&reader->gatherer, reader->next_row);
  }
}

/* Doubles @cells to the result's size. Each round starts early enough to
 * make the one sample that the next needs before the span. */
static void
enlarge (const LfxBlurReader *reader, guint16 *out, const guint16 *from,
    LfxSpan cells)
{
  for (gint left = count_doublings (reader->blur); left > 0; left--) {
    guint16 *to = left % 2 == 1 ? out : reader->halfway;
    gssize first = cells.start - (left > 1 ? 8 : 0);

    lfx_rows_enlarge (to + 2 * first, from + first - 1, from + first,
        from + first + 1, lfx_padded (cells.end + (left > 1) - (gint) first));
    cells = (LfxSpan){ 2 * cells.start, 2 * cells.end };
    from = to;
  }
}

static void
produce_row (LfxBlurReader *reader, gint row, guint16 *const out[4])
{
  gather_around (reader, row);

  const LfxBlur *blur = reader->blur;
  const gint reach = blur->down.radius + LFX_SPARE_TAPS;
  const LfxSpan wanted = wanted_cells (blur, row, 1);
  const LfxSpan cells = blur->hooks.is_sparse
      ? lfx_span_overlap (wanted, lit_cells (blur, row - 1, row + 1))
      : wanted;
  const LfxSpan blurred = with_neighbours (blur, cells);
  const gint first = blurred.start, n = lfx_padded (lfx_span_length (blurred));
  const guint16 *taps[2 * LFX_MAX_TAPS + 1], **center = &taps[LFX_MAX_TAPS];
  guint16 *mapped[4];

  if (cells.start == cells.end)
    return;

  /* A spare tap repeats a row that is in the cache. */
  for (gint i = -reach; i <= reach; i++)
    center[i] =
        cell_row (blur, row + (ABS (i) > blur->down.radius ? 0 : i))->cells +
        ORIGIN + first;
  for (gint c = 0; c < blur->hooks.n_channels; c++) {
    for (gint i = -reach; i <= reach && c > 0; i++)
      center[i] += blur->pitch;
    lfx_convolve (reader->blurred[c], center, &blur->down, n);
  }
  if (blur->hooks.is_sparse)
    lfx_rows_offset (reader->blurred[0], reader->blurred[0], 0,
        lfx_convolve_flat (&blur->down,
            lfx_convolve_flat (&blur->across, LFX_ROUNDING_BIAS)),
        n);
  for (gint c = 0; c < blur->hooks.n_results; c++)
    mapped[c] =
        (count_doublings (blur) == 0 ? out[c] : reader->mapped[c]) + first;
  blur->hooks.map (blur->data, mapped, reader->blurred, n);
  for (gint c = 0; c < blur->hooks.n_results; c++)
    enlarge (reader, out[c], reader->mapped[c], cells);
}

void
lfx_blur_reader_seek (LfxBlurReader *reader, gint y)
{
  const gint shift = count_doublings (reader->blur);
  /* In 1/65536 of a cell, with the centre of cell 0 at 0. */
  gint position = (2 * y + 1) * (0x8000 >> shift) - 0x8000;
  gint row = position >> 16;

  reader->toward_lower = position & 0xffff;
  reader->upper = reader->rows[row & 1];
  reader->lower = shift > 0 ? reader->rows[~row & 1] : reader->upper;
  if (lfx_row_cache_renew (&reader->cache, row))
    produce_row (reader, row, reader->upper);
  if (shift > 0) {
    if (!lfx_row_cache_renew (&reader->cache, row + 1))
      return;
    produce_row (reader, row + 1, reader->lower);
  }

  const LfxSpan cells = reader->blur->hooks.is_sparse
      ? lit_cells (reader->blur, row, row + (shift > 0))
      : (LfxSpan){ 0, reader->blur->plan.columns };
  reader->columns = (LfxSpan){ cells.start << shift, cells.end << shift };
}
