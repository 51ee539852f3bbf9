/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Each run of a kernel test is for the one target that its argument names. */
#pragma once

#include "dsp/target.h"

#include <gst/check/gstcheck.h>
#include <math.h>

#define EXIT_SKIPPED 77

#define assert_near(actual, expected, tolerance)                \
  if (!(fabs ((gdouble) (actual) - (expected)) <= (tolerance))) \
  fail ("%s is %g, not %g", #actual, (gdouble) (actual), (gdouble) (expected))

/* Exits as a skipped test if this processor does not run the target. */
static inline gint
run_for_target (gint argc, gchar **argv, Suite *(*new_suite) (void) )
{
  LfxTarget tested = 0;

  gst_check_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 2);
  while (tested < LFX_N_TARGETS &&
      !g_str_has_prefix (lfx_target_name (tested), argv[1]))
    tested++;
  g_assert_cmpint (tested, <, LFX_N_TARGETS);
  lfx_target_choose (1u << tested);
  if (lfx_target != tested) {
    g_print ("This processor has no %s.\n", lfx_target_name (tested));
    return EXIT_SKIPPED;
  }
  return gst_check_run_suite (new_suite (), argv[1], __FILE__);
}
