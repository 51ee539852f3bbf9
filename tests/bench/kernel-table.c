/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "bench/kernel-table.h"

#include "bench/contest.h"
#include "kernels/calls.h"

#include <stdio.h>

#define ROW 960
#define REPEATS 200
#define N_ARRAYS 8

typedef struct {
  Contender contender;
  const KernelCall *call;
  LfxTarget target;
  gpointer arrays[N_ARRAYS];
} Kernel;

static gdouble
run_kernel (Contender *contender)
{
  Kernel *self = (Kernel *) contender;
  const Param params[8] = { { 0 } };
  gdouble start = now_ms ();

  for (gint i = 0; i < REPEATS; i++)
    self->call->run (self->target, self->arrays, params, ROW);
  return (now_ms () - start) / REPEATS;
}

static void
clear_kernel (Contender *contender)
{
  g_aligned_free (((Kernel *) contender)->arrays[0]);
}

static gdouble
gain_over_orc (const KernelCall *call)
{
  /* An odd number of cache lines keeps the rows from evicting each other. */
  const gsize stride = ROW * 4 + 64;
  g_autoptr (GPtrArray) contest = contest_new ();

  for (gint i = 0; i < 2; i++) {
    Kernel *self =
        contender_new (sizeof (Kernel), NULL, run_kernel, clear_kernel);
    guint8 *memory = g_aligned_alloc0 (N_ARRAYS, stride, 64);

    self->call = call;
    self->target = i ? LFX_TARGET_AVX2 : LFX_TARGET_C;
    for (gsize k = 0; k < N_ARRAYS; k++)
      self->arrays[k] = memory + k * stride;
    g_ptr_array_add (contest, self);
  }
  contest_run (contest, 15);
  return contender_median (contest->pdata[0]) /
      contender_median (contest->pdata[1]);
}

void
kernel_table (void)
{
  if (lfx_target_choose () != LFX_TARGET_AVX2)
    return;
  printf ("\nHow many times faster than ORC each override that is in use is, "
          "on a row of %d in cache:\n\n",
      ROW);
  for (const KernelCall *call = kernel_calls; call->name; call++) {
    if (call->is_overridden ())
      printf ("%s %.1f\n", call->name + strlen ("lfx_orc_"),
          gain_over_orc (call));
  }
}
