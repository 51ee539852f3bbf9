/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The one account of a frame that gain, thresholds and tracking read: which
 * cells of the luma grid are scene, and whether the scene is a new one. */
#pragma once

#include "scene/cut-detector.h"
#include "core/effect.h"
#include "scene/letterbox.h"

/* Starts as zeros. */
typedef struct {
  float luma[LFX_GRID_CELLS];
  /* How much each cell counts: its alpha, or 0 in the letterbox. */
  float weight[LFX_GRID_CELLS];
  float total_weight; /* 0 if the frame is all transparent */
  gboolean is_black; /* there is nothing to meter, as in a leader */
  gboolean is_cut; /* also in the first frame, and the first after a seek */

  LfxLetterbox letterbox;
  float framed[LFX_GRID_CELLS]; /* 0 in the letterbox, and 1 elsewhere */
  gint n_framed;
  LfxCutDetector cuts;
  gboolean running; /* clear it over frames that are not metered */
} LfxMeter;

void lfx_meter_update (LfxMeter *meter, const LfxFrameParams *frame,
    const LfxLumaGrid *grid);

/* The scene's mean luma, where no cell counts for more than @limit. */
float lfx_meter_mean (const LfxMeter *meter, float limit);

/* As lfx_frame_decay, but nothing is left after a cut. */
static inline gdouble
lfx_meter_decay (const LfxMeter *meter, const LfxFrameParams *frame,
    gdouble time_constant)
{
  return meter->is_cut ? 0 : lfx_frame_decay (frame, time_constant);
}
