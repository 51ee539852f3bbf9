/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Where one frame is at its brightest. */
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

/* @median is the scene's luma, and @detail has taps and opacity. */
void lfx_highlights_find (LfxHighlights *self, const LfxFrameParams *frame,
    const LfxMeter *meter, const LfxLumaDetail *detail, float median,
    gboolean may_be_cut_out);
