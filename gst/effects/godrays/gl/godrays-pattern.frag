/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The shimmer and the streaks of each ray of the grid. */
#include "effects/godrays/gl/godrays-common.glsl"

void
main ()
{
  result = vec4 (waves_at (in_heights (direction_of (gl_FragCoord.x - 0.5))),
      0.0, 0.0);
}
