/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* ORC has no square root on NEON. */
#include "effects/nightgoggles/cpu/lens.h"

#include "dsp/simd/vector.h"

void
LFX_VARIANT (lfx_lens_weigh) (guint16 *restrict inside, const float *across,
    float down, float radius, float edge, gint n)
{
  for (gint x = 0; x < n; x++)
    inside[x] = (guint16) (gint) (65535 *
        goggles_inside (across[x], down, radius, edge));
}
