/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/nightvision-math.h"

uniform float p_infrared;

/* A hidden pixel gives nothing, so that denoising cannot bring it out. */
float
sense (vec4 pixel)
{
  float signal = luma_of (pixel);

  if (HAS (VISION_HAS_INFRARED))
    signal = vision_signal (signal, vision_warmth (pixel.r, pixel.g, pixel.b),
        p_infrared);
  return pixel.a > 0.0 ? signal : 0.0;
}
