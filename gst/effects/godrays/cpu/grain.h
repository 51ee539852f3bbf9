/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* godrays_grain: a random byte for each pixel of the canvas, and how much light
 * it takes away there. */
#pragma once

#include "effects/godrays/cpu/cells.h"
#include "pixels/context.h"

/* Starts as zeros. */
typedef struct {
  const LfxRayCells *cells;
  gint n_lights;
  gdouble strength;
  guint key;
  LfxKeyedPlane random;
  LfxPlane columns; /* for each light, godrays_grain_ramp across the cells */
} LfxGrain;

/* Returns FALSE without the memory. */
gboolean lfx_grain_prepare (LfxGrain *grain, const LfxCpuContext *context,
    const LfxRayCells *cells, gint n_lights);

/* Row @y of the canvas, from an even address. */
const guint8 *lfx_grain_random (const LfxGrain *grain, gint y);

/* Where a cell is a pixel: takes it from row @y of the rays of @light. */
void lfx_grain_take (const LfxGrain *grain, gint light, gint y, guint16 *rays);

/* Else: the fraction of the light in each cell of row @y that a random byte of
 * 256 would take. @rolled_off is that light if it has been through
 * godrays_shoulder, or zeros. */
void lfx_grain_find_shares (const LfxGrain *grain, gint y,
    const guint16 *rolled_off, gdouble words_per_level, guint16 *shares);
