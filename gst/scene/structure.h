/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A picture's structure: where it is lighter and darker than its surroundings,
 * as a ratio. That stays much the same whatever light falls on the scene. */
#pragma once

#include "core/luma-grid.h"

#include <glib.h>

/* The most cells that a pan or a title is taken to move in a frame. */
#define LFX_MAX_SHIFT_X 6
#define LFX_MAX_SHIFT_Y 4

typedef struct {
  float cells[LFX_GRID_CELLS]; /* 0 in the letterbox */
  float energy; /* their mean square */
} LfxStructure;

/* @framed is 0 in the letterbox, and 1 elsewhere. */
void lfx_structure_find (LfxStructure *structure, const float *luma,
    const float *framed);

/* Takes away each row's mean. Any two landscapes have a horizon in common. */
void lfx_structure_drop_horizons (LfxStructure *structure, const float *framed);

/* Whether there is too little of it to tell one picture from another. */
gboolean lfx_structure_is_faint (const LfxStructure *structure);

/* The correlation of @after with @before, once that has moved by @x, @y cells.
 * Two pictures without structure are alike. */
float lfx_structure_likeness (const LfxStructure *before,
    const LfxStructure *after, gint x, gint y);

/* The best likeness, and in @shift the move that gives it. */
float lfx_structure_match (const LfxStructure *before,
    const LfxStructure *after, gint shift[2]);
