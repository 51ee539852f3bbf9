/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pixels/cell-light.h"

#include "pixels/cell-blend.h"

#include "cell-light-kernels.h"

#include <math.h>

void
lfx_cell_light_init (LfxCellLight *self, LfxWorker *worker,
    const LfxCpuContext *context, LfxBlend blend, gboolean is_grey,
    gdouble peak)
{
  const LfxPicture *picture = &context->input;
  const gint n = picture->width / 2;

  *self = (LfxCellLight){ .picture = picture,
    .blend = blend,
    .is_grey = is_grey,
    .blends_cells = picture->h_sub &&
        (blend == LFX_BLEND_ADD || (blend == LFX_BLEND_SCREEN && peak <= 1)) &&
        context->frame->params->mix == 1 };
  for (LfxCellRow *row = self->rows; row < self->rows + 3; row++) {
    row->brightness = lfx_worker_row (worker, guint16, n);
    for (gint c = 0; c < 3; c++)
      row->channels[c] =
          is_grey ? row->brightness : lfx_worker_row (worker, guint16, n);
    for (gint i = 0; i < 2; i++)
      row->halves[i] = lfx_worker_row (worker, guint16, n);
  }
  for (gint i = 0; i < 2; i++)
    self->enlarged[i] = lfx_row_take (worker, picture->width);
  self->scratch = lfx_worker_row (worker, guint16, n);
}

gdouble
lfx_cell_light_words_per_level (const LfxCellLight *self)
{
  return self->blends_cells && self->blend == LFX_BLEND_ADD
      ? self->picture->white * self->picture->range / 4 / LFX_LEVEL_ONE
      : 1;
}

static gint
count_channels (const LfxCellLight *self)
{
  return self->is_grey ? 1 : 3;
}

void
lfx_cell_light_push (LfxCellLight *self, const guint16 *const channels[3],
    const gdouble gains[3])
{
  const LfxCellRow row = self->rows[0];
  const gdouble *k = self->picture->luma_weights;
  const gint n = self->picture->width / 2;
  /* Grain may yet bring light that is over 1 under it. */
  const gdouble limit = self->blends_cells && self->blend == LFX_BLEND_SCREEN
      ? LFX_LEVEL_ONE - 4
      : G_MAXINT16 - 4;

  self->rows[0] = self->rows[1];
  self->rows[1] = self->rows[2];
  self->rows[2] = row;
  for (gint c = 0; c < count_channels (self); c++) {
    const gdouble gain = gains[c] * lfx_cell_light_words_per_level (self);

    lfx_cell_light_take (row.channels[c], channels[c],
        (gint) MIN (limit / MAX (gains[c], 1e-9), G_MAXUINT16), (gint) gain,
        lfx_fraction (gain - floor (gain)), lfx_padded (n));
    lfx_repeat_ends (row.channels[c], n);
  }
  if (!self->blends_cells)
    return;

  if (!self->is_grey) {
    lfx_cell_light_weigh (row.brightness, row.channels[0], row.channels[1],
        row.channels[2], lfx_fraction (k[0]), lfx_fraction (k[1]),
        lfx_fraction (k[2]), lfx_padded (n));
    lfx_repeat_ends (row.brightness, n);
  }
  lfx_cell_light_approach_both (row.halves[0], row.halves[1],
      row.brightness - 1, row.brightness, row.brightness + 1, lfx_padded (n));
}

void
lfx_cell_light_enlarge (const LfxCellLight *self, LfxSpan columns,
    LfxLightRows *rows)
{
  const gint x = columns.start / 2,
             n = lfx_padded (lfx_span_length (columns) / 2);
  const gdouble gain = 1 / lfx_cell_light_words_per_level (self);
  guint16 *between = self->scratch + x;

  *rows = (LfxLightRows){ .gains = { gain, gain, gain }, .blend = self->blend };
  for (gssize i = 0; i < 2; i++) {
    for (gint c = 0; c < count_channels (self); c++) {
      /* Starting a whole vector early keeps the rows aligned. */
      lfx_cell_light_approach (between - 16, self->rows[1].channels[c] + x - 16,
          self->rows[2 * i].channels[c] + x - 16, n + 32);
      lfx_cell_light_widen (self->enlarged[i].channel[c] + columns.start,
          between - 1, between, between + 1, self->grain + x,
          self->random[i] + columns.start, n);
    }
    for (gint c = 0; c < 3; c++)
      rows->rows[i][c] = self->enlarged[i].channel[c % count_channels (self)];
  }
}

static gint16
factor (gdouble value)
{
  return (gint16) lrint (value * 32768);
}

static void
describe_coding (LfxCellBlend *blend, const LfxPicture *picture)
{
  const gdouble *k = picture->luma_weights;
  const gdouble luma_per_chroma = 2.0 * picture->range / picture->chroma_range;
  const gdouble red = luma_per_chroma * (1 - k[0]),
                blue = luma_per_chroma * (1 - k[2]);

  blend->is_deep = picture->is_deep;
  blend->shift = (gint) picture->format->shift[0];
  blend->range = (gint16) lrint (picture->white * picture->range / 4);
  blend->white = (gint16) (picture->black / 4 + blend->range);
  for (gint c = 0; c < 3; c++)
    blend->weights[c] = factor (k[c]);
  /* A word is four codes. */
  blend->red_v = factor (red / 4);
  blend->green_u = factor (-blue / 4 * k[2] / k[1]);
  blend->green_v = factor (-red / 4 * k[0] / k[1]);
  blend->blue_u = factor (blue / 4);
  blend->u_blue = factor (1 / blue);
  blend->v_red = factor (1 / red);
}

static void
blend_cells (LfxStrip *strip, const LfxCellLight *light, LfxSpan columns)
{
  const LfxCpuContext *context = strip->context;
  const LfxWriter *writer = &strip->writer;
  const LfxCellRow *own = &light->rows[1];
  const guint16 *words[4] = { NULL,
    lfx_picture_locate (&context->input, 1, 0, strip->y) };
  LfxSpan tinted;

  lfx_strip_claim (strip, columns);
  if (context->input.format->format != GST_VIDEO_FORMAT_NV12)
    lfx_unpack (&writer->reader.unpacker, strip->y, columns, LFX_UNPACK_CHROMA,
        words);

  LfxCellBlend blend = { .u = words[1],
    .v = words[2],
    .u_codes = writer->codes[1],
    .v_codes = writer->codes[2],
    .channels = { own->channels[0], own->channels[1], own->channels[2] },
    .brightness = own->brightness,
    .grain = light->grain,
    .screens = light->blend == LFX_BLEND_SCREEN,
    .is_grey = light->is_grey };
  describe_coding (&blend, &context->input);
  for (gint i = 0; i < 2; i++) {
    blend.out[i] = lfx_picture_locate (&context->output, 0, 0, strip->y + i);
    blend.luma[i] = lfx_picture_locate (&context->input, 0, 0, strip->y + i);
    blend.later_chroma[i] = lfx_picture_locate (&context->input, 1 + i,
        context->input.layout == LFX_LAYOUT_PLANAR ? 0 : i * columns.end / 2,
        MIN (strip->y + 2, context->input.height - 1));
    blend.random[i] = light->random[i];
    for (gint row = 0; row < 3; row++)
      blend.halves[row][i] = light->rows[row].halves[i];
  }
  lfx_cell_blend (&tinted, &blend, columns.end / 2);

  if (context->output.data[0] != context->input.data[0])
    tinted = (LfxSpan){ 0, columns.end / 2 };
  if (tinted.start < tinted.end)
    lfx_pack (&writer->packer, strip->y,
        (LfxSpan){ 2 * tinted.start, 2 * tinted.end },
        &(LfxCodes){ { NULL, blend.u_codes + tinted.start,
                         blend.v_codes + tinted.start },
            TRUE, LFX_PACK_UNITY });
}

void
lfx_strip_blend_cells (LfxStrip *strip, const LfxCellLight *light)
{
  const gint width = light->picture->width;
  const LfxSpan rest = {
    light->blends_cells ? width & -(2 * LFX_CELL_BLEND_BLOCK) : 0, width
  };
  LfxLightRows rows;

  if (rest.start > 0)
    blend_cells (strip, light, (LfxSpan){ 0, rest.start });
  if (rest.start < rest.end) {
    lfx_cell_light_enlarge (light, rest, &rows);
    lfx_strip_blend_light (strip, rest, &rows);
  }
}
