/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pixels/recode.h"

#include "dsp/simd/vector.h"

typedef struct {
  VecWords gain, black, red_v, green_u, green_v, blue_u;
  VecWords shifts[3][2];
  VecWords red_weight, blue_weight, ranges[3];
} Factors;

VEC_INLINE Factors
splat_factors (const LfxRecoding *from)
{
  Factors k = { vec_splat (from->gain), vec_splat (from->black),
    vec_splat (from->red_v), vec_splat (from->green_u),
    vec_splat (from->green_v), vec_splat (from->blue_u),
    .red_weight = vec_splat (from->red_weight),
    .blue_weight = vec_splat (from->blue_weight) };

  VEC_EACH (i, 3) {
    VEC_EACH (byte, 2)
      k.shifts[i][byte] =
          vec_load_blocks (from->shifts[i][byte], from->shifts[i][byte]);
    k.ranges[i] = vec_splat (from->ranges[i]);
  }
  return k;
}

/* White falls in a 17th piece, which like any other bad pick gives 0. */
VEC_INLINE VecWords
shift_at (const Factors *k, VecWords position)
{
  const VecShorts within =
      vec_min_shorts (vec_max_shorts ((VecShorts) position, (VecShorts){ 0 }),
          (VecShorts) vec_splat (LFX_RECODE_WHITE));
  const VecWords dark = (VecWords) vec_min_shorts (within,
      (VecShorts) vec_splat (LFX_RECODE_PIECE_LENGTH));
  const VecWords way = (VecWords) within + 3 * dark;
  const VecWords piece = way / LFX_RECODE_PIECE_LENGTH;
  const VecWords along = way * (0x10000 / LFX_RECODE_PIECE_LENGTH) >> 1;
  const VecWords low = piece | 0x1000, high = piece << 8 | 0x10;
  VecWords terms[3];

  VEC_EACH (power, 3)
    terms[power] = vec_shuffle_or_zero (k->shifts[power][0], low) |
        vec_shuffle_or_zero (k->shifts[power][1], high);
  return terms[0] +
      vec_mulhi_round (along, terms[1] + vec_mulhi_round (along, terms[2]));
}

/* Saturates. */
VEC_INLINE VecWords
add_signed (VecWords words, VecWords shift)
{
  const VecWords up =
      (VecWords) vec_max_shorts ((VecShorts) shift, (VecShorts){ 0 });

  return ~vec_less (~vec_less (words, up - shift), up);
}

VEC_INLINE void
recode_yuv (const Factors *k, VecWords words[3])
{
  const VecWords y = vec_mulhi (words[0], k->gain) - k->black;
  const VecWords u = words[1] ^ 0x8000, v = words[2] ^ 0x8000;
  const VecWords red = shift_at (k, y + vec_mulhi_round (v, k->red_v));
  const VecWords green = shift_at (k,
      y + vec_mulhi_round (u, k->green_u) + vec_mulhi_round (v, k->green_v));
  const VecWords blue = shift_at (k, y + vec_mulhi_round (u, k->blue_u));
  const VecWords luma = green + vec_mulhi_round (red - green, k->red_weight) +
      vec_mulhi_round (blue - green, k->blue_weight);
  const VecWords shifts[3] = { luma, blue - luma, red - luma };

  VEC_EACH (c, 3)
    words[c] = add_signed (words[c], vec_mulhi_round (shifts[c], k->ranges[c]));
}

VEC_INLINE void
recode (const Factors *k, gboolean is_rgb, VecWords words[3])
{
  if (!is_rgb) {
    recode_yuv (k, words);
    return;
  }
  VEC_EACH (c, 3)
    words[c] = add_signed (words[c],
        vec_mulhi_round (shift_at (k, vec_mulhi (words[c], k->gain)),
            k->ranges[0]));
}

void
LFX_VARIANT (lfx_recode) (guint16 *const out[3], const guint16 *const in[3],
    const LfxRecoding *recoding, gint n)
{
  const Factors k = splat_factors (recoding);

  for (gint x = 0; x < n; x += VEC_WORDS) {
    VecWords words[3];

    VEC_EACH (c, 3)
      words[c] = vec_load (in[c] + x);
    recode (&k, recoding->is_rgb, words);
    VEC_EACH (c, 3)
      vec_store (out[c] + x, words[c]);
  }
}

void
LFX_VARIANT (lfx_recode_changes) (guint16 *const out[3],
    const guint16 *const in[3], const guint16 *const drawn[3],
    const LfxRecoding *there, const LfxRecoding *back, gint n)
{
  const Factors to = splat_factors (there), from = splat_factors (back);
  const VecWords slack = vec_splat (there->is_rgb ? 0 : LFX_RECODE_SLACK);

  for (gint x = 0; x < n; x += VEC_WORDS) {
    VecWords before[3], after[3], changed[3];

    VEC_EACH (c, 3) {
      before[c] = vec_load (in[c] + x);
      after[c] = vec_load (drawn[c] + x);
    }
    recode (&to, there->is_rgb, before);
    VEC_EACH (c, 3)
      changed[c] = (VecWords) ((vec_less (before[c], after[c]) |
                                   vec_less (after[c], before[c])) > slack);

    const VecWords any = changed[0] | changed[1] | changed[2];
    if (vec_any ((VecShorts) any))
      recode (&from, there->is_rgb, after);
    VEC_EACH (c, 3)
      vec_store (out[c] + x,
          vec_select (there->is_rgb ? changed[c] : any, after[c],
              vec_load (in[c] + x)));
  }
}
