/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/halo.h"

#include "halo-kernels.h"
#include "tube-kernels.h"

gdouble
lfx_halo_find_top (const LfxFrameParams *frame,
    const LfxVisionState *frame_state)
{
  const LfxVisionParams *params = (const LfxVisionParams *) frame->params;
  const float excess = vision_excess ((float) (1 / frame->white),
      (float) params->halo_threshold);

  return frame_state->halo *
      MAX (vision_halo (excess, frame_state->halo_knee), 1);
}

static void
read_excess (gconstpointer data, const LfxReader *input, gint y,
    LfxSpan columns, const LfxRow *row)
{
  const LfxHalo *self = data;
  const gint x = columns.start, n = lfx_padded (lfx_span_length (columns));
  guint16 *excess = row->channel[0] + x;
  const guint16 *luma =
      lfx_read_shared_luma (input, y, columns, row->channel[0]);

  lfx_halo_find_excess (excess, luma + x, self->threshold, self->most_excess,
      self->excess_factor, n);
  if (!self->is_opaque) {
    lfx_read_alpha (input, y, columns, row->channel[3]);
    lfx_tube_weigh_by_alpha (excess, row->channel[3] + x, n);
  }
}

static gint
white_byte (const LfxPicture *picture)
{
  return (picture->black + picture->range) >> 8;
}

/* What excess_of_squares gives for a square that is all like column @x. */
static guint16
excess_of_column (const LfxHalo *self, const LfxPicture *picture,
    const guint8 *const rows[2], gint x)
{
  gint64 sum = 0;

  for (gint i = 0; i < 2; i++)
    sum += MAX ((MIN (rows[i][x], white_byte (picture)) << 8) -
            self->byte_threshold,
        0);
  return MIN (sum * self->byte_gain >> 17, self->most_excess) *
      self->excess_factor;
}

static void
read_excess_of_bytes (gconstpointer data, const LfxReader *input,
    const gint ys[2], LfxSpan columns, const LfxRow *row)
{
  const LfxHalo *self = data;
  const LfxPicture *picture = input->picture;
  const guint8 *const rows[2] = { lfx_picture_locate (picture, 0, 0, ys[0]),
    lfx_picture_locate (picture, 0, 0, ys[1]) };
  const gint x = columns.start, width = picture->width;
  guint16 *excess = row->channel[0];

  lfx_halo_excess_of_squares (excess + x / 2, rows[0] + x, rows[1] + x,
      white_byte (picture) * 0x0101, self->byte_threshold, self->byte_gain,
      self->most_excess, self->excess_factor, lfx_span_length (columns) / 2);
  if (x == 0)
    excess[-1] = excess_of_column (self, picture, rows, 0);
  if (columns.end == width)
    excess[width / 2] = excess[(width + 1) / 2] =
        excess_of_column (self, picture, rows, width - 1);
}

static void
shape (gconstpointer data, guint16 *const out[4], guint16 *const in[4], gint n)
{
  const LfxHalo *self = data;

  lfx_halo_shape (out[0], in[0], self->excess_per_word, self->knee, self->words,
      n);
}

static LfxSpan
wanted_columns (gconstpointer data, LfxSpan rows)
{
  const LfxHalo *self = data;

  return rows.start < self->rows.end && rows.end > self->rows.start
      ? self->columns
      : (LfxSpan){ 0, 0 };
}

gboolean
lfx_halo_prepare (LfxHalo *self, const LfxCpuContext *context,
    const LfxVisionState *frame_state, gdouble unit, gboolean is_opaque,
    LfxSpan columns, LfxSpan rows)
{
  const LfxPicture *input = &context->input;
  const LfxVisionParams *params =
      (const LfxVisionParams *) context->frame->params;
  const float threshold = (float) params->halo_threshold;
  const gdouble white = input->white * input->range;
  const gboolean has_pairs_of_bytes =
      input->w_sub && input->format->pixel_stride[0] == 1;
  const LfxBlurHooks hooks = { .n_channels = 1,
    .is_sparse = TRUE,
    .read = read_excess,
    .read_halved = has_pairs_of_bytes ? read_excess_of_bytes : NULL,
    .map = shape,
    .n_results = 1,
    .wanted = wanted_columns };

  self->columns = columns;
  self->rows = rows;
  self->is_opaque = is_opaque;
  self->threshold = lfx_level (threshold);
  self->most_excess = lfx_level (1 / input->white) - self->threshold;
  self->excess_factor =
      (0xffff - LFX_ROUNDING_BIAS) / MAX (self->most_excess, 1);
  self->byte_threshold = input->black + (gint) lround (threshold * white);
  self->byte_gain = (gint) ceil (LFX_LEVEL_ONE * 65536.0 / white);
  self->knee = frame_state->halo_knee;
  self->excess_per_word = vision_excess (threshold + 1, threshold) /
      (float) (LFX_LEVEL_ONE * self->excess_factor);
  self->words = (float) (2 * unit * frame_state->halo);
  return lfx_blur_prepare (&self->blur, context, &frame_state->halo_blur,
      &hooks, self);
}

LfxSpan
lfx_halo_seek (const LfxHalo *self, LfxBlurReader *reader, gint y)
{
  lfx_blur_reader_seek (reader, y);
  return lfx_span_overlap (self->columns, reader->columns);
}

void
lfx_halo_add (const LfxBlurReader *reader, LfxSpan columns,
    const guint16 *shares, guint16 *light)
{
  const gint x = columns.start, n = lfx_padded (lfx_span_length (columns));
  const guint16 *upper = reader->upper[0] + x, *lower = reader->lower[0] + x;
  const gint weight = reader->toward_lower / 2;

  if (shares)
    lfx_halo_add_thinned (light + x, upper, lower, shares + x, 0x8000 - weight,
        weight, n);
  else
    lfx_halo_add_between (light + x, upper, lower, 0x8000 - weight, weight, n);
}
