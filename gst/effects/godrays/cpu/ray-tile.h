/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Running sums along a tile of rays.
 *
 * The canvas is cut into four wedges by the diagonals through the light. In
 * each the rows (columns, in the side wedges) are taken outward from the light:
 * step 0 is the first. Each row is sampled where the rays cross it, and a
 * window of rows slides along behind. */
#pragma once

#include "dsp/resample.h"
#include "pixels/workers.h"

#include <math.h>

/* The pattern is a table over the rays' slopes, of at most this many levels. */
#define LFX_MAX_PATTERN_SLOPES 2049

typedef struct {
  const LfxPlane *open; /* its rows run across the rays */
  const LfxPlane *rays; /* the result, laid out alike */
  /* A row of the first has 1 << shift samples for each of the result's pixels,
   * which the rest counts in. */
  gint shift;
  gboolean is_deep;
  gint first_row, direction;
  gint first_open_step; /* nothing before it lets light through */
  gdouble first_distance; /* of step 0 from the light, between 0 and 1 */
  gdouble center; /* the light's position along a row */
  /* The squared size of a pixel in light radii, along the rays and across. */
  gdouble area_along, area_across;
  gdouble length, falloff;

  gdouble core_area; /* the core's squared radius, in light radii */
  guint16 core, definition; /* a sample, and a fraction */

  gint n_slopes; /* 0 without a pattern */
  LfxLine slopes;
  gboolean has_streaks;
  /* At the light, if there are streaks, and from the core's rim on. */
  guint16 inner[LFX_MAX_PATTERN_SLOPES + LFX_PADDING];
  guint16 outer[LFX_MAX_PATTERN_SLOPES + LFX_PADDING];
} LfxWedge;

typedef struct {
  const LfxWedge *wedge;
  LfxSpan steps;
  /* The tile draws the slopes from rays.start / per_slope up to rays.end /
   * per_slope. With a per_slope of 0 it draws the whole wedge, and aims new
   * rays at the pixels of each row, which is exact but repeats the window. */
  LfxSpan rays;
  gint per_slope;
} LfxRayTile;

void lfx_ray_tile_draw (const LfxRayTile *tile, LfxWorker *worker);

/* The word that the rays reach where all is open. Their pattern can nearly
 * double it. */
static inline gint
lfx_rays_one (gboolean is_deep)
{
  return is_deep ? LFX_LEVEL_ONE : 255 << 6;
}

/* The pixels of a row of @size whose positions are from @start up to @end. */
static inline LfxSpan
lfx_pixels_between (gdouble start, gdouble end, gint size)
{
  return (LfxSpan){ (gint) ceil (CLAMP (start, 0, size)),
    (gint) ceil (CLAMP (end, 0, size)) };
}
