/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Tells a new scene from motion in the old one. */
#pragma once

#include "core/luma-grid.h"

#include <glib.h>

/* Starts as zeros. */
typedef struct {
  /* The picture as a whole changed much, as at a cut or in a fast pan. */
  gboolean is_unsettled;

  float roots[LFX_GRID_BLOCKS]; /* of the last frame's luma */
  float change; /* from the frame before that, from 0 to 1 */
} LfxCutDetector;

/* Returns whether @grid begins a new scene, which it does anyway if @is_first.
 * @n_framed is the number of cells that were not surround in the last frame. */
gboolean lfx_cut_detector_update (LfxCutDetector *self, const LfxLumaGrid *grid,
    gint n_framed, gboolean is_first);
