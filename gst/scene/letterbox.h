/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Finds the letterbox: blank bars beside a picture, or the black around a round
 * image. */
#pragma once

#include "core/luma-grid.h"

#include <glib.h>

/* Starts as zeros. */
typedef struct {
  /* The lines of cells that bars touch: left, right, top and bottom. */
  gint bars[4];
  float black; /* the bars' level */
} LfxLetterbox;

/* Sets @weight to each cell's alpha, or to 0 in the letterbox. Bars that
 * @letterbox already has stay while they are blank, so that they outlast a
 * picture that goes dark at its edges. */
void lfx_letterbox_update (LfxLetterbox *letterbox, const LfxLumaGrid *grid,
    float weight[LFX_GRID_CELLS]);

/* How far @position, from 0 to 1 across the frame, is outside the picture
 * between the bars, in frame heights. */
gdouble lfx_letterbox_distance (const LfxLetterbox *letterbox,
    const gdouble position[2], gdouble aspect);
