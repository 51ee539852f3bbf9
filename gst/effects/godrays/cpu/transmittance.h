/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* How much light each pixel lets through, as the CPU's rays read it. */
#pragma once

#include "effects/godrays/godrays.h"
#include "pixels/context.h"

/* What an open pixel comes out of dsp/resample.h as, and so the most light. */
#define LFX_RAYS_ONE (255 << 6)

/* Starts as zeros. */
typedef struct {
  /* Words for deep video or a deep mask. Else bytes, which are quicker. */
  gboolean is_deep;
  LfxPlane rows, columns; /* the second is the first, transposed */
} LfxTransmittance;

/* Fills the pixels within @bounds: left, top, right and bottom, included.
 * Returns FALSE without the memory. */
gboolean lfx_transmittance_find (LfxTransmittance *open,
    const LfxCpuContext *context, const gint bounds[4]);
