/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pixels/light.h"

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

      lfx_decode_kernels (strip->worker->target)
          ->lift_words (doubled, light.rows[c], 2, lfx_span_length (columns));
      light.rows[c] = doubled;
      light.gains[c] /= 2;
    }
  }
  return light;
}

/* A byte's own clamp is the formula's here, so nothing need be read. */
static void
add_to_quads (LfxStrip *strip, LfxSpan columns, const LfxLightRows *all)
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
    lfx_blend_kernels (strip->worker->target)
        ->add_light_to_quads (lfx_picture_locate (&context->output, 0,
                                  columns.start, strip->y + i),
            lfx_picture_locate (&context->input, 0, columns.start,
                strip->y + i),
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
  const LfxBlendKernels *kernels = lfx_blend_kernels (reader->target);
  const gint n = lfx_span_length (columns);
  const gdouble white = picture->white * picture->range;
  const gboolean has_chroma = i == 0 || !picture->h_sub;
  const Light light = light_of_row (strip, columns, all, i);
  const guint16 *words[4];

  lfx_unpack (&reader->unpacker, strip->y + i, columns,
      has_chroma ? LFX_UNPACK_ALL : LFX_UNPACK_LUMA, words);
  if (has_chroma)
    lfx_reader_find_terms (reader, words, n, -LFX_LEVEL_ONE,
        LFX_LEVEL_ONE * (1 + picture->black / white), 0);
  for (gint c = 0; c < 3; c++)
    (all->blend == LFX_BLEND_ADD
            ? kernels->add_light_to_yuv
            : kernels->screen_light_on_yuv) (strip->rows[i].channel[c] +
            columns.start,
        words[0], reader->terms[c], light.rows[c],
        lfx_fraction (LFX_LEVEL_ONE / white), lfx_fraction (light.gains[c]), n);
}

/* The same by way of RGB, or what the row loses. */
static void
light_rgb_row (LfxStrip *strip, LfxSpan columns, const LfxLightRows *all,
    gint i)
{
  const LfxBlendKernels *kernels = lfx_blend_kernels (strip->worker->target);
  __typeof__ (kernels->add_light) const blends[] = { kernels->add_light,
    kernels->screen_light, kernels->darken_by_light };
  const Light light = light_of_row (strip, columns, all, i);

  lfx_read_rgb (&strip->writer.reader, strip->y + i, columns, 1,
      &strip->rows[i]);
  for (gint c = 0; c < 3; c++)
    blends[all->blend](strip->rows[i].channel[c] + columns.start, light.rows[c],
        lfx_fraction (light.gains[c]), lfx_span_length (columns));
}

void
lfx_strip_blend_light (LfxStrip *strip, LfxSpan columns,
    const LfxLightRows *light)
{
  const LfxPicture *picture = &strip->context->input;

  if (columns.start >= columns.end)
    return;

  LfxPatch patch = lfx_strip_claim (strip, columns);
  patch.has_alpha = FALSE;
  if (picture->is_rgb && picture->format->pixel_stride[0] == 4 &&
      light->blend == LFX_BLEND_ADD && picture->white == 1 && strip->mix == 1) {
    add_to_quads (strip, columns, light);
    return;
  }

  const gboolean darkens = light->blend == LFX_BLEND_DARKEN;
  for (gint i = 0; i < strip->n_rows; i++)
    (picture->is_rgb || darkens ? light_rgb_row : light_yuv_row) (strip,
        columns, light, i);
  lfx_write_over (&strip->writer, &patch, NULL,
      darkens ? -strip->mix : strip->mix);
}
