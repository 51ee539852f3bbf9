/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Running sums along a fan of rays.
 *
 * The frame is cut into four wedges by the diagonals through the light. In each
 * the rows (columns, in the side wedges) are taken outward from the light:
 * step 0 is the first. Each row is sampled where the rays cross it, and a
 * window of rows slides along behind. */
#pragma once

#include "pixels/workers.h"

#include <math.h>

/* The shimmer at evenly spaced slopes from -1 to 1, where 1 << 14 is 1. */
#define LFX_SHIMMER_SLOPES 257

typedef struct {
  const LfxPlane *open; /* its rows run across the rays */
  gboolean is_deep; /* it holds words, not bytes */
  const LfxPlane *rays; /* the result, laid out alike */
  gint first_row, direction;
  gdouble first_distance; /* of step 0 from the light, between 0 and 1 */
  gdouble center; /* the light's position along a row */
  /* The squared size of a pixel in light radii, along the rays and across. */
  gdouble reach_along, reach_across;
  gdouble length, falloff;
  gboolean shimmers;
  guint16 shimmer[LFX_SHIMMER_SLOPES + LFX_PADDING];
} LfxWedge;

typedef struct {
  const LfxWedge *wedge;
  LfxSpan steps;
  /* The fan draws the slopes from rays.start / per_slope up to rays.end /
   * per_slope. With a per_slope of 0 it draws the whole wedge, and aims new
   * rays at the pixels of each row, which is exact but repeats the window. */
  LfxSpan rays;
  gint per_slope;
} LfxRayTile;

void lfx_ray_tile_draw (const LfxRayTile *fan, LfxWorker *worker);

/* The pixels of a row of @size whose positions are from @start up to @end. */
static inline LfxSpan
lfx_pixels_between (gdouble start, gdouble end, gint size)
{
  return (LfxSpan){ (gint) ceil (CLAMP (start, 0, size)),
    (gint) ceil (CLAMP (end, 0, size)) };
}
