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
/* In pixels. */
#define LEAST_SIGMA_FOR_CELLS 1.7
#define MOST_METERED_GAIN_FOR_CELLS 16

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
    float *row = matrix[out];

    if (self->is_grey) {
      row[0] += row[1] + row[2];
      row[1] = row[2] = 0;
    }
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

/* Leaves the luma of @n colours, from @x, in the first channel. */
static void
keep_luma (const LfxRow *row, gint x, gint n)
{
  guint16 *const *rgb = row->channel;

  lfx_goggles_tint (rgb[0] + x, rgb[0] + x, rgb[1] + x, rgb[2] + x,
      lfx_fraction (lfx_luma (1, 0, 0)), lfx_fraction (lfx_luma (0, 1, 0)),
      lfx_fraction (lfx_luma (0, 0, 1)), 1, lfx_padded (n));
}

static gint
count_colors (const LfxView *self)
{
  return self->is_grey ? 1 : 3;
}

static void
read_input (gconstpointer data, const LfxReader *input, gint y, LfxSpan columns,
    const LfxRow *row)
{
  const LfxView *self = data;
  const gint x = columns.start, n = lfx_span_length (columns);
  guint16 *first = row->channel[0] + x;
  guint16 *alpha = row->channel[count_colors (self)];

  /* YUV's own luma has other weights, and counts what is out of gamut. */
  if (self->is_grey && input->picture->is_rgb) {
    lfx_read_luma (input, y, columns, row->channel[0]);
    lfx_decode_lift_words (first, first, self->input_factor, lfx_padded (n));
  } else {
    lfx_read_rgb (input, y, columns, self->input_factor, row);
    if (self->is_grey)
      keep_luma (row, x, n);
  }
  if (self->is_opaque)
    return;

  lfx_read_alpha (input, y, columns, alpha);
  lfx_decode_lift_words (alpha + x, alpha + x, ALPHA_FACTOR, n);
  for (gint c = 0; c < count_colors (self); c++)
    lfx_rows_multiply (row->channel[c] + x, row->channel[c] + x, alpha + x, 1,
        n);
}

static void
read_input_halved (gconstpointer data, const LfxReader *input, const gint ys[2],
    LfxSpan columns, const LfxRow *row)
{
  const LfxView *self = data;
  /* The edge pixels' values lie just outside. */
  const gint first = columns.start == 0 ? -16 : columns.start / 2;

  lfx_read_rgb_halved (input, ys, columns, self->input_factor, row);
  if (self->is_grey)
    keep_luma (row, first, (columns.end + 1) / 2 + 1 - first);
}

static void
tint_cells (gconstpointer data, guint16 *const out[4], guint16 *const in[4],
    gint n)
{
  const LfxView *self = data;
  const gint n_colors = count_colors (self);
  const guint16 *green = in[1 % n_colors], *blue = in[2 % n_colors];

  for (gint c = 0; c < n_colors && !self->is_opaque; c++)
    lfx_unpremultiply_row (in[c], in[n_colors], ALPHA_FACTOR,
        65536.0f / (ALPHA_FACTOR * LFX_LEVEL_ONE), G_MAXUINT16, n);
  if (self->is_grey && !self->is_steep) {
    const float (*k)[4] = self->tint;

    lfx_goggles_tint_grey (out[0], out[1], out[2], in[0],
        lfx_fraction (k[0][0]), lfx_fraction (k[1][0]), lfx_fraction (k[2][0]),
        (gint) k[0][3], (gint) k[1][3], (gint) k[2][3], n);
    return;
  }
  for (gint c = 0; c < 3; c++) {
    const float *k = self->tint[c];

    if (self->is_steep)
      lfx_goggles_tint_steeply (out[c], in[0], green, blue, k[0], k[1], k[2],
          k[3], n);
    else
      lfx_goggles_tint (out[c], in[0], green, blue, lfx_fraction (k[0]),
          lfx_fraction (k[1]), lfx_fraction (k[2]), (gint) k[3], n);
  }
}

static LfxSpan
lens_extent (gconstpointer data, LfxSpan rows)
{
  return lfx_lens_extent (((const LfxView *) data)->lens, rows);
}

/* More would show where the tail of so small a blur is wrong, beside hard and
 * bright edges. Metered gain is high only in a picture with few of those. */
static gdouble
most_gain_for_cells (const LfxGogglesParams *params, gdouble sigma)
{
  return params->auto_gain.enabled ? MOST_METERED_GAIN_FOR_CELLS
                                   : sigma * sigma * sigma / 4;
}

LfxBlurPlan
lfx_view_plan_blur (const LfxCpuContext *context,
    const LfxGogglesState *frame_state)
{
  const LfxGogglesParams *params = &frame_state->params;
  LfxBlurPlan plan = frame_state->blur;
  const gdouble sigma = MIN (plan.sigma_x, plan.sigma_y);

  /* Pixels cost four times what cells do, which 8 bits do not repay. */
  if (plan.shift == 0 && !context->input.is_deep &&
      sigma >= LEAST_SIGMA_FOR_CELLS &&
      params->gain * (1 + params->glow) <= most_gain_for_cells (params, sigma))
    lfx_blur_plan_set_shift (&plan, context->frame, 1);
  return plan;
}

gboolean
lfx_view_prepare (LfxView *self, const LfxCpuContext *context,
    const LfxBlurPlan *plan, const LfxLens *lens)
{
  self->lens = lens;
  self->input_factor = lfx_picture_spare_factor (&context->input);
  self->is_opaque = lfx_cpu_context_is_opaque (context);
  self->is_grey = lens->params->saturation == 0;
  prepare_tint (self, lens->params);

  const LfxBlurHooks hooks = { .n_channels =
                                   count_colors (self) + !self->is_opaque,
    .read = read_input,
    .read_halved = context->input.w_sub ? read_input_halved : NULL,
    .map = tint_cells,
    .n_results = 3,
    .result_shift = lens->shift,
    .wanted = lens_extent };
  return lfx_blur_prepare (&self->blur, context, plan, &hooks, self);
}
