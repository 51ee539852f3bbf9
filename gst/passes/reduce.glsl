/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The main function of a pass that averages squares of texels into cells with a
 * border. FEATURES is the squares' side, negated when they come from the video
 * and not from earlier cells. The shader that includes this defines weigh. */
uniform sampler2D source;
uniform vec2 source_size;

void
main ()
{
  const bool from_video = FEATURES < 0;
  const int side = abs (FEATURES);
  ivec2 corner = (ivec2 (gl_FragCoord.xy) - 1) * side + int (!from_video);
  ivec2 last = ivec2 (source_size) - 1;
  vec4 sum = vec4 (0.0);

  for (int y = 0; y < side; y++) {
    for (int x = 0; x < side; x++) {
      ivec2 texel = clamp (corner + ivec2 (x, y), ivec2 (0), last);

      sum +=
          weigh (from_video ? video_at (texel) : texelFetch (source, texel, 0));
    }
  }
  result = sum / float (side * side);
}
