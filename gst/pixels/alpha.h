/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Undoes a weighting by alpha. ORC cannot divide on NEON. */
#pragma once

#include "dsp/target.h"

/* values = min (gain values / alpha, most), where alpha is the level
 * alphas / alpha_factor. */
LFX_DECLARE_VARIANTS (lfx_unpremultiply_row, guint16 *values,
    const guint16 *alphas, gint alpha_factor, float gain, float most, gint n);
#define lfx_unpremultiply_row LFX_PICK_VARIANT (lfx_unpremultiply_row)
