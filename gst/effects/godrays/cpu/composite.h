/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Writes the output of godrays: the video with its rays, the rays alone, or
 * what blocks them. */
#pragma once

#include "effects/godrays/cpu/light-rows.h"

void lfx_composite_light (const LfxLightPlan *plan);
void lfx_composite_occlusion (const LfxCpuContext *context,
    const LfxTransmittance *open);
