/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "bench/kernel-table.h"

#include "bench/contest.h"
#include "kernels/calls.h"

#include <stdio.h>

#define ROW 1920
#define REPEATS 100

typedef struct {
  Contender contender;
  const KernelCall *call;
  LfxKernels kernels;
  Operands *operands;
} Kernel;

static gdouble
run_kernel (Contender *contender)
{
  Kernel *self = (Kernel *) contender;
  gdouble start = now_ms ();

  for (gint i = 0; i < REPEATS; i++)
    self->call->run (&self->kernels, self->operands, ROW);
  return (now_ms () - start) / REPEATS;
}

static void
clear_kernel (Contender *contender)
{
  operands_free (((Kernel *) contender)->operands);
}

static gdouble
time_against_portable (const KernelCall *call, const LfxKernels *fastest)
{
  g_autoptr (GPtrArray) contest = contest_new ();

  for (gint i = 0; i < 2; i++) {
    Kernel *self =
        contender_new (sizeof (Kernel), NULL, run_kernel, clear_kernel);

    self->call = call;
    self->kernels = i ? *fastest : lfx_kernels_portable;
    self->operands = operands_new (0, ROW);
    g_ptr_array_add (contest, self);
  }
  contest_run (contest, 9);
  return contender_median (contest->pdata[0]) /
      contender_median (contest->pdata[1]);
}

void
kernel_table (void)
{
  LfxKernels fastest;

  lfx_kernels_init (&fastest);
  printf ("\nHow many times faster than the portable kernel the AVX2 one is, "
          "on a row of %d in cache:\n\n",
      ROW);
  for (const KernelCall *call = kernel_calls; call->name; call++) {
    if (kernel_call_is_replaced (call, &fastest))
      printf ("%s %.1f\n", call->name, time_against_portable (call, &fastest));
  }
}
