/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#pragma once

#include "core/luma-grid.h"
#include "pixels/context.h"
#include "pixels/reader.h"

/* Takes the luma grid of the input. */
void lfx_cpu_luma_grid (const LfxCpuContext *context, LfxLumaGrid *luma_grid);
/* Also takes what @detail wants. Its lines can be read until the input is drawn
 * on. */
void lfx_cpu_luma_grid_in_detail (const LfxCpuContext *context,
    LfxLumaGrid *luma_grid, LfxLumaDetail *detail);

/* Reads what stands for luma, as levels, and returns the channel of @row that
 * holds it. */
typedef guint16 *(*LfxSenseFunc) (gconstpointer data, const LfxReader *input,
    gint y, LfxSpan columns, const LfxRow *row);

void lfx_cpu_luma_grid_by (const LfxCpuContext *context, LfxSenseFunc sense,
    gconstpointer data, LfxLumaGrid *luma_grid);
