/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The rays' light at every pixel: cuts the frame into fans and joins their
 * results into rows. */
#pragma once

#include "effects/godrays/cpu/ray-tile.h"
#include "effects/godrays/light.h"
#include "effects/godrays/cpu/transmittance.h"

/* Starts as zeros. */
typedef struct {
  const LfxLight *light;
  LfxWedge wedges[4];
  GArray *fans;
  LfxPlane rows; /* the wedges above and below the light */
  LfxPlane columns; /* the side wedges, transposed */
} LfxRadialBlur;

/* Returns FALSE without the memory. */
gboolean lfx_radial_blur_cast (LfxRadialBlur *shafts,
    const LfxCpuContext *context, const LfxLight *light,
    const LfxTransmittance *open);
void lfx_radial_blur_release (LfxRadialBlur *shafts);

/* The band's rows of words, in @worker's scratch memory. */
LfxPlane lfx_radial_blur_take_band (const LfxRadialBlur *shafts, gint band,
    LfxWorker *worker);
