/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Blends light into video with alpha, which it adds to. ORC cannot divide on
 * every processor. */
#pragma once

#include "dsp/target.h"
#include "pixels/picture.h"

typedef struct {
  gint blend; /* one of GODRAYS_ADD and its kin */
  gboolean is_straight;
  gboolean shows_video; /* else the light is on nothing */
  float gains[3], mix, opacity;
} LfxCoverage;

/* @row holds the video, and gets the result. @light is levels. */
LFX_DECLARE_VARIANTS (lfx_coverage_blend, const LfxRow *row,
    const guint16 *const light[3], const LfxCoverage *coverage, gint n);
#define lfx_coverage_blend LFX_PICK_VARIANT (lfx_coverage_blend)
