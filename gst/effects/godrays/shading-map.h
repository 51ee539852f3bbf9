/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* All that varies slowly over a light's rays: their colour, how far they reach,
 * and the haze that definition takes away. It is gathered from a small picture
 * of the source, and each twin stretches the result over its sharp rays. */
#pragma once

#include "core/luma-grid.h"
#include "effects/godrays/coarse-rays.h"

/* Its corners are the frame's corners. */
typedef struct {
  gint columns, rows;
  float core; /* the mean transmittance of the light's core */
  float peak; /* no tint is above it */
  /* The factor on red, green and blue; and the haze. Row by row. */
  float nodes[LFX_SHADING_CELLS][4];
} LfxShadingMap;

/* Sets its columns and rows. */
void lfx_shading_map_plan (LfxShadingMap *map, const LfxFrameParams *frame);

/* @source may be NULL without definition, source-color and @brightness. Unless
 * that is NULL, the brightness of the light's rays in each cell of the luma
 * grid, times its strength, is added to it. */
void lfx_shading_map_draw (LfxShadingMap *map, const LfxFrameParams *frame,
    const LfxLight *light, const LfxSourceGrid *source,
    LfxShadingScratch *scratch, float *brightness);
