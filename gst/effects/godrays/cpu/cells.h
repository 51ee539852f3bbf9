/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The rays are smooth, so the CPU finds them for cells of the canvas, which are
 * as large as the frame's size and the settings allow. */
#pragma once

#include "effects/godrays/frame-state.h"

typedef struct {
  gint shift; /* a cell is 1 << shift pixels of the canvas a side */
  LfxFrameParams frame; /* with a pixel for each cell */
  LfxLight lights[LFX_MAX_LIGHTS]; /* in that frame */
} LfxRayCells;

void lfx_ray_cells_choose (LfxRayCells *cells, const LfxRaysState *state);
