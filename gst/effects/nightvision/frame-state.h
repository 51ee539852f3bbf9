/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What the tube does from frame to frame, the same for both twins. */
#pragma once

#include "core/blur-plan.h"
#include "core/phase.h"
#include "effects/nightvision/camera-noise.h"
#include "effects/nightvision/local-gain.h"
#include "effects/nightvision/nightvision.h"

/* Starts as zeros. */
typedef struct {
  LfxMeter meter;
  LfxAutoGain auto_gain;
  LfxLocalGain local_gain;
  LfxCameraNoise camera_noise;
  LfxPhase noise_drift;

  /* The share of the last denoised frame that a still pixel keeps. */
  gdouble denoise_keep;
  gdouble gain, halo;
  float halo_knee;
  LfxBlurPlan halo_blur, blur;
  gint noise_cell[2]; /* in pixels, across and down */
  gint noise_shift[2]; /* in pixels, from 0 up to the frame's side */
  guint seed_key, frame_key; /* hashes of the seed, and of that and the time */
  float grain; /* the light that scintillation adds and takes at most */
  float sparkle_density, sparkle_radius; /* in squares */
  gint honeycomb_tile[2]; /* in pixels, across and down */
  float seam_width; /* in bundles */
} LfxVisionState;

static inline gboolean
lfx_vision_is_metered (const LfxVisionParams *params)
{
  return params->auto_gain.enabled || params->local_gain > 0 ||
      params->denoise > 0;
}

/* Whether the frame state has local gain's maps, which carry the hot spot too.
 */
static inline gboolean
lfx_vision_has_local_maps (const LfxVisionParams *params)
{
  return params->local_gain > 0 || params->hot_spot > 0;
}

/* @luma_grid is of vision_signal, and is read only if the frame is metered. */
void lfx_vision_state_advance (LfxVisionState *frame_state,
    const LfxFrameParams *frame, const LfxLumaGrid *luma_grid);
