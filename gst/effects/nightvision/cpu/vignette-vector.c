/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* ORC has no square root on NEON, and cannot reverse a row. */
#include "effects/nightvision/cpu/vignette.h"

#include "dsp/simd/vector.h"

void
LFX_VARIANT (lfx_vignette_evaluate) (float *restrict layer,
    const LfxVignetteSettings *shared, float pixel_width, float down, gint n)
{
  const LfxVignetteSettings settings = *shared;

  for (gint x = 0; x < n; x++) {
    float across = ((float) x + 0.5f) * pixel_width - 0.5f;
    float radius = sqrtf (across * across + down * down);
    float sampled =
        fabsf (vision_barrel (radius, settings.distortion, settings.scale)) *
        radius;

    layer[x] = vision_layer (lfx_ramp (0, 1, vision_clearance (sampled)),
        settings.strength);
  }
}

void
LFX_VARIANT (lfx_vignette_mirror) (guint16 *row, gint width)
{
  const VecBytes reverse =
      VEC_EACH_BLOCK (14, 15, 12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 0, 1);
  gssize x = 0;

  for (; VEC_SHUFFLES && x + VEC_WORDS <= width / 2; x += VEC_WORDS)
    vec_store (row + width - VEC_WORDS - x,
        vec_shuffle (vec_load_blocks (row + x + VEC_WORDS - 8, row + x),
            (VecWords) reverse));
  for (; x < width / 2; x++)
    row[width - 1 - x] = row[x];
}
