/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Plain loops, which the compiler vectorises for each target. */
#include "effects/godrays/cpu/coverage.h"

#include "dsp/simd/vector.h"
#include "effects/godrays/godrays-math.h"

#define LEVEL (1.0f / LFX_LEVEL_ONE)

VEC_INLINE void
blend_pixels (guint16 *restrict red, guint16 *restrict green,
    guint16 *restrict blue, guint16 *restrict alphas,
    const guint16 *const lights[3], LfxCoverage how, gint blend, gint n)
{
  const guint16 *from[3] = { lights[0], lights[1], lights[2] };
  const float straight = (float) how.is_straight;
  const float shown = (float) how.shows_video;

  for (gint i = 0; i < n; i++) {
    const float video[3] = { LEVEL * (float) red[i], LEVEL * (float) green[i],
      LEVEL * (float) blue[i] };
    const float before = LEVEL * (float) alphas[i];
    const float weight = lfx_lerp (1, before, straight);
    float light[3], result[3];

    for (gint c = 0; c < 3; c++)
      light[c] = LEVEL * how.gains[c] * (float) from[c][i];

    const float covered =
        godrays_cover (shown * before, light[0], light[1], light[2], blend);
    const float after = lfx_lerp (before, how.opacity * covered, how.mix);
    /* What white is when premultiplied, and how faint light fades. */
    const float white = lfx_lerp (1, covered, straight);
    const float faded = covered / godrays_divisor (covered, shown * before);
    const float share = how.mix * how.opacity * lfx_lerp (1, faded, straight);
    const float scale =
        LFX_LEVEL_ONE / lfx_lerp (1, lfx_max (after, 1e-9f), straight);

    for (gint c = 0; c < 3; c++) {
      const float lit =
          lfx_min (godrays_blend (shown * weight * video[c], light[c], blend),
              white * lfx_limit (2, video[c], shown));

      result[c] =
          0.5f + scale * ((1 - how.mix) * weight * video[c] + share * lit);
    }
    red[i] = (guint16) (gint) result[0];
    green[i] = (guint16) (gint) result[1];
    blue[i] = (guint16) (gint) result[2];
    alphas[i] = (guint16) (gint) (0.5f + LFX_LEVEL_ONE * after);
  }
}

void
LFX_VARIANT (lfx_coverage_blend) (const LfxRow *row,
    const guint16 *const light[3], const LfxCoverage *coverage, gint n)
{
  guint16 *const *c = row->channel;

  if (coverage->blend == GODRAYS_ADD)
    blend_pixels (c[0], c[1], c[2], c[3], light, *coverage, GODRAYS_ADD, n);
  else if (coverage->blend == GODRAYS_SCREEN)
    blend_pixels (c[0], c[1], c[2], c[3], light, *coverage, GODRAYS_SCREEN, n);
  else
    blend_pixels (c[0], c[1], c[2], c[3], light, *coverage, GODRAYS_DARKEN, n);
}
