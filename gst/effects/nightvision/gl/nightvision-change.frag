/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The denoiser's textures hold four pixels of a row in a texel. This is their
 * signal, less the last denoised frame if there is one to keep. */
#include "effects/nightvision/gl/nightvision-sense.glsl"
#include "passes/video.glsl"

uniform sampler2D denoised;

void
main ()
{
  ivec2 here = ivec2 (gl_FragCoord.xy);
  int first = 4 * here.x, last = int (frame_size.x) - 1;
  vec4 four;

  for (int i = 0; i < 4; i++)
    four[i] = sense (video_at (ivec2 (min (first + i, last), here.y)));
  if (HAS (VISION_HAS_DENOISE)) {
    four -= texelFetch (denoised, here, 0);
    for (int i = 1; i < 4; i++)
      four[i] = first + i > last ? four[i - 1] : four[i];
  }
  result = four;
}
