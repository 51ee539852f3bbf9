/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Moves the last denoised frame toward this one, at once where it changed. */
#include "effects/nightvision/gl/nightvision-sense.glsl"

uniform sampler2D denoised, changes;
uniform float keep, camera_noise;

void
main ()
{
  ivec2 here = ivec2 (gl_FragCoord.xy);
  float signal = sense (video_here ());

  if (HAS (VISION_HAS_DENOISE)) {
    float change = signal - texelFetch (denoised, here, 0).r, window = 0.0;

    for (int i = 0; i < VISION_WINDOW_COLUMNS; i++) {
      int x = here.x + i - VISION_WINDOW_COLUMNS / 2;

      window += texelFetch (changes,
          ivec2 (clamp (x, 0, int (frame_size.x) - 1), here.y / 2), 0).r;
    }
    window /= float (VISION_WINDOW_COLUMNS);
    signal -= change * keep *
        vision_stillness (window / camera_noise, change / camera_noise);
  }
  result = vec4 (signal);
}
