/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* How far the picture moved between two frames. */
#pragma once

#include "core/luma-grid.h"

#include <glib.h>

/* @before and @after are blurred luma grids, with cells of @ignored or less
 * left out. What is near @position counts most. That and @shift are from 0 to 1
 * across the frame. It finds up to about a twentieth of the width. */
void lfx_motion_find (const float *before, const float *after, float ignored,
    const gdouble position[2], gdouble shift[2]);
