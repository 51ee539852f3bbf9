/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#pragma once

#include "effects/godrays/cpu/transmittance.h"

/* Fills the cells of the state's source grid. */
void lfx_source_grid_fill (LfxRaysState *state, const LfxCpuContext *context,
    const LfxTransmittance *open);
