/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* godrays_open, straight from bytes of luma. Most of a picture is under the
 * threshold, and ORC cannot branch to pass over that. */
#pragma once

#include "dsp/target.h"

/* The pixels that it takes at a time. */
#define LFX_THRESHOLD_BLOCK 32

typedef struct {
  guint8 dark,
      white; /* nothing passes up to the first, nor more past the second */
  /* The ramp is min (128 byte - start, width) (gain + gain_fraction /
   * 32768), where 32767 is 1. */
  guint16 start, width, gain, gain_fraction;
} LfxThreshold;

/* 255 is open. */
LFX_DECLARE_VARIANTS (lfx_threshold_bytes, guint8 *open, const guint8 *luma,
    const LfxThreshold *threshold, gint n);
#define lfx_threshold_bytes LFX_PICK_VARIANT (lfx_threshold_bytes)
