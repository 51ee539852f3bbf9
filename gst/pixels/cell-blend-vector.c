/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A lane is a cell, whose four pixels are in four vectors. All is in codes. */
#include "pixels/cell-blend.h"

#include "core/plane.h"
#include "dsp/simd/vector.h"

typedef struct {
  VecShorts top, white, range, weights[3];
  VecShorts red_v, green_u, green_v, blue_u, u_blue, v_red;
} Factors;

VEC_INLINE VecShorts
times (VecShorts a, VecShorts b)
{
  return (VecShorts) vec_mulhi_round ((VecWords) a, (VecWords) b);
}

VEC_INLINE VecShorts
load (const guint16 *words)
{
  return (VecShorts) vec_load (words);
}

VEC_INLINE VecShorts
splat (gint word)
{
  return (VecShorts) vec_splat (word);
}

VEC_INLINE VecShorts
weigh (const Factors *k, const VecShorts rgb[3])
{
  return times (rgb[0], k->weights[0]) + times (rgb[1], k->weights[1]) +
      times (rgb[2], k->weights[2]);
}

/* The even and the odd samples of a row, as they are stored. */
VEC_INLINE void
load_samples (VecWords pair[2], const guint8 *row, gssize cell,
    gboolean is_deep)
{
  const guint8 *at = row + (cell << (1 + is_deep));

  __builtin_prefetch (at + LFX_PREFETCH_DISTANCE);
  if (!is_deep) {
    pair[0] = vec_load (at) & 0xff;
    pair[1] = vec_load (at) >> 8;
    return;
  }
  VEC_EACH (i, 2)
    pair[i] = vec_load_blocks (at + 16 * i, at + 16 * i + 32);
  /* Zipping three times unzips. */
  VEC_EACH (round, 3) {
    const VecWords low = vec_zip_words (pair[0], pair[1], FALSE);

    pair[1] = vec_zip_words (pair[0], pair[1], TRUE);
    pair[0] = low;
  }
}

/* Deep samples keep their spare bits. Bytes come from @luma alone, which leaves
 * more registers free. */
VEC_INLINE void
store_samples (guint8 *row, gssize cell, gboolean is_deep, gint shift,
    const VecWords pair[2], const VecShorts luma[2], const VecShorts gains[2])
{
  guint8 *at = row + (cell << (1 + is_deep));
  VecWords lit[2];

  VEC_EACH (i, 2)
    lit[i] = is_deep
        ? pair[i] + ((VecWords) times (gains[i], splat (0x800)) << shift)
        : (VecWords) times (luma[i] + gains[i], splat (0x200));
  if (!is_deep) {
    vec_store (at, lit[0] | lit[1] << 8);
    return;
  }
  VEC_EACH (i, 2)
    vec_store_blocks (at + 16 * i, at + 16 * i + 32,
        vec_zip_words (lit[0], lit[1], (gboolean) i));
}

/* What chroma adds to red, green and blue. */
VEC_INLINE void
find_terms (VecShorts terms[3], const LfxCellBlend *blend, const Factors *k,
    gssize x)
{
  VecShorts u = load (blend->u + x), v;

  if (blend->v) {
    v = load (blend->v + x);
  } else {
    v = u & -0x100;
    u = (VecShorts) ((VecWords) u << 8);
  }
  u ^= G_MININT16;
  v ^= G_MININT16;
  terms[0] = times (v, k->red_v);
  terms[1] = times (u, k->green_u) + times (v, k->green_v);
  terms[2] = times (u, k->blue_u);
}

VEC_INLINE VecShorts
find_headroom (const Factors *k, VecShorts room, VecShorts term)
{
  return vec_min_shorts (vec_max_shorts (room - term, splat (0)), k->range);
}

/* The brightness of pixel @i of each cell. */
VEC_INLINE VecShorts
enlarge (const LfxCellBlend *blend, gssize x, gssize i)
{
  return (VecShorts) vec_approach (vec_load (blend->halves[1][i % 2] + x),
      vec_load (blend->halves[i & 2][i % 2] + x));
}

VEC_INLINE VecShorts
take_grain (const LfxCellBlend *blend, gssize x, gssize i, VecShorts gain,
    VecWords grain)
{
  const VecWords random = vec_load (blend->random[i / 2] + 2 * x);

  return (VecShorts) vec_less ((VecWords) gain,
      vec_mulhi (grain, i % 2 ? random : random << 8));
}

/* @red and @blue are what those channels gain beyond luma. */
VEC_INLINE void
store_chroma (const LfxCellBlend *blend, const Factors *k, gssize x,
    VecShorts red, VecShorts blue)
{
  vec_store (blend->u_codes + x, (VecWords) times (blue, k->u_blue));
  vec_store (blend->v_codes + x, (VecWords) times (red, k->v_red));
}

/* The share of the light that grain leaves, on average. */
VEC_INLINE VecShorts
mean_share (VecWords grain)
{
  return G_MAXINT16 - (VecShorts) (grain >> 2);
}

/* A pixel gains its brightness times its room, less what the cell's colour
 * takes from that. */
VEC_INLINE void
screen (VecShorts gains[4], const LfxCellBlend *blend, const Factors *k,
    gssize x, const VecShorts luma[4])
{
  const VecShorts mean =
      (VecShorts) ((VecWords) (luma[0] + luma[1] + luma[2] + luma[3]) >> 2);
  const VecShorts brightness = load (blend->brightness + x);
  const VecWords grain = vec_load (blend->grain + x);
  const VecShorts kept = mean_share (grain);
  VecShorts gained[3];

  find_terms (gained, blend, k, x);
  VEC_EACH (c, 3)
    gained[c] = times (find_headroom (k, k->white - mean, gained[c]),
        load (blend->channels[c] + x) << 1);

  const VecShorts luma_gain = weigh (k, gained);
  const VecShorts taken =
      times ((VecShorts) vec_less ((VecWords) k->white, (VecWords) mean),
          brightness << 1) -
      luma_gain;
  const VecWords most_lost = vec_mulhi ((VecWords) luma_gain, grain);

  store_chroma (blend, k, x, times (gained[0] - luma_gain, kept),
      times (gained[2] - luma_gain, kept));
  VEC_EACH (i, 4) {
    const VecShorts room =
        (VecShorts) vec_less ((VecWords) k->white, (VecWords) luma[i]);

    gains[i] = take_grain (blend, x, i,
        vec_max_shorts (times (room << 1, enlarge (blend, x, i)) - taken,
            splat (0)),
        most_lost);
    gains[i] = vec_min_shorts (gains[i], k->top - luma[i]);
  }
}

/* Returns FALSE if chroma gains nothing. */
VEC_INLINE gboolean
add (VecShorts gains[4], const LfxCellBlend *blend, const Factors *k, gssize x,
    const VecShorts luma[4], gboolean is_grey)
{
  const VecShorts brightness = load (blend->brightness + x);
  const VecWords grain = vec_load (blend->grain + x);
  const VecWords most_lost = vec_mulhi ((VecWords) brightness, grain);
  VecShorts terms[3], beyond[3] = { { 0 } }, brightest = splat (0),
                      most = splat (0);
  VecShorts red = splat (0), blue = splat (0);

  find_terms (terms, blend, k, x);
  VEC_EACH (i, 4) {
    gains[i] = take_grain (blend, x, i, enlarge (blend, x, i), most_lost);
    brightest = vec_max_shorts (brightest, luma[i]);
    most = vec_max_shorts (most, gains[i]);
  }

  const VecShorts least_room = k->white - brightest;
  VecShorts clips;

  if (is_grey) {
    const VecShorts term =
        vec_max_shorts (vec_max_shorts (terms[0], terms[1]), terms[2]);

    clips = most > vec_max_shorts (least_room - term, splat (0));
  } else {
    clips = most > k->top - brightest;
    VEC_EACH (c, 3) {
      beyond[c] = times (load (blend->channels[c] + x) - brightness,
          mean_share (grain));
      clips |= vec_min_shorts (most, k->range) +
              vec_min_shorts (beyond[c], k->range) >
          vec_max_shorts (least_room - terms[c], splat (0));
    }
  }
  if (!vec_any (clips)) {
    store_chroma (blend, k, x, beyond[0], beyond[2]);
    return !is_grey;
  }

  VEC_EACH (i, 4) {
    VecShorts gained[3];

    VEC_EACH (c, 3) {
      /* Halves cannot overflow. */
      const VecShorts light = is_grey
          ? gains[i]
          : vec_min_shorts (vec_max_shorts ((gains[i] >> 1) + (beyond[c] >> 1),
                                splat (0)),
                k->range)
              << 1;

      gained[c] = vec_min_shorts (light,
          find_headroom (k, k->white - luma[i], terms[c]));
    }
    gains[i] = weigh (k, gained);
    red += times (gained[0] - gains[i], splat (0x2000));
    blue += times (gained[2] - gains[i], splat (0x2000));
    gains[i] = vec_min_shorts (gains[i], k->top - luma[i]);
  }
  store_chroma (blend, k, x, red, blue);
  return TRUE;
}

/* Whether the light is everywhere under half a step of the samples. */
VEC_INLINE gboolean
is_dark (const LfxCellBlend *blend, gssize x, gboolean is_deep)
{
  VecShorts bits = { 0 };

  VEC_EACH (i, 4)
    bits |= enlarge (blend, x, i);
  return !vec_any (bits > splat (is_deep ? 7 : 31));
}

VEC_INLINE LfxSpan
blend_cells (const LfxCellBlend *blend, gint n_cells, gboolean is_deep,
    gboolean screens, gboolean is_grey)
{
  const Factors k = { splat (is_deep ? 0x3ff0 : 0x3fc0), splat (blend->white),
    splat (blend->range),
    { splat (blend->weights[0]), splat (blend->weights[1]),
        splat (blend->weights[2]) },
    splat (blend->red_v), splat (blend->green_u), splat (blend->green_v),
    splat (blend->blue_u), splat (blend->u_blue), splat (blend->v_red) };
  const gboolean is_in_place = blend->out[0] == blend->luma[0];
  LfxSpan tinted = { screens ? 0 : n_cells, screens ? n_cells : 0 };

  for (gssize x = 0; x < n_cells; x += VEC_WORDS) {
    VecWords samples[4];
    VecShorts luma[4], gains[4];

    VEC_EACH (i, 2)
      __builtin_prefetch (blend->later_chroma[i] + (x << is_deep));
    if (is_grey && is_in_place && is_dark (blend, x, is_deep)) {
      store_chroma (blend, &k, x, splat (0), splat (0));
      continue;
    }
    VEC_EACH (i, 2)
      load_samples (samples + 2 * i, blend->luma[i], x, is_deep);
    VEC_EACH (i, 4)
      luma[i] = (VecShorts) (is_deep ? (samples[i] >> blend->shift & 0x3ff) << 4
                                     : samples[i] << 6);
    if (screens)
      screen (gains, blend, &k, x, luma);
    else if (add (gains, blend, &k, x, luma, is_grey))
      tinted = (LfxSpan){ MIN (tinted.start, (gint) x), (gint) x + VEC_WORDS };
    VEC_EACH (i, 2)
      store_samples (blend->out[i], x, is_deep, blend->shift, samples + 2 * i,
          luma + 2 * i, gains + 2 * i);
  }
  return tinted;
}

VEC_INLINE LfxSpan
blend_at_depth (const LfxCellBlend *blend, gint n_cells, gboolean is_deep)
{
  if (blend->screens)
    return blend_cells (blend, n_cells, is_deep, TRUE, FALSE);
  if (blend->is_grey)
    return blend_cells (blend, n_cells, is_deep, FALSE, TRUE);
  return blend_cells (blend, n_cells, is_deep, FALSE, FALSE);
}

/* Each case is compiled for its own constants. */
void
LFX_VARIANT (
    lfx_cell_blend) (LfxSpan *tinted, const LfxCellBlend *shared, gint n_cells)
{
  const LfxCellBlend blend = *shared;

  *tinted = blend.is_deep ? blend_at_depth (&blend, n_cells, TRUE)
                          : blend_at_depth (&blend, n_cells, FALSE);
}
