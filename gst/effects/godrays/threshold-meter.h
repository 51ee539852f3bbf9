/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The meter of auto-threshold, which also tells whether a picture can hold a
 * light. */
#pragma once

#include "scene/meter.h"
#include "effects/godrays/light-geometry.h"

/* Starts as zeros. */
typedef struct {
  gdouble low, high; /* the luma that begins to open, and that is fully open */
  gdouble presence; /* 0 in a picture too flat to hold a light, else 1 */
  gdouble usual_top, usual_median; /* the scene's luma of late */
  gdouble share; /* of the rays: presence, or less in a fade to black */
} LfxThresholdMeter;

void lfx_threshold_meter_update (LfxThresholdMeter *self,
    const LfxFrameParams *frame, const LfxMeter *meter, const LfxLight *lights,
    gint n_lights, gboolean afresh);
