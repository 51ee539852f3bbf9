/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Where each light-mode puts the lights and the beams of a frame. */
#pragma once

#include "effects/godrays/beams.h"
#include "effects/godrays/source-tracker.h"
#include "effects/godrays/tracker.h"

/* Starts as zeros. */
typedef struct {
  /* Of this frame. Each light keeps its index, whether it shines or not. */
  LfxLight lights[LFX_MAX_LIGHTS];
  LfxBeams beams;
  gboolean is_afresh; /* the scene is a new one */
  gdouble steadiness; /* dims a tracked light while it travels */
  gboolean is_cut_out; /* the picture is its own light, as a title is */

  LfxTracker tracker;
  LfxSourceTracker sources;
  LfxCameraMotion motion;
  gboolean daylight_shows;
  gboolean is_following;
  gdouble start[2], spot[2]; /* of light-mode=follow */
} LfxPlacement;

/* Also reports the readings. The last two are read only in the modes that
 * look at the picture. */
void lfx_placement_advance (LfxPlacement *self, const LfxFrameParams *frame,
    const LfxMeter *meter, const LfxLumaDetail *detail);
