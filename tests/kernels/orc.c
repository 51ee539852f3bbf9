/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Every kernel in the .orc files: that it does what it means, and that ORC has
 * vector code for it. One missing rule would send it to slow C unnoticed. */
#include "kernels/orc-meanings.h"

#include <gst/check/gstcheck.h>
#include <orc/orc.h>
#include <orc/orcparse.h>

#define MAX_LENGTH 70
#define GUARD 8

static GPtrArray *programs;

static void
parse_programs (void)
{
  g_autoptr (GDir) folder = g_dir_open (KERNEL_FOLDER, 0, NULL);
  const gchar *name;

  orc_init ();
  programs = g_ptr_array_new ();
  while ((name = g_dir_read_name (folder))) {
    g_autofree gchar *path = g_build_filename (KERNEL_FOLDER, name, NULL);
    g_autofree gchar *text = NULL;
    OrcProgram **parsed;

    if (!g_str_has_suffix (name, ".orc"))
      continue;
    g_assert_true (g_file_get_contents (path, &text, NULL, NULL));

    gint n = orc_parse (text, &parsed);
    for (gint i = 0; i < n; i++)
      g_ptr_array_add (programs, parsed[i]);
    free (parsed);
  }
  g_assert_cmpuint (programs->len, >, 0);
}

static guint32
random_value (GRand *random, gint size, gboolean is_float, gboolean extreme)
{
  static const guint32 ends[] = { 0, 0xffffffff, 0x80808080, 0x7f7f7f7f,
    0x80008000, 0x7fff7fff };
  guint32 value = extreme && g_rand_boolean (random)
      ? ends[g_rand_int_range (random, 0, G_N_ELEMENTS (ends))]
      : g_rand_int (random);

  if (is_float) {
    /* Small enough that no product overflows an integer. */
    float real =
        (float) g_rand_double_range (random, -0.1, 0.4) * (extreme ? 1 : 0.01f);
    memcpy (&value, &real, sizeof value);
  }
  return size == 4 ? value : value & ((1u << 8 * size) - 1);
}

typedef struct {
  gint size;
  guint32 before[MAX_LENGTH + GUARD];
  guint32 memory[MAX_LENGTH + GUARD + 4];
  guint8 *data;
} Array;

static guint32
element (const Array *array, gsize i)
{
  guint32 value = 0;

  memcpy (&value, array->data + i * array->size, array->size);
  return value;
}

static void
fill (Array *array, gint size, GRand *random, const Meaning *meaning,
    gboolean extreme)
{
  array->size = size;
  array->data =
      (guint8 *) array->memory + (gsize) size * g_rand_int_range (random, 0, 4);
  for (gsize i = 0; i < MAX_LENGTH + GUARD; i++) {
    array->before[i] = random_value (random, size,
        meaning->takes_floats && size == 4, extreme);
    memcpy (array->data + i * size, &array->before[i], size);
  }
}

static void
check_row (const OrcProgram *program, const Meaning *meaning, GRand *random,
    gint n, gboolean extreme)
{
  Array dests[4], sources[8];
  gpointer dest_data[4], source_data[8];
  guint32 params[8], d[4], s[8];

  for (gint k = 0; k < program->n_dest_vars; k++) {
    fill (&dests[k], program->vars[ORC_VAR_D1 + k].size, random, meaning,
        extreme);
    dest_data[k] = dests[k].data;
  }
  for (gint k = 0; k < program->n_src_vars; k++) {
    fill (&sources[k], program->vars[ORC_VAR_S1 + k].size, random, meaning,
        extreme);
    source_data[k] = sources[k].data;
  }
  for (gint k = 0; k < program->n_param_vars; k++) {
    const OrcVariable *param = &program->vars[ORC_VAR_P1 + k];
    params[k] = random_value (random, param->size,
        param->param_type == ORC_PARAM_TYPE_FLOAT, extreme);
  }
  meaning->call (dest_data, source_data, params, n);

  for (gint i = 0; i < n + GUARD; i++) {
    for (gint k = 0; k < program->n_dest_vars; k++)
      d[k] = dests[k].before[i];
    for (gint k = 0; k < program->n_src_vars; k++)
      s[k] = sources[k].before[i];
    if (i < n)
      meaning->mean (d, s, params);

    for (gint k = 0; k < program->n_dest_vars; k++) {
      guint32 expected =
          d[k] & (guint32) ((G_GUINT64_CONSTANT (1) << 8 * dests[k].size) - 1);

      if (element (&dests[k], i) != expected)
        fail ("%s: element %d of %d is %x, not %x", program->name, i, n,
            element (&dests[k], i), expected);
    }
  }
}

GST_START_TEST (does_what_it_means)
{
  const OrcProgram *program = programs->pdata[__i__];
  const Meaning *meaning = meaning_of (program->name);
  g_autoptr (GRand) random = g_rand_new_with_seed (__i__);

  fail_unless (meaning != NULL, "%s has no meaning in the tests",
      program->name);
  for (gint round = 0; round < 4 * (MAX_LENGTH + 1); round++)
    check_row (program, meaning, random, round / 4, round % 2);
}
GST_END_TEST;

static void
check_compiles (OrcProgram *program, const gchar *name, guint flags)
{
  OrcTarget *target = orc_target_get_by_name (name);

  /* Only ORC 0.4.35 and later have AVX. */
  if (!target) {
    fail_unless (g_str_equal (name, "avx"), "ORC has no %s", name);
    return;
  }
  orc_program_reset (program);
  if (!flags)
    flags = orc_target_get_default_flags (target);
  fail_unless (ORC_COMPILE_RESULT_IS_SUCCESSFUL (
                   orc_program_compile_full (program, target, flags)),
      "%s does not compile for %s: %s", program->name, name,
      orc_program_get_error (program));
}

GST_START_TEST (compiles_to_vector_code)
{
  OrcProgram *program = programs->pdata[__i__];

  check_compiles (program, "sse",
      ORC_TARGET_SSE_SSE2 | ORC_TARGET_SSE_SSE3 | ORC_TARGET_SSE_SSSE3 |
          ORC_TARGET_SSE_SSE4_1 | ORC_TARGET_SSE_64BIT);
  check_compiles (program, "neon",
      ORC_TARGET_NEON_NEON | ORC_TARGET_NEON_64BIT);
  check_compiles (program, "avx", 0);
}
GST_END_TEST;

static Suite *
orc_suite (void)
{
  Suite *suite = suite_create ("orc");
  TCase *tests = tcase_create ("orc");

  parse_programs ();
  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, does_what_it_means, 0, (gint) programs->len);
  if (!g_getenv ("ORC_CODE"))
    tcase_add_loop_test (tests, compiles_to_vector_code, 0,
        (gint) programs->len);
  return suite;
}

GST_CHECK_MAIN (orc);
