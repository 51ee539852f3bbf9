/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The table of random bytes that core/common-math.h describes. */
#pragma once

#include "core/plane.h"

/* Starts as zeros. */
typedef struct {
  LfxKeyedPlane table;
  guint key;
  gint cell_width;
} LfxNoise;

/* Makes noise for rows of @width pixels, unless it is that already. Each random
 * byte stands for one of @values. Returns FALSE without the memory. */
gboolean lfx_noise_prepare (LfxNoise *noise, LfxPlaneOwner *owner, guint seed,
    gint cell_width, gint width, const guint16 values[256]);
const guint16 *lfx_noise_row (const LfxNoise *noise, gint cell_row);
