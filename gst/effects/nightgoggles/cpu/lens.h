/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Where the lenses are, so that the CPU reads and blends no more than it must.
 * Rows and columns count square cells, which may be pixels. */
#pragma once

#include "dsp/target.h"
#include "effects/nightgoggles/nightgoggles.h"
#include "pixels/context.h"

typedef enum {
  LFX_ZONE_OUTSIDE,
  LFX_ZONE_RIM,
  LFX_ZONE_INSIDE
} LfxZone;

/* Starts as zeros. */
typedef struct {
  const LfxGogglesParams *params;
  const LfxFrameParams *frame;
  gint shift; /* a cell is 1 << shift pixels a side */
  gint width;
  LfxPlane distances; /* holds the three arrays */
  float *across; /* for each column */
  float *nearest, *farthest; /* of those, for each block of columns */
  LfxPlane extents; /* for each block of rows of pixels */
  gint widest; /* of those */
} LfxLens;

/* Returns FALSE without the memory. */
gboolean lfx_lens_prepare (LfxLens *lens, const LfxCpuContext *context,
    const LfxGogglesParams *params, gint shift);

/* The columns, from a multiple of 32, outside which @rows show no lens. Both
 * count pixels. */
LfxSpan lfx_lens_extent (const LfxLens *lens, LfxSpan rows);

typedef struct {
  LfxSpan columns;
  LfxZone zone;
} LfxRun;

/* Cuts the frame's width into runs that are of one zone in all of @rows.
 * Returns how many. */
gint lfx_lens_find_runs (const LfxLens *lens, LfxSpan rows, LfxRun *runs);

/* The fraction of each cell that is inside. */
void lfx_lens_find_inside (const LfxLens *lens, gint y, LfxSpan columns,
    guint16 *inside);

LFX_DECLARE_VARIANTS (lfx_lens_weigh, guint16 *inside, const float *across,
    float down, float radius, float edge, gint n);
#define lfx_lens_weigh LFX_PICK_VARIANT (lfx_lens_weigh)
