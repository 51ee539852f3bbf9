/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* ORC has no division on NEON. */
#include "effects/nightvision/cpu/halo.h"

#include "dsp/simd/vector.h"

void
LFX_VARIANT (lfx_halo_shape) (guint16 *restrict halo, const guint16 *blurred,
    float excess_per_word, float knee, float words, gint n)
{
  for (gint i = 0; i < n; i++)
    halo[i] = (guint16) (gint) (words *
        vision_halo ((float) blurred[i] * excess_per_word, knee));
}
