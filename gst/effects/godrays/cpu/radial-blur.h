/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* One light's rays at every pixel of the field: cuts it into tiles, and joins
 * their results into rows. */
#pragma once

#include "effects/godrays/cpu/ray-tile.h"
#include "effects/godrays/cpu/transmittance.h"

/* Starts as zeros. */
typedef struct {
  const LfxLight *light;
  LfxPlane rows; /* the wedges above and below the light */
  LfxPlane columns; /* the side wedges, transposed */
} LfxRadialBlur;

/* Casts the state's light @index. Returns FALSE without the memory. */
gboolean lfx_radial_blur_cast (LfxRadialBlur *blur,
    const LfxCpuContext *context, const LfxRaysState *state, gint index,
    const LfxTransmittance *open);

/* Those @rows, the first at 0, in @worker's scratch memory. */
LfxPlane lfx_radial_blur_take_rows (const LfxRadialBlur *blur, LfxSpan rows,
    LfxWorker *worker);
