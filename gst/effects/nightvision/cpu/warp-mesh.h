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
  const LfxFrameParams *frame;
  gint source_width, source_height;
  gint n_nodes, row_shift;
  /* Each holds the nodes' x, and then their y. */
  gint32 *nodes, *ahead, *steps;
} LfxWarpMesh;

/* The part of the input, across or down, that the output shows. */
LfxSpan lfx_warp_mesh_extent (const LfxFrameParams *frame, gint side);

/* A mesh for planes of @source's size, just above row @y, which begins a band.
 */
void lfx_warp_mesh_init (LfxWarpMesh *mesh, LfxWorker *worker,
    const LfxFrameParams *frame, const LfxPlane *source, gint y);
/* Moves down one row, to @y. */
void lfx_warp_mesh_advance (LfxWarpMesh *mesh, gint y);
/* Samples @plane for @columns of that row, which start at a node. */
void lfx_warp_mesh_sample (const LfxWarpMesh *mesh, guint16 *row,
    const LfxPlane *plane, LfxSpan columns);
