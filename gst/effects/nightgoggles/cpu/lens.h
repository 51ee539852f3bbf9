/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Where the lenses are, so that the CPU reads and blends no more than it must.
 */
#pragma once

#include "effects/nightgoggles/nightgoggles.h"
#include "kernels/workers.h"

typedef enum {
  LFX_ZONE_OUTSIDE,
  LFX_ZONE_RIM,
  LFX_ZONE_INSIDE
} LfxZone;

/* Starts as zeros. */
typedef struct {
  const LfxGogglesParams *params;
  gint width, height;
  LfxPlane distances; /* holds the three arrays */
  float *across; /* for each column */
  float *nearest, *farthest; /* of those, for each block of columns */
} LfxLens;

void lfx_lens_prepare (LfxLens *lens, const LfxFrameParams *frame);
void lfx_lens_release (LfxLens *lens);

/* The columns outside which @rows show no lens. */
LfxSpan lfx_lens_extent (const LfxLens *lens, LfxSpan rows);

typedef struct {
  LfxSpan columns;
  LfxZone zone;
} LfxRun;

/* Cuts @columns, which start where an extent may, into runs that are of one
 * zone in all of @rows. Returns how many. */
gint lfx_lens_find_runs (const LfxLens *lens, LfxSpan rows, LfxSpan columns,
    LfxRun *runs);

/* How much of each pixel is inside, from 0 to 0xffff. */
void lfx_lens_cover (const LfxLens *lens, gint y, LfxSpan columns,
    guint16 *cover);
