/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pixels/alpha.h"

#include "core/common-math.h"
#include "core/plane.h"
#include "dsp/simd/vector.h"

void
LFX_VARIANT (lfx_unpremultiply_row) (guint16 *restrict values,
    const guint16 *alphas, gint alpha_factor, float gain, float most, gint n)
{
  const float per_word = 1.0f / (float) (alpha_factor * LFX_LEVEL_ONE);

  for (gint i = 0; i < n; i++)
    values[i] =
        (guint16) (gint) lfx_min (lfx_unpremultiply (gain * (float) values[i],
                                      (float) alphas[i] * per_word) +
                0.5f,
            most);
}
