/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#pragma once

#include "core/luma-grid.h"
#include "pixels/context.h"

/* Takes the luma grid of the input. */
void lfx_cpu_luma_grid (const LfxCpuContext *context, LfxLumaGrid *luma_grid);
