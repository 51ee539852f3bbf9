/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Quantiles of weighted luma. */
#pragma once

#include "core/luma-grid.h"

#define LFX_LUMA_BINS 256

/* Starts as zeros. */
typedef struct {
  float bins[LFX_LUMA_BINS + 1], total;
} LfxLumaHistogram;

/* Shared between two bins, so that quantiles move smoothly. */
static inline void
lfx_luma_histogram_add (LfxLumaHistogram *histogram, float luma, float weight)
{
  const float at = lfx_min (luma, 1) * (LFX_LUMA_BINS - 1);
  const gint bin = (gint) at;

  histogram->bins[bin] += weight * ((float) bin + 1 - at);
  histogram->bins[bin + 1] += weight * (at - (float) bin);
  histogram->total += weight;
}

/* The luma that @share of the weight is above. */
static inline float
lfx_luma_histogram_top (const LfxLumaHistogram *histogram, float share)
{
  float rest = share * histogram->total;

  for (gint bin = LFX_LUMA_BINS - 1; bin > 0; bin--) {
    if (histogram->bins[bin] > rest)
      return ((float) bin + 0.5f - rest / histogram->bins[bin]) /
          (LFX_LUMA_BINS - 1);
    rest -= histogram->bins[bin];
  }
  return 0;
}
