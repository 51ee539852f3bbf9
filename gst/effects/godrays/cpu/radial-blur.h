/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The lights' rays in every cell: cuts the cells into tiles, and joins their
 * results into rows. */
#pragma once

#include "effects/godrays/cpu/ray-tile.h"
#include "effects/godrays/cpu/transmittance.h"

/* Starts as zeros. */
typedef struct {
  const LfxRayCells *cells;
  /* The wedges above and below each light; of all but the last, the others too.
   */
  LfxPlane rows[LFX_MAX_LIGHTS];
  LfxPlane columns; /* the side wedges of the last light, transposed */
  LfxKeyedPlane patterns[LFX_MAX_LIGHTS][4]; /* for each wedge */
  gint last;
} LfxRadialBlur;

/* Casts the state's lights. Returns FALSE without the memory. */
gboolean lfx_radial_blur_cast (LfxRadialBlur *blur,
    const LfxCpuContext *context, const LfxRaysState *state,
    const LfxTransmittance *open);

/* Those @rows of light @index, the first at 0, in @worker's scratch memory. */
LfxPlane lfx_radial_blur_take_rows (const LfxRadialBlur *blur, gint index,
    LfxSpan rows, LfxWorker *worker);
