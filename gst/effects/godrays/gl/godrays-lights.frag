/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The sum of the lights so far, while another is to come or the canvas is
 * smaller than the frame. */
#include "effects/godrays/gl/godrays-light.glsl"

void
main ()
{
  result = vec4 (light_here (), 0.0);
}
