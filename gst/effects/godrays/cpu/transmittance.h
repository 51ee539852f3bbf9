/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* How much light each pixel of the canvas lets through, as the CPU's rays read
 * it. */
#pragma once

#include "effects/godrays/cpu/cells.h"
#include "pixels/context.h"

/* Starts as zeros. */
typedef struct {
  gboolean is_deep; /* levels, for deep video; else bytes, where 255 is open */
  /* The second is the first, transposed. A row of either is the mean of 1 <<
   * shift of the canvas's: rays hide that, since they run across the rows. */
  LfxPlane rows, columns;
  gint shift;
} LfxTransmittance;

/* Fills the state's bounds, and may spoil @scratch. Returns FALSE without the
 * memory. */
gboolean lfx_transmittance_find (LfxTransmittance *open,
    const LfxCpuContext *context, const LfxRaysState *state, gint shift,
    LfxPlane *scratch);

/* The canvas's row @y as levels, of which at least @columns are in @spare or in
 * the plane. */
const guint16 *lfx_transmittance_part (const LfxTransmittance *open, gint y,
    LfxSpan columns, guint16 *spare);
