/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Follows the brightest large area of a video. */
#pragma once

#include "core/luma-grid.h"

#include <glib.h>

/* Starts as zeros. */
typedef struct {
  gboolean running;
  gint peak; /* the cell that the light was last brightest in */
  gdouble goal[2], position[2];
  gdouble strength;
} LfxTracker;

/* Updates @position, in 0..1, which stays as given until there is a light to
 * follow. @decay is the share of the way that is still to go afterwards.
 * Returns a factor that dims the rays while they travel far. */
gdouble lfx_tracker_follow (LfxTracker *tracker, const LfxLumaGrid *luma_grid,
    gdouble decay, gboolean restart, gdouble position[2]);
