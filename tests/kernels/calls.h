/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* One call of each entry of LfxKernels on seeded operands, which the tests
 * compare between implementations and the benchmark times. */
#pragma once

#include "kernels/kernels.h"

#define N_ROWS 6

typedef struct {
  /* Each row has room for 16 n bytes, and slack on both sides. */
  guint8 *bytes[N_ROWS]; /* inputs of any value */
  guint16 *levels[N_ROWS]; /* inputs up to LFX_LEVEL_ONE */
  guint8 *out[4]; /* start as any value too */
  float *floats; /* from 0 to 300 */
  gint32 *knots[2], *veil_knots;
  LfxPlane plane;
  guint16 numbers[8];
  gint step;
  LfxCurve curve;
  gsize size;
  GPtrArray *memory;
} Operands;

/* Seed 0 gives typical operands, and odd seeds mostly extreme ones. */
Operands *operands_new (guint32 seed, gint n);
void operands_free (Operands *operands);

typedef enum {
  RESULT_EXACT, /* and nothing after it is touched */
  RESULT_SPILLS, /* the same, but for the slack after it */
  RESULT_WITHIN_1, /* bytes */
  RESULT_FLOATS
} Result;

typedef struct {
  const gchar *name;
  gsize offset; /* in LfxKernels */
  void (*run) (const LfxKernels *kernels, Operands *operands, gint n);
  gsize sizes[4]; /* the bytes of each output, for each of n */
  Result result;
} KernelCall;

/* Ends with a row that has no name. */
extern const KernelCall kernel_calls[];

gboolean kernel_call_is_replaced (const KernelCall *call,
    const LfxKernels *kernels);
