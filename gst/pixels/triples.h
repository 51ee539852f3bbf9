/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* ORC has no type of three bytes, so 24-bit RGB goes through quads. */
#pragma once

#include "dsp/target.h"

/* Only the quads need their padding. Their fourth byte means nothing. */
typedef struct {
  void (*to_quads) (guint8 *quads, const guint8 *triples, gint n);
  void (*from_quads) (guint8 *triples, const guint8 *quads, gint n);
} LfxTriplesKernels;

LFX_DECLARE_VARIANTS (LfxTriplesKernels, lfx_triples_kernels)
