/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The ramps of godrays' kernels. A smoothstep there is t^2 + 2 t^2 (1 - t),
 * with 1 as 0xffff. */
#pragma once

#include "dsp/fixed-point.h"

#include <math.h>

/* t = min (x, width) (gain + gain_fraction / 65536), as a fraction */
typedef struct {
  guint16 width, gain, gain_fraction;
} LfxRamp;

/* A ramp that reaches 1 at @width, which may exceed what a word holds. */
static inline LfxRamp
lfx_ramp_new (gdouble width)
{
  gdouble steps = MAX (round (width), 1);
  gdouble gain = 65535 / steps;

  return (LfxRamp){ (guint16) MIN (steps, 65535), (guint16) gain,
    lfx_fraction (gain - floor (gain)) };
}
