/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pixels/grey-light.h"

#include "dsp/simd/vector.h"

#define VECTORS_PER_BLOCK (LFX_GREY_LIGHT_BLOCK / (2 * VEC_WORDS))

/* The highest luma at which no channel passes white. */
VEC_INLINE VecWords
find_limits (const LfxGreyLight *light, gssize x)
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
      4);
}

/* The lit bytes of row @i. Marks in @clipped the lanes that pass @limits. */
VEC_INLINE VecWords
light_vector (const LfxGreyLight *light, gint i, gssize x, VecWords limits,
    VecShorts *clipped)
{
  const VecWords bytes = vec_load (light->luma[i] + x);
  VecWords sums[2];

  __builtin_prefetch (light->luma[i] + x + 4096);
  for (gssize half = 0; half < 2; half++) {
    const guint16 *levels = light->light[i] + x + 8 * half;
    VecWords luma = vec_zip_bytes (bytes, vec_splat (0), (gboolean) half);
    VecWords added = ((vec_mulhi (vec_load_blocks (levels, levels + 16),
                           vec_splat (light->gain)) >>
                          3) +
                         1) >>
        1;

    sums[half] = luma + added;
    *clipped |= (VecShorts) sums[half] >
        vec_max_shorts ((VecShorts) vec_zip_words (limits, limits,
                            (gboolean) half),
            (VecShorts) luma);
  }
  return vec_pack_bytes (sums[0], sums[1]);
}

VEC_INLINE void
add_to_rows (guint8 *clips, const LfxGreyLight *light, gint n_blocks,
    gint n_rows)
{
  for (gssize block = 0; block < n_blocks; block++) {
    const gssize start = block * LFX_GREY_LIGHT_BLOCK;
    VecWords lit[2][VECTORS_PER_BLOCK];
    VecShorts clipped = { 0 };

    for (gssize k = 0; k < VECTORS_PER_BLOCK; k++) {
      const VecWords limits = find_limits (light, start + 2 * k * VEC_WORDS);

      for (gint i = 0; i < n_rows; i++)
        lit[i][k] = light_vector (light, i, start + 2 * k * VEC_WORDS, limits,
            &clipped);
    }

    clips[block] =
        vec_sign_bits ((VecInts) clipped | (VecInts) clipped << 16) != 0;
    if (clips[block])
      continue;
    for (gint i = 0; i < n_rows; i++) {
      for (gssize k = 0; k < VECTORS_PER_BLOCK; k++)
        vec_store (light->out[i] + start + 2 * k * VEC_WORDS, lit[i][k]);
    }
  }
}

static void
add (guint8 *restrict clips, const LfxGreyLight *shared, gint n_blocks)
{
  const LfxGreyLight light = *shared;

  if (light.n_rows == 2)
    add_to_rows (clips, &light, n_blocks, 2);
  else
    add_to_rows (clips, &light, n_blocks, 1);
}

const LfxGreyLightKernels LFX_VARIANT (lfx_grey_light_kernels) = { add };
