/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pixels/blend.h"

#include "pixels/grey-light.h"

#include "decode-kernels.h"
#include "blend-kernels.h"

#include <math.h>

/* One row of light from its first column, and fractions that make it into
 * quarter levels, which leaves room for a gain of 4. */
typedef struct {
  const guint16 *rows[3];
  gdouble gains[3];
} Light;

static Light
light_of_row (const LfxStrip *strip, LfxSpan columns, const LfxLightRows *all,
    gint i)
{
  Light light;

  for (gint c = 0; c < 3; c++) {
    light.rows[c] = all->rows[i][c] + columns.start;
    light.gains[c] = all->gains[c] / 4;
    if (light.gains[c] > 1) {
      guint16 *doubled = strip->writer.codes[c];

      lfx_decode_lift_words (doubled, light.rows[c], 2,
          lfx_span_length (columns));
      light.rows[c] = doubled;
      light.gains[c] /= 2;
    }
  }
  return light;
}

/* A byte's own clamp is the formula's here, so nothing need be read. */
static void
add_to_packed32 (LfxStrip *strip, LfxSpan columns, const LfxLightRows *all)
{
  const LfxCpuContext *context = strip->context;

  for (gint i = 0; i < strip->n_rows; i++) {
    const Light light = light_of_row (strip, columns, all, i);
    const guint16 *rows[4] = { light.rows[0], light.rows[0], light.rows[0],
      light.rows[0] };
    gint gains[4] = { 0 };

    for (gint c = 0; c < 3; c++) {
      rows[context->input.slots[c]] = light.rows[c];
      gains[context->input.slots[c]] =
          lfx_fraction (light.gains[c] * 255 / 256);
    }
    lfx_blend_add_light_to_packed32 (lfx_picture_locate (&context->output, 0,
                                         columns.start, strip->y + i),
        lfx_picture_locate (&context->input, 0, columns.start, strip->y + i),
        rows[0], rows[1], rows[2], rows[3], gains[0], gains[1], gains[2],
        gains[3], lfx_span_length (columns));
  }
}

/* Leaves what row @i gains in the strip's row. */
static void
light_yuv_row (LfxStrip *strip, LfxSpan columns, const LfxLightRows *all,
    gint i)
{
  const LfxReader *reader = &strip->writer.reader;
  const LfxPicture *picture = reader->picture;
  const gint n = lfx_span_length (columns);
  const gdouble white = picture->white * picture->range;
  const gboolean has_chroma = i == 0 || !picture->h_sub;
  const Light light = light_of_row (strip, columns, all, i);
  const guint16 *words[4];

  lfx_unpack (&reader->unpacker, strip->y + i, columns,
      has_chroma ? LFX_UNPACK_ALL : LFX_UNPACK_LUMA, words);
  if (has_chroma)
    lfx_reader_find_headroom (reader, words, n);
  for (gint c = 0; c < 3; c++)
    (all->blend == LFX_BLEND_ADD
            ? lfx_blend_add_light_to_yuv
            : lfx_blend_screen_light_on_yuv) (strip->rows[i].channel[c] +
            columns.start,
        words[0], reader->terms[c], light.rows[c],
        lfx_fraction (LFX_LEVEL_ONE / white), lfx_fraction (light.gains[c]), n);
}

/* The same by way of RGB, or what the row loses. */
static void
light_rgb_row (LfxStrip *strip, LfxSpan columns, const LfxLightRows *all,
    gint i)
{
  __typeof__ (lfx_blend_add_light) const blends[] = { lfx_blend_add_light,
    lfx_blend_screen_light, lfx_blend_darken_by_light };
  const Light light = light_of_row (strip, columns, all, i);

  lfx_read_rgb (&strip->writer.reader, strip->y + i, columns, 1,
      &strip->rows[i]);
  for (gint c = 0; c < 3; c++)
    blends[all->blend](strip->rows[i].channel[c] + columns.start, light.rows[c],
        lfx_fraction (light.gains[c]), lfx_span_length (columns));
}

static void
blend_by_channel (LfxStrip *strip, LfxSpan columns, const LfxLightRows *light)
{
  const gboolean darkens = light->blend == LFX_BLEND_DARKEN;
  const gboolean as_rgb = strip->context->input.is_rgb || darkens;

  for (gint i = 0; i < strip->n_rows; i++)
    (as_rgb ? light_rgb_row : light_yuv_row) (strip, columns, light, i);
  lfx_write_over (&strip->writer,
      &(LfxPatch){ strip->y, strip->n_rows, columns, strip->rows }, NULL,
      darkens ? -strip->mix : strip->mix);
}

static gboolean
is_grey_on_420 (const LfxStrip *strip, const LfxLightRows *light)
{
  const LfxPicture *picture = &strip->context->input;
  gboolean is_grey = TRUE;

  for (gint c = 1; c < 3; c++) {
    is_grey &= light->gains[c] == light->gains[0] && light->gains[c] <= 4;
    for (gint i = 0; i < strip->n_rows; i++)
      is_grey &= light->rows[i][c] == light->rows[i][0];
  }
  return is_grey && picture->h_sub;
}

static LfxGreyLight
describe_grey_light (LfxStrip *strip, LfxSpan columns,
    const LfxLightRows *light)
{
  const LfxCpuContext *context = strip->context;
  const LfxPicture *picture = &context->input;
  const gdouble *k = picture->luma_weights,
                white = picture->white * picture->range / 16;
  /* From a word of chroma, by way of the factors' 15 bits. */
  const gdouble unit = 4096.0 * picture->range / picture->chroma_range;
  const gdouble red = unit * (1 - k[0]), blue = unit * (1 - k[2]);
  const gint half_step = 2048 >> picture->format->depth[0];
  const guint16 *words[4];

  lfx_unpack (&strip->writer.reader.unpacker, strip->y, columns,
      LFX_UNPACK_CHROMA, words);

  LfxGreyLight grey = { strip->n_rows, .u = words[1], .v = words[2],
    .gain = lfx_fraction (light->gains[0] * white / LFX_LEVEL_ONE),
    .white = (gint16) (white + picture->black / 16.0 + half_step),
    .red_v = (gint16) red, .green_u = (gint16) (-blue * k[2] / k[1]),
    .green_v = (gint16) (-red * k[0] / k[1]), .blue_u = (gint16) blue,
    .is_deep = picture->is_deep, .shift = (gint) picture->format->shift[0] };
  for (gint i = 0; i < strip->n_rows; i++) {
    grey.out[i] =
        lfx_picture_locate (&context->output, 0, columns.start, strip->y + i);
    grey.luma[i] = lfx_picture_locate (picture, 0, columns.start, strip->y + i);
    grey.light[i] = light->rows[i][0] + columns.start;
  }
  return grey;
}

static void
add_grey_light (LfxStrip *strip, LfxSpan columns, const LfxLightRows *light)
{
  const LfxCpuContext *context = strip->context;
  const LfxGreyLight grey = describe_grey_light (strip, columns, light);
  const gint n_blocks = lfx_span_length (columns) / LFX_GREY_LIGHT_BLOCK;
  guint8 clips[LFX_MAX_SIDE / LFX_GREY_LIGHT_BLOCK + 1];

  if (context->output.data[0] != context->input.data[0])
    lfx_picture_copy_part (&context->output, &context->input,
        (LfxSpan){ strip->y, strip->y + strip->n_rows }, columns);
  lfx_grey_light_add (clips, &grey, n_blocks);
  clips[n_blocks] = lfx_span_length (columns) % LFX_GREY_LIGHT_BLOCK != 0;

  for (gint block = 0; block <= n_blocks; block++) {
    const gint start = columns.start + block * LFX_GREY_LIGHT_BLOCK;

    if (!clips[block])
      continue;
    while (block < n_blocks && clips[block + 1])
      block++;
    blend_by_channel (strip,
        (LfxSpan){ start,
            MIN (columns.start + (block + 1) * LFX_GREY_LIGHT_BLOCK,
                columns.end) },
        light);
  }
}

void
lfx_strip_blend_light (LfxStrip *strip, LfxSpan columns,
    const LfxLightRows *light)
{
  const LfxPicture *picture = &strip->context->input;
  const gboolean just_adds = light->blend == LFX_BLEND_ADD && strip->mix == 1;

  if (columns.start >= columns.end)
    return;

  lfx_strip_claim (strip, columns);
  if (just_adds && picture->is_rgb && picture->format->pixel_stride[0] == 4 &&
      picture->white == 1)
    add_to_packed32 (strip, columns, light);
  else if (just_adds && is_grey_on_420 (strip, light))
    add_grey_light (strip, columns, light);
  else
    blend_by_channel (strip, columns, light);
}
