/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What the goggles do from frame to frame, the same for both twins. */
#pragma once

#include "core/blur-plan.h"
#include "effects/nightgoggles/nightgoggles.h"

/* Starts as zeros. */
typedef struct {
  LfxMeter meter;
  LfxAutoGain auto_gain;

  /* The parameters to draw with, where auto-gain and lens-fit are applied. */
  LfxGogglesParams params;
  LfxBlurPlan blur;
} LfxGogglesState;

static inline gboolean
lfx_goggles_are_metered (const LfxFrameParams *frame)
{
  const LfxGogglesParams *params = (const LfxGogglesParams *) frame->params;

  return params->active && params->auto_gain.enabled;
}

/* @luma_grid is read only if the frame is metered. */
void lfx_goggles_state_advance (LfxGogglesState *frame_state,
    const LfxFrameParams *frame, const LfxLumaGrid *luma_grid);
