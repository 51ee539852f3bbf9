/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/input-stage.h"

#include "input-stage-kernels.h"
#include "rows-kernels.h"

/* The word that stands for a warmth of 1. */
#define WARMTH_ONE (LFX_LEVEL_ONE / 8.0)

/* The weight of a word that is @color at @range. */
static gint
warmth_weight (gdouble red, gdouble green, gdouble blue, gdouble range)
{
  return (gint) lrint (
      vision_warmth ((float) red, (float) green, (float) blue) * WARMTH_ONE *
      65536 / range);
}

/* Leaves it in the second of @rows. Grey has no warmth, so of YUV only chroma
 * needs reading. */
static void
read_warmth (const LfxReader *input, gint y, LfxSpan columns,
    guint16 *const rows[4])
{
  const LfxPicture *picture = input->picture;
  const gint x = columns.start, n = lfx_span_length (columns);

  if (picture->is_rgb) {
    lfx_read_rgb (input, y, columns, 1,
        &(LfxRow){ { rows[1], rows[2], rows[3] } });
    lfx_input_stage_warmth_from_rgb ((gint16 *) rows[1] + x, rows[1] + x,
        rows[2] + x, rows[3] + x, warmth_weight (1, 0, 0, LFX_LEVEL_ONE),
        warmth_weight (0, 1, 0, LFX_LEVEL_ONE),
        warmth_weight (0, 0, 1, LFX_LEVEL_ONE), lfx_padded (n));
    return;
  }

  const gdouble *k = picture->luma_weights, red = 2 * (1 - k[0]),
                blue = 2 * (1 - k[2]);
  const gdouble range = picture->white * picture->chroma_range;
  const gint n_chroma = lfx_picture_count_chroma (picture, n);
  guint16 *warmth = picture->w_sub ? rows[2] : rows[1] + x;
  const guint16 *words[4];

  lfx_unpack (&input->unpacker, y, columns, LFX_UNPACK_CHROMA, words);
  lfx_input_stage_warmth_from_chroma ((gint16 *) warmth, words[1], words[2],
      warmth_weight (0, -blue * k[2] / k[1], blue, range),
      warmth_weight (red, -red * k[0] / k[1], 0, range), n_chroma);
  if (picture->w_sub)
    lfx_rows_interleave (rows[1] + x, warmth, warmth, lfx_padded (n_chroma));
}

guint16 *
lfx_input_stage_sense (gconstpointer params, const LfxReader *input, gint y,
    LfxSpan columns, const LfxRow *row)
{
  const gdouble infrared = ((const LfxVisionParams *) params)->infrared;
  const gint x = columns.start,
             neutral = (gint) lrint (VISION_NEUTRAL_WARMTH * WARMTH_ONE);
  guint16 *const *rows = row->channel;
  guint16 *luma = lfx_read_shared_luma (input, y, columns, rows[0]);

  if (infrared == 0)
    return luma;

  read_warmth (input, y, columns, rows);
  /* Truncation leaves the warmth a word short. */
  lfx_input_stage_sense_infrared (rows[1] + x, luma + x,
      (const gint16 *) rows[1] + x, neutral - 1, -neutral - 1,
      lfx_fraction (1 - VISION_BLUE_FLOOR), lfx_fraction (infrared),
      lfx_padded (lfx_span_length (columns)));
  return rows[1];
}
