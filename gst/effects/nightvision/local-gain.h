/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A gain that opens shadows and holds back bright areas without drawing a rim
 * where they meet.
 *
 * Large areas follow one tone curve. Each cell gets the straight line that best
 * fits the curve over the cells around it: in an even area that is a plain
 * gain, which keeps the detail, and across a skyline it joins land and sky, so
 * that both stay at their level. This is a guided filter, as He, Sun and Tang
 * call it. */
#pragma once

#include "scene/auto-gain.h"

enum {
  LFX_LOCAL_SLOPE,
  LFX_LOCAL_OFFSET,
  LFX_LOCAL_HALO, /* the factor on halos */
  LFX_N_LOCAL_MAPS
};

/* Starts as zeros. */
typedef struct {
  /* For vision_local_gain, and interpolated between the cells' centres. */
  float maps[LFX_N_LOCAL_MAPS][LFX_GRID_CELLS];
  float steepest;

  gdouble exposure; /* 1 over the scene's luma; 0 forgets earlier frames */
  gdouble level; /* the factor that keeps the mean */
  float luma; /* the scene's, in the last frame */
} LfxLocalGain;

/* @auto_gain has seen this frame. */
void lfx_local_gain_advance (LfxLocalGain *self, const LfxFrameParams *frame,
    const LfxMeter *meter, const LfxAutoGain *auto_gain);
/* Gives maps that change nothing, and forgets earlier frames. */
void lfx_local_gain_make_even (LfxLocalGain *self);
