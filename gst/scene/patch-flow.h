/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* How far a patch of the picture moved, by Lucas and Kanade's method. */
#pragma once

#include "scene/structure.h"

#define LFX_PATCH_COLUMNS 8
#define LFX_PATCH_ROWS 6
#define LFX_N_PATCHES (LFX_GRID_CELLS / (LFX_PATCH_COLUMNS * LFX_PATCH_ROWS))

typedef struct {
  float shift[2]; /* in cells */
  /* In which directions it can be told: a matrix whose diagonal sums to 1. */
  float xx, xy, yy;
  float weight; /* from 0, without texture or likeness, to 1 */
} LfxPatchFlow;

/* From 0 to 1 across the frame. */
void lfx_patch_center (gint patch, float center[2]);

/* Starts from the shift that @flow holds, which must be right to about a cell.
 * @framed is 0 in the letterbox, and 1 elsewhere. */
void lfx_patch_flow_find (LfxPatchFlow *flow, gint patch,
    const LfxStructure *before, const LfxStructure *after, const float *framed);
