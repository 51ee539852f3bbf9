/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The main function of a pass that draws the output. The shader that includes
 * this includes video.glsl first, and defines
 *
 *   vec4 effect_color (out float shown)
 *
 * and sets shown to the share of the video that shows through its colour. It
 * may define EFFECT_MIX as a function to call in place of mix. */
#ifndef EFFECT_MIX
#define EFFECT_MIX mix
#endif

uniform float p_mix;

/* A sample that moved by less than a step of 16 bits keeps its own, which the
 * way through both curves is not exact enough to give. */
vec4
to_hdr_signal (vec4 color)
{
  vec4 own = texelFetch (video_texture, ivec2 (gl_FragCoord.xy), 0).VIDEO_ORDER;
  vec4 moved = abs (color - video_here ());

  for (int c = 0; c < 3; c++)
    color[c] =
        moved[c] < 1e-5 ? own[c] : lfx_hdr_signal (color[c], reference_white);
  return color;
}

void
main ()
{
  float shown;
  vec4 color = effect_color (shown), signal;

  for (int c = 0; c < 3; c++)
    color[c] = lfx_limit (color[c], IS_HDR ? video_here ()[c] : 0.0, shown);
  if (IS_MIXED)
    color = EFFECT_MIX (video_here (), color, p_mix);
  signal.VIDEO_ORDER = IS_HDR ? to_hdr_signal (color) : color;
  result = signal;
}
