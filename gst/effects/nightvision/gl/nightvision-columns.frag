/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* For each pair of rows, how much the columns of its window have changed. The
 * window has four rows, so it is two samples between rows. */
uniform sampler2D changes;

void
main ()
{
  vec2 middle = vec2 (gl_FragCoord.x - 0.5, 2.0 * gl_FragCoord.y - 0.5);

  result = 0.5 *
      (sample_at (changes, middle - vec2 (0.0, 1.0)) +
          sample_at (changes, middle + vec2 (0.0, 1.0)));
}
