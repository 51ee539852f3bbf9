/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A way to call each kernel of every .orc file, which make_calls.py writes. */
#pragma once

#include "dsp/target.h"

typedef union {
  gint whole;
  float real;
} Param;

typedef struct {
  const gchar *name, *path;
  /* The arrays are the destinations and then the sources. */
  void (*run) (LfxTarget target, gpointer const *arrays, const Param *params,
      gint n);
  gboolean (*is_overridden) (void);
  guint float_arrays; /* a bit for each */
} KernelCall;

/* Ends with a row that has no name. */
extern const KernelCall kernel_calls[];
