/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The single highlights of a frame, and how likely each is to be a source of
 * light: the sun, a window or a lamp. */
#pragma once

#include "scene/highlights.h"

/* A peak of the mass. */
typedef struct {
  gint cell;
  gdouble position[2]; /* of its middle, from 0 to 1 across the frame */
  gboolean is_whole[2]; /* the picture's edge does not cut it, across or down */
  float mass;
  float score; /* its mass, but less near the ground */
} LfxHighlight;

/* The peak that is up the slope from @position, within a few cells. Its area is
 * added to @claimed. */
LfxHighlight lfx_highlights_climb (const LfxHighlights *self,
    const gdouble position[2], guint8 claimed[LFX_GRID_CELLS]);

/* The best peak that is parted from all in @claimed, to which it is added. Its
 * score is 0 if there is none. */
LfxHighlight lfx_highlights_take_best (const LfxHighlights *self,
    guint8 claimed[LFX_GRID_CELLS]);

/* From 0 to 1: how much @highlight looks like a source. */
float lfx_highlights_judge (const LfxHighlights *self,
    const LfxHighlight *highlight);

/* The mass at a @position in the frame. */
float lfx_highlights_mass_at (const LfxHighlights *self,
    const gdouble position[2]);
