/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/tone-curve.h"

#include "dsp/power.h"
#include "effects/nightvision/cpu/exposure.h"

#include "tube-kernels.h"

#define HALF_ONE (LFX_LEVEL_ONE / 2.0)

/* Interpolates at the nodes that give the least error for any power from 1 to
 * 4, which is 0.0023. Whole powers come out exact. */
static void
fit_cubic (gint cubic[4], gdouble power)
{
  static const gdouble nodes[4] = { 0.12, 0.4, 0.74, 1 };
  gdouble differences[4], sum[4] = { 0 };

  for (gint i = 0; i < 4; i++)
    differences[i] = vision_tone ((float) nodes[i], (float) power) / nodes[i];
  /* Truncation would leave white a little short. */
  differences[3] += 6.0 / LFX_LEVEL_ONE;
  for (gint order = 1; order < 4; order++) {
    for (gint i = 3; i >= order; i--)
      differences[i] =
          (differences[i] - differences[i - 1]) / (nodes[i] - nodes[i - order]);
  }
  for (gint i = 3; i >= 0; i--) {
    for (gint k = 3; k >= 0; k--)
      sum[k] =
          (k > 0 ? sum[k - 1] : differences[i]) - (nodes[i] - 0.5) * sum[k];
  }
  for (gint k = 0; k < 4; k++)
    cubic[k] = (gint) lrint (sum[k] * LFX_LEVEL_ONE);
}

void
lfx_tone_curve_init (LfxToneCurve *self, const LfxVisionParams *params,
    gdouble top)
{
  *self = (LfxToneCurve){ params->contrast, top,
    .power = MAX (params->contrast, 1) };
  for (gint c = 0; c < 3; c++)
    self->offsets[c] =
        params->brightness + lfx_color_channel (params->color, c);
  self->brightest = pow (top +
          MAX (self->offsets[0], MAX (self->offsets[1], self->offsets[2])),
      params->contrast);
  fit_cubic (self->cubic, self->power);
}

void
lfx_tone_worker_init (LfxToneWorker *self, const LfxToneCurve *curve,
    LfxWorker *worker, gint width)
{
  *self = (LfxToneWorker){ curve };
  self->lit = lfx_worker_row (worker, guint16, width);
  self->root = lfx_worker_row (worker, guint16, width);
  self->floats = lfx_worker_row (worker, float, width);
}

/* @light is from column @x, and LFX_EXPOSURE_TOP in it stands for @top. */
static void
apply_root (const LfxToneWorker *self, const guint16 *light, gdouble top,
    const LfxGainMapReader *map, gint c, gint x, gint n)
{
  const gdouble factor = top * map->factor * HALF_ONE / (2 * LFX_EXPOSURE_TOP);
  const gint whole = (gint) factor + 1;

  lfx_tube_apply_root (self->lit, self->root, light, map->vignette.nearer + x,
      map->vignette.other + x, map->grain[c] + x, map->vignette.toward,
      lfx_fraction (factor / whole), (gint) HALF_ONE / whole + 1, whole, n);
}

/* Leaves channel @c's tone in lit, and returns its top. */
static gdouble
take_tone (const LfxToneWorker *self, const guint16 *light, gint c, gint n)
{
  const LfxToneCurve *curve = self->curve;
  const gdouble top = 1.01 *
      vision_tone ((float) (curve->top + curve->offsets[c]),
          (float) curve->contrast);

  lfx_floats_floats_from_words (self->floats, light,
      (float) (curve->top / LFX_EXPOSURE_TOP), (float) curve->offsets[c], n);
  lfx_power (self->lit, self->floats, curve->contrast, LFX_EXPOSURE_TOP / top,
      n);
  return top;
}

void
lfx_shade_row (const LfxToneWorker *self, const LfxRow *row, LfxSpan columns,
    const guint16 *light, const LfxGainMapReader *map)
{
  const LfxToneCurve *curve = self->curve;
  const gint x = columns.start, n = lfx_padded (lfx_span_length (columns));
  const gboolean is_grey = map->grain[1] == map->grain[0];
  const gint *cubic = curve->cubic;
  gint offsets[3];

  for (gint c = 0; c < 3; c++)
    offsets[c] = curve->contrast < 1
        ? 0
        : (gint) (curve->offsets[c] * map->factor * HALF_ONE + 0.5);

  for (gint c = 0; c < 3; c++) {
    if (curve->contrast < 1)
      apply_root (self, self->lit, take_tone (self, light + x, c, n), map, c, x,
          n);
    else if (c == 0 || !is_grey)
      apply_root (self, light + x, curve->top, map, c, x, n);

    if (curve->power == 2 && is_grey) {
      lfx_tube_square (row->channel[0] + x, row->channel[1] + x,
          row->channel[2] + x, self->lit, self->root, offsets[0], offsets[1],
          offsets[2], n);
      return;
    }
    lfx_tube_raise (row->channel[c] + x, self->lit, self->root, offsets[c],
        cubic[3], cubic[2], cubic[1], cubic[0], n);
  }
}

/* Light is shaded in steps as large as its factor, which must stay fine. */
#define MOST_FACTOR 128

/* The word that stands for 1 in a colour. Four still fit in a signed one. */
static gdouble
shaded_white (const LfxPicture *output)
{
  return output->white * output->range / 8;
}

/* And the one before the power. */
static gint
shaded_one (const LfxToneCurve *self, const LfxPicture *output)
{
  return self->power == 2 ? (gint) lrint (sqrt (shaded_white (output) * 0x8000))
                          : 0x7fff;
}

gboolean
lfx_tone_curve_fits_frame (const LfxToneCurve *self, const LfxGainMap *map,
    const LfxPicture *output)
{
  const gdouble *offsets = self->offsets;
  const gdouble factor = map->most_noise * shaded_one (self, output) / 0x8000;
  const gboolean has_layout = output->is_rgb
      ? output->layout == LFX_LAYOUT_PACKED_32 && !output->is_deep
      : output->w_sub && output->width % 2 == 0;

  return has_layout && self->contrast >= 1 && !lfx_gain_map_has_images (map) &&
      self->top * factor < MOST_FACTOR &&
      MAX (offsets[0], MAX (offsets[1], offsets[2])) * factor < 0.999;
}

void
lfx_tone_curve_plan_frame (const LfxToneCurve *self, const LfxWriter *writer,
    gint n_rows, LfxShading *shading)
{
  const LfxPicture *output = writer->packer.output;
  const LfxYuvFactors *yuv = &writer->yuv;
  const gdouble white = shaded_white (output),
                chroma_scale = HALF_ONE / (white * n_rows);
  const gdouble *k = (gdouble[]){ self->cubic[0], self->cubic[1],
    self->cubic[2], self->cubic[3] };
  /* The same cubic, where x - 1/2 is 1/2 - (1 - x). */
  const gdouble cubic[4] = { k[0] + k[1] / 2 + k[2] / 4 + k[3] / 8,
    -k[1] - k[2] - 0.75 * k[3], k[2] + 1.5 * k[3], -k[3] };

  shading->n_rows = n_rows;
  shading->squares = self->power == 2;
  shading->one = shaded_one (self, output);
  for (gint i = 0; i < 4; i++)
    shading->cubic[i] = (gint) lrint (cubic[i] * white / LFX_LEVEL_ONE);
  shading->black = output->black / 4;
  shading->luma_factors[0] = lfx_fraction (output->luma_weights[2]) / 2;
  shading->luma_factors[1] = lfx_fraction (output->luma_weights[0]) / 2;
  shading->u_factors[0] = shading->v_factors[1] =
      (gint) lrint (yuv->half * chroma_scale);
  shading->u_factors[1] = (gint) lrint (yuv->u_red * chroma_scale);
  shading->v_factors[0] = (gint) lrint (yuv->v_blue * chroma_scale);
  shading->byte_factor = (gint) lrint (output->white * 255 * 0x8000 / white);
  for (gint i = 0; i < 16 && output->is_rgb; i++)
    shading->picks[(i & ~3) + output->slots[i % 4]] = i;
}

void
lfx_tone_curve_plan_row (const LfxToneCurve *self, const guint16 *light,
    const LfxGainMapReader *map, gint x, LfxShading *shading, gint i)
{
  LfxShadeRow *row = &shading->rows[i];
  const gdouble one = map->factor * shading->one;
  const gdouble factor = self->top * one / LFX_EXPOSURE_TOP;

  row->light = light + x;
  row->nearer = map->vignette.nearer + x;
  row->other = map->vignette.other + x;
  row->grain = map->map->has_noise ? map->grain[0] + x : NULL;
  row->toward = map->vignette.toward / 2;
  row->shift = factor < 1 ? 0 : (gint) g_bit_storage ((guint) factor);
  row->fraction = lfx_fraction (factor / (1 << row->shift)) / 2;
  for (gint c = 0; c < 3; c++)
    row->offsets[c] = (gint) (self->offsets[c] * one + 0.5);
}
