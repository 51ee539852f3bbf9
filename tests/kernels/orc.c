/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Every kernel in the .orc files: that the code which runs for a target equals
 * ORC's plain C emulation of it, and that ORC has vector code for it. One
 * missing rule would send it to slow C unnoticed. */
#include "kernels/calls.h"
#include "kernels/targets.h"

#include "dsp/power.h"

#include <float.h>
#include <orc/orc.h>
#include <orc/orcparse.h>

#define MAX_LENGTH 70
#define GUARD 8
#define MIN_RESULTS 50
/* With more, ORC 0.4.33 on x86-64 uses registers that it fails to restore. */
#define MAX_ARRAYS 8

static OrcProgram *
parse_program (const KernelCall *call)
{
  g_autofree gchar *text = NULL;
  OrcProgram **programs, *found = NULL;

  fail_unless (g_file_get_contents (call->path, &text, NULL, NULL));

  gint n = orc_parse (text, &programs);
  for (gint i = 0; i < n; i++) {
    if (g_str_equal (programs[i]->name, call->name))
      found = programs[i];
    else
      orc_program_free (programs[i]);
  }
  free (programs);
  g_assert_nonnull (found);
  return found;
}

static Param
random_value (GRand *random, gboolean is_float, gboolean extreme)
{
  static const guint32 ends[] = { 0, 0xffffffff, 0x80808080, 0x7f7f7f7f,
    0x80008000, 0x7fff7fff };

  /* Small enough that no product overflows an integer. */
  if (is_float)
    return (Param){ .real = (float) g_rand_double_range (random, -0.1, 0.4) *
          (extreme ? 1 : 0.01f) };
  return (Param){ (gint) (extreme && g_rand_boolean (random)
          ? ends[g_rand_int_range (random, 0, G_N_ELEMENTS (ends))]
          : g_rand_int (random)) };
}

static gboolean
is_shift_count (const OrcProgram *program, gint var)
{
  for (gint i = 0; i < program->n_insns; i++) {
    if (g_str_has_prefix (program->insns[i].opcode->name, "sh") &&
        program->insns[i].src_args[1] == var)
      return TRUE;
  }
  return FALSE;
}

/* Adds the values in each of the destinations to its set. */
static void
collect_results (GHashTable *const sets[], const OrcProgram *program,
    gpointer const *arrays, gint n)
{
  for (gint k = 0; k < program->n_dest_vars; k++) {
    const gsize size = program->vars[ORC_VAR_D1 + k].size;

    for (gint i = 0; i < n; i++) {
      guint32 value = 0;

      memcpy (&value, (guint8 *) arrays[k] + size * i, size);
      g_hash_table_add (sets[k], GUINT_TO_POINTER (value));
    }
  }
}

static gboolean
denormals_work (void)
{
  volatile float least = FLT_MIN;

  least /= 2;
  return least * 2 == FLT_MIN;
}

static void
check_row (const KernelCall *call, OrcProgram *program, GRand *random, gint n,
    gboolean extreme, GHashTable *const results[])
{
  guint32 expected[MAX_ARRAYS][MAX_LENGTH + GUARD +
      4] = { { 0 } },
      actual[MAX_ARRAYS][MAX_LENGTH + GUARD + 4];
  const gint n_dests = program->n_dest_vars;
  OrcExecutor *executor = orc_executor_new (program);
  gpointer arrays[MAX_ARRAYS];
  Param params[8];

  for (gint k = 0; k < n_dests + program->n_src_vars; k++) {
    const gint var = k < n_dests ? ORC_VAR_D1 + k : ORC_VAR_S1 + k - n_dests;
    const gsize offset =
        (gsize) program->vars[var].size * g_rand_int_range (random, 0, 4);

    for (gsize i = 0; i < G_N_ELEMENTS (expected[k]); i++)
      expected[k][i] = random_value (random,
          (gboolean) (call->float_arrays >> k & 1), extreme)
                           .whole;
    orc_executor_set_array (executor, var, (guint8 *) expected[k] + offset);
    arrays[k] = (guint8 *) actual[k] + offset;
  }
  for (gint k = 0; k < program->n_param_vars; k++) {
    const OrcVariable *param = &program->vars[ORC_VAR_P1 + k];

    params[k] = random_value (random, param->param_type == ORC_PARAM_TYPE_FLOAT,
        extreme);
    if (call->ranges[k][0] < call->ranges[k][1]) {
      const gdouble value =
          g_rand_double_range (random, call->ranges[k][0], call->ranges[k][1]);

      params[k] = param->param_type == ORC_PARAM_TYPE_FLOAT
          ? (Param){ .real = (float) value }
          : (Param){ (gint) value };
    }
    if (is_shift_count (program, ORC_VAR_P1 + k))
      params[k].whole &= 15;
    orc_executor_set_param (executor, ORC_VAR_P1 + k, params[k].whole);
  }

  memcpy (actual, expected, sizeof actual);
  orc_executor_set_n (executor, n);
  orc_executor_emulate (executor);
  orc_executor_free (executor);
  call->run (arrays, params, n);
  fail_unless (memcmp (actual, expected, sizeof actual) == 0,
      "%s differs on a row of %d", call->name, n);
  fail_unless (denormals_work (), "%s changes the float mode", call->name);
  collect_results (results, program, arrays, n);
}

GST_START_TEST (equals_plain_c)
{
  const KernelCall *call = &kernel_calls[__i__];
  OrcProgram *program = parse_program (call);
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (call->name));
  GHashTable *results[MAX_ARRAYS] = { NULL };

  fail_unless (program->n_dest_vars + program->n_src_vars <= MAX_ARRAYS,
      "%s has too many arrays", call->name);
  orc_program_compile (program);
  for (gint k = 0; k < program->n_dest_vars; k++)
    results[k] = g_hash_table_new (NULL, NULL);
  for (gint round = 0; round < 2 * (MAX_LENGTH + 1); round++)
    check_row (call, program, random, round / 2, round % 2, results);

  /* Results that all saturate would equal those of miscompiled code too. */
  for (gint k = 0; k < program->n_dest_vars; k++) {
    fail_unless (g_hash_table_size (results[k]) >= MIN_RESULTS,
        "%s gives only %u values: give its parameters a comment \"# from A to "
        "B\"",
        call->name, g_hash_table_size (results[k]));
    g_hash_table_unref (results[k]);
  }
  orc_program_free (program);
}
GST_END_TEST;

static void
check_compiles (OrcProgram *program, const gchar *name, guint flags)
{
  OrcTarget *backend = orc_target_get_by_name (name);

  fail_unless (backend, "ORC has no %s", name);
  orc_program_reset (program);
  fail_unless (ORC_COMPILE_RESULT_IS_SUCCESSFUL (
                   orc_program_compile_full (program, backend, flags)),
      "%s does not compile for %s: %s", program->name, name,
      orc_program_get_error (program));
}

GST_START_TEST (compiles_to_vector_code)
{
  OrcProgram *program = parse_program (&kernel_calls[__i__]);

  check_compiles (program, "sse",
      ORC_TARGET_SSE_SSE2 | ORC_TARGET_SSE_SSE3 | ORC_TARGET_SSE_SSSE3 |
          ORC_TARGET_SSE_SSE4_1 | ORC_TARGET_SSE_64BIT);
  orc_program_free (program);
}
GST_END_TEST;

GST_START_TEST (power_is_a_power)
{
  const gdouble exponent = __i__ / 20.0;

  for (gint step = -400; step < 200; step++) {
    const float x = step == -400 ? 0 : powf (1.05f, (float) step);
    const gdouble scale = x > 0 ? 60000 / pow (x, exponent) : 60000;
    guint16 word;

    lfx_power (&word, &x, exponent, scale, 1);
    fail_unless (fabs (word - scale * pow (x, exponent)) <= 60,
        "%g ^ %g gives %d", x, exponent, word);
  }
}
GST_END_TEST;

static Suite *
orc_suite (void)
{
  Suite *suite = suite_create ("orc");
  TCase *tests = tcase_create ("orc");
  gint n_calls = 0;

  orc_init ();
  while (kernel_calls[n_calls].name)
    n_calls++;
  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, equals_plain_c, 0, n_calls);
  tcase_add_loop_test (tests, power_is_a_power, 0, 21);
  if (!g_getenv ("ORC_CODE"))
    tcase_add_loop_test (tests, compiles_to_vector_code, 0, n_calls);
  return suite;
}

int
main (int argc, char **argv)
{
  return run_for_target (argc, argv, orc_suite);
}
