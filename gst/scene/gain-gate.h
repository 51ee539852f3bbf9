/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The property auto-gate: moves a gain toward its goal as a gated tube does. */
#pragma once

#include "scene/fade.h"

/* Starts as zeros, which also forgets earlier frames. */
typedef struct {
  /* The light changed as a whole in this frame, as in a fade or a flash. */
  gboolean is_light_changing;

  gboolean running;
  LfxFade fade;
  gboolean awaits_picture; /* after black, and will jump to it */
  gdouble before_flash, flash_left; /* the gain, and seconds it is kept for */
} LfxGainGate;

typedef struct {
  float luma, highlights; /* the scene's */
  gdouble goal, time;
  gdouble last_gain; /* 0 if there is none */
} LfxGainGoal;

/* This frame's gain. */
gdouble lfx_gain_gate_advance (LfxGainGate *self, const LfxFrameParams *frame,
    const LfxMeter *meter, const LfxGainGoal *goal);
