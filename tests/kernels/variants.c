/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The plain C kernels against their meaning, and the fastest set that this
 * processor runs against the portable one. */
#include "kernels/calls.h"

#include <gst/check/gstcheck.h>
#include <math.h>

#define MAX_LENGTH 150
#define PORTABLE (&lfx_kernels_portable)

static void
compare_output (const KernelCall *call, gint k, const Operands *expected,
    const Operands *actual, gint n)
{
  const gsize size = call->sizes[k] * n;
  const guint8 *a = expected->out[k], *b = actual->out[k];

  for (gsize i = 0; i < size && call->result == RESULT_WITHIN_1; i++) {
    if (abs (a[i] - b[i]) > 1)
      fail ("%s: %d, not %d", call->name, b[i], a[i]);
  }
  for (gsize i = 0; i < size / sizeof (float) && call->result == RESULT_FLOATS;
       i++) {
    if (!(fabsf (((const float *) a)[i] - ((const float *) b)[i]) < 1e-5f))
      fail ("%s differs at %zu of %d", call->name, i, n);
  }
  if (call->result <= RESULT_SPILLS && memcmp (a, b, size) != 0)
    fail ("%s differs on a row of %d", call->name, n);

  gsize end =
      size + (call->result == RESULT_EXACT ? 0 : call->sizes[k] * LFX_PADDING);
  if (memcmp (a - 64, b - 64, 64) != 0 || memcmp (a + end, b + end, 256) != 0)
    fail ("%s writes outside a row of %d", call->name, n);
}

GST_START_TEST (fastest_equals_portable)
{
  const KernelCall *call = &kernel_calls[__i__];
  LfxKernels fastest;

  lfx_kernels_init (&fastest);
  for (gint round = 0; round < 3 * MAX_LENGTH; round++) {
    const gint n = round / 3;
    Operands *expected = operands_new (round + 1, n),
             *actual = operands_new (round + 1, n);

    call->run (PORTABLE, expected, n);
    call->run (&fastest, actual, n);
    for (gint k = 0; k < 4 && call->sizes[k]; k++)
      compare_output (call, k, expected, actual, n);
    operands_free (expected);
    operands_free (actual);
  }
}
GST_END_TEST;

GST_START_TEST (every_kernel_is_compared)
{
  for (gsize offset = 0; offset < sizeof (LfxKernels);
       offset += sizeof (gpointer)) {
    const KernelCall *call = kernel_calls;

    while (call->name && call->offset != offset)
      call++;
    fail_unless (call->name != NULL, "entry %zu has no call",
        offset / sizeof (gpointer));
  }
}
GST_END_TEST;

#define assert_near(actual, expected, tolerance)                \
  if (!(fabs ((gdouble) (actual) - (expected)) <= (tolerance))) \
  fail ("%s is %g, not %g", #actual, (gdouble) (actual), (gdouble) (expected))

static gdouble
interpolate (const guint16 *levels, gdouble position)
{
  gint i = (gint) position;

  return levels[i] + (position - i) * (levels[i + 1] - levels[i]);
}

GST_START_TEST (resampling_is_linear)
{
  const gint n = __i__;
  Operands *o = operands_new (n, n);
  guint16 *words = (guint16 *) o->out[0], *bytes = (guint16 *) o->out[1];

  PORTABLE->resample_words (words, o->levels[0], o->numbers[0], o->step, n);
  PORTABLE->resample_bytes (bytes, o->bytes[0], o->numbers[0], o->step, n);
  for (gint i = 0; i < n; i++) {
    gint position = o->numbers[0] + i * o->step;
    const guint8 *pair = o->bytes[0] + (position >> 16);

    assert_near (words[i], interpolate (o->levels[0], position / 65536.0), 1);
    assert_near (bytes[i],
        64 * pair[0] + (pair[1] - pair[0]) * floor (position % 65536 / 1024.0),
        0);
  }
  operands_free (o);
}
GST_END_TEST;

GST_START_TEST (warping_is_bilinear)
{
  const gint n = __i__;
  Operands *o = operands_new (n, n);
  guint16 *out = (guint16 *) o->out[0];

  PORTABLE->warp (out, &o->plane, o->knots[0], o->knots[1], n);
  for (gint i = 0; i < n; i++) {
    gdouble at[2];

    for (gint axis = 0; axis < 2; axis++) {
      const gint32 *knots = o->knots[axis] + i / LFX_KNOT_SPACING;
      gdouble step =
          floor ((gdouble) (knots[1] - knots[0]) / LFX_KNOT_SPACING + 0.5);

      at[axis] =
          (knots[0] + i % LFX_KNOT_SPACING * step) / (1 << LFX_KNOT_SHIFT);
      at[axis] =
          CLAMP (at[axis], 0, (axis ? o->plane.height : o->plane.width) - 1);
    }

    gint y = (gint) at[1];
    gdouble upper = interpolate (lfx_plane_row (&o->plane, y), at[0]);
    gdouble lower = interpolate (lfx_plane_row (&o->plane, y + 1), at[0]);
    assert_near (out[i], upper + (at[1] - y) * (lower - upper), 1);
  }
  operands_free (o);
}
GST_END_TEST;

GST_START_TEST (bytes_move_to_their_places)
{
  const gint n = __i__;
  Operands *o = operands_new (n, 3 * n);

  PORTABLE->split3 (o->out, o->bytes[0], n);
  PORTABLE->merge3 (o->out[3], o->out, n);
  for (gint i = 0; i < 3 * n; i++)
    fail_unless_equals_int (o->out[i % 3][i / 3], o->bytes[0][i]);
  fail_unless (memcmp (o->out[3], o->bytes[0], (gsize) 3 * n) == 0);

  const gint width = n / 2;
  PORTABLE->transpose_bytes (o->out[0], 32, o->bytes[0], width, width, 32);
  PORTABLE->transpose_words (o->out[1], 64, o->bytes[0], (gssize) 2 * width,
      width, 32);
  for (gint i = 0; i < 32 * width; i++) {
    gint from = i % 32 * width + i / 32;

    fail_unless_equals_int (o->out[0][i], o->bytes[0][from]);
    fail_unless_equals_int (((guint16 *) o->out[1])[i],
        ((guint16 *) o->bytes[0])[from]);
  }
  operands_free (o);
}
GST_END_TEST;

GST_START_TEST (curve_is_a_power)
{
  const gint n = 500;
  const float power = (float) __i__ / 10;
  Operands *o = operands_new (2 * __i__, n);
  LfxTone tone = { 100.0f / LFX_LEVEL_ONE, { 0.001f, 0.1f, 3 }, &o->curve };
  float *veil = o->floats;

  /* A veil that brings the first channel to 200, however large its power. */
  lfx_curve_init (&o->curve, powf, power);
  for (gint i = 0; i < n; i++) {
    o->levels[0][i] >>= i % 15;
    veil[i] = 200 /
        powf (tone.gain * (float) o->levels[0][i] + tone.offset[0], power);
  }
  PORTABLE->shade (o->out, o->levels[0], (float *[]){ veil, veil, veil }, &tone,
      n);
  for (gint i = 0; i < 3 * n; i++) {
    gint pixel = i / 3, c = i % 3;
    gdouble x = (gdouble) tone.gain * o->levels[0][pixel] + tone.offset[c];

    assert_near (o->out[c][pixel], fmin (pow (x, power) * veil[pixel], 255),
        0.8);
  }
  operands_free (o);
}
GST_END_TEST;

static Suite *
variants_suite (void)
{
  Suite *suite = suite_create ("variants");
  TCase *tests = tcase_create ("variants");
  gint n_calls = 0;

  while (kernel_calls[n_calls].name)
    n_calls++;
  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, fastest_equals_portable, 0, n_calls);
  tcase_add_test (tests, every_kernel_is_compared);
  tcase_add_loop_test (tests, resampling_is_linear, 0, 40);
  tcase_add_loop_test (tests, warping_is_bilinear, 0, 40);
  tcase_add_loop_test (tests, bytes_move_to_their_places, 0, 40);
  tcase_add_loop_test (tests, curve_is_a_power, 0, 41);
  return suite;
}

GST_CHECK_MAIN (variants);
