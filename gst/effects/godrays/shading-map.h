/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* All that varies slowly over a light's rays: their colour, how far they reach,
 * and the haze that definition takes away. It is gathered from a small picture
 * of the source, and each twin stretches the result over its sharp rays. */
#pragma once

#include "core/luma-grid.h"
#include "effects/godrays/light-geometry.h"

#define LFX_SHADING_CELLS (96 * 96)
#define LFX_SHADING_MAX_SIDE 576

/* The means of blocks of pixels, which a twin fills in row by row. */
typedef struct {
  gint columns, rows;
  gint cell_width, cell_height; /* the last column and row may be smaller */
  /* Colour is taken from the first row of a block, and then every this many. */
  gint color_step;
  /* Red, green and blue, times alpha and transmittance; and transmittance.
   * Interpolation reads up to a row and a cell past them. */
  float cells[LFX_SHADING_CELLS + LFX_SHADING_MAX_SIDE + 1][4];
} LfxSourceGrid;

void lfx_source_grid_plan (LfxSourceGrid *grid, const LfxFrameParams *frame);
/* Its mean colour over the brightest channel; white if @source is NULL. */
void lfx_source_grid_find_hue (const LfxSourceGrid *source, float hue[3]);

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

#define LFX_SHADING_RAYS 256
#define LFX_SHADING_RINGS 64

/* Working memory. The last ray is the first again. */
typedef struct {
  float points[LFX_SHADING_RAYS + 1][LFX_SHADING_RINGS][4];
  float rays[LFX_SHADING_RAYS + 1][LFX_SHADING_RINGS];
} LfxShadingScratch;

/* @source may be NULL without definition, source-color and @brightness. Unless
 * that is NULL, the brightness of the light's rays in each cell of the luma
 * grid, times its strength, is added to it. */
void lfx_shading_map_draw (LfxShadingMap *map, const LfxFrameParams *frame,
    const LfxLight *light, const LfxSourceGrid *source,
    LfxShadingScratch *scratch, float *brightness);
