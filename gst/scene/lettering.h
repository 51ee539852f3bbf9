/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Finds lines of bright text, such as subtitles and titles. */
#pragma once

#include "core/luma-grid.h"

/* Sets @weight to 0 in the cells of text whose taps are above @ink. */
void lfx_lettering_leave_out (const LfxLumaDetail *detail, gint ink,
    gdouble aspect, float weight[LFX_GRID_CELLS]);
