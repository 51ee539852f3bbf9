/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/gl/polar-grid.h"

/* The longest window, in pixels, that is sampled directly. */
#define NEAR_WINDOW 20.0
#define RINGS_PER_WINDOW 40.0

static void
plan_direct (LfxPolarGrid *grid, const LfxFrameParams *frame,
    const LfxLight *light, gdouble side)
{
  GstVideoRectangle *direct = &grid->direct;

  direct->x = (gint) CLAMP (light->x - side, 0, frame->width);
  direct->y = (gint) CLAMP (light->y - side, 0, frame->height);
  direct->w = (gint) CLAMP (light->x + side + 1, 0, frame->width) - direct->x;
  direct->h = (gint) CLAMP (light->y + side + 1, 0, frame->height) - direct->y;
  grid->needed = direct->w < frame->width || direct->h < frame->height;
}

/* Covers only the rays that meet the frame. */
static void
plan_rays (LfxPolarGrid *grid, const LfxFrameParams *frame,
    const LfxLight *light, gboolean inside, gdouble per_unit, gint max_rays)
{
  gdouble middle = godrays_ray_through ((float) (frame->width / 2.0 - light->x),
      (float) (frame->height / 2.0 - light->y));
  gdouble least = inside ? -4 : 0, most = inside ? 4 : 0;

  for (gint corner = 0; corner < 4 && !inside; corner++) {
    gdouble x = (corner & 1 ? frame->width : -1) - light->x;
    gdouble y = (corner & 2 ? frame->height : -1) - light->y;
    gdouble turn =
        remainder (godrays_ray_through ((float) x, (float) y) - middle, 8);

    least = MIN (least, turn);
    most = MAX (most, turn);
  }
  grid->n_rays = (gint) CLAMP ((most - least) * per_unit, 256, max_rays);
  grid->first_ray = inside ? 0 : middle + least - 1e-5;
  grid->ray_spacing = (most - least + (inside ? 0 : 2e-5)) / (grid->n_rays - 1);
}

static gint
count_rings (const LfxPolarGrid *grid, gdouble first, gdouble last)
{
  return (gint) godrays_ring_at ((float) MAX (last - first, 0),
             (float) grid->growth) +
      3;
}

void
lfx_polar_grid_plan (LfxPolarGrid *grid, const LfxFrameParams *frame,
    const LfxLight *light, gint max_side)
{
  const gdouble length = ((const LfxRaysParams *) frame->params)->length;
  const gdouble near_side = NEAR_WINDOW / MAX (length, 1e-9);
  /* The rings of the frame's nearest and farthest pixels. */
  const gdouble from_x = fabs (light->x - (frame->width - 1) / 2.0),
                from_y = fabs (light->y - (frame->height - 1) / 2.0);
  const gdouble nearest =
      MAX (from_x - frame->width / 2.0, from_y - frame->height / 2.0);
  const gdouble farthest =
      MAX (from_x + frame->width / 2.0, from_y + frame->height / 2.0);
  const gdouble lit = MIN (MAX (light->radius_x, light->radius_y), farthest);

  *grid = (LfxPolarGrid){ 0 };
  plan_direct (grid, frame, light, near_side);
  if (!grid->needed)
    return;

  gdouble window = MAX (length * lit, NEAR_WINDOW);
  plan_rays (grid, frame, light, nearest < 2,
      lit * lfx_light_ray_density (window), max_side);
  grid->taps_per_pixel = 1;
  grid->first_table_ring = MAX (nearest, near_side - 1);
  grid->first_sum_ring = (1 - length) * grid->first_table_ring;

  /* Past the last ring the table stays 0, because no window reaches the disc.
   */
  gdouble last = MIN (farthest, (lit + 2) / MAX (1 - length, 1e-9));
  grid->growth = length / RINGS_PER_WINDOW / 2;
  do {
    grid->growth *= 2;
    grid->n_sum_rings = count_rings (grid, grid->first_sum_ring, lit);
    grid->n_table_rings = count_rings (grid, grid->first_table_ring, last);
  } while (MAX (grid->n_sum_rings, grid->n_table_rings) > max_side);
}
