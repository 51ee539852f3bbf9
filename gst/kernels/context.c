/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "kernels/context.h"

#include "pixels-orc.h"

void
lfx_cpu_context_keep (const LfxCpuContext *context)
{
  if (context->output.data[0] != context->input.data[0])
    lfx_picture_copy (&context->output, &context->input);
}

typedef struct {
  const LfxPicture *picture;
  LfxLumaGrid *luma_grid;
  gint columns[LFX_GRID_COLUMNS * LFX_GRID_TAPS_X];
} LumaGridJobs;

static void
luma_grid_row (gconstpointer data, gint row, LfxWorker *worker)
{
  const LumaGridJobs *jobs = data;
  const LfxPicture *picture = jobs->picture;
  LfxAccess access = lfx_access_take (worker, picture);
  guint16 *levels = lfx_worker_row (worker, guint16, picture->width);
  guint16 *alphas = lfx_worker_row (worker, guint16, picture->width);
  gint64 sums[LFX_GRID_COLUMNS] = { 0 }, weights[LFX_GRID_COLUMNS] = { 0 };

  for (gint tap = 0; tap < LFX_GRID_TAPS_Y; tap++) {
    gint y = lfx_grid_pixel (row * LFX_GRID_TAPS_Y + tap,
        LFX_GRID_ROWS * LFX_GRID_TAPS_Y, picture->height);

    lfx_read_luma (&access, y, (LfxSpan){ 0, picture->width }, levels);
    if (picture->has_alpha)
      lfx_read_alpha (&access, y, (LfxSpan){ 0, picture->width }, alphas);
    for (gint i = 0; i < LFX_GRID_COLUMNS * LFX_GRID_TAPS_X; i++) {
      gint x = jobs->columns[i];
      gint64 alpha = picture->has_alpha ? alphas[x] : LFX_LEVEL_ONE;

      sums[i / LFX_GRID_TAPS_X] += alpha * levels[x];
      weights[i / LFX_GRID_TAPS_X] += alpha;
    }
  }
  for (gint cell = 0; cell < LFX_GRID_COLUMNS; cell++) {
    jobs->luma_grid->luma[row * LFX_GRID_COLUMNS + cell] =
        (float) sums[cell] / (float) MAX (weights[cell], 1) / LFX_LEVEL_ONE;
    jobs->luma_grid->alpha[row * LFX_GRID_COLUMNS + cell] =
        (float) weights[cell] /
        (LFX_LEVEL_ONE * LFX_GRID_TAPS_X * LFX_GRID_TAPS_Y);
  }
}

void
lfx_cpu_luma_grid (const LfxCpuContext *context, LfxLumaGrid *luma_grid)
{
  LumaGridJobs jobs = { &context->input, luma_grid };
  const gint n_taps = G_N_ELEMENTS (jobs.columns);

  for (gint i = 0; i < n_taps; i++)
    jobs.columns[i] = lfx_grid_pixel (i, n_taps, context->input.width);
  lfx_workers_run (context->workers, LFX_GRID_ROWS, luma_grid_row, &jobs);
}

void
lfx_strip_init (LfxStrip *strip, const LfxCpuContext *context,
    LfxWorker *worker, gint band)
{
  LfxSpan rows = lfx_band_rows (band, context->input.height);
  gint width = context->input.width;

  *strip = (LfxStrip){ .y = rows.start,
    .columns = { 0, width },
    .end = rows.end,
    .context = context };
  strip->input = strip->output = lfx_access_take (worker, &context->input);
  strip->output.picture = &context->output;
  strip->original = lfx_row_take (worker, width);
  for (gint i = 0; i < 2; i++) {
    strip->rows[i] = lfx_row_take (worker, width);
    /* This is also the x of BGRx. */
    memset (strip->rows[i].channel[3], 0xff, width);
  }
}

gboolean
lfx_strip_next (LfxStrip *strip)
{
  strip->y += strip->n_rows;
  strip->n_rows = MIN (2, strip->end - strip->y);
  strip->has_alpha = FALSE;
  return strip->n_rows > 0;
}

void
lfx_strip_read (LfxStrip *strip)
{
  LfxSpan columns = { 0, strip->context->input.width };

  for (gint i = 0; i < strip->n_rows; i++)
    lfx_read_row (&strip->input, strip->y + i, columns, &strip->rows[i]);
  strip->has_alpha = TRUE;
}

void
lfx_strip_write (LfxStrip *strip)
{
  const LfxPicture *input = &strip->context->input;
  gint weight = (gint) lround (strip->context->frame->params->mix * 256);
  gboolean lacks_alpha = input->has_alpha && !strip->has_alpha;

  for (gint i = 0; i < strip->n_rows && (weight < 256 || lacks_alpha); i++) {
    guint8 *const *drawn = strip->rows[i].channel;

    lfx_read_row (&strip->input, strip->y + i, (LfxSpan){ 0, input->width },
        &strip->original);
    if (lacks_alpha)
      memcpy (drawn[3], strip->original.channel[3], input->width);
    for (gint c = 0; c < 3 + input->has_alpha && weight < 256; c++)
      lfx_orc_mix_bytes (drawn[c], strip->original.channel[c], weight,
          256 - weight, input->width);
  }
  if (strip->columns.start < strip->columns.end)
    lfx_write_rows (&strip->output, strip->y, strip->columns, strip->rows);

  const LfxSpan sides[2] = { { 0, strip->columns.start },
    { strip->columns.end, input->width } };
  for (gint i = 0; i < 2; i++) {
    if (sides[i].start < sides[i].end)
      lfx_picture_copy_part (strip->output.picture, &strip->surround,
          (LfxSpan){ strip->y, strip->y + strip->n_rows }, sides[i]);
  }
}

gboolean
lfx_strip_set_surround (LfxStrip *strip, LfxWorker *worker, guint color)
{
  const LfxCpuContext *context = strip->context;
  const LfxRow rows[2] = { strip->rows[0], strip->rows[0] };
  LfxAccess access = strip->output;

  if (context->input.has_alpha || context->frame->params->mix < 1)
    return FALSE;

  for (gint c = 0; c < 3; c++)
    memset (rows[0].channel[c], lfx_color_byte (color, c),
        context->input.width);
  strip->surround = lfx_picture_take_stripes (worker, &context->output);
  access.picture = &strip->surround;
  lfx_write_rows (&access, 0, strip->columns, rows);
  return TRUE;
}
