/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* ORC has no square root on NEON. */
#include "effects/nightvision/cpu/warp-mesh.h"

#include "dsp/simd/vector.h"

static inline float
within (float limit, float x)
{
  return lfx_min (lfx_max (x, -limit), limit);
}

/* @offset is from the centre, in sides of the source. A tiny frame's last nodes
 * lie a long way outside it. */
static inline gint32
node_at (float offset, gint side)
{
  const gint size = side << LFX_WARP_SHIFT;

  return (gint) (within (8, offset) * (float) size) + size / 2 -
      (1 << (LFX_WARP_SHIFT - 1));
}

void
LFX_VARIANT (lfx_barrel_place) (gint32 *restrict xs, gint32 *restrict ys,
    const LfxBarrel *shared, float down, gint n)
{
  const LfxBarrel barrel = *shared;

  for (gint i = 0; i < n; i++) {
    const float across =
        ((float) (i * LFX_WARP_SPACING) + 0.5f) * barrel.per_pixel - 0.5f;
    const float factor = vision_barrel (sqrtf (across * across + down * down),
        barrel.distortion, barrel.scale);

    xs[i] = node_at (factor * across, barrel.source_size[0]);
    if (ys)
      ys[i] = node_at (factor * down, barrel.source_size[1]);
  }
}

/* A step of Newton's method towards the place across that samples @goal. */
static inline float
improve (const LfxBarrel *barrel, float across, float down, float goal)
{
  const float radius = sqrtf (across * across + down * down);
  const float sampled =
      across * vision_barrel (radius, barrel->distortion, barrel->scale);

  return within (barrel->farthest,
      across - (sampled - goal) / lfx_barrel_stretch (barrel, across, radius));
}

void
LFX_VARIANT (lfx_barrel_cross) (gint32 *restrict ys, const LfxBarrel *shared,
    float down, gint n)
{
  const LfxBarrel barrel = *shared;
  const float per_column = 1.0f / (float) barrel.source_size[0];
  const float per_scale = 1 / barrel.scale;

  for (gint i = 0; i < n; i++) {
    const float goal =
        ((float) (i * LFX_WARP_COLUMNS) + 0.5f) * per_column - 0.5f;
    const float guess = within (barrel.farthest, goal * per_scale);
    const float across =
        improve (&barrel, improve (&barrel, guess, down, goal), down, goal);

    ys[i] = node_at (down *
            vision_barrel (sqrtf (across * across + down * down),
                barrel.distortion, barrel.scale),
        barrel.source_size[1]);
  }
}
