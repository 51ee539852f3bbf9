/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pixels/strip.h"

#include "rows-kernels.h"

static void
init (LfxStrip *self, const LfxCpuContext *context, LfxWorker *worker,
    LfxSpan rows)
{
  *self = (LfxStrip){ .y = rows.start,
    .mix = context->frame->params->mix,
    .context = context,
    .worker = worker,
    .end = rows.end };
  lfx_writer_init (&self->writer, worker, &context->input, &context->output);
  for (gint i = 0; i < 2; i++)
    self->rows[i] = lfx_row_take (worker, context->input.width);
  self->solid_rows = lfx_picture_take_solid_rows (worker, &context->output);
  self->solid_source = lfx_row_take (worker, context->input.width);
  self->solid_color = -1;
}

void
lfx_strip_init (LfxStrip *self, const LfxCpuContext *context, LfxWorker *worker,
    gint band)
{
  init (self, context, worker, lfx_band_rows (band, context->input.height));
}

void
lfx_strip_init_section (LfxStrip *self, const LfxCpuContext *context,
    LfxWorker *worker, gint section)
{
  init (self, context, worker, lfx_cpu_context_section_rows (context, section));
}

static LfxSpan
rows_of (const LfxStrip *self)
{
  return (LfxSpan){ self->y, self->y + self->n_rows };
}

LfxPatch
lfx_strip_claim (LfxStrip *self, LfxSpan columns)
{
  const LfxCpuContext *context = self->context;

  if (self->n_done < columns.start &&
      context->output.data[0] != context->input.data[0])
    lfx_picture_copy_part (&context->output, &context->input, rows_of (self),
        (LfxSpan){ self->n_done, columns.start });
  self->n_done = columns.end;
  return (
      LfxPatch){ self->y, self->n_rows, columns, self->rows, self->has_alpha };
}

gboolean
lfx_strip_next (LfxStrip *self)
{
  if (!lfx_worker_is_ready (self->worker))
    return FALSE;
  lfx_strip_claim (self, (LfxSpan){ self->context->input.width, 0 });
  self->y += self->n_rows;
  self->n_rows = MIN (2, self->end - self->y);
  return self->n_rows > 0;
}

void
lfx_strip_read (LfxStrip *self, LfxSpan columns)
{
  for (gint i = 0; i < self->n_rows && columns.start < columns.end; i++) {
    lfx_read_rgb (&self->writer.reader, self->y + i, columns, 1,
        &self->rows[i]);
    if (self->has_alpha)
      lfx_read_alpha (&self->writer.reader, self->y + i, columns,
          self->rows[i].channel[3]);
  }
}

void
lfx_strip_write (LfxStrip *self, LfxSpan columns)
{
  if (columns.start < columns.end) {
    LfxPatch patch = lfx_strip_claim (self, columns);

    lfx_write (&self->writer, &patch, self->mix);
  }
}

void
lfx_strip_write_over (LfxStrip *self, LfxSpan columns, guint16 *const covers[2])
{
  if (columns.start < columns.end) {
    LfxPatch patch = lfx_strip_claim (self, columns);

    lfx_write_over (&self->writer, &patch, covers, self->mix);
  }
}

static void
paint (const LfxStrip *self, const LfxRow *row, LfxSpan columns, guint color)
{
  for (gint c = 0; c < 3; c++)
    lfx_rows_fill (row->channel[c] + columns.start,
        lfx_level (lfx_color_channel (color, c)), lfx_span_length (columns));
}

static void
prepare_solid_rows (LfxStrip *self, guint color)
{
  const LfxSpan columns = { 0, self->context->output.width };
  LfxWriter writer = self->writer;

  self->solid_color = color;
  writer.packer.output = &self->solid_rows;
  paint (self, &self->solid_source, columns, color);
  lfx_write (&writer, &(LfxPatch){ 0, 1, columns, &self->solid_source }, 1);
}

void
lfx_strip_fill (LfxStrip *self, LfxSpan columns, guint color)
{
  if (columns.start >= columns.end)
    return;

  LfxPatch patch = lfx_strip_claim (self, columns);
  if (self->mix < 1 || self->context->input.has_alpha) {
    for (gint i = 0; i < self->n_rows; i++)
      paint (self, &self->rows[i], columns, color);
    lfx_write (&self->writer, &patch, self->mix);
    return;
  }

  if (self->solid_color != color)
    prepare_solid_rows (self, color);
  lfx_picture_copy_part (&self->context->output, &self->solid_rows,
      rows_of (self), columns);
}
