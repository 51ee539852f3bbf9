/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pixels/grey-light.h"

#include "dsp/simd/vector.h"

#define VECTORS_PER_BLOCK (LFX_GREY_LIGHT_BLOCK / (2 * VEC_WORDS))

/* The highest luma at which no channel passes white. */
VEC_INLINE VecWords
find_limits (const LfxGreyLight *light, gssize x, gint fraction_bits)
{
  const VecWords u = vec_load (light->u + x / 2) ^ 0x8000,
                 v = vec_load (light->v + x / 2) ^ 0x8000;
  const VecWords red = vec_mulhi_round (v, vec_splat (light->red_v));
  const VecWords blue = vec_mulhi_round (u, vec_splat (light->blue_u));
  const VecWords green = vec_mulhi_round (u, vec_splat (light->green_u)) +
      vec_mulhi_round (v, vec_splat (light->green_v));

  return (VecWords) ((light->white -
                         vec_max_shorts (vec_max_shorts ((VecShorts) red,
                                             (VecShorts) green),
                             (VecShorts) blue)) >>
      fraction_bits);
}

/* What one @half of a vector's pixels gains, in steps of luma. Marks in
 * @clipped the lanes that then pass @limits. */
VEC_INLINE VecWords
find_gain (const LfxGreyLight *light, const guint16 *levels, gboolean half,
    VecWords luma, VecWords limits, gint fraction_bits, VecShorts *clipped)
{
  const VecWords exact = vec_mulhi (vec_load_blocks (levels, levels + 16),
      vec_splat (light->gain));
  const VecWords added = ((exact >> (fraction_bits - 1)) + 1) >> 1;

  *clipped |= (VecShorts) (luma + added) >
      vec_max_shorts ((VecShorts) vec_zip_words (limits, limits, half),
          (VecShorts) luma);
  return added;
}

/* Leaves the lit samples of row @i in @lit: one vector of bytes, or two of
 * words. */
VEC_INLINE void
light_vector (const LfxGreyLight *light, gint i, gssize x, gboolean is_deep,
    VecWords limits, VecWords lit[2], VecShorts *clipped)
{
  const guint8 *samples = light->luma[i] + (x << is_deep);

  __builtin_prefetch (samples + LFX_PREFETCH_DISTANCE);
  for (gssize half = 0; half < 2; half++) {
    const guint16 *levels = light->light[i] + x + 8 * half;
    const gint shift = is_deep ? light->shift : 0;
    const VecWords words = is_deep
        ? vec_load_blocks (samples + 16 * half, samples + 16 * half + 32)
        : vec_zip_bytes (vec_load (samples), vec_splat (0), (gboolean) half);

    lit[half] = words +
        (find_gain (light, levels, (gboolean) half, words >> shift, limits,
             is_deep ? 2 : 4, clipped)
            << shift);
  }
  if (!is_deep)
    lit[0] = vec_pack_bytes (lit[0], lit[1]);
}

VEC_INLINE void
store_vector (guint8 *row, gssize x, gboolean is_deep, const VecWords lit[2])
{
  if (!is_deep)
    vec_store (row + x, lit[0]);
  for (gssize half = 0; half < 2 && is_deep; half++)
    vec_store_blocks (row + 2 * x + 16 * half, row + 2 * x + 16 * half + 32,
        lit[half]);
}

VEC_INLINE void
add_to_rows (guint8 *clips, const LfxGreyLight *light, gint n_blocks,
    gint n_rows, gboolean is_deep)
{
  for (gssize block = 0; block < n_blocks; block++) {
    const gssize start = block * LFX_GREY_LIGHT_BLOCK;
    VecWords lit[2][VECTORS_PER_BLOCK][2];
    VecShorts clipped = { 0 };

    for (gssize k = 0; k < VECTORS_PER_BLOCK; k++) {
      const gssize x = start + 2 * k * VEC_WORDS;
      const VecWords limits = find_limits (light, x, is_deep ? 2 : 4);

      for (gint i = 0; i < n_rows; i++)
        light_vector (light, i, x, is_deep, limits, lit[i][k], &clipped);
    }

    clips[block] = vec_any (clipped);
    if (clips[block])
      continue;
    for (gint i = 0; i < n_rows; i++) {
      for (gssize k = 0; k < VECTORS_PER_BLOCK; k++)
        store_vector (light->out[i], start + 2 * k * VEC_WORDS, is_deep,
            lit[i][k]);
    }
  }
}

/* Each case is compiled for its own constants. */
void
LFX_VARIANT (lfx_grey_light_add) (guint8 *restrict clips,
    const LfxGreyLight *shared, gint n_blocks)
{
  const LfxGreyLight light = *shared;

  if (light.n_rows == 1)
    add_to_rows (clips, &light, n_blocks, 1, light.is_deep);
  else if (light.is_deep)
    add_to_rows (clips, &light, n_blocks, 2, TRUE);
  else
    add_to_rows (clips, &light, n_blocks, 2, FALSE);
}
