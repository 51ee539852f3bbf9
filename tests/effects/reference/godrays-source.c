/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What lets the light of godrays through. */
#include "effects/reference/godrays.h"

typedef struct {
  gdouble luma, weight;
} Cell;

static gint
brightest_first (gconstpointer a, gconstpointer b)
{
  const gdouble first = ((const Cell *) a)->luma;
  const gdouble second = ((const Cell *) b)->luma;

  return (first < second) - (first > second);
}

/* The luma that @share of the scene, or of its part under the disc, is above.
 */
static gdouble
brightest (const Rays *rays, const Picture *grid, gboolean lit, gdouble share)
{
  const gint n = grid->width * grid->height;
  g_autofree Cell *cells = g_new0 (Cell, n);
  gdouble rest = 0;

  FOR_EACH_PIXEL (grid, x, y) {
    const gdouble dx = (x + 0.5) / grid->width * rays->aspect - rays->x;
    const gdouble dy = (y + 0.5) / grid->height - rays->y;
    const gdouble weight = picture_at (grid, x, y)[3] *
        (lit ? 1e-4 + rays->facing * rays_disc (rays, dx * dx + dy * dy) : 1);

    cells[y * grid->width + x] =
        (Cell){ MIN (picture_at (grid, x, y)[0], 1), weight };
    rest += share * weight;
  }
  qsort (cells, n, sizeof *cells, brightest_first);
  for (gint i = 0; i < n; i++) {
    rest -= cells[i].weight;
    if (rest < 0)
      return cells[i].luma;
  }
  return 0;
}

static void
meter (Rays *rays, const Picture *luma, gdouble *low, gdouble *high)
{
  g_autoptr (Picture) grid = grid_of (luma);
  const gdouble top = brightest (rays, grid, FALSE, 0.001);
  const gdouble median = brightest (rays, grid, TRUE, 0.5);
  const gdouble peak = brightest (rays, grid, TRUE, 0.001);

  rays->presence = ramp (0.18, 0.36,
      (top - brightest (rays, grid, FALSE, 0.98)) / (top + 0.1));
  if (read_number (rays->e, "auto-threshold") != 0) {
    *high = fmax (brightest (rays, grid, TRUE, 0.01), lerp (median, peak, 0.3));
    *low = fmin (0.94 * *high - 0.02,
        fmax (brightest (rays, grid, TRUE, 0.14), lerp (median, peak, 0.1)));
  }
}

static void
open_by_brightness (Rays *rays, Picture *open)
{
  GstElement *e = rays->e;
  const gboolean premultiplied = is_set_to (e, "alpha-mode", "premultiplied");
  gdouble low = read_number (e, "threshold") - read_number (e, "softness");
  gdouble high = read_number (e, "threshold") + read_number (e, "softness");

  if (read_number (e, "auto-threshold") != 0 ||
      read_number (e, "auto-intensity") != 0)
    meter (rays, open, &low, &high);
  for (gint i = 0; i < open->width * open->height; i++) {
    gdouble *pixel = open->pixels[i];

    pixel[0] = pixel[3] *
        ramp (low, high, pixel[0] / (premultiplied ? MAX (pixel[3], 1e-6) : 1));
  }
}

static void
open_by_mask (GstElement *e, Picture *open, gint channel)
{
  const gdouble threshold = read_number (e, "mask-threshold");
  const gdouble softness = read_number (e, "mask-softness");

  for (gint i = 0; i < open->width * open->height; i++) {
    const gdouble value = MIN (open->pixels[i][channel], 1);

    open->pixels[i][0] = 1 -
        (threshold > 0
                ? ramp (threshold - softness, threshold + softness, value)
                : value);
  }
}

static gdouble
open_at (const Picture *open, gint x, gint y)
{
  return picture_at (open, fold (x, open->width, FALSE),
      fold (y, open->height, FALSE))[0];
}

/* Stretches, outlines and frames @areas. */
static Picture *
finish (const Rays *rays, const Picture *areas)
{
  const gdouble edges = read_number (rays->e, "edges");
  const gint d = (gint) MAX (round (rays->height / 240.0), 1);
  const gboolean framed =
      rays->is_parallel && !is_set_to (rays->e, "output", "occlusion");
  g_autoptr (Picture) in = picture_new (rays->width, rays->height);
  Picture *out = picture_new (rays->width, rays->height);

  FOR_EACH_PIXEL (in, x, y)
    picture_at (in, x, y)[0] =
        sample (areas, (x + 0.5) / in->width, (y + 0.5) / in->height, 0, FALSE);
  FOR_EACH_PIXEL (in, x, y) {
    const gdouble outline =
        fabs (open_at (in, x + d, y) - open_at (in, x - d, y)) +
        fabs (open_at (in, x, y + d) - open_at (in, x, y - d));

    if (!framed || (x > 0 && y > 0 && x < in->width - 1 && y < in->height - 1))
      picture_at (out, x, y)[0] =
          lerp (open_at (in, x, y), MIN (outline, 1), edges);
  }
  return out;
}

void
rays_find_transmittance (Rays *rays)
{
  GstElement *e = rays->e;
  const Picture *mask = rays->scene->mask;
  const gboolean invert = read_number (e, "mask-invert") != 0;
  const gboolean automatic = is_set_to (e, "mask-channel", "auto");
  gboolean by_alpha = is_set_to (e, "mask-channel", "alpha");
  g_autoptr (Picture) open = luma_of (mask ? &(Scene){ mask } : rays->scene);

  rays->presence = 1;
  for (gint i = 0; i < open->width * open->height; i++)
    by_alpha |= automatic && mask && open->pixels[i][3] < 1;
  if (by_alpha || mask)
    open_by_mask (e, open, by_alpha ? 3 : 0);
  else
    open_by_brightness (rays, open);
  for (gint i = 0; i < open->width * open->height && invert; i++)
    open->pixels[i][0] = 1 - open->pixels[i][0];
  rays->open = finish (rays, open);
}
