/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Quick blurs of arrays that have the luma grid's shape. */
#pragma once

#include "core/luma-grid.h"

#include <glib.h>

/* Weighs each cell and those @step away by 1, 2, 1, along both axes. Outside
 * the grid is 0. Steps of 1, 2 and 4 in turn make a bell 3.2 cells wide. @out
 * may be @in. */
void lfx_grid_blur (float *out, const float *in, gint step);
