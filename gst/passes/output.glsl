/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The main function of a pass that draws the output. The shader that includes
 * this defines
 *
 *   vec4 effect_color (out float shown)
 *
 * and sets shown to the share of the video that shows through its colour. It
 * may define EFFECT_MIX as a function to call in place of mix. */
#ifndef EFFECT_MIX
#define EFFECT_MIX mix
#endif

uniform float p_mix;

void
main ()
{
  float shown;
  vec4 color = effect_color (shown), signal;

  for (int c = 0; c < 3; c++)
    color[c] = lfx_limit (color[c], IS_HDR ? video_here ()[c] : 0.0, shown);
  if (IS_MIXED)
    color = EFFECT_MIX (video_here (), color, p_mix);
  signal.VIDEO_ORDER = color * vec4 (vec3 (WHITE), 1.0);
  result = signal;
}
