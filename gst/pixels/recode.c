/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pixels/recode.h"

#include <math.h>

/* For vec_mulhi_round. */
static gint
signed_fraction (gdouble factor)
{
  return (gint) lrint (factor * 0x8000);
}

/* A parabola through the ends and the middle of each piece. */
static void
fit_pieces (LfxRecoding *self, float (*curve) (float, float), float white)
{
  for (gint piece = 0; piece < LFX_RECODE_PIECES; piece++) {
    float at[3];

    for (gint i = 0; i < 3; i++) {
      const float way = (float) piece + 0.5f * (float) i;
      const float sample = white * fmaxf (way / 4, way - 3) *
          LFX_RECODE_PIECE_LENGTH / LFX_RECODE_WHITE;

      at[i] = (curve (sample, white) - sample) * (1 << 17);
    }

    const float terms[3] = { at[0], 4 * at[1] - 3 * at[0] - at[2],
      2 * at[0] - 4 * at[1] + 2 * at[2] };
    for (gint power = 0; power < 3; power++) {
      const guint16 word = (guint16) lrintf (terms[power]);

      self->shifts[power][0][piece] = word & 0xff;
      self->shifts[power][1][piece] = word >> 8;
    }
  }
}

LfxRecoding
lfx_recoding_make (const LfxPicture *picture,
    float (*curve) (float sample, float white))
{
  const gdouble *k = picture->luma_weights;
  const gdouble whole = LFX_RECODE_WHITE / picture->white;
  const gdouble red = 2 * (1 - k[0]) / picture->chroma_range,
                blue = 2 * (1 - k[2]) / picture->chroma_range;
  LfxRecoding self = {
    .is_rgb = picture->is_rgb,
    .gain = lfx_fraction (whole / picture->range),
    .black = (gint) (whole * picture->black / picture->range),
    .red_v = signed_fraction (whole * red),
    .green_u = signed_fraction (-whole * blue * k[2] / k[1]),
    .green_v = signed_fraction (-whole * red * k[0] / k[1]),
    .blue_u = signed_fraction (whole * blue),
    .red_weight = signed_fraction (k[0]),
    .blue_weight = signed_fraction (k[2]),
    .ranges = { (gint) lrint (picture->range / 4.0), (gint) lrint (0.25 / blue),
        (gint) lrint (0.25 / red) },
  };

  fit_pieces (&self, curve, (float) picture->white);
  return self;
}
