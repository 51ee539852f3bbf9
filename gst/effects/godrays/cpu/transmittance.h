/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* How much light each pixel lets through, as the CPU's rays read it. */
#pragma once

#include "effects/godrays/godrays.h"
#include "kernels/context.h"

/* Bytes, where 255 is open. Starts as zeros. */
typedef struct {
  LfxPlane rows, columns; /* the second is the first, transposed */
} LfxTransmittance;

/* Fills the pixels within @bounds: left, top, right and bottom, included. */
void lfx_transmittance_find (LfxTransmittance *open,
    const LfxCpuContext *context, const gint bounds[4]);
void lfx_transmittance_release (LfxTransmittance *open);
