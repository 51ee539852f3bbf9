/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/gl/polar-grid.h"

/* The longest window, in pixels, that is sampled directly. */
#define DIRECT_WINDOW 20.0
#define RINGS_PER_WINDOW 40.0
#define MIN_RAYS 128
/* A GPU's logarithm cannot tell rings apart that grow more slowly. */
#define MIN_GROWTH 2e-4
/* A frame is narrow when it is more times as high as it is wide. */
#define NARROW 2.0

/* The light, and the size of the canvas, as the grid sees them. */
typedef struct {
  gdouble x, y, width, height;
} View;

static void
plan_direct (LfxPolarGrid *grid, const LfxFrameParams *canvas,
    const LfxLight *light, gdouble side)
{
  GstVideoRectangle *direct = &grid->direct;

  direct->x = (gint) CLAMP (light->x - side, 0, canvas->width);
  direct->y = (gint) CLAMP (light->y - side, 0, canvas->height);
  direct->w = (gint) CLAMP (light->x + side + 1, 0, canvas->width) - direct->x;
  direct->h = (gint) CLAMP (light->y + side + 1, 0, canvas->height) - direct->y;
  grid->needed = direct->w < canvas->width || direct->h < canvas->height;
}

/* Covers only the rays that meet the frame. */
static void
plan_rays (LfxPolarGrid *grid, const View *view, gboolean inside,
    gdouble per_unit, gint max_rays)
{
  gdouble middle = godrays_ray_through ((float) (view->width / 2 - view->x),
      (float) (view->height / 2 - view->y));
  gdouble least = inside ? -4 : 0, most = inside ? 4 : 0;

  for (gint corner = 0; corner < 4 && !inside; corner++) {
    gdouble x = (corner & 1 ? view->width : 0) - view->x;
    gdouble y = (corner & 2 ? view->height : 0) - view->y;
    gdouble turn =
        remainder (godrays_ray_through ((float) x, (float) y) - middle, 8);

    least = MIN (least, turn);
    most = MAX (most, turn);
  }
  grid->n_rays = (gint) CLAMP ((most - least) * per_unit, MIN_RAYS, max_rays);
  grid->first_ray = inside ? 0 : middle + least - 1e-5;
  grid->ray_spacing = (most - least + (inside ? 0 : 2e-5)) / (grid->n_rays - 1);
}

static gint
count_rings (const LfxPolarGrid *grid, gdouble first, gdouble last)
{
  return (gint) godrays_ring_at ((float) (MAX (last - first, 0) /
                                     grid->first_gap),
             (float) grid->growth) +
      3;
}

void
lfx_polar_grid_plan (LfxPolarGrid *grid, const LfxFrameParams *canvas,
    const LfxLight *light, gint max_side)
{
  const gdouble length = light->length;
  const gdouble direct_side = DIRECT_WINDOW / MAX (length, 1e-9);
  const gdouble stretch = MAX (canvas->height / (NARROW * canvas->width), 1);
  const View view = { (light->x + 0.5) * stretch, light->y + 0.5,
    canvas->width * stretch, canvas->height };
  /* The rings of the frame's nearest and farthest pixels. */
  const gdouble from_x = fabs (view.x - view.width / 2),
                from_y = fabs (view.y - view.height / 2);
  const gdouble nearest =
      MAX (from_x - view.width / 2, from_y - view.height / 2);
  const gdouble farthest =
      MAX (from_x + view.width / 2, from_y + view.height / 2);
  const gdouble lit =
      MIN (MAX (light->radius_x * stretch, light->radius_y), farthest);

  *grid = (LfxPolarGrid){ .stretch = stretch };
  plan_direct (grid, canvas, light, direct_side);
  if (!grid->needed)
    return;

  const gdouble window = MAX (length * lit, DIRECT_WINDOW);
  plan_rays (grid, &view, nearest < 2,
      lit * lfx_light_ray_density (light, window) / stretch, max_side);
  grid->first_table_ring = MAX (nearest, direct_side - 1);
  grid->first_sum_ring = (1 - length) * grid->first_table_ring;
  if (light->is_parallel)
    grid->first_sum_ring = MAX (grid->first_sum_ring, nearest);
  grid->first_gap = MAX (length * grid->first_sum_ring / RINGS_PER_WINDOW, 1);
  grid->sum_scale = 1024 / MAX (lit - grid->first_sum_ring, 1024);

  /* Past the last ring the table stays 0, because no window reaches the disc.
   */
  const gdouble last = MIN (farthest, (lit + 2) / MAX (1 - length, 1e-9));
  grid->growth = MAX (length / RINGS_PER_WINDOW, MIN_GROWTH) / 2;
  do {
    grid->growth *= 2;
    grid->n_sum_rings = count_rings (grid, grid->first_sum_ring, lit);
    grid->n_table_rings = count_rings (grid, grid->first_table_ring, last);
  } while (MAX (grid->n_sum_rings, grid->n_table_rings) > max_side);
}
