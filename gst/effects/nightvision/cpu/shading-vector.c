/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/shading.h"

#include "dsp/simd/vector.h"

/* The numbers of LfxShading, in each lane. */
typedef struct {
  struct {
    VecWords toward, fraction, most, offsets[3];
  } rows[2];
  VecWords one, cubic[4], luma[2], black, no_chroma, straight, crossed, evens,
      swap;
  VecWords byte, opaque, picks;
} Lanes;

VEC_INLINE void
spread (Lanes *k, const LfxShading *shading, gssize n_rows)
{
  VEC_EACH (i, n_rows) {
    const LfxShadeRow *row = &shading->rows[i];

    k->rows[i].toward = vec_splat (row->toward);
    k->rows[i].fraction = vec_splat (row->fraction);
    k->rows[i].most = vec_splat (MIN ((0x8000 >> row->shift) + 1, 0x7fff));
    VEC_EACH (c, 3)
      k->rows[i].offsets[c] = vec_splat (row->offsets[c]);
  }
  VEC_EACH (i, 4)
    k->cubic[i] = vec_splat (shading->cubic[i]);
  VEC_EACH (i, 2)
    k->luma[i] = vec_splat (shading->luma_factors[i]);
  k->evens = vec_opaque ((VecWords) vec_splat_int (0xffff));
  k->straight = vec_select (k->evens, vec_splat (shading->u_factors[0]),
      vec_splat (shading->v_factors[1]));
  k->crossed = vec_select (k->evens, vec_splat (shading->u_factors[1]),
      vec_splat (shading->v_factors[0]));
  k->swap = vec_opaque ((VecWords) (VecBytes) VEC_EACH_BLOCK (2, 3, 0, 1, 6, 7,
      4, 5, 10, 11, 8, 9, 14, 15, 12, 13));
  k->black = vec_splat (
      shading->has_luma_bytes ? (shading->black + 32) / 2 : shading->black);
  k->no_chroma = vec_splat (shading->has_chroma_bytes ? 0x2000 + 32 : 0x2000);
  k->byte = vec_splat (shading->byte_factor);
  k->picks = vec_load_blocks (shading->picks, shading->picks);
  k->opaque = vec_opaque (vec_splat (0xff));
  k->one = vec_splat (shading->one);
}

/* The root, and how far the light leaves x below one. */
typedef struct {
  VecWords root, room;
} Lit;

/* The channels go in step, so that none waits for its own last product. */
VEC_INLINE void
find_colors (const Lanes *k, gssize i, Lit lit, gboolean squares,
    gssize n_colors, VecWords rgb[3])
{
  VecWords below_one[3], factors[3];

  VEC_EACH (c, n_colors)
    below_one[c] = vec_mulhi_round (lit.root, k->rows[i].offsets[c]);
  VEC_EACH (c, n_colors) {
    below_one[c] = vec_less (lit.room, below_one[c]);
    factors[c] = k->cubic[3];
  }
  VEC_EACH (order, 3) {
    VEC_EACH (c, n_colors)
      factors[c] = vec_mulhi_round (factors[c], below_one[c]);
    VEC_EACH (c, n_colors)
      factors[c] += k->cubic[2 - order];
  }
  VEC_EACH (c, n_colors) {
    const VecWords x = k->one - below_one[c];

    rgb[c] = vec_mulhi_round (squares ? x : factors[c], x);
  }
  if (n_colors == 2)
    rgb[2] = rgb[0];
}

VEC_INLINE VecWords
chroma_pairs (const Lanes *k, VecWords bluer, VecWords redder)
{
  const VecWords pairs = vec_select (k->evens, bluer, redder) +
      vec_shuffle (vec_select (k->evens, redder, bluer), k->swap);

  return vec_mulhi_round (pairs, k->straight) +
      vec_mulhi_round (vec_shuffle (pairs, k->swap), k->crossed) + k->no_chroma;
}

VEC_INLINE void
store_pixels (const Lanes *k, guint8 *out, const VecWords rgb[3])
{
  const VecWords red_blue = vec_pack_bytes (vec_mulhi_round (rgb[0], k->byte),
      vec_mulhi_round (rgb[2], k->byte));
  const VecWords green_alpha =
      vec_pack_bytes (vec_mulhi_round (rgb[1], k->byte), k->opaque);
  const VecWords firsts = vec_zip_bytes (red_blue, green_alpha, FALSE);
  const VecWords seconds = vec_zip_bytes (red_blue, green_alpha, TRUE);

  VEC_EACH (half, 2)
    vec_store_blocks (out + 16 * half, out + 16 * half + 32,
        vec_shuffle (vec_zip_words (firsts, seconds, half), k->picks));
}

VEC_INLINE Lit
take_light (const Lanes *k, const LfxShadeRow *row, gssize i, gssize x)
{
  const VecWords nearer = vec_load (row->nearer + x);
  const VecWords vignette = nearer +
      vec_mulhi_round (vec_load (row->other + x) - nearer, k->rows[i].toward);
  const VecWords root =
      (row->grain ? vec_mulhi (vignette, vec_load (row->grain + x))
                  : vignette) >>
      1;
  const VecWords lit =
      vec_mulhi_round (vec_mulhi_round (vec_load (row->light + x),
                           k->rows[i].fraction),
          root);

  return (Lit){ root,
    vec_less (k->one,
        (VecWords) vec_min_shorts ((VecShorts) lit, (VecShorts) k->rows[i].most)
            << row->shift) };
}

/* The light is taken a turn ahead, or each turn would be one long chain. */
VEC_INLINE void
shade (const LfxShading *shading, gssize n, gssize n_rows, gboolean squares,
    gssize n_colors, gboolean is_rgb)
{
  const LfxShadeRow rows[2] = { shading->rows[0], shading->rows[1] };
  const gboolean has_luma_bytes = shading->has_luma_bytes,
                 has_chroma_bytes = shading->has_chroma_bytes;
  guint8 *chroma = shading->chroma;
  Lanes k;
  Lit lit[2];

  spread (&k, shading, n_rows);
  VEC_EACH (i, n_rows)
    lit[i] = take_light (&k, &rows[i], i, 0);
  for (gssize x = 0; x < n; x += VEC_WORDS) {
    VecWords bluer = { 0 }, redder = { 0 };

    VEC_EACH (i, n_rows) {
      guint8 *out = rows[i].out;
      VecWords rgb[3];

      find_colors (&k, i, lit[i], squares, n_colors, rgb);
      lit[i] = take_light (&k, &rows[i], i, x + VEC_WORDS);
      bluer += rgb[2] - rgb[1];
      redder += rgb[0] - rgb[1];

      VecWords luma = rgb[1] +
          vec_mulhi_round (rgb[0] - rgb[1],
              n_colors == 2 ? k.luma[0] + k.luma[1] : k.luma[1]);
      if (n_colors == 3)
        luma += vec_mulhi_round (rgb[2] - rgb[1], k.luma[0]);
      if (is_rgb)
        store_pixels (&k, out + 4 * x, rgb);
      else if (has_luma_bytes)
        vec_store_bytes (out + x,
            (VecWords) ((VecShorts) (luma + k.black) >> 5));
      else
        vec_store (out + 2 * x, luma + luma + k.black);
    }
    if (is_rgb)
      continue;

    const VecWords pairs = chroma_pairs (&k, bluer, redder);
    if (has_chroma_bytes)
      vec_store_bytes (chroma + x, (VecWords) ((VecShorts) pairs >> 6));
    else
      vec_store (chroma + 2 * x, pairs);
  }
}

/* Blue is the same as red in a pure green phosphor, and in a grey one. */
VEC_INLINE void
shade_rows (const LfxShading *shading, gint n, gssize n_rows, gboolean is_rgb)
{
  const LfxShadeRow *first = shading->rows, *last = first + n_rows - 1;

  if (!shading->squares)
    shade (shading, n, n_rows, FALSE, 3, is_rgb);
  else if (first->offsets[0] == first->offsets[2] &&
      last->offsets[0] == last->offsets[2])
    shade (shading, n, n_rows, TRUE, 2, is_rgb);
  else
    shade (shading, n, n_rows, TRUE, 3, is_rgb);
}

VEC_INLINE void
shade_as (const LfxShading *shading, gint n, gboolean is_rgb)
{
  if (shading->n_rows == 2)
    shade_rows (shading, n, 2, is_rgb);
  else
    shade_rows (shading, n, 1, is_rgb);
}

void
LFX_VARIANT (lfx_shade_frame) (const LfxShading *shading, gint n)
{
  if (shading->chroma)
    shade_as (shading, n, FALSE);
  else
    shade_as (shading, n, TRUE);
}
