/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/hot-spot.h"

#include "effects/nightvision/nightvision.h"

/* The light in the middle, which keeps the mean over the frame near 1. */
#define PEAK 1.9f
/* It falls to a quarter at this radius. The unit is the root of the frame's
 * area, so that an upright frame gets the same pool as a wide one. */
#define RADIUS 0.62f

void
lfx_hot_spot_light (LfxLocalGain *local, const LfxFrameParams *frame)
{
  const float share =
      (float) ((const LfxVisionParams *) frame->params)->hot_spot;
  const float aspect = (float) frame->aspect;

  for (gint y = 0; y < LFX_GRID_ROWS; y++) {
    for (gint x = 0; x < LFX_GRID_COLUMNS; x++) {
      const float across = ((float) x + 0.5f) / LFX_GRID_COLUMNS - 0.5f,
                  down = ((float) y + 0.5f) / LFX_GRID_ROWS - 0.5f;
      const float spread = 1 +
          (across * across * aspect + down * down / aspect) / (RADIUS * RADIUS);
      const float light = lfx_lerp (1, PEAK / (spread * spread), share);

      local->maps[LFX_LOCAL_SLOPE][y * LFX_GRID_COLUMNS + x] *= light;
      local->maps[LFX_LOCAL_OFFSET][y * LFX_GRID_COLUMNS + x] *= light;
    }
  }
  local->steepest *= lfx_lerp (1, PEAK, share);
}
