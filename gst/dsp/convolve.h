/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* One direction of a symmetric filter, on words. */
#pragma once

#include "core/blur-plan.h"
#include "dsp/fixed-point.h"

/* The kernels take several taps at once, so weights and rows go on for this
 * many past the radius. Those rows count for nothing. */
#define LFX_SPARE_TAPS 2
#define LFX_MAX_TAPS (LFX_BLUR_MAX_RADIUS + LFX_SPARE_TAPS)

/* Each tap rounds down, which would eat a faint tail. The weights are chosen so
 * that on top of this, each rounds to the nearest. */
#define LFX_ROUNDING_BIAS 0x4000

typedef struct {
  gint radius;
  guint16 weights[LFX_MAX_TAPS + 1]; /* the centre's, then each pair's */
} LfxFixedTaps;

LfxFixedTaps lfx_fixed_taps (const LfxTaps *taps);

/* @rows points at the centre's row, with the others before and after it. */
void lfx_convolve (guint16 *out, const guint16 *const *rows,
    const LfxFixedTaps *taps, gint n);

/* What that makes of rows that are all @value. */
gint lfx_convolve_flat (const LfxFixedTaps *taps, gint value);
