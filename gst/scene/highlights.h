/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Where one frame is at its brightest, and how likely that is to be a source of
 * light: the sun, a window or a lamp. */
#pragma once

#include "scene/meter.h"

typedef struct {
  /* How much of the picture at and around each cell is at its white level, from
   * 0 to 1. Text and the letterbox have none. */
  float mass[LFX_GRID_CELLS];
  float level; /* the picture's white */
  float median;
  gboolean
      is_cut_out; /* a title or a figure on nothing, which is its own light */
  float aspect;
  const LfxMeter *meter;
} LfxHighlights;

/* A peak of the mass. */
typedef struct {
  gint cell;
  gdouble position[2]; /* of its middle, from 0 to 1 across the frame */
  gboolean is_whole[2]; /* the picture's edge does not cut it, across or down */
  float mass;
  float score; /* its mass, but less near the ground */
} LfxHighlight;

/* @median is the scene's luma, and @detail has taps and opacity. */
void lfx_highlights_find (LfxHighlights *self, const LfxFrameParams *frame,
    const LfxMeter *meter, const LfxLumaDetail *detail, float median,
    gboolean may_be_cut_out);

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
