/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/cpu/transmittance.h"

#include "dsp/resample.h"
#include "dsp/transpose.h"
#include "effects/godrays/cpu/ramp.h"
#include "pixels/reader.h"

#include "rays-kernels.h"
#include "rows-kernels.h"

typedef struct {
  const LfxTransmittance *open;
  const LfxPicture *picture;
  gint source;
  gboolean invert;
  gint ramp_start;
  LfxRamp ramp;
  LfxSpan columns, rows;
} Jobs;

typedef struct {
  const Jobs *jobs;
  LfxReader input;
  guint16 *levels;
  /* For a mask of another size: its last even and odd row, and their blend. */
  guint16 *mask_rows[2], *blend;
  gint mask_y[2];
} Reader;

static void
read_levels (const Reader *reader, gint y, LfxSpan columns, guint16 *levels)
{
  if (reader->jobs->source == GODRAYS_FROM_ALPHA)
    lfx_read_alpha (&reader->input, y, columns, levels);
  else
    lfx_read_luma (&reader->input, y, columns, levels);
}

static const guint16 *
mask_row (Reader *reader, gint y)
{
  if (reader->mask_y[y % 2] != y) {
    reader->mask_y[y % 2] = y;
    read_levels (reader, y, (LfxSpan){ 0, reader->jobs->picture->width },
        reader->mask_rows[y % 2]);
  }
  return reader->mask_rows[y % 2];
}

static void
read_stretched (Reader *reader, gint y)
{
  const Jobs *jobs = reader->jobs;
  const LfxPicture *mask = jobs->picture;
  LfxLine across = lfx_line_spanning (mask->width, jobs->open->rows.width);
  LfxLine down = lfx_line_spanning (mask->height, jobs->open->rows.height);
  gdouble at = CLAMP (down.start + y * down.step, 0, mask->height - 1);
  gint upper = (gint) at;

  lfx_rows_kernels (reader->input.target)
      ->lerp (reader->blend, mask_row (reader, upper),
          mask_row (reader, MIN (upper + 1, mask->height - 1)),
          lfx_fraction (at - upper), mask->width);
  lfx_resample_words (reader->input.target, reader->levels,
      jobs->open->rows.width, jobs->columns, reader->blend, mask->width,
      across);
}

static void
find_row (Reader *reader, gint y)
{
  const Jobs *jobs = reader->jobs;
  const LfxPlane *plane = &jobs->open->rows;
  const gint x = jobs->columns.start, n = jobs->columns.end - x;
  const gsize size = jobs->open->is_deep ? 2 : 1;
  gpointer open = (guint8 *) lfx_plane_row (plane, y) + x * size;

  if (jobs->source == GODRAYS_FROM_NOTHING) {
    memset (open, 0, n * size);
    return;
  }

  if (jobs->picture->width == plane->width &&
      jobs->picture->height == plane->height)
    read_levels (reader, y, jobs->columns, reader->levels);
  else
    read_stretched (reader, y);

  const LfxRaysKernels *kernels = lfx_rays_kernels (reader->input.target);
  const guint16 *levels = reader->levels + x;
  const gint lift = MAX (-jobs->ramp_start, 0),
             start = MAX (jobs->ramp_start, 0);
  const LfxRamp *ramp = &jobs->ramp;
  if (jobs->source == GODRAYS_FROM_DARKNESS && size == 1)
    kernels->ramp_to_bytes (open, levels, lift, start, ramp->width, ramp->gain,
        ramp->gain_fraction, jobs->invert ? 0xff : 0, lfx_padded (n));
  else if (jobs->source == GODRAYS_FROM_DARKNESS)
    kernels->ramp_to_words (open, levels, lift, start, ramp->width, ramp->gain,
        ramp->gain_fraction, jobs->invert ? 0xffff : 0, lfx_padded (n));
  else if (size == 1)
    kernels->open_to_bytes (open, levels, jobs->invert ? 0 : 0xff,
        lfx_padded (n));
  else
    kernels->open_to_words (open, levels, jobs->invert ? 1 : -1,
        jobs->invert ? 0 : LFX_LEVEL_ONE, lfx_padded (n));
}

static void
find_band (gconstpointer data, gint band, LfxWorker *worker)
{
  const Jobs *jobs = data;
  const LfxTransmittance *open = jobs->open;
  const gint x = jobs->columns.start,
             top = jobs->rows.start + band * LFX_BAND_ROWS;
  const LfxTransposeKernels *transpose = lfx_transpose_kernels (worker->target);
  const gsize size = open->is_deep ? 2 : 1;
  Reader reader = { jobs, .mask_y = { -1, -1 } };

  lfx_reader_init (&reader.input, worker, jobs->picture);
  reader.levels = lfx_worker_row (worker, guint16, open->rows.width);
  reader.blend = lfx_worker_row (worker, guint16, jobs->picture->width);
  for (gint i = 0; i < 2; i++)
    reader.mask_rows[i] =
        lfx_worker_row (worker, guint16, jobs->picture->width);

  for (gint y = top; y < MIN (top + LFX_BAND_ROWS, jobs->rows.end); y++)
    find_row (&reader, y);
  (open->is_deep
          ? transpose->words
          : transpose->bytes) ((guint8 *) lfx_plane_row (&open->columns, x) +
          top * size,
      open->columns.stride,
      (guint8 *) lfx_plane_row (&open->rows, top) + x * size, open->rows.stride,
      jobs->columns.end - x, LFX_BAND_ROWS);
}

gboolean
lfx_transmittance_find (LfxTransmittance *open, const LfxCpuContext *context,
    const gint bounds[4])
{
  const LfxFrameParams *frame = context->frame;
  const LfxRaysParams *params = (const LfxRaysParams *) frame->params;
  /* godrays_open, in levels. With no softness it is 1 from the threshold on. */
  gdouble top = ceil ((params->threshold + params->softness) * LFX_LEVEL_ONE);
  LfxRamp ramp = lfx_ramp_new (2 * params->softness * LFX_LEVEL_ONE);
  Jobs jobs = {
    .open = open,
    .picture = context->mask->state == LFX_MASK_PRESENT ? &context->mask_picture
                                                        : &context->input,
    .source = lfx_rays_occlusion_source (params, context->mask),
    .invert = params->mask_invert,
    .ramp_start = (gint) top - ramp.width,
    .ramp = ramp,
    .columns = { bounds[0] & ~31, bounds[2] + 1 },
    .rows = { bounds[1] & ~31, bounds[3] + 1 },
  };

  open->is_deep = context->input.is_deep || jobs.picture->is_deep;
  if (!lfx_plane_reserve (&open->rows, context->owner, frame->width,
          frame->height, 1 + open->is_deep) ||
      !lfx_plane_reserve (&open->columns, context->owner, frame->height,
          frame->width, 1 + open->is_deep))
    return FALSE;
  lfx_workers_run (context->workers,
      lfx_count_bands (jobs.rows.end - jobs.rows.start), find_band, &jobs);
  return TRUE;
}
