/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Tells a new scene from motion, or a change of light, in the old one. */
#pragma once

#include "core/luma-grid.h"

#include <glib.h>

#define LFX_CUT_MEMORY 4

/* Starts as zeros. */
typedef struct {
  /* The picture as a whole changed much: a cut, a flash or a fast pan. */
  gboolean is_unsettled;
  /* It is all but black or white, and says nothing of the scene. */
  gboolean is_blank;

  /* Of the last frame. */
  float luma[LFX_GRID_CELLS], framed[LFX_GRID_CELLS], roots[LFX_GRID_BLOCKS];
  float change; /* from the one before, from 0 to 1; a lone blank is skipped */
  /* A ring of the shot's frames before that one, but for blank ones. */
  float earlier[LFX_CUT_MEMORY][LFX_GRID_CELLS];
  gint n_earlier, newest;
} LfxCutDetector;

/* Returns whether @grid begins a new scene, which it does anyway if @is_first.
 * @framed is 0 in the letterbox, and 1 elsewhere. */
gboolean lfx_cut_detector_update (LfxCutDetector *self, const LfxLumaGrid *grid,
    const float *framed, gboolean is_first);
