/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A way to call each kernel of every .orc file, which make_calls.py writes. */
#pragma once

#include <glib.h>

typedef union {
  gint whole;
  float real;
} Param;

typedef struct {
  const gchar *name, *path;
  /* The arrays are the destinations and then the sources. */
  void (*run) (gpointer const *arrays, const Param *params, gint n);
  guint float_arrays; /* a bit for each */
  /* Of each parameter that has the comment "# from A to B"; else zeros. */
  float ranges[8][2];
} KernelCall;

/* Ends with a row that has no name. */
extern const KernelCall kernel_calls[];
