/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The ribbon of random bytes that core/common-math.h describes. */
#pragma once

#include "core/plane.h"

/* Starts as zeros. */
typedef struct {
  LfxPlane ribbon;
  guint key;
  gint cell_width;
  guint8 map[256];
} LfxNoise;

/* Makes noise for rows of @width pixels, unless it is that already. Each
 * random byte is looked up in @map, if there is one. */
void lfx_noise_prepare (LfxNoise *noise, guint seed, gint cell_width,
    gint width, const guint8 map[256]);
void lfx_noise_release (LfxNoise *noise);
const guint8 *lfx_noise_row (const LfxNoise *noise, gint cell_row);
