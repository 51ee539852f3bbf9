/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightgoggles/cpu/view.h"

#include "pixels/alpha.h"

#include "decode-kernels.h"
#include "goggles-kernels.h"
#include "rows-kernels.h"

#define MAX_FACTOR ((gint) GOGGLES_HEADROOM * LFX_LEVEL_ONE / 65536)
/* Alpha is blurred as levels times this. */
#define ALPHA_FACTOR 3

/* goggles_seen is linear, so trying it on each primary and on black gives a
 * matrix. */
static void
find_matrix (const LfxGogglesParams *p, float matrix[3][4])
{
  for (gint out = 0; out < 3; out++) {
    for (gint in = 0; in < 4; in++) {
      float soft[4] = { 0 };

      soft[in] = (float) p->gain;
      matrix[out][in] = goggles_seen (soft[out],
          lfx_luma (soft[0], soft[1], soft[2]), (float) p->saturation,
          (float) p->glow, lfx_color_channel (p->glow_color, out),
          in == 3 ? lfx_color_channel (p->vision_color, out) : 0);
    }
  }
}

gboolean
lfx_view_is_plain (const LfxGogglesParams *params, const LfxFrameParams *frame)
{
  /* In HDR, the view stops at white. */
  gboolean is_plain = params->blur == 0 && frame->white == 1;
  float matrix[3][4];

  find_matrix (params, matrix);
  for (gint i = 0; i < 12; i++)
    is_plain &= fabsf (matrix[i / 4][i % 4] - (float) (i / 4 == i % 4)) < 1e-6f;
  return is_plain || !params->active;
}

static void
prepare_tint (LfxView *self, const LfxGogglesParams *params)
{
  float matrix[3][4], most = 0;

  find_matrix (params, matrix);
  self->factor = 1;
  for (gint out = 0; out < 3; out++) {
    const float *row = matrix[out];

    /* The brightest view must fit. */
    while (self->factor < MAX_FACTOR &&
        row[0] + row[1] + row[2] + row[3] >=
            (float) (self->factor * self->input_factor))
      self->factor *= 2;
    most = MAX (most, MAX (row[0], MAX (row[1], row[2])));
  }

  const float unit = (float) (self->factor * self->input_factor);
  self->is_steep = most >= unit;
  for (gint out = 0; out < 3; out++) {
    for (gint in = 0; in < 3; in++)
      self->tint[out][in] = matrix[out][in] / unit;
    self->tint[out][3] = lfx_level (matrix[out][3] / (float) self->factor);
  }
}

static void
read_input (gconstpointer data, const LfxReader *input, gint y, LfxSpan columns,
    const LfxRow *row)
{
  const LfxView *self = data;
  const gint x = columns.start, n = lfx_span_length (columns);
  guint16 *alpha = row->channel[3] + x;

  lfx_read_rgb (input, y, columns, self->input_factor, row);
  if (self->is_opaque)
    return;

  lfx_read_alpha (input, y, columns, row->channel[3]);
  lfx_decode_lift_words (alpha, alpha, ALPHA_FACTOR, n);
  for (gint c = 0; c < 3; c++)
    lfx_rows_multiply (row->channel[c] + x, row->channel[c] + x, alpha, 1, n);
}

static void
read_input_halved (gconstpointer data, const LfxReader *input, const gint ys[2],
    LfxSpan columns, const LfxRow *row)
{
  lfx_read_rgb_halved (input, ys, columns,
      ((const LfxView *) data)->input_factor, row);
}

static void
tint_cells (gconstpointer data, guint16 *const out[4], guint16 *const in[4],
    gint n)
{
  const LfxView *self = data;

  for (gint c = 0; c < 3 && !self->is_opaque; c++)
    lfx_unpremultiply_row (in[c], in[3], ALPHA_FACTOR,
        65536.0f / (ALPHA_FACTOR * LFX_LEVEL_ONE), G_MAXUINT16, n);
  for (gint c = 0; c < 3; c++) {
    const float *k = self->tint[c];

    if (self->is_steep)
      lfx_goggles_tint_steeply (out[c], in[0], in[1], in[2], k[0], k[1], k[2],
          k[3], n);
    else
      lfx_goggles_tint (out[c], in[0], in[1], in[2], lfx_fraction (k[0]),
          lfx_fraction (k[1]), lfx_fraction (k[2]), (gint) k[3], n);
  }
}

static LfxSpan
lens_extent (gconstpointer data, LfxSpan rows)
{
  return lfx_lens_extent (((const LfxView *) data)->lens, rows);
}

gboolean
lfx_view_take (LfxView *self, const LfxCpuContext *context,
    const LfxGogglesState *frame_state, const LfxLens *lens)
{
  self->lens = lens;
  self->input_factor = lfx_picture_spare_factor (&context->input);
  self->is_opaque = lfx_cpu_context_is_opaque (context);
  prepare_tint (self, &frame_state->params);

  const LfxBlurHooks hooks = { .n_channels = self->is_opaque ? 3 : 4,
    .read = read_input,
    .read_halved = context->input.w_sub ? read_input_halved : NULL,
    .map = tint_cells,
    .n_results = 3,
    .wanted = lens_extent };
  return lfx_blur_gather (&self->blur, context, &frame_state->blur, &hooks,
      self);
}
