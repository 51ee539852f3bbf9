/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The barrel distortion, worked out only at the nodes of a mesh of a few
 * pixels, a row at a time. There is no map to build or to keep, so animating it
 * costs nothing. */
#pragma once

#include "dsp/warp.h"
#include "effects/nightvision/nightvision.h"
#include "pixels/workers.h"

typedef struct {
  float distortion, scale;
  float per_pixel; /* across the frame */
  gint source_size[2];
  float farthest; /* across, of the curve that the first of two passes needs */
} LfxBarrel;

/* How fast the sampled position moves across with the pixel's. */
static inline float
lfx_barrel_stretch (const LfxBarrel *barrel, float across, float radius)
{
  return vision_barrel (radius, barrel->distortion, barrel->scale) +
      3 * barrel->scale * barrel->distortion * radius * across * across;
}

/* The nodes of the row that is @down from the centre. @ys may be NULL. */
LFX_DECLARE_VARIANTS (lfx_barrel_place, gint32 *xs, gint32 *ys,
    const LfxBarrel *barrel, float down, gint n);
#define lfx_barrel_place LFX_PICK_VARIANT (lfx_barrel_place)
/* Where that row crosses the source's columns, for lfx_warp_down. */
LFX_DECLARE_VARIANTS (lfx_barrel_cross, gint32 *ys, const LfxBarrel *barrel,
    float down, gint n);
#define lfx_barrel_cross LFX_PICK_VARIANT (lfx_barrel_cross)

typedef struct {
  const LfxFrameParams *frame;
  gint n_nodes, n_ys, row_shift;
  /* Each holds the nodes' x, and then their y. */
  gint32 *nodes, *ahead, *steps;
  /* If the barrel is gentle, the row between the two passes, and the y are
   * those of the first. */
  guint16 *between;
  gint row_mask; /* set it if that pass reads a ring */
  LfxBarrel barrel;
} LfxWarpMesh;

/* The part of the input, across or down, that the output shows. */
LfxSpan lfx_warp_mesh_extent (const LfxFrameParams *frame, gint side);

/* Whether a source of the frame's size is sampled in two passes. */
gboolean lfx_warp_mesh_is_gentle (const LfxFrameParams *frame);
/* The least and the most factor on an offset from the centre. */
void lfx_warp_mesh_find_factors (const LfxFrameParams *frame, float factors[2]);

/* A mesh for planes of @source's size, just above row @y, which begins a band.
 */
void lfx_warp_mesh_init (LfxWarpMesh *mesh, LfxWorker *worker,
    const LfxFrameParams *frame, const LfxPlane *source, gint y);
/* Moves down one row, to @y. */
void lfx_warp_mesh_advance (LfxWarpMesh *mesh, gint y);
/* Samples @plane for @columns of that row, which start at a node. */
void lfx_warp_mesh_sample (const LfxWarpMesh *mesh, guint16 *row,
    const LfxPlane *plane, LfxSpan columns);
