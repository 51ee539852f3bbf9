/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/cpu/transmittance.h"

#include "kernels/stretch.h"

#include "pixels-orc.h"

typedef struct {
  const LfxTransmittance *open;
  const LfxPicture *picture;
  gint source, invert;
  gint ramp_start;
  LfxRamp ramp;
  LfxSpan columns, rows;
} Jobs;

typedef struct {
  const Jobs *jobs;
  LfxAccess access;
  guint16 *levels;
  /* For a mask of another size: its last even and odd row, and their blend. */
  guint16 *mask_rows[2], *blend;
  gint mask_y[2];
} Reader;

static void
read_levels (const Reader *reader, gint y, LfxSpan columns, guint16 *levels)
{
  if (reader->jobs->source == GODRAYS_FROM_ALPHA)
    lfx_read_alpha (&reader->access, y, columns, levels);
  else
    lfx_read_luma (&reader->access, y, columns, levels);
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
  LfxLine across = lfx_line_stretching (mask->width, jobs->open->rows.width);
  LfxLine down = lfx_line_stretching (mask->height, jobs->open->rows.height);
  gdouble at = CLAMP (down.start + y * down.step, 0, mask->height - 1);
  gint upper = (gint) at, x = jobs->columns.start;

  lfx_orc_lerp_words (reader->blend, mask_row (reader, upper),
      mask_row (reader, MIN (upper + 1, mask->height - 1)),
      lfx_fraction (at - upper), mask->width);
  across.start += x * across.step;
  lfx_stretch_levels (reader->access.kernels, reader->levels + x,
      jobs->columns.end - x, reader->blend, mask->width, across);
}

static void
find_row (Reader *reader, gint y)
{
  const Jobs *jobs = reader->jobs;
  const LfxPlane *plane = &jobs->open->rows;
  const gint x = jobs->columns.start, n = jobs->columns.end - x;
  guint8 *open = (guint8 *) lfx_plane_row (plane, y) + x;

  if (jobs->source == GODRAYS_FROM_NOTHING) {
    memset (open, 0, n);
    return;
  }

  if (jobs->picture->width == plane->width &&
      jobs->picture->height == plane->height)
    read_levels (reader, y, jobs->columns, reader->levels);
  else
    read_stretched (reader, y);

  if (jobs->source == GODRAYS_FROM_DARKNESS)
    reader->access.kernels->ramp_to_bytes (open, reader->levels + x,
        jobs->ramp_start, &jobs->ramp, jobs->invert, n);
  else
    lfx_orc_levels_to_bytes (open, reader->levels + x, jobs->invert ^ 0xff, n);
}

static void
find_band (gconstpointer data, gint band, LfxWorker *worker)
{
  const Jobs *jobs = data;
  const LfxTransmittance *open = jobs->open;
  const gint x = jobs->columns.start,
             top = jobs->rows.start + band * LFX_BAND_ROWS;
  Reader reader = { jobs, lfx_access_take (worker, jobs->picture),
    .mask_y = { -1, -1 } };

  reader.levels = lfx_worker_row (worker, guint16, open->rows.width);
  reader.blend = lfx_worker_row (worker, guint16, jobs->picture->width);
  for (gint i = 0; i < 2; i++)
    reader.mask_rows[i] =
        lfx_worker_row (worker, guint16, jobs->picture->width);

  for (gint y = top; y < MIN (top + LFX_BAND_ROWS, jobs->rows.end); y++)
    find_row (&reader, y);
  worker->kernels->transpose_bytes ((guint8 *) lfx_plane_row (&open->columns,
                                        x) +
          top,
      open->columns.stride, (guint8 *) lfx_plane_row (&open->rows, top) + x,
      open->rows.stride, jobs->columns.end - x, LFX_BAND_ROWS);
}

void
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
    .invert = params->mask_invert ? 0xff : 0,
    .ramp_start = (gint) top - ramp.width,
    .ramp = ramp,
    .columns = { bounds[0] & ~31, bounds[2] + 1 },
    .rows = { bounds[1] & ~31, bounds[3] + 1 },
  };

  lfx_plane_resize (&open->rows, frame->width, frame->height, 1);
  lfx_plane_resize (&open->columns, frame->height, frame->width, 1);
  lfx_workers_run (context->workers,
      lfx_count_bands (jobs.rows.end - jobs.rows.start), find_band, &jobs);
}

void
lfx_transmittance_release (LfxTransmittance *open)
{
  lfx_plane_clear (&open->rows);
  lfx_plane_clear (&open->columns);
}
