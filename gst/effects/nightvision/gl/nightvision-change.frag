/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* For each pair of rows, how much a column of its window has changed. */
#include "effects/nightvision/gl/nightvision-sense.glsl"

uniform sampler2D denoised;

void
main ()
{
  ivec2 here = ivec2 (gl_FragCoord.xy);
  float sum = 0.0;

  for (int i = 0; i < VISION_WINDOW_ROWS; i++) {
    ivec2 pixel =
        ivec2 (here.x, clamp (2 * here.y - 1 + i, 0, int (frame_size.y) - 1));

    sum += sense (video_at (pixel)) - texelFetch (denoised, pixel, 0).r;
  }
  result = vec4 (sum / float (VISION_WINDOW_ROWS));
}
