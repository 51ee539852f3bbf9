/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The kernels that are written against the vector vocabulary: one target's
 * build of them, against what each means in plain C. */
#include "kernels/targets.h"

#include "core/hdr-math.h"
#include "dsp/resample.h"
#include "dsp/transpose.h"
#include "dsp/warp.h"
#include "effects/godrays/cpu/coverage.h"
#include "effects/godrays/godrays-math.h"
#include "effects/nightgoggles/cpu/cell-luma.h"
#include "effects/nightgoggles/cpu/lens.h"
#include "effects/nightvision/cpu/halo.h"
#include "effects/nightvision/cpu/shading.h"
#include "effects/nightvision/cpu/vignette.h"
#include "effects/nightvision/cpu/warp-mesh.h"
#include "pixels/alpha.h"
#include "pixels/grey-light.h"
#include "pixels/packed24.h"
#include "pixels/recode.h"

#define N_ROUNDS 600
#define MAX_LENGTH 600
#define UNTOUCHED 0xabcd

static GRand *rng;
static LfxPlane plane; /* of words under 0x8000 */
static guint16 out[2 * MAX_LENGTH + 2 * LFX_PADDING];

static void
set_up (void)
{
  rng = g_rand_new_with_seed (1);
  g_assert_true (lfx_plane_resize (&plane, 1000, 100, sizeof (guint16)));
  for (gint i = 0; i < plane.stride / 2 * (plane.height + LFX_PADDING); i++)
    ((guint16 *) plane.data)[i] = g_rand_int (rng) % 8
        ? g_rand_int_range (rng, 0, 0x8000)
        : i % 2 * 0x7fff;
}

static void
tear_down (void)
{
  g_rand_free (rng);
  lfx_plane_clear (&plane);
}

/* Short rows first. */
static gint
begin_round (gint round)
{
  for (gsize i = 0; i < G_N_ELEMENTS (out); i++)
    out[i] = UNTOUCHED;
  return round < 70 ? round : g_rand_int_range (rng, 0, MAX_LENGTH);
}

static gdouble
interpolate (const guint16 *words, gdouble position)
{
  gint i = (gint) position;

  return words[i] + (position - i) * (words[i + 1] - words[i]);
}

GST_START_TEST (resampling_is_linear)
{
  const guint16 *words = lfx_plane_row (&plane, 0);
  const guint8 *bytes = plane.data;

  for (gint round = 0; round < N_ROUNDS; round++) {
    const gint n = begin_round (round), x = g_rand_int_range (rng, 0, 1 << 20);
    const gint step = g_rand_int_range (rng, 0, (round % 3 ? 2 : 9) << 16);

    lfx_interpolate_words (out, words, x, step, n);
    for (gint i = 0; i < n; i++)
      assert_near (out[i], interpolate (words, ((x + i * step) & ~1) / 65536.0),
          0.5);
    assert_near (out[n], UNTOUCHED, 0);

    lfx_interpolate_bytes (out, bytes, x, step, n);
    for (gint i = 0, position = x; i < n; i++, position += step) {
      const guint8 *pair = bytes + (position >> 16);

      assert_near (out[i],
          64 * pair[0] +
              (pair[1] - pair[0]) * floor (position % 65536 / 1024.0),
          0);
    }
    assert_near (out[n + LFX_PADDING], UNTOUCHED, 0);
  }
}
GST_END_TEST;

/* The slopes range over every kind of window, and the curves leave the plane.
 */
GST_START_TEST (warping_is_bilinear)
{
  const gint one = 1 << LFX_WARP_SHIFT,
             sides[2] = { plane.width, plane.height };

  for (gint round = 0; round < N_ROUNDS; round++) {
    const gint n = begin_round (round);
    const gdouble slopes[2] = { 1 + round % 3, round % 4 ? 0.15 : 1.5 };
    gint32 nodes[2][MAX_LENGTH / LFX_WARP_SPACING + LFX_PADDING];

    for (gint axis = 0; axis < 2; axis++) {
      nodes[axis][0] =
          g_rand_int_range (rng, -20 * one, (sides[axis] + 20) * one);
      for (gsize i = 1; i < G_N_ELEMENTS (nodes[axis]); i++)
        nodes[axis][i] = nodes[axis][i - 1] +
            (gint) (g_rand_double_range (rng, -0.8, 1) * slopes[axis] *
                LFX_WARP_SPACING * one);
    }

    lfx_warp (out, &plane, nodes[0], nodes[1], n);
    for (gint i = 0; i < n; i++) {
      gdouble at[2];

      for (gint axis = 0; axis < 2; axis++) {
        const gint32 *ends = nodes[axis] + i / LFX_WARP_SPACING;
        gdouble step =
            floor ((gdouble) (ends[1] - ends[0]) / LFX_WARP_SPACING + 0.5);

        at[axis] = CLAMP ((ends[0] + i % LFX_WARP_SPACING * step) / one, 0,
            sides[axis] - 1);
      }

      gint y = (gint) at[1];
      gdouble upper = interpolate (lfx_plane_row (&plane, y), at[0]);
      gdouble lower = interpolate (lfx_plane_row (&plane, y + 1), at[0]);
      assert_near (out[i], upper + (at[1] - y) * (lower - upper), 1);
    }
    assert_near (out[n + LFX_PADDING], UNTOUCHED, 0);
  }
}
GST_END_TEST;

/* In odd rounds the plane is a ring of 32 rows. */
GST_START_TEST (two_passes_are_linear)
{
  const gint one = 1 << LFX_WARP_SHIFT;
  const guint16 *words = lfx_plane_row (&plane, 0);

  for (gint round = 0; round < N_ROUNDS; round++) {
    const gint n = begin_round (round), mask = round % 2 ? 31 : -1;
    const gint first = g_rand_int_range (rng, 0, n + 1);
    gint32 xs[MAX_LENGTH / LFX_WARP_SPACING + LFX_PADDING] = { round * 997 };
    gint32 ys[G_N_ELEMENTS (xs)] = { 63 * one + round * 11 };

    for (gsize i = 1; i < G_N_ELEMENTS (xs); i++) {
      xs[i] = xs[i - 1] + g_rand_int_range (rng, 0, LFX_WARP_SPACING * one);
      ys[i] = ys[i - 1] + g_rand_int_range (rng, 1 - one, one);
    }

    lfx_warp_down (out, &plane, mask, ys, (LfxSpan){ first, n });
    for (gint x = first; x < n; x++) {
      const gint32 *ends = ys + x / LFX_WARP_COLUMNS;
      const gint top = MIN (ends[0], ends[1]) / one;
      const gdouble step =
          trunc ((ends[1] - ends[0]) / 2.0) * 2 / LFX_WARP_COLUMNS;
      guint16 column[3];

      for (gint i = 0; i < 3; i++)
        column[i] = ((guint16 *) lfx_plane_row (&plane, (top & mask) + i))[x];
      assert_near (out[x],
          interpolate (column,
              (ends[0] + x % LFX_WARP_COLUMNS * step) / one - top),
          3);
    }

    lfx_warp_across (out, words, xs, n);
    for (gint x = 0; x < n; x++) {
      const gint32 *ends = xs + x / LFX_WARP_SPACING;
      const gdouble step = (gdouble) (ends[1] - ends[0]) / LFX_WARP_SPACING;

      assert_near (out[x],
          interpolate (words,
              floor (ends[0] + x % LFX_WARP_SPACING * step + 0.5) / one),
          0.5);
    }
    assert_near (out[n + LFX_PADDING], UNTOUCHED, 0);
  }
}
GST_END_TEST;

/* Each node lies on the line between the two crossings around it. */
GST_START_TEST (a_barrel_crosses_columns_where_its_nodes_lie)
{
  const gdouble one = 1 << LFX_WARP_SHIFT, distortion = __i__ ? -0.2 : 0.2;
  const LfxBarrel barrel = { (float) distortion, 0.8f, 1.0f / 800, { 800, 400 },
    0.55f };
  gint32 xs[100], ys[100], crossings[51];

  lfx_barrel_place (xs, ys, &barrel, -0.4f, 100);
  lfx_barrel_cross (crossings, &barrel, -0.4f, 51);
  for (gint i = 0; i < 100; i++) {
    const gdouble across = (i * LFX_WARP_SPACING + 0.5) / 800 - 0.5;
    const gdouble factor =
        0.8 * (1 + distortion * pow (hypot (across, 0.4), 3));
    const gdouble at = xs[i] / one / LFX_WARP_COLUMNS;
    const gint32 *ends = crossings + (gint) at;

    assert_near (xs[i] / one, 399.5 + 800 * factor * across, 0.001);
    assert_near (ys[i] / one, 199.5 - 160 * factor, 0.001);
    assert_near (ends[0] + (at - floor (at)) * (ends[1] - ends[0]), ys[i],
        0.02 * one);
  }
}
GST_END_TEST;

/* The word that stands for 1 in a colour. */
#define SHADED_WHITE 0x1f02

static gdouble
shaded_color (const LfxShading *shading, const LfxShadeRow *row, gint x, gint c)
{
  const gdouble root =
      (row->nearer[x] +
          (row->other[x] - row->nearer[x]) * row->toward / 32768.0) *
      (row->grain ? row->grain[x] : 0x10000) / 0x1p32;
  const gdouble lit = fmin (1,
      (row->light[x] * row->fraction / 32768.0 * (1 << row->shift) +
          row->offsets[c]) *
          root / shading->one);

  return SHADED_WHITE * pow (lit, shading->squares ? 2 : 4);
}

/* One row or two, squared or by the cubic for a power of 4. The last two have
 * no grain, and as much blue as red. */
GST_START_TEST (shading_gives_yuv_or_pixels)
{
  const gint white = SHADED_WHITE, n = 592;
  LfxShading shading = { 1 + __i__ % 2, .chroma = out, .squares = __i__ >= 2,
    .one = __i__ >= 2 ? 0x3f00 : 0x7fff,
    .cubic = { white, -3 * white, 3 * white, -white },
    .luma_factors = { 2400, 7000 }, .black = 1024, .u_factors = { 7000, -1600 },
    .v_factors = { -650, 7000 } };
  guint16 luma[2][MAX_LENGTH], pixels[2][2 * MAX_LENGTH];
  guint8 bytes[3][MAX_LENGTH];
  gdouble chroma[MAX_LENGTH] = { 0 };

  for (gint i = 0; i < 2; i++)
    shading.rows[i] = (LfxShadeRow){ luma[i], lfx_plane_row (&plane, i),
      lfx_plane_row (&plane, 2 + i), lfx_plane_row (&plane, 4 + i),
      __i__ < 4 ? lfx_plane_row (&plane, 6 + i) : NULL, 9000 * i,
      30000 - 5000 * i, 2 + i,
      { 3000, 30000 - i * 4000, __i__ < 4 ? 500 : 3000 } };
  lfx_shade_frame (&shading, n);
  shading.has_luma_bytes = shading.has_chroma_bytes = TRUE;
  shading.chroma = bytes[2];
  for (gint i = 0; i < 2; i++)
    shading.rows[i].out = bytes[i];
  lfx_shade_frame (&shading, n);
  shading.chroma = NULL;
  shading.byte_factor = 1053;
  for (gint i = 0; i < 16; i++) {
    shading.picks[i] = i ^ 3;
    shading.rows[i % 2].out = pixels[i % 2];
  }
  lfx_shade_frame (&shading, n);
  for (gint k = 0; k < shading.n_rows * n; k++) {
    const gint i = k / n, x = k % n;
    gdouble rgb[3];

    for (gint c = 0; c < 3; c++) {
      rgb[c] = shaded_color (&shading, &shading.rows[i], x, c);
      assert_near (((guint8 *) pixels[i])[4 * x + 3 - c], rgb[c] * 255 / white,
          0.9);
    }
    assert_near (pixels[i][2 * (gssize) x] & 0xff, 0xff, 0);
    assert_near (luma[i][x],
        1024 + 2 * rgb[1] +
            ((rgb[2] - rgb[1]) * 2400 + (rgb[0] - rgb[1]) * 7000) / 16384,
        24);
    assert_near (bytes[i][x], MIN ((luma[i][x] + 32) >> 6, 255), 0);
    for (gint c = 0; c < 2; c++) {
      const gint *factors = c ? shading.v_factors : shading.u_factors;

      chroma[(x & ~1) + c] +=
          ((rgb[2] - rgb[1]) * factors[0] + (rgb[0] - rgb[1]) * factors[1]) /
          32768;
    }
  }
  for (gint x = 0; x < n; x++) {
    assert_near (out[x], 0x2000 + chroma[x], 8);
    assert_near (bytes[2][x], (out[x] + 32) >> 6, 0);
  }
}
GST_END_TEST;

/* Pixel @x of the upper or the lower row, of @rows of cells. */
static gdouble
enlarged (const LfxViewCells rows[3], gint c, gint x, gboolean is_lower)
{
  const guint16 *own = rows[1].channels[c] + x / 2,
                *other = rows[is_lower ? 2 : 0].channels[c] + x / 2;
  const gint side = x % 2 ? 1 : -1;

  return (9 * own[0] + 3 * own[side] + 3 * other[0] + other[side]) / 16.0;
}

/* Green is over white throughout in odd rounds, and a few cells differ. */
GST_START_TEST (cell_luma_clamps_each_pixel)
{
  static guint16 words[3][4][MAX_LENGTH];
  LfxCellLuma cells = { .white = 4096,
    .weights = { 23000, 65000, 8000 },
    .offset = 16 * 32 + 17,
    .shift = 5 };
  guint8 *const bytes[2] = { (guint8 *) out, (guint8 *) (out + MAX_LENGTH) };

  for (gint round = 0; round < N_ROUNDS / 4; round++) {
    const gint n = begin_round (round);

    for (gint k = 0; k < 3 * MAX_LENGTH; k++) {
      const gint i = k / MAX_LENGTH, x = k % MAX_LENGTH;

      words[i][3][x] = cells.offset << 3;
      for (gint c = 0; c < 3; c++) {
        const gboolean is_over =
            (c == 1 && round % 2) != (g_rand_int (rng) % 300 == 0);

        words[i][c][x] = g_rand_int_range (rng, is_over ? 4096 : 0,
            is_over ? 0x10000 : 4096);
        words[i][3][x] +=
            (MIN (words[i][c][x], 4096) * cells.weights[c] >> 16 << 3) +
            (is_over << c);
      }
      cells.rows[i] = (LfxViewCells){ { words[i][0], words[i][1], words[i][2] },
        words[i][3] };
    }
    lfx_cell_luma (bytes, &cells, 16, n);
    for (gint i = 0; i < 2; i++) {
      for (gint x = 0; x < n; x++) {
        gdouble luma = 16;

        for (gint c = 0; c < 3; c++)
          luma += fmin (enlarged (cells.rows, c, 32 + x, i), 4096) *
              cells.weights[c] / 0x1p21;
        assert_near (bytes[i][x], luma, 0.6);
      }
      assert_near (bytes[i][n], n % 2 ? UNTOUCHED >> 8 : UNTOUCHED & 0xff, 0);
    }
  }
}
GST_END_TEST;

GST_START_TEST (transposing_swaps_rows_and_columns)
{
  static guint16 turned[(100 + 32) * 64];

  for (gint width = 0; width < 100; width++) {
    lfx_transpose_bytes (turned, 64, plane.data, plane.stride, width, 64);
    for (gint i = 0; i < 64 * width; i++)
      assert_near (((guint8 *) turned)[i],
          ((guint8 *) lfx_plane_row (&plane, i % 64))[i >> 6], 0);
    lfx_transpose_words (turned, 128, plane.data, plane.stride, width, 64);
    for (gint i = 0; i < 64 * width; i++)
      assert_near (turned[i],
          ((guint16 *) lfx_plane_row (&plane, i % 64))[i >> 6], 0);
  }
}
GST_END_TEST;

/* The triples are allocated exactly, for the sanitizer to guard. */
GST_START_TEST (triples_go_to_quads_and_back)
{
  for (gint n = 1; n < 70; n++) {
    g_autofree guint8 *triples = g_memdup2 (plane.data, (gsize) 3 * n),
                      *back = g_malloc ((gsize) 3 * n);

    lfx_packed24_to_32 ((guint8 *) out, triples, n);
    lfx_packed24_from_32 (back, (guint8 *) out, n);
    for (gint i = 0; i < 3 * n; i++) {
      const guint8 in_quad = ((guint8 *) out)[i / 3 * 4 + i % 3];

      assert_near (in_quad, triples[i], 0);
      assert_near (back[i], triples[i], 0);
    }
  }
}
GST_END_TEST;

GST_START_TEST (unpremultiplying_divides)
{
  const guint16 *values = lfx_plane_row (&plane, 0),
                *alphas = lfx_plane_row (&plane, 1);

  memcpy (out, values, MAX_LENGTH * sizeof *out);
  lfx_unpremultiply_row (out, alphas, 2, 0.5f, 40000, MAX_LENGTH);
  for (gint i = 0; i < MAX_LENGTH; i++)
    assert_near (out[i],
        fmin (0.5 * values[i] /
                fmax (alphas[i] / (2.0 * LFX_LEVEL_ONE), 0.5 / 255),
            40000),
        0.51);
}
GST_END_TEST;

static gboolean
grey_light_clips (const LfxGreyLight *light, gint x, gint added, gint luma)
{
  const gdouble u = (light->u[x >> 1] - 0x8000) / 32768.0,
                v = (light->v[x >> 1] - 0x8000) / 32768.0;
  const gdouble green =
      floor (u * light->green_u + 0.5) + floor (v * light->green_v + 0.5);
  const gdouble most =
      fmax (green, floor (fmax (v * light->red_v, u * light->blue_u) + 0.5));

  return added > 0 &&
      (light->is_deep ? 4 : 16) * (luma + added) > light->white - most;
}

static gint
grey_light_sample (const LfxGreyLight *light, const guint8 *row, gint x)
{
  return light->is_deep ? ((const guint16 *) row)[x] : row[x];
}

/* One row or two, of bytes, of low bits and of high bits. */
GST_START_TEST (grey_light_is_added_unless_it_clips)
{
  const gint block = LFX_GREY_LIGHT_BLOCK, n_blocks = MAX_LENGTH / block;
  const gint steps = __i__ >= 2 ? 4 : 1, shift = __i__ >= 4 ? 6 : 0;
  guint16 luma[2][MAX_LENGTH], lit[2][MAX_LENGTH] = { { 0 } };
  guint16 chroma[2][MAX_LENGTH];
  guint8 clips[MAX_LENGTH];
  gint n_clipped = 0;

  for (gint i = 0; i < 2 * MAX_LENGTH; i++) {
    const gint sample =
        g_rand_int_range (rng, 1, steps * (60 + i / 8) << shift);

    if (steps > 1)
      luma[i % 2][i / 2] = sample;
    else
      ((guint8 *) luma[i % 2])[i / 2] = sample;
    chroma[i % 2][i / 2] = g_rand_int_range (rng, 0x7000, 0x9000);
  }

  const LfxGreyLight light = { 1 + __i__ % 2,
    { (guint8 *) lit[0], (guint8 *) lit[1] },
    { (guint8 *) luma[0], (guint8 *) luma[1] },
    { lfx_plane_row (&plane, 0), lfx_plane_row (&plane, 1) }, chroma[0],
    chroma[1], 3000, 3768, 3100, -400, -900, 3700, steps > 1, shift };
  lfx_grey_light_add (clips, &light, n_blocks);
  for (gint b = 0; b < n_blocks; b++) {
    gboolean expected = FALSE;

    for (gint k = 0; k < light.n_rows * block; k++) {
      const gint i = k / block, x = b * block + k % block;
      const gint before = grey_light_sample (&light, light.luma[i], x);
      const gint added =
          ((light.light[i][x] * light.gain >> 16) * steps + 8) >> 4;

      expected |= grey_light_clips (&light, x, added, before >> shift);
      assert_near (grey_light_sample (&light, light.out[i], x),
          clips[b] ? 0 : before + (added << shift), 0);
    }
    assert_near (clips[b], expected, 0);
    n_clipped += expected;
  }
  fail_unless (n_clipped > 0 && n_clipped < n_blocks);
}
GST_END_TEST;

static gdouble
smoothstep (gdouble from, gdouble to, gdouble x)
{
  gdouble t = CLAMP ((x - from) / (to - from), 0, 1);

  return t * t * (3 - 2 * t);
}

GST_START_TEST (a_lens_and_a_vignette_fall_off)
{
  float across[MAX_LENGTH], layer[MAX_LENGTH];

  for (gint i = 0; i < MAX_LENGTH; i++)
    across[i] = ((float) i + 0.5f) / MAX_LENGTH - 0.5f;
  lfx_lens_weigh (out, across, 0.1f, 0.4f, 0.2f, MAX_LENGTH);
  lfx_vignette_evaluate (layer, &(LfxVignetteSettings){ 0.5f, 1.2f, 0.9f },
      1.0f / MAX_LENGTH, 0.1f, MAX_LENGTH);
  for (gint i = 0; i < MAX_LENGTH; i++) {
    gdouble radius = hypot (across[i], 0.1);

    assert_near (out[i], 65535 * (1 - smoothstep (0.2, 0.4, radius)), 1.1);
    assert_near (layer[i],
        1 -
            0.9 *
                smoothstep (0.2, 0.6,
                    1.2 * (1 + 0.5 * pow (radius, 3)) * radius),
        1e-5);
  }
}
GST_END_TEST;

GST_START_TEST (a_halo_saturates)
{
  const guint16 *blurred = lfx_plane_row (&plane, 0);

  lfx_halo_shape (out, blurred, 1.0f / 0x8000, 0.25f, 5000, MAX_LENGTH);
  for (gint i = 0; i < MAX_LENGTH; i++)
    assert_near (out[i], 6250.0 * blurred[i] / (blurred[i] + 0x2000) - 0.5,
        0.51);
}
GST_END_TEST;

GST_START_TEST (a_row_is_mirrored)
{
  const guint16 *words = lfx_plane_row (&plane, 0);

  for (gint width = 1; width < 100; width++) {
    memcpy (out, words, (width + 1) * sizeof *out);
    lfx_vignette_mirror (out, width);
    for (gint x = 0; x <= width; x++)
      assert_near (out[x], words[x < width ? MIN (x, width - 1 - x) : x], 0);
  }
}
GST_END_TEST;

GST_START_TEST (light_adds_coverage)
{
  const LfxCoverage coverage = { GODRAYS_SCREEN, TRUE, TRUE,
    { 0.5f, 0.25f, 0.125f }, 1, 1 };
  const guint16 *light = lfx_plane_row (&plane, 4);
  guint16 video[4][MAX_LENGTH], rows[4][MAX_LENGTH];

  for (gint i = 0; i < 4 * MAX_LENGTH; i++)
    rows[i % 4][i / 4] = video[i % 4][i / 4] =
        g_rand_int_range (rng, 1, LFX_LEVEL_ONE + 1);
  lfx_coverage_blend (&(LfxRow){ { rows[0], rows[1], rows[2], rows[3] } },
      (const guint16 *[]){ light, light, light }, &coverage, MAX_LENGTH);
  for (gint i = 0; i < MAX_LENGTH; i++) {
    const gdouble before = (gdouble) video[3][i] / LFX_LEVEL_ONE;
    const gdouble after =
        before + (1 - before) * 0.5 * light[i] / LFX_LEVEL_ONE;

    assert_near (rows[3][i], after * LFX_LEVEL_ONE, 0.51);
    for (gint c = 0; c < 3; c++) {
      const gdouble under = before * video[c][i];
      const gdouble added =
          (1 - under / LFX_LEVEL_ONE) * coverage.gains[c] * light[i];

      assert_near (rows[c][i], (under + added) / after, 0.6);
    }
  }
}
GST_END_TEST;

static float
to_value (float signal, float white)
{
  return white * lfx_hdr_value (signal, white);
}

static float
to_signal (float value, float white)
{
  return lfx_hdr_signal (value / white, white);
}

static void
assert_recoded (const LfxPicture *picture, float (*curve) (float, float),
    const guint16 *const in[3], guint16 *const recoded[3], gint x)
{
  const gdouble *k = picture->luma_weights;
  const gdouble spans[3] = { picture->range,
    picture->chroma_range / (2 - 2 * k[2]),
    picture->chroma_range / (2 - 2 * k[0]) };
  const gdouble y = (in[0][x] - picture->black) / spans[0],
                u = (in[1][x] - 0x8000) / spans[1],
                v = (in[2][x] - 0x8000) / spans[2];
  const gdouble of_yuv[3] = { y + v, y - (k[0] * v + k[2] * u) / k[1], y + u };
  gdouble rgb[3], luma = 0;

  for (gint c = 0; c < 3; c++) {
    rgb[c] = curve ((float) (picture->is_rgb ? in[c][x] / spans[0] : of_yuv[c]),
        (float) picture->white);
    luma += k[c] * rgb[c];
  }

  const gdouble yuv[3] = { picture->black + spans[0] * luma,
    0x8000 + spans[1] * (rgb[2] - luma), 0x8000 + spans[2] * (rgb[0] - luma) };
  for (gint c = 0; c < 3; c++)
    assert_near (recoded[c][x],
        CLAMP (picture->is_rgb ? spans[0] * rgb[c] : yuv[c], 0, 0xffff), 64);
}

/* RGB and YUV, in HLG and PQ, to a step of 10 bits. */
GST_START_TEST (recoding_follows_the_curve_and_keeps_what_is_unchanged)
{
  const gboolean is_rgb = __i__ % 2;
  const LfxPicture picture = { .is_rgb = is_rgb,
    .black = is_rgb ? 0 : 16 << 8,
    .range = is_rgb ? 0xffff : 219 << 8,
    .chroma_range = 224 << 8,
    .luma_weights = { 0.2627, 0.6780, 0.0593 },
    .white = __i__ / 2 ? LFX_PQ_WHITE : LFX_HLG_WHITE };
  const LfxRecoding there = lfx_recoding_make (&picture, to_value),
                    back = lfx_recoding_make (&picture, to_signal);
  guint16 rows[3][3][MAX_LENGTH + LFX_PADDING] = { { { 0 } } };
  const guint16 *const in[3] = { rows[0][0], rows[0][1], rows[0][2] };
  guint16 *const drawn[3] = { rows[1][0], rows[1][1], rows[1][2] };
  guint16 *const result[3] = { rows[2][0], rows[2][1], rows[2][2] };

  for (gint round = 0; round < 20; round++) {
    for (gint i = 0; i < 3 * MAX_LENGTH; i++)
      rows[0][i % 3][i / 3] = g_rand_int (rng);
    lfx_recode (drawn, in, &there, MAX_LENGTH);
    for (gint x = 0; x < MAX_LENGTH; x++) {
      assert_recoded (&picture, to_value, in, drawn, x);
      for (gint c = 0; c < 3 && x % 40 < 10; c++)
        drawn[c][x] ^= 0x100;
    }

    lfx_recode_changes (result, in, (const guint16 *const *) drawn, &there,
        &back, MAX_LENGTH);
    for (gint x = 0; x < MAX_LENGTH; x++) {
      if (x % 40 < 10)
        assert_recoded (&picture, to_signal, (const guint16 *const *) drawn,
            result, x);
      for (gint c = 0; c < 3 && x % 40 >= 10; c++)
        assert_near (result[c][x], in[c][x], 0);
    }
  }
}
GST_END_TEST;

static Suite *
variants_suite (void)
{
  Suite *suite = suite_create ("variants");
  TCase *tests = tcase_create ("variants");

  suite_add_tcase (suite, tests);
  tcase_add_checked_fixture (tests, set_up, tear_down);
  tcase_add_test (tests, resampling_is_linear);
  tcase_add_test (tests, warping_is_bilinear);
  tcase_add_test (tests, two_passes_are_linear);
  tcase_add_loop_test (tests, a_barrel_crosses_columns_where_its_nodes_lie, 0,
      2);
  tcase_add_loop_test (tests, shading_gives_yuv_or_pixels, 0, 6);
  tcase_add_test (tests, cell_luma_clamps_each_pixel);
  tcase_add_test (tests, transposing_swaps_rows_and_columns);
  tcase_add_test (tests, triples_go_to_quads_and_back);
  tcase_add_test (tests, unpremultiplying_divides);
  tcase_add_test (tests, a_lens_and_a_vignette_fall_off);
  tcase_add_loop_test (tests, grey_light_is_added_unless_it_clips, 0, 6);
  tcase_add_test (tests, a_halo_saturates);
  tcase_add_test (tests, a_row_is_mirrored);
  tcase_add_test (tests, light_adds_coverage);
  tcase_add_loop_test (tests,
      recoding_follows_the_curve_and_keeps_what_is_unchanged, 0, 4);
  return suite;
}

int
main (int argc, char **argv)
{
  return run_for_target (argc, argv, variants_suite);
}
