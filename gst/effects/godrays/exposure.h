/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The meters of auto-threshold and auto-intensity. Both start as zeros. */
#pragma once

#include "scene/meter.h"
#include "effects/godrays/light.h"

typedef struct {
  gdouble low, high; /* the luma that begins to open, and that is fully open */
  gdouble presence; /* 0 in a picture too flat to hold a light, else 1 */
  gdouble usual_top, usual_median; /* the scene's luma of late */
  gdouble share; /* of the rays: presence, or less in a fade to black */
} LfxThresholdMeter;

void lfx_threshold_meter_update (LfxThresholdMeter *self,
    const LfxFrameParams *frame, const LfxMeter *meter, const LfxLight *lights,
    gint n_lights, gboolean afresh);

typedef struct {
  gdouble gain;
  gdouble visible; /* the mean change that the rays made to the last frame */
} LfxIntensityMeter;

/* @rays holds their brightness at a gain of 1 in each cell of the meter. They
 * are to show by @share of the usual amount. */
void lfx_intensity_meter_update (LfxIntensityMeter *self,
    const LfxFrameParams *frame, const LfxMeter *meter, const float *rays,
    gdouble share, gboolean afresh);
