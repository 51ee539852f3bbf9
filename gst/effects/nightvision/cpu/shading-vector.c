/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/shading.h"

#include "dsp/simd/vector.h"

/* The numbers of LfxShading, in each lane. */
typedef struct {
  struct {
    VecWords toward, fraction, most, whole, offsets[3];
  } rows[2];
  VecWords one, cubic[4], luma[3], black, u[2], v[2], no_chroma, evens;
  VecWords byte, opaque, picks;
} Lanes;

VEC_INLINE void
spread (Lanes *k, const LfxShading *shading, gssize n_rows, gboolean squares)
{
  VEC_EACH (i, n_rows) {
    const LfxShadeRow *row = &shading->rows[i];

    k->rows[i].toward = vec_splat (row->toward);
    k->rows[i].fraction = vec_splat (row->fraction);
    k->rows[i].most = vec_splat (MIN (0x8000 / row->whole + 1, 0x7fff));
    k->rows[i].whole = vec_splat (row->whole);
    VEC_EACH (c, 3)
      k->rows[i].offsets[c] = vec_splat (row->offsets[c]);
  }
  VEC_EACH (i, 4)
    k->cubic[i] = vec_splat (shading->cubic[i]);
  VEC_EACH (c, 3)
    k->luma[c] = vec_splat (shading->luma_factors[c]);
  VEC_EACH (i, 2) {
    k->u[i] = vec_splat (shading->u_factors[i]);
    k->v[i] = vec_splat (shading->v_factors[i]);
  }
  k->black = vec_splat (shading->black);
  k->byte = vec_splat (shading->byte_factor);
  k->picks = vec_load_blocks (shading->picks, shading->picks);
  k->opaque = vec_opaque (vec_splat (0xff));
  k->one = vec_opaque (vec_splat (lfx_shade_one (squares)));
  k->no_chroma = vec_opaque (vec_splat (0x2000));
  k->evens = vec_opaque ((VecWords) vec_splat_int (0xffff));
}

/* The root, and how far the light leaves x below one. */
typedef struct {
  VecWords root, room;
} Lit;

/* The channels go in step, so that none waits for its own last product. */
VEC_INLINE void
find_colors (const Lanes *k, gssize i, Lit lit, gboolean squares,
    VecWords rgb[3])
{
  VecWords below_one[3], factors[3];

  VEC_EACH (c, 3)
    below_one[c] = vec_mulhi_round (lit.root, k->rows[i].offsets[c]);
  VEC_EACH (c, 3) {
    below_one[c] = vec_less (lit.room, below_one[c]);
    factors[c] = k->cubic[3];
  }
  VEC_EACH (order, 3) {
    VEC_EACH (c, 3)
      factors[c] = vec_mulhi_round (factors[c], below_one[c]);
    VEC_EACH (c, 3)
      factors[c] += k->cubic[2 - order];
  }
  VEC_EACH (c, 3) {
    const VecWords x = k->one - below_one[c];

    rgb[c] = vec_mulhi_round (squares ? x : factors[c], x);
  }
}

VEC_INLINE VecWords
chroma_pairs (const Lanes *k, const VecWords rgb[3])
{
  const VecWords bluer = rgb[2] - rgb[1], redder = rgb[0] - rgb[1];
  const VecWords u =
      vec_mulhi_round (bluer, k->u[0]) + vec_mulhi_round (redder, k->u[1]);
  const VecWords v =
      vec_mulhi_round (bluer, k->v[0]) + vec_mulhi_round (redder, k->v[1]);

  return vec_select (k->evens, u, (VecWords) ((VecInts) v << 16)) +
      vec_select (k->evens, (VecWords) ((VecInts) u >> 16), v) + k->no_chroma;
}

VEC_INLINE void
store_pixels (const Lanes *k, guint16 *out, const VecWords rgb[3])
{
  const VecWords red_blue = vec_pack_bytes (vec_mulhi_round (rgb[0], k->byte),
      vec_mulhi_round (rgb[2], k->byte));
  const VecWords green_alpha =
      vec_pack_bytes (vec_mulhi_round (rgb[1], k->byte), k->opaque);
  const VecWords firsts = vec_zip_bytes (red_blue, green_alpha, FALSE);
  const VecWords seconds = vec_zip_bytes (red_blue, green_alpha, TRUE);

  VEC_EACH (half, 2)
    vec_store_blocks (out + 8 * half, out + 8 * half + 16,
        vec_shuffle (vec_zip_words (firsts, seconds, half), k->picks));
}

VEC_INLINE Lit
take_light (const Lanes *k, const LfxShadeRow *row, gssize i, gssize x)
{
  const VecWords nearer = vec_load (row->nearer + x);
  const VecWords vignette = nearer +
      vec_mulhi_round (vec_load (row->other + x) - nearer, k->rows[i].toward);
  const VecWords root = vec_mulhi (vignette, vec_load (row->grain + x)) >> 1;
  const VecWords lit =
      vec_mulhi_round (vec_mulhi_round (vec_load (row->light + x),
                           k->rows[i].fraction),
          root);

  return (Lit){ root,
    vec_less (k->one,
        (VecWords) vec_min_shorts ((VecShorts) lit,
            (VecShorts) k->rows[i].most) *
            k->rows[i].whole) };
}

/* The light is taken a turn ahead, or each turn would be one long chain. */
VEC_INLINE void
shade (const LfxShading *shading, gssize n, gssize n_rows, gboolean squares,
    gboolean is_rgb)
{
  const LfxShadeRow rows[2] = { shading->rows[0], shading->rows[1] };
  guint16 *chroma = shading->chroma;
  Lanes k;
  Lit lit[2];

  spread (&k, shading, n_rows, squares);
  VEC_EACH (i, n_rows)
    lit[i] = take_light (&k, &rows[i], i, 0);
  for (gssize x = 0; x < n; x += VEC_WORDS) {
    VecWords sums[3] = { { 0 } };

    VEC_EACH (i, n_rows) {
      VecWords rgb[3], luma = { 0 };

      find_colors (&k, i, lit[i], squares, rgb);
      lit[i] = take_light (&k, &rows[i], i, x + VEC_WORDS);
      VEC_EACH (c, 3) {
        luma += vec_mulhi_round (rgb[c], k.luma[c]);
        sums[c] += rgb[c];
      }
      if (is_rgb)
        store_pixels (&k, rows[i].out + 2 * x, rgb);
      else
        vec_store (rows[i].out + x, luma + luma + k.black);
    }
    if (!is_rgb)
      vec_store (chroma + x, chroma_pairs (&k, sums));
  }
}

VEC_INLINE void
shade_as (const LfxShading *shading, gint n, gboolean is_rgb)
{
  if (shading->n_rows == 2 && shading->squares)
    shade (shading, n, 2, TRUE, is_rgb);
  else if (shading->n_rows == 2)
    shade (shading, n, 2, FALSE, is_rgb);
  else if (shading->squares)
    shade (shading, n, 1, TRUE, is_rgb);
  else
    shade (shading, n, 1, FALSE, is_rgb);
}

void
LFX_VARIANT (lfx_shade_frame) (const LfxShading *shading, gint n)
{
  if (shading->chroma)
    shade_as (shading, n, FALSE);
  else
    shade_as (shading, n, TRUE);
}
