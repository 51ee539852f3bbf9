/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Moves the last denoised frame toward this one, at once where it changed. */
#include "effects/nightvision/nightvision-math.h"

#if VISION_WINDOW_COLUMNS != 7 || VISION_WINDOW_ROWS != 4
#error The window no longer fits these passes.
#endif

uniform sampler2D denoised, changes, columns;
uniform float keep, per_noise;
uniform int last_texel;

void
main ()
{
  ivec2 here = ivec2 (gl_FragCoord.xy);
  int pair = here.y >> 1;
  vec4 change = texelFetch (changes, here, 0);
  vec4 left = texelFetch (columns, ivec2 (max (here.x - 1, 0), pair), 0),
       own = texelFetch (columns, ivec2 (here.x, pair), 0),
       right = texelFetch (columns, ivec2 (min (here.x + 1, last_texel), pair), 0);

  left = here.x > 0 ? left : own.xxxx;
  right = here.x < last_texel ? right : own.wwww;

  vec4 window = (own.x + own.y + own.z + own.w) +
      vec4 (left.y + left.z + left.w, left.z + left.w + right.x,
          left.w + right.x + right.y, right.x + right.y + right.z);
  window *= per_noise / float (VISION_WINDOW_COLUMNS);
  for (int i = 0; i < 4; i++)
    change[i] *=
        1.0 - keep * vision_stillness (window[i], change[i] * per_noise);
  result = texelFetch (denoised, here, 0) + change;
}
