/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Shows pictures to the code that both twins share, with no element around it.
 */
#pragma once

#include "effects/godrays/placement.h"
#include "effects/scenes.h"
#include "scene/auto-gain.h"

typedef struct {
  /* Settings, which a test may change between frames. */
  LfxAutoGainParams gain_params;
  LfxRaysParams rays;

  /* Of the last frame. */
  LfxFrameParams frame;
  LfxLumaGrid grid;
  LfxMeter meter;
  LfxAutoGain auto_gain;
  LfxLumaDetail detail;
  LfxPlacement placement;
  gdouble gain;
  gdouble light_x, light_y; /* of the strongest light, in pixels */
  gdouble confidence;
} Viewer;

/* Free it with g_free. */
Viewer *viewer_new (void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Viewer, g_free)

/* As a frame of 8-bit RGBA. */
void viewer_show (Viewer *viewer, const Picture *picture, GstClockTime time);
