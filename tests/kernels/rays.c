/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The vector kernels of large frames of godrays: one target's build of them,
 * against what each means in plain C. */
#include "kernels/targets.h"

#include "effects/godrays/cpu/threshold.h"
#include "pixels/cell-blend.h"

#define N_CELLS (12 * LFX_CELL_BLEND_BLOCK)
#define UNIT 32768.0

GST_START_TEST (a_threshold_is_a_smoothstep)
{
  static const LfxThreshold ramps[] = { { 125, 235, 16064, 11213, 2, 30195 },
    { 171, 235, 21900, 1, 32759, 0 }, { 200, 235, 25700, 20000, 1, 20904 } };
  const LfxThreshold *ramp = &ramps[__i__];
  guint8 luma[512], open[512];

  /* Once in order, which passes over the dark, and once mixed. */
  for (gint i = 0; i < 512; i++)
    luma[i] = i < 256 ? i : i * 37;
  lfx_threshold_bytes (open, luma, ramp, 512);
  for (gint i = 0; i < 512; i++) {
    const gdouble t =
        CLAMP ((128.0 * MIN (luma[i], ramp->white) - ramp->start) / ramp->width,
            0, 1);

    assert_near (open[i], 255 * t * t * (3 - 2 * t), 0.6);
  }
}
GST_END_TEST;

/* Light and video are level within each cell, so that the kernel is exact. */
typedef struct {
  guint16 luma[2][2 * N_CELLS], out[2][2 * N_CELLS];
  guint16 chroma[2][N_CELLS], pairs[N_CELLS], codes[2][N_CELLS];
  guint16 channels[3][N_CELLS], brightness[N_CELLS], grain[N_CELLS];
  guint8 random[2][2 * N_CELLS];
  LfxCellBlend blend;
} Cells;

static gint
sample_of (const LfxCellBlend *blend, const guint8 *row, gint x)
{
  return blend->is_deep ? ((const guint16 *) row)[x] >> blend->shift : row[x];
}

static void
fill_cell (Cells *cells, gint x, GRand *random)
{
  const LfxCellBlend *blend = &cells->blend;
  /* From dim and pale, where nothing clips, to all that the samples hold. */
  const gdouble reach = pow ((x + 1.0) / N_CELLS, 2);
  const gint top = blend->is_deep ? 1023 : 255;
  const gint sample = (gint) (top *
      g_rand_double_range (random, 0.25 - 0.25 * reach, 0.3 + 0.7 * reach));
  const gdouble most = x % 16 == 3 ? 0
      : blend->screens             ? reach * 16380
                                   : pow (reach, 1.5) * 2 * (blend->range - 4);
  gdouble brightness = 0;

  for (gint i = 0; i < 4; i++) {
    if (blend->is_deep)
      cells->luma[i / 2][2 * x + i % 2] = sample << blend->shift;
    else
      ((guint8 *) cells->luma[i / 2])[2 * x + i % 2] = sample;
    cells->random[i / 2][2 * x + i % 2] = x % 2 ? 128 : g_rand_int (random);
  }
  for (gint c = 0; c < 2; c++)
    cells->chroma[c][x] =
        (guint16) (UNIT + reach * g_rand_double_range (random, -28000, 28000)) &
        (blend->v ? 0xffff : 0xff00);
  cells->pairs[x] = cells->chroma[0][x] >> 8 | cells->chroma[1][x];
  for (gint c = 0; c < 3; c++) {
    cells->channels[c][x] = c > 0 && blend->is_grey
        ? cells->channels[0][x]
        : (guint16) (most * g_rand_double (random));
    brightness += cells->channels[c][x] * blend->weights[c] / UNIT;
  }
  cells->brightness[x] = (guint16) (brightness + 0.5);
  /* Colour has the mean grain, so only grey light is exact with any other. */
  cells->grain[x] = x % 2 || blend->is_grey || blend->screens
      ? g_rand_int_range (random, 0, 20000)
      : 0;
}

/* What luma and the two chroma gain, as codes. */
static void
find_gains (const Cells *cells, gint x, gint pixel, gdouble gains[3])
{
  const LfxCellBlend *blend = &cells->blend;
  const gdouble u = cells->chroma[0][x] / UNIT - 1,
                v = cells->chroma[1][x] / UNIT - 1;
  const gdouble terms[3] = { v * blend->red_v,
    u * blend->green_u + v * blend->green_v, u * blend->blue_u };
  const gdouble luma = sample_of (blend, (guint8 *) cells->luma[0], 2 * x) *
      (blend->is_deep ? 16 : 64);
  const guint8 byte = cells->random[pixel / 2][2 * x + pixel % 2];
  const gdouble kept = 1 - cells->grain[x] / 65536.0 * byte / 256;
  gdouble gained[3];

  gains[0] = 0;
  for (gint c = 0; c < 3; c++) {
    const gdouble headroom =
        CLAMP (blend->white - luma - terms[c], 0, blend->range);
    const gdouble light = kept * cells->channels[c][x];

    gained[c] = blend->screens ? light / LFX_LEVEL_ONE * headroom
                               : MIN (light, headroom);
    gains[0] += gained[c] * blend->weights[c] / UNIT;
  }
  gains[1] = (gained[2] - gains[0]) * blend->u_blue / UNIT;
  gains[2] = (gained[0] - gains[0]) * blend->v_red / UNIT;
}

/* Bytes, low bits, high bits, and NV12 in place; screened, added, and added in
 * grey. */
GST_START_TEST (cells_of_light_are_blended)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (__i__);
  g_autofree Cells *cells = g_new0 (Cells, 1);
  LfxCellBlend *blend = &cells->blend;
  LfxSpan tinted;

  *blend = (LfxCellBlend){ { (guint8 *) cells->out[0],
                               (guint8 *) cells->out[1] },
    { (guint8 *) cells->luma[0], (guint8 *) cells->luma[1] }, cells->chroma[0],
    cells->chroma[1], cells->codes[0], cells->codes[1],
    { cells->random[0], cells->random[1] },
    { cells->channels[0], cells->channels[1], cells->channels[2] },
    cells->brightness, .grain = cells->grain,
    .random = { cells->random[0], cells->random[1] }, .screens = __i__ % 3 == 0,
    .is_grey = __i__ % 3 == 2, .is_deep = __i__ >= 3 && __i__ < 9,
    .shift = __i__ >= 6 ? 6 : 0, .white = 235 * 64, .range = 219 * 64,
    .weights = { 6966, 23436, 2366 }, .red_v = 12613, .green_u = -1500,
    .green_v = -3749, .blue_u = 14862, .u_blue = 18062, .v_red = 21283 };
  for (gint i = 0; i < 6; i++)
    blend->halves[i / 2][i % 2] = cells->brightness;
  for (gint i = 0; i < 2 && __i__ >= 9; i++) {
    blend->luma[i] = blend->out[i];
    blend->u = cells->pairs;
    blend->v = NULL;
  }
  for (gint x = 0; x < N_CELLS; x++)
    fill_cell (cells, x, random);
  if (__i__ >= 9)
    memcpy (cells->out, cells->luma, sizeof cells->out);
  lfx_cell_blend (&tinted, blend, N_CELLS);

  const gint step = blend->is_deep ? 16 : 64;
  for (gint x = 0; x < N_CELLS; x++) {
    const gint before = sample_of (blend, (guint8 *) cells->luma[0], 2 * x);
    const gboolean is_tinted = x >= tinted.start && x < tinted.end;
    gdouble gains[3];

    for (gint i = 0; i < 4; i++) {
      find_gains (cells, x, i, gains);
      assert_near (sample_of (blend, blend->out[i / 2], 2 * x + i % 2),
          MIN (before + gains[0] / step, 16384.0 / step - 1), 0.5 + 8.0 / step);
    }
    for (gint c = 0; c < 2 && x % 2; c++)
      assert_near (is_tinted ? (gint16) cells->codes[c][x] : 0, gains[1 + c],
          x % 16 == 3 ? 0 : 6);
  }
  fail_unless ((tinted.start > 0) == blend->is_grey && tinted.end == N_CELLS);
}
GST_END_TEST;

static Suite *
rays_suite (void)
{
  Suite *suite = suite_create ("rays");
  TCase *tests = tcase_create ("rays");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, a_threshold_is_a_smoothstep, 0, 3);
  tcase_add_loop_test (tests, cells_of_light_are_blended, 0, 12);
  return suite;
}

int
main (int argc, char **argv)
{
  return run_for_target (argc, argv, rays_suite);
}
