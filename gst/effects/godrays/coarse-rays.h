/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A light's rays on the coarse polar grid that shading-map.c works on. */
#pragma once

#include "effects/godrays/light-geometry.h"
#include "effects/godrays/source-grid.h"

#define LFX_SHADING_RAYS 256
#define LFX_SHADING_RINGS 64

/* Working memory. The last ray is the first again. */
typedef struct {
  float points[LFX_SHADING_RAYS + 1][LFX_SHADING_RINGS][4];
  float rays[LFX_SHADING_RAYS + 1][LFX_SHADING_RINGS];
} LfxShadingScratch;

/* A light's polar grid. Distances are in frame heights. */
typedef struct {
  const LfxFrameParams *frame;
  const LfxRaysParams *params;
  const LfxLight *light;
  LfxShadingScratch *scratch;
  float x, y; /* of the light, from the frame's corner */
  float first_ring, ring_spacing;
  float cells_across, cells_down; /* of the source, in a frame height */
  LfxCell core; /* the source's mean there */
} LfxCoarseRays;

static inline float
lfx_ring_distance (const LfxCoarseRays *polar, gint ring)
{
  return polar->first_ring + (float) ring * polar->ring_spacing;
}

/* Positions in a table of cells, ready for interpolation. */
typedef struct {
  gint cells[LFX_SHADING_MAX_SIDE];
  float across[LFX_SHADING_MAX_SIDE], down[LFX_SHADING_MAX_SIDE];
} LfxPlaces;

/* The cells to the right and below must exist, though they may count for
 * nothing. */
static inline void
lfx_places_set (LfxPlaces *places, gint i, float x, float y, gint columns)
{
  const float column = (float) (gint) x, row = (float) (gint) y;

  places->cells[i] = (gint) (row * (float) columns + column);
  places->across[i] = x - column;
  places->down[i] = y - row;
}

static inline LfxCell
lfx_places_interpolate (gconstpointer table, gint columns,
    const LfxPlaces *places, gint i)
{
  const LfxCell *at = (const LfxCell *) table + places->cells[i];
  const LfxCell upper = at[0] + places->across[i] * (at[1] - at[0]);
  const LfxCell lower =
      at[columns] + places->across[i] * (at[columns + 1] - at[columns]);

  return upper + places->down[i] * (lower - upper);
}

/* Leaves the rays in the scratch's rays, and their mean colour and their haze
 * in its points. Without a @source all are 0. */
void lfx_coarse_rays_gather (LfxCoarseRays *polar, const LfxFrameParams *frame,
    const LfxLight *light, const LfxSourceGrid *source,
    LfxShadingScratch *scratch);
