/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Powers of a row, to about one part in a thousand. */
#pragma once

#include "floats-kernels.h"

#include <math.h>

/* words = min (@scale floats ^ @exponent, 65535), for exponents from 0 to 1.
 * What is not above 0 gives 0, but @scale where the exponent is 0. */
static inline void
lfx_power (guint16 *words, const float *floats, gdouble exponent, gdouble scale,
    gint n)
{
  const gdouble bias = (127 * (1 - exponent) + log2 (scale)) * (1 << 23);

  lfx_floats_power (words, floats, (float) exponent, (float) bias,
      exponent > 0 ? 0 : G_MININT, n);
}
