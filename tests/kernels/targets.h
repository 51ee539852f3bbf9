/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Each run of a kernel test is for the one target that its argument names. */
#pragma once

#include "dsp/target.h"

#include <gst/check/gstcheck.h>

#define EXIT_SKIPPED 77

static LfxTarget tested;

/* Exits as a skipped test if this processor does not run the target. */
static inline gint
run_for_target (gint argc, gchar **argv, Suite *(*new_suite) (void) )
{
  gst_check_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 2);
  while (tested < LFX_N_TARGETS &&
      !g_str_has_prefix (lfx_target_name (tested), argv[1]))
    tested++;
  g_assert_cmpint (tested, <, LFX_N_TARGETS);
  if (!lfx_target_is_supported (tested)) {
    g_print ("This processor has no %s.\n", lfx_target_name (tested));
    return EXIT_SKIPPED;
  }
  lfx_target_choose ();
  return gst_check_run_suite (new_suite (), argv[1], __FILE__);
}
