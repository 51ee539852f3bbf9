/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "kernels/calls.h"

#include <math.h>

#define MARGIN 1024
#define PLANE_HEIGHT 40

static guint16
random_word (GRand *random, gboolean extreme)
{
  static const guint16 ends[] = { 0, 0xffff, 0x00ff, 0xff00, 0x8000, 0x7fff };
  guint32 bits = g_rand_int (random);

  return extreme && bits % 8 < G_N_ELEMENTS (ends) ? ends[bits % 8]
                                                   : bits >> 16;
}

static gpointer
new_row (Operands *operands, GRand *random, gboolean extreme, guint most)
{
  guint16 *words = g_malloc (operands->size + MARGIN + MARGIN + 64);

  g_ptr_array_add (operands->memory, words);
  words += (-(guintptr) words & 63) / 2;
  for (gsize i = 0; i < operands->size / 2 + MARGIN; i++)
    words[i] = random_word (random, extreme) * most / 0xffff;
  return (guint8 *) words + MARGIN;
}

/* Mostly gentle lines, which start and end inside the plane and outside. */
static void
place_knots (Operands *operands, GRand *random, guint32 seed, gint n)
{
  for (gint axis = 0; axis < 2; axis++) {
    gint32 *knots = operands->knots[axis] =
        new_row (operands, random, FALSE, 0);
    gdouble position = seed ? g_rand_double_range (random, -4, 30) : 3;
    gdouble step = axis ? 0.1 : 6.8;

    for (gint i = 0; i < n / LFX_KNOT_SPACING + 8; i++) {
      knots[i] = (gint32) (position * (1 << LFX_KNOT_SHIFT));
      if (seed)
        step = g_rand_double_range (random, -1, 1) * (axis ? 1.5 : 8.5) *
            (seed % 3 ? 1 : 4);
      position += step;
    }
  }
}

Operands *
operands_new (guint32 seed, gint n)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  Operands *operands = g_new0 (Operands, 1);
  gboolean extreme = seed % 2 == 1;

  operands->size = (gsize) 16 * n + MARGIN;
  operands->memory = g_ptr_array_new_with_free_func (g_free);
  for (gint i = 0; i < N_ROWS; i++) {
    operands->bytes[i] = new_row (operands, random, extreme, 0xffff);
    operands->levels[i] = new_row (operands, random, extreme, LFX_LEVEL_ONE);
  }
  for (gint i = 0; i < 4; i++)
    operands->out[i] = new_row (operands, random, extreme, 0xffff);
  for (gsize i = 0; i < G_N_ELEMENTS (operands->numbers); i++)
    operands->numbers[i] = random_word (random, extreme);
  operands->step =
      seed ? g_rand_int_range (random, 0, 0x10000 << seed % 4) : 0xd000;

  operands->floats = new_row (operands, random, FALSE, 0);
  for (gsize i = 0; i < operands->size / sizeof (float); i++)
    operands->floats[i] = (float) g_rand_double_range (random, 0, 300);
  operands->veil_knots = new_row (operands, random, FALSE, 0);
  for (gint i = 0; i < n / LFX_KNOT_SPACING + 16; i++)
    operands->veil_knots[i] =
        g_rand_int_range (random, -LFX_KNOT_ONE / 2, LFX_KNOT_ONE + 1);
  lfx_curve_init (&operands->curve, powf, (float) (seed % 9) / 2.1f);

  place_knots (operands, random, seed, n);
  lfx_plane_resize (&operands->plane, n + 20, PLANE_HEIGHT, sizeof (guint16));
  for (gint y = 0; y < PLANE_HEIGHT; y++)
    memcpy (lfx_plane_row (&operands->plane, y),
        operands->levels[y % N_ROWS] + y, (n + 20) * sizeof (guint16));
  return operands;
}

void
operands_free (Operands *operands)
{
  lfx_plane_clear (&operands->plane);
  g_ptr_array_unref (operands->memory);
  g_free (operands);
}

gboolean
kernel_call_is_replaced (const KernelCall *call, const LfxKernels *kernels)
{
  return G_STRUCT_MEMBER (gpointer, kernels, call->offset) !=
      G_STRUCT_MEMBER (gpointer, &lfx_kernels_portable, call->offset);
}

static LfxMatrixRow *
yuv_matrix (const Operands *o, LfxMatrixRow rows[3])
{
  for (gint i = 0; i < 3; i++)
    rows[i] = (LfxMatrixRow){ { 9539, i == 0 ? 0 : o->numbers[i] % 18000,
                                  i == 2 ? 0 : -(o->numbers[i + 3] % 15000) },
      4100 };
  return rows;
}

static void
convolve (const LfxKernels *k, Operands *o, gint n)
{
  const gint radius = o->step == 0xd000 ? 4 : o->numbers[7] % 9;
  const guint16 *rows[21];
  guint16 weights[11] = { 0 };

  for (gint i = 0; i < 21; i++)
    rows[i] = (guint16 *) o->bytes[i % N_ROWS] + i;
  for (gint i = 0; i <= radius; i++)
    weights[i] = o->numbers[i % 8] / (radius + 1);
  k->convolve ((guint16 *) o->out[0], rows + 10, weights, radius, n);
}

static void
shade (const LfxKernels *k, Operands *o, gint n)
{
  LfxTone tone = { (float) (1 + o->numbers[0] % 20) / LFX_LEVEL_ONE / 4,
    { LFX_CURVE_FLOOR, 0.05f, 0.7f }, &o->curve };

  k->shade (o->out, o->levels[0],
      (float *[]){ o->floats, o->floats + 1, o->floats + 2 }, &tone, n);
}

#define WORDS(row) ((guint16 *) (row))
#define OUT WORDS (o->out[0])
#define N o->numbers
#define RANGE        \
  &(LfxLevelRange)   \
  {                  \
    N[0], N[1], N[2] \
  }
#define RAMP                                \
  (LfxRamp[])                               \
  {                                         \
    lfx_ramp_new (N[0] * (N[7] % 3 + 0.01)) \
  }
#define MATRIX yuv_matrix (o, (LfxMatrixRow[3]){ 0 })
#define CALL(name, ...)                                       \
  static void name (const LfxKernels *k, Operands *o, gint n) \
  {                                                           \
    k->name (__VA_ARGS__, n);                                 \
  }

CALL (split2, o->out[0], o->out[1], o->bytes[0])
CALL (merge2, o->out[0], o->bytes[0], o->bytes[1])
CALL (split3, o->out, o->bytes[0])
CALL (merge3, o->out[0], o->bytes)
CALL (split4, o->out, o->bytes[0])
CALL (merge4, o->out[0], o->bytes)
CALL (matrix_row, o->out[0], o->bytes, MATRIX + 1)
CALL (rgb_from_422, o->out, o->bytes, MATRIX)
CALL (chroma_to_420, o->out[0], o->out[1], o->bytes, o->bytes + 3, MATRIX)
CALL (levels_from_quads, OUT, o->bytes[0],
    (guint16[]){ N[0] / 4, N[1] / 4, N[2] / 4, N[3] / 4 })
CALL (levels_from_bytes, OUT, o->bytes[0], RANGE)
CALL (levels_from_pairs, OUT, o->bytes[0], N[3] % 2 ? 256 : 1, 0xff00, RANGE)
CALL (add_blocks, OUT, OUT, o->bytes[0], o->bytes[1], 1 << N[0] % 7)
CALL (double_words, OUT, WORDS (o->bytes[0]))
CALL (tint, OUT,
    (guint16 *[]){ WORDS (o->bytes[0]), o->levels[1], o->levels[2] }, N)
CALL (draw_rows, o->out[0], WORDS (o->bytes[0]), WORDS (o->bytes[1]), N[0],
    N[1] % 2 ? N[1] % 1024 : MIN (N[1], 0xff00))
CALL (draw_rows_masked, o->out[0], WORDS (o->bytes[0]), WORDS (o->bytes[1]),
    WORDS (o->bytes[2]), N[0], N[1] % 1024)
CALL (resample_bytes, OUT, o->bytes[0], N[0] * 3, o->step)
CALL (resample_words, OUT, o->levels[0], N[0] * 3, o->step)
CALL (warp, OUT, &o->plane, o->knots[0], o->knots[1])
CALL (excess, o->out[0], o->levels[0], N[0] / 2, N[1] / 16)
CALL (expose, OUT, o->levels[0], o->levels[1], N[0], N[1], N[2])
CALL (veil_roots, OUT, o->veil_knots, o->bytes[0])
CALL (shade_square, o->out, o->levels[0], WORDS (o->bytes[0]),
    &(LfxSquareTone){ N[0] >> N[4] % 4, { N[1] / 8, N[2] / 16, N[3] } })
CALL (veil, (float *) o->out[0], o->veil_knots, o->bytes[0],
    &(LfxVeil){ (float) N[0] / 0xffff, 0.5f, 0.01f })
CALL (ramp_to_bytes, o->out[0], o->levels[0], N[1] / 2 - 16000, RAMP,
    N[2] % 2 * 0xff)
CALL (weigh_by_disc, OUT, WORDS (o->bytes[0]), N[1], N[2], RAMP)
CALL (window_mean, OUT, (gint32 *) o->out[1], o->levels[0], o->levels[1],
    o->levels[2], &(LfxWindowWeights){ N[0], N[1], N[2], 1e-5f })
CALL (grain, OUT, WORDS (o->bytes[0]), o->bytes[1], N[0] / 2, N[1] % 258)
CALL (add_light, o->out[0], o->levels[0], N[0] >> N[1] % 6)
CALL (screen_light, o->out[0], o->levels[0], N[0] >> N[1] % 6)

/* Each takes the blocks that 16 n bytes hold, from rows that overlap. */
static void
transpose_bytes (const LfxKernels *k, Operands *o, gint n)
{
  k->transpose_bytes (o->out[0], 32, o->bytes[0], n / 8 + 1, n / 64 * 32, 32);
}

static void
transpose_words (const LfxKernels *k, Operands *o, gint n)
{
  k->transpose_words (o->out[0], 64, o->bytes[0], n / 8 * 2 + 2, n / 128 * 32,
      32);
}

#define ROW(name, result, ...)                                       \
  {                                                                  \
#name, offsetof(LfxKernels, name), name, { __VA_ARGS__ }, result \
  }

const KernelCall kernel_calls[] = {
  ROW (split2, RESULT_EXACT, 1, 1),
  ROW (merge2, RESULT_EXACT, 2),
  ROW (split3, RESULT_EXACT, 1, 1, 1),
  ROW (merge3, RESULT_EXACT, 3),
  ROW (split4, RESULT_EXACT, 1, 1, 1, 1),
  ROW (merge4, RESULT_EXACT, 4),
  ROW (matrix_row, RESULT_EXACT, 1),
  ROW (rgb_from_422, RESULT_EXACT, 2, 2, 2),
  ROW (chroma_to_420, RESULT_EXACT, 1, 1),
  ROW (levels_from_quads, RESULT_EXACT, 2),
  ROW (levels_from_bytes, RESULT_EXACT, 2),
  ROW (levels_from_pairs, RESULT_EXACT, 2),
  ROW (add_blocks, RESULT_SPILLS, 2),
  ROW (convolve, RESULT_SPILLS, 2),
  ROW (double_words, RESULT_SPILLS, 4),
  ROW (tint, RESULT_SPILLS, 2),
  ROW (draw_rows, RESULT_SPILLS, 1),
  ROW (draw_rows_masked, RESULT_SPILLS, 1),
  ROW (resample_bytes, RESULT_SPILLS, 2),
  ROW (resample_words, RESULT_EXACT, 2),
  ROW (warp, RESULT_SPILLS, 2),
  ROW (transpose_bytes, RESULT_EXACT, 16),
  ROW (transpose_words, RESULT_EXACT, 16),
  ROW (excess, RESULT_SPILLS, 1),
  ROW (expose, RESULT_SPILLS, 2),
  ROW (veil_roots, RESULT_SPILLS, 2),
  ROW (shade_square, RESULT_SPILLS, 1, 1, 1),
  ROW (veil, RESULT_FLOATS, 4),
  ROW (shade, RESULT_WITHIN_1, 1, 1, 1),
  ROW (ramp_to_bytes, RESULT_SPILLS, 1),
  ROW (weigh_by_disc, RESULT_SPILLS, 2),
  ROW (window_mean, RESULT_SPILLS, 2, 4),
  ROW (grain, RESULT_SPILLS, 2),
  ROW (add_light, RESULT_SPILLS, 1),
  ROW (screen_light, RESULT_SPILLS, 1),
  { NULL },
};
