/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What lets the light of godrays through. */
#include "effects/reference/godrays.h"
#include "effects/scenes.h"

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

typedef enum {
  IN_SCENE,
  IN_DISC,
  IN_CORE
} Part;

/* The luma that @share of a @part is above. */
static gdouble
brightest (const Rays *rays, const Picture *grid, Part part, gdouble share)
{
  const gint n = grid->width * grid->height;
  g_autofree Cell *cells = g_new0 (Cell, n);
  gdouble rest = 0;

  FOR_EACH_PIXEL (grid, x, y) {
    const gdouble dx = (x + 0.5) / grid->width * rays->aspect - rays->x;
    const gdouble dy = (y + 0.5) / grid->height - rays->y;
    const gdouble weights[] = { [IN_SCENE] = 1,
      [IN_DISC] = 1e-4 + rays->facing * rays_disc (rays, dx * dx + dy * dy),
      [IN_CORE] =
          rays->facing * fmax (1 - (dx * dx + dy * dy) / (CORE * CORE), 0) };
    const gdouble weight = picture_at (grid, x, y)[3] * weights[part];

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

gdouble
rays_scene_level (const Rays *rays, gdouble share)
{
  g_autoptr (Picture) luma = luma_of (rays->scene);
  g_autoptr (Picture) grid = grid_of (luma);

  return brightest (rays, grid, IN_SCENE, share);
}

static gdouble
detail_of (const Picture *grid)
{
  gdouble detail = 0;

  FOR_EACH_PIXEL (grid, x, y) {
    if (x % (grid->width - 1) == 0 || y % (grid->height - 1) == 0)
      continue;
    for (gint down = 0; down < 2; down++) {
      const gdouble *a = picture_at (grid, x - !down, y - down);
      const gdouble *b = picture_at (grid, x, y);
      const gdouble *c = picture_at (grid, x + !down, y + down);

      detail =
          fmax (detail, a[3] * b[3] * c[3] * fabs (a[0] - 2 * b[0] + c[0]));
    }
  }
  return detail;
}

static gdouble
presence_in (const Rays *rays, const Picture *grid)
{
  const gdouble top = brightest (rays, grid, IN_SCENE, 0.001);
  const gboolean has_ground =
      !is_set_to (rays->e, "alpha-mode", "keep") && scene_mean (grid, 3) < 0.98;
  const gdouble bottom =
      has_ground ? 0 : brightest (rays, grid, IN_SCENE, 0.98);
  const gdouble smoothness =
      has_ground ? 0 : 1 - ramp (0.04, 0.12, detail_of (grid) / (top + 0.1));

  return ramp (0.18, 0.36, (top - bottom) / (top + 0.1) - 0.25 * smoothness) *
      ramp (0.02, 0.1, top);
}

static void
meter (Rays *rays, const Picture *luma, gdouble *low, gdouble *high)
{
  g_autoptr (Picture) grid = grid_of (luma);
  const gdouble median = brightest (rays, grid, IN_DISC, 0.5);
  const gdouble peak = brightest (rays, grid, IN_DISC, 0.001);
  const gdouble least = lerp (median, peak, 0.1);
  const gdouble lamp =
      is_set_to (rays->e, "light-mode", "track") || rays_follow_camera (rays->e)
      ? fmax (brightest (rays, grid, IN_CORE, 0.1), least)
      : 1;

  rays->presence = presence_in (rays, grid);
  if (read_number (rays->e, "auto-threshold") != 0) {
    *high =
        fmax (brightest (rays, grid, IN_DISC, 0.01), lerp (median, peak, 0.3));
    *low = fmin (0.94 * fmin (*high, lamp) - 0.02,
        fmax (brightest (rays, grid, IN_DISC, 0.14), least));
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
  rays->is_masked = by_alpha || mask;
  rays->shines_by_alpha = !mask && by_alpha == invert;
  if (rays->is_masked)
    open_by_mask (e, open, by_alpha ? 3 : 0);
  else
    open_by_brightness (rays, open);
  for (gint i = 0; i < open->width * open->height && invert; i++)
    open->pixels[i][0] = 1 - open->pixels[i][0];
  rays->open = finish (rays, open);
}
