/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Where the light is in each frame, the same for both twins. */
#pragma once

#include "effects/godrays/tracker.h"
#include "effects/godrays/godrays.h"

/* Starts as zeros. */
typedef struct {
  LfxTracker tracker;

  /* In pixels, with the centre of the first at 0. It is never exactly on a
   * row, a column or a diagonal of pixels. */
  gdouble x, y;
  gdouble radius_x, radius_y; /* in pixels */
  gdouble strength; /* intensity, times how much it faces the camera */
  float phases[4]; /* of the shimmer */
} LfxLight;

/* @luma_grid is read only in the tracking mode. */
void lfx_light_advance (LfxLight *light, const LfxFrameParams *frame,
    const LfxLumaGrid *luma_grid);

/* The pixels whose occlusion matters: left, top, right and bottom, all
 * included. Rays outside the frame read its edge, so this is never empty. */
void lfx_light_bounds (const LfxLight *light, const LfxFrameParams *frame,
    gint bounds[4]);

/* How many rays a pixel needs, for a window of @window pixels. Sampling onto
 * rays and back blurs, which a long window hides and a short one shows. */
gdouble lfx_light_ray_density (gdouble window);
