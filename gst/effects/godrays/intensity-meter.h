/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The meter of auto-intensity. */
#pragma once

#include "effects/godrays/godrays.h"
#include "scene/meter.h"

/* Starts as zeros. */
typedef struct {
  gdouble gain;
  gdouble visible; /* the mean change that the rays made to the last frame */
} LfxIntensityMeter;

/* @rays holds their brightness at a gain of 1 in each cell of the meter. They
 * are to show by @share of the usual amount. */
void lfx_intensity_meter_update (LfxIntensityMeter *self,
    const LfxFrameParams *frame, const LfxMeter *meter, const float *rays,
    gdouble share, gboolean afresh);

/* From 0 to 1: how much light the scene has of its own. */
gdouble lfx_intensity_share_of_scene (const LfxMeter *meter);
