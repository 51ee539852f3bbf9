/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/cpu/transmittance.h"

#include "dsp/resample.h"
#include "dsp/transpose.h"
#include "effects/godrays/cpu/ramp.h"
#include "effects/godrays/cpu/threshold.h"
#include "pixels/alpha.h"
#include "pixels/reader.h"

#include "rows-kernels.h"
#include "transmittance-kernels.h"

typedef struct {
  const LfxTransmittance *open;
  const LfxRaysState *state;
  const LfxRaysParams *params;
  const LfxPicture *picture;
  const LfxPlane *areas; /* levels, from which outlines are found */
  LfxSpan columns, rows;
  gint band_rows;

  gboolean by_brightness, by_alpha, has_ramp;
  gboolean reads_words; /* at the picture's own depth, instead of levels */
  gboolean flips; /* what is high in the picture blocks the light */
  gint lift, start;
  LfxRamp ramp;
  gboolean thresholds_bytes;
  LfxThreshold threshold;
} Jobs;

typedef struct {
  const Jobs *jobs;
  LfxReader input;
  guint16 *levels, *alpha;
  /* For a picture of another size: its last even and odd row, and their blend.
   */
  guint16 *source_rows[2], *blend;
  LfxRowCache source_cache;
} Reader;

/* What the ramp takes, from the first of @columns on. */
static const guint16 *
read_values (const Reader *reader, gint y, LfxSpan columns, guint16 *levels)
{
  const Jobs *jobs = reader->jobs;
  const guint16 *words[4];

  if (jobs->reads_words) {
    lfx_unpack (&reader->input.unpacker, y, columns,
        jobs->by_alpha ? LFX_UNPACK_ALL : LFX_UNPACK_LUMA, words);
    return words[jobs->by_alpha ? 3 : 0];
  }
  (jobs->by_alpha ? lfx_read_alpha : lfx_read_luma) (&reader->input, y, columns,
      levels);
  return levels + columns.start;
}

static gboolean
counts_alpha (const Jobs *jobs, gint y)
{
  return jobs->by_brightness && jobs->picture->has_alpha &&
      !lfx_picture_row_is_opaque (jobs->picture, y);
}

/* The transmittance of the picture's row @y, at its own size. */
static void
find_levels (const Reader *reader, gint y, LfxSpan columns, guint16 *levels)
{
  const Jobs *jobs = reader->jobs;
  const gint n = lfx_span_length (columns);
  const gboolean has_alpha = counts_alpha (jobs, y);
  const guint16 *values = read_values (reader, y, columns, levels);
  const guint16 *alpha = reader->alpha + columns.start;
  guint16 *out = levels + columns.start;

  if (has_alpha) {
    lfx_read_alpha (&reader->input, y, columns, reader->alpha);
    if (jobs->params->alpha_mode == GODRAYS_ALPHA_PREMULTIPLIED)
      lfx_unpremultiply_row (out, alpha, 1, 1, G_MAXINT16, n);
  }
  if (jobs->has_ramp)
    lfx_transmittance_ramp_to_levels (out, values, jobs->lift, jobs->start,
        jobs->ramp.width, jobs->ramp.gain, jobs->ramp.gain_fraction, n);
  if (has_alpha)
    lfx_transmittance_weigh_by_levels (out, out, alpha, lfx_padded (n));
  if (jobs->flips || !jobs->has_ramp)
    lfx_transmittance_open_to_levels (out, out, jobs->flips ? -1 : 1,
        jobs->flips ? LFX_LEVEL_ONE : 0, lfx_padded (n));
}

static const guint16 *
source_row (Reader *reader, gint y)
{
  if (lfx_row_cache_renew (&reader->source_cache, y))
    find_levels (reader, y, (LfxSpan){ 0, reader->jobs->picture->width },
        reader->source_rows[y % 2]);
  return reader->source_rows[y % 2];
}

static gboolean
is_halved (const Jobs *jobs)
{
  return jobs->picture->width == 2 * jobs->state->canvas.width &&
      jobs->picture->height == 2 * jobs->state->canvas.height;
}

/* Thresholds come first: between two depths there is no third. */
static void
find_stretched (Reader *reader, gint y, guint16 *levels)
{
  const Jobs *jobs = reader->jobs;
  const LfxPicture *picture = jobs->picture;
  const LfxFrameParams *canvas = &jobs->state->canvas;
  const LfxLine down = lfx_line_spanning (picture->height, canvas->height);
  const gdouble at = CLAMP (down.start + y * down.step, 0, picture->height - 1);
  const gint upper = (gint) at;

  if (is_halved (jobs)) {
    const LfxSpan columns = { 2 * jobs->columns.start, 2 * jobs->columns.end };

    for (gint i = 0; i < 2; i++)
      find_levels (reader, 2 * y + i, columns, reader->source_rows[i]);
    lfx_rows_halve_both_ways (levels + jobs->columns.start,
        reader->source_rows[0] + columns.start,
        reader->source_rows[1] + columns.start,
        lfx_padded (lfx_span_length (jobs->columns)));
    return;
  }

  lfx_rows_lerp (reader->blend, source_row (reader, upper),
      source_row (reader, MIN (upper + 1, picture->height - 1)),
      lfx_fraction (at - upper), lfx_padded (picture->width));
  lfx_resample_words (levels, canvas->width, jobs->columns, reader->blend,
      picture->width, lfx_line_spanning (picture->width, canvas->width));
}

static gboolean
fits (const Jobs *jobs)
{
  return jobs->picture->width == jobs->state->canvas.width &&
      jobs->picture->height == jobs->state->canvas.height;
}

static void
find_areas (Reader *reader, gint y, guint16 *levels)
{
  if (reader->jobs->state->occlusion == GODRAYS_FROM_NOTHING)
    memset (levels, 0, reader->jobs->columns.end * sizeof *levels);
  else if (fits (reader->jobs))
    find_levels (reader, y, reader->jobs->columns, levels);
  else
    find_stretched (reader, y, levels);
}

static void
find_outlines (const Reader *reader, gint y, guint16 *levels)
{
  const LfxPlane *areas = reader->jobs->areas;
  const gint radius = reader->jobs->state->outline_radius;
  const gint width = reader->jobs->columns.end;
  const guint16 *rows[3];

  for (gint i = 0; i < 3; i++)
    rows[i] = (guint16 *) lfx_plane_row (areas,
                  CLAMP (y + (i - 1) * radius, 0, areas->height - 1)) +
        radius;
  lfx_transmittance_outline (levels, rows[1], rows[1] - radius,
      rows[1] + radius, rows[0], rows[2],
      lfx_fraction (reader->jobs->params->edges), lfx_padded (width));
}

/* For quality=fast. */
static void
find_halved_bytes (const Reader *reader, gint y, guint8 *bytes)
{
  const Jobs *jobs = reader->jobs;
  const gint n = lfx_span_length (jobs->columns);
  guint8 *rows[2] = { (guint8 *) reader->levels, (guint8 *) reader->alpha };

  for (gint i = 0; i < 2; i++)
    lfx_threshold_bytes (rows[i],
        lfx_picture_locate (jobs->picture, 0, 2 * jobs->columns.start,
            2 * y + i),
        &jobs->threshold, 2 * n);
  lfx_transmittance_halve_bytes (bytes, rows[0], rows[1], n);
}

/* The usual cases go from the picture to bytes in one step. */
static gboolean
find_bytes (const Reader *reader, gint y, guint8 *bytes)
{
  const Jobs *jobs = reader->jobs;
  const gint invert = jobs->flips ? 255 : 0;
  LfxSpan rest = jobs->columns;

  if (jobs->open->is_deep || jobs->state->outline_radius > 0 ||
      jobs->state->occlusion == GODRAYS_FROM_NOTHING)
    return FALSE;
  if (jobs->thresholds_bytes && is_halved (jobs) &&
      jobs->picture->width % LFX_THRESHOLD_BLOCK == 0) {
    find_halved_bytes (reader, y, bytes);
    return TRUE;
  }
  if (!fits (jobs) || counts_alpha (jobs, y))
    return FALSE;

  if (jobs->thresholds_bytes) {
    const gint whole = lfx_span_length (rest) & -LFX_THRESHOLD_BLOCK;

    lfx_threshold_bytes (bytes,
        lfx_picture_locate (jobs->picture, 0, rest.start, y), &jobs->threshold,
        whole);
    rest.start += whole;
    bytes += whole;
    if (rest.start == rest.end)
      return TRUE;
  }

  const gint n = lfx_span_length (rest);
  const guint16 *values = read_values (reader, y, rest, reader->levels);
  if (jobs->has_ramp)
    lfx_transmittance_ramp_to_bytes (bytes, values, jobs->lift, jobs->start,
        jobs->ramp.width, jobs->ramp.gain, jobs->ramp.gain_fraction, invert,
        jobs->reads_words ? n : lfx_padded (n));
  else
    lfx_transmittance_open_to_bytes (bytes, values, invert, lfx_padded (n));
  return TRUE;
}

static void
find_row (Reader *reader, gint y, guint8 *row)
{
  const Jobs *jobs = reader->jobs;
  const LfxFrameParams *canvas = &jobs->state->canvas;
  const gint x = jobs->columns.start;
  const gsize size = jobs->open->is_deep ? 2 : 1;

  if (!find_bytes (reader, y, row + x)) {
    guint16 *levels = size == 2 ? (guint16 *) row : reader->levels;

    if (jobs->state->outline_radius > 0)
      find_outlines (reader, y, levels);
    else
      find_areas (reader, y, levels);
    if (size == 1)
      lfx_transmittance_open_to_bytes (row + x, levels + x, 0,
          lfx_padded (lfx_span_length (jobs->columns)));
  }
  if (jobs->state->blocks_border) {
    memset (row, 0,
        size * (y == 0 || y == canvas->height - 1 ? canvas->width : 1));
    memset (row + size * (canvas->width - 1), 0, size);
  }
}

static LfxSpan
begin_band (Reader *reader, const Jobs *jobs, gint band, LfxWorker *worker)
{
  const gint top = jobs->rows.start + band * jobs->band_rows;
  const gint width = MAX (jobs->picture->width, jobs->state->canvas.width);
  guint16 **rows[] = { &reader->levels, &reader->alpha, &reader->blend,
    &reader->source_rows[0], &reader->source_rows[1] };

  *reader = (Reader){ jobs };
  lfx_reader_init (&reader->input, worker, jobs->picture);
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    *rows[i] = lfx_worker_row (worker, guint16, width);
  return (LfxSpan){ top, MIN (top + jobs->band_rows, jobs->rows.end) };
}

/* Each row has its ends repeated, for the outline's radius. */
static void
find_band_of_areas (gconstpointer data, gint band, LfxWorker *worker)
{
  const Jobs *jobs = data;
  const gint radius = jobs->state->outline_radius, width = jobs->columns.end;
  Reader reader;
  const LfxSpan rows = begin_band (&reader, jobs, band, worker);

  if (!lfx_worker_is_ready (worker))
    return;
  for (gint y = rows.start; y < rows.end; y++) {
    guint16 *levels = (guint16 *) lfx_plane_row (jobs->areas, y) + radius;

    find_areas (&reader, y, levels);
    for (gint i = 0; i < radius; i++) {
      levels[-1 - i] = levels[0];
      levels[width + i] = levels[width - 1];
    }
  }
}

static void
find_band (gconstpointer data, gint band, LfxWorker *worker)
{
  const Jobs *jobs = data;
  const LfxTransmittance *open = jobs->open;
  const gint x = jobs->columns.start;
  const gsize size = open->is_deep ? 2 : 1;
  Reader reader;
  const LfxSpan rows = begin_band (&reader, jobs, band, worker);

  if (!lfx_worker_is_ready (worker))
    return;
  for (gint y = rows.start; y < rows.end; y++)
    find_row (&reader, y, lfx_plane_row (&open->rows, y));
  (open->is_deep
          ? lfx_transpose_words
          : lfx_transpose_bytes) ((guint8 *) lfx_plane_row (&open->columns, x) +
          rows.start * size,
      open->columns.stride,
      (guint8 *) lfx_plane_row (&open->rows, rows.start) + x * size,
      open->rows.stride, jobs->columns.end - x, LFX_BAND_ROWS);
}

/* Rays outside the frame repeat its outermost pixels, so a cell there has only
 * those. */
static void
find_pair (Reader *reader, gint y, guint8 *const pair[2])
{
  const LfxFrameParams *canvas = &reader->jobs->state->canvas;
  const gsize size = reader->jobs->open->is_deep ? 2 : 1,
              end = size * canvas->width;

  for (gint i = 0; i < 2; i++) {
    find_row (reader,
        y == 0                        ? 0
            : y + 2 == canvas->height ? y + 1
                                      : y + i,
        pair[i]);
    memcpy (pair[i] + size, pair[i], size);
    memcpy (pair[i] + end - 2 * size, pair[i] + end - size, size);
  }
}

/* Averages a @pair of rows into one, and each pair of their columns into
 * @narrow: two rows of levels, or one row of words that hold a byte from each.
 */
static void
fold (const Jobs *jobs, guint8 *const pair[2], gint y, guint16 *narrow,
    gssize stride)
{
  const gint x = jobs->columns.start,
             n = lfx_padded (lfx_span_length (jobs->columns) / 2);
  guint8 *row = lfx_plane_row (&jobs->open->rows, y / 2);

  if (!jobs->open->is_deep) {
    lfx_transmittance_fold_bytes (row + x, narrow, pair[0] + x, pair[1] + x, n);
    return;
  }

  const guint16 *levels[2] = { (guint16 *) pair[0] + x,
    (guint16 *) pair[1] + x };
  lfx_rows_lerp ((guint16 *) row + x, levels[0], levels[1], lfx_fraction (0.5),
      2 * n);
  for (gssize i = 0; i < 2; i++)
    lfx_rows_halve (narrow + i * stride, levels[i], n);
}

static void
find_folded_band (gconstpointer data, gint band, LfxWorker *worker)
{
  const Jobs *jobs = data;
  const LfxPlane *columns = &jobs->open->columns;
  const gint size = jobs->open->is_deep ? 2 : 1,
             n = lfx_span_length (jobs->columns) / 2;
  const gint n_narrow = jobs->band_rows * size / 2;
  /* An odd number of cache lines. */
  const gssize stride = (n + 63) / 64 * 64 + 32;
  guint16 *narrow = lfx_worker_row (worker, guint16, (gint) stride * n_narrow);
  guint8 *pair[2];
  Reader reader;
  const LfxSpan rows = begin_band (&reader, jobs, band, worker);

  for (gint i = 0; i < 2; i++)
    pair[i] = lfx_worker_take (worker, jobs->state->canvas.width, size);
  if (!lfx_worker_is_ready (worker))
    return;
  for (gint y = rows.start; y < rows.end; y += 2) {
    find_pair (&reader, y, pair);
    fold (jobs, pair, y, narrow + (y - rows.start) * size / 2 * stride, stride);
  }
  lfx_transpose_words ((guint8 *) lfx_plane_row (columns,
                           jobs->columns.start / 2) +
          (gssize) rows.start * size,
      columns->stride, narrow, 2 * stride, n, n_narrow);
}

/* godrays_open, in the units that are read. With no softness it is 1 from the
 * threshold on. */
static void
plan_ramp (Jobs *jobs)
{
  const LfxPicture *picture = jobs->picture;
  const gboolean by_brightness = jobs->by_brightness;
  const gdouble threshold =
      by_brightness ? jobs->state->threshold : jobs->params->mask_threshold;
  const gdouble softness =
      by_brightness ? jobs->state->softness : jobs->params->mask_softness;
  gdouble zero = 0, one = LFX_LEVEL_ONE;

  jobs->has_ramp = by_brightness || threshold > 0;
  jobs->reads_words = !by_brightness && jobs->has_ramp &&
      (jobs->by_alpha ? picture->has_alpha : !picture->is_rgb);
  if (jobs->reads_words && jobs->by_alpha) {
    one = picture->is_deep ? 0xffff : 0xff00;
  } else if (jobs->reads_words) {
    zero = picture->black;
    one = picture->range;
  }
  jobs->ramp = lfx_ramp_new (2 * softness * one);

  const gint start =
      (gint) ceil (zero + (threshold + softness) * one) - jobs->ramp.width;
  jobs->lift = MAX (-start, 0);
  jobs->start = MAX (start, 0);
}

/* The same in bytes of luma, if it is that which is read. */
static void
plan_threshold (Jobs *jobs)
{
  const LfxPicture *picture = jobs->picture;
  const gdouble black = picture->black / 2.0,
                one = picture->white * picture->range / 2;
  const gint width =
      (gint) CLAMP (2 * jobs->state->softness * one + 0.5, 1, G_MAXINT16);
  const gint start =
      (gint) ceil (
          black + (jobs->state->threshold + jobs->state->softness) * one) -
      width;
  /* A little short of 1, so that rounding cannot overflow. */
  const gdouble gain = (G_MAXINT16 - 8.0) / width;

  jobs->thresholds_bytes = jobs->by_brightness && !jobs->flips &&
      picture->format->pixel_stride[0] == 1 && start >= black;
  jobs->threshold = (LfxThreshold){ (guint8) MIN (start >> 7, 255),
    (guint8) ((picture->black + picture->range) >> 8), (guint16) start,
    (guint16) width, (guint16) gain,
    (guint16) (32768 * (gain - floor (gain))) };
}

gboolean
lfx_transmittance_find (LfxTransmittance *open, const LfxCpuContext *context,
    const LfxRaysState *state, gint shift, LfxPlane *scratch)
{
  const gint width = state->canvas.width, height = state->canvas.height;
  const GstVideoRectangle bounds = state->bounds;
  Jobs jobs = {
    .open = open,
    .state = state,
    .params = lfx_rays_params (context->frame),
    .picture = context->mask->state == LFX_MASK_PRESENT ? &context->mask_picture
                                                        : &context->input,
    .areas = scratch,
    /* Whole cells, and one more for their interpolation. */
    .columns = { MAX (bounds.x - 2 * shift, 0) & ~31,
        MIN ((bounds.x + bounds.w + 2 * shift + 31) & ~31, width) },
    .rows = { MAX (bounds.y - 2 * shift, 0) & ~31,
        MIN ((bounds.y + bounds.h + 3 * shift) & ~shift, height) },
    .band_rows = LFX_BAND_ROWS << shift,
    .by_brightness = state->occlusion == GODRAYS_FROM_DARKNESS,
    .by_alpha = state->occlusion == GODRAYS_FROM_ALPHA,
  };
  const gint n_bands = (lfx_span_length (jobs.rows) - 1) / jobs.band_rows + 1;

  jobs.flips = jobs.by_brightness == (jobs.params->mask_invert != FALSE);
  plan_ramp (&jobs);
  plan_threshold (&jobs);
  open->shift = shift;
  open->is_deep = context->input.is_deep;

  const gint size = open->is_deep ? 2 : 1;
  if (!lfx_plane_reserve (&open->rows, context->owner, width, height >> shift,
          size) ||
      !lfx_plane_reserve (&open->columns, context->owner, height,
          width >> shift, size))
    return FALSE;
  if (state->outline_radius > 0) {
    if (!lfx_plane_reserve (scratch, context->owner,
            width + 2 * state->outline_radius, height, sizeof (guint16)))
      return FALSE;
    lfx_workers_run (context->workers, n_bands, find_band_of_areas, &jobs);
  }
  lfx_workers_run (context->workers, n_bands,
      shift ? find_folded_band : find_band, &jobs);
  return TRUE;
}

const guint16 *
lfx_transmittance_part (const LfxTransmittance *open, gint y, LfxSpan columns,
    guint16 *spare)
{
  gconstpointer row = lfx_plane_row (&open->rows, y >> open->shift);

  if (open->is_deep)
    return row;
  lfx_transmittance_open_from_bytes (spare + columns.start,
      (const guint8 *) row + columns.start,
      lfx_padded (lfx_span_length (columns)));
  return spare;
}
