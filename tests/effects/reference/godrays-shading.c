/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The haze, tint and automatic gain of godrays. They are smooth, so they are
 * worked out on a polar grid, a finer one than the product's. */
#include "effects/reference/godrays.h"
#include "effects/scenes.h"

#define N_BEARINGS 480
#define N_RINGS 128
#define N_SAMPLES 512 /* along a ray */

/* The means of blocks of pixels: the colour of what is open in channels 0 to 2,
 * and how open it is in 3. */
typedef struct {
  Picture *cells;
  gint cell_width, cell_height;
} Source;

static void
average_block (const Rays *rays, const Source *source, gint column, gint row,
    gboolean premultiplied)
{
  const Picture *video = rays->scene->video;
  const gint left = column * source->cell_width;
  const gint top = row * source->cell_height;
  gdouble cell[4] = { 0 }, counts[4] = { 0 };

  for (gint y = top; y < MIN (top + source->cell_height, rays->height); y++) {
    const gboolean has_color = (y - top) % ((source->cell_height + 2) / 3) == 0;
    const gint video_row = y * video->height / rays->height;
    const gdouble v = (video_row + 0.5) / video->height;

    for (gint x = left; x < MIN (left + source->cell_width, rays->width); x++) {
      const gdouble u = (x + 0.5) / rays->width;
      const gdouble open = picture_at (rays->open, x, y)[0];

      for (gint c = 0; c < 3 && has_color; c++) {
        cell[c] += open * fmin (sample (video, u, v, c, FALSE), 1) *
            (premultiplied ? 1 : sample (video, u, v, 3, FALSE));
        counts[c]++;
      }
      cell[3] += open;
      counts[3]++;
    }
  }
  for (gint c = 0; c < 4; c++)
    picture_at (source->cells, column, row)[c] = cell[c] / counts[c];
}

static Source
reduce (const Rays *rays)
{
  const gint columns =
      (gint) CLAMP (sqrt (96.0 * 96 * rays->width / rays->height), 16, 576);
  const gboolean premultiplied =
      is_set_to (rays->e, "alpha-mode", "premultiplied");
  Source source = { NULL, (rays->width - 1) / columns + 1,
    (rays->height - 1) / (96 * 96 / columns) + 1 };

  source.cells = picture_new ((rays->width - 1) / source.cell_width + 1,
      (rays->height - 1) / source.cell_height + 1);
  FOR_EACH_PIXEL (source.cells, column, row)
    average_block (rays, &source, column, row, premultiplied);
  return source;
}

static Color
source_at (const Rays *rays, const Source *source, gdouble x, gdouble y)
{
  const gdouble u = x / rays->aspect * rays->width / source->cell_width /
      source->cells->width;
  const gdouble v =
      y * rays->height / source->cell_height / source->cells->height;

  if (rays->is_parallel && (x < 0 || y < 0 || x > rays->aspect || y > 1))
    return (Color){ 0 };
  return sample_color (source->cells, u, v, FALSE);
}

static void
find_core (Rays *rays, const Source *source)
{
  const gint n = 64;

  for (gint i = 0; i < n * n; i++) {
    const gint ring = i / n;
    const gdouble angle = 2 * G_PI * i / n, outward = (ring + 0.5) / n;
    const Color color =
        source_at (rays, source, rays->x + CORE * outward * cos (angle),
            rays->y + CORE * outward * sin (angle));

    for (gint c = 0; c < 4; c++)
      rays->core[c] += color.c[c] * 1.5 * (1 - outward * outward) / (n * n);
  }
}

static gdouble
bearing_of (gint column)
{
  return 2 * G_PI * ((column + 0.5) / N_BEARINGS - 0.5);
}

static gdouble
distance_of (const Rays *rays, gint ring)
{
  return lerp (rays->first_ring, rays->last_ring, (ring + 0.5) / N_RINGS);
}

/* The sum of the samples before @place, which may be inside one. */
static gdouble
sum_up_to (const Color sums[N_SAMPLES + 1], gdouble place, gint c)
{
  const gint i = CLAMP ((gint) place, 0, N_SAMPLES - 1);

  return lerp (sums[i].c[c], sums[i + 1].c[c], MAX (place - i, 0));
}

/* A ray's samples serve all of its rings. */
static void
gather (const Rays *rays, const Source *source, gint column, Picture *means)
{
  const gdouble angle =
      rays->heading + bearing_of (column) / rays->magnification;
  const gdouble first = (1 - rays->length) * rays->first_ring;
  const gdouble step = (rays->last_ring - first) / N_SAMPLES;
  const gdouble right = cos (angle), down = sin (angle);
  Color sums[N_SAMPLES + 1] = { 0 };

  for (gint i = 0; i < N_SAMPLES; i++) {
    const gdouble r = first + (i + 0.5) * step;
    const Color color =
        source_at (rays, source, rays->x + r * right, rays->y + r * down);

    for (gint c = 0; c < 4; c++)
      sums[i + 1].c[c] = sums[i].c[c] +
          rays_disc (rays, r * r) *
              lerp (color.c[c], rays->core[c], rays_core_share (rays, r * r));
  }
  for (gint ring = 0; ring < N_RINGS; ring++) {
    const gdouble r = distance_of (rays, ring), end = (r - first) / step;
    const gdouble start = end - MAX (rays->length * r / step, 1e-3);
    gdouble *mean = picture_at (means, column, ring);

    for (gint c = 0; c < 4; c++)
      mean[c] = (sum_up_to (sums, end, c) - sum_up_to (sums, start, c)) /
          (end - start);
    mean[3] *= rays_pattern (rays, bearing_of (column), r);
  }
}

static gdouble
brightest_of (const gdouble *color)
{
  return fmax (color[0], fmax (color[1], color[2]));
}

static void
find_haze (const Rays *rays, const Picture *means)
{
  enum {
    SPREAD = N_BEARINGS / 12
  };
  gdouble weights[2 * SPREAD + 1], total = 0;

  for (gint i = -SPREAD; i <= SPREAD; i++)
    total += weights[SPREAD + i] = exp (-0.5 * pow (3.0 * i / SPREAD, 2));
  for (gint ring = 0; ring < N_RINGS; ring++) {
    const gdouble share = rays->definition *
        lerp (0.85, 0.97, ramp (0, 0.2, distance_of (rays, ring)));
    gdouble around[N_BEARINGS + 2 * SPREAD], sums[N_BEARINGS];

    for (gint i = 0; i < N_BEARINGS + 2 * SPREAD; i++)
      around[i] =
          picture_at (means, fold (i - SPREAD, N_BEARINGS, TRUE), ring)[3];
    convolve (sums, N_BEARINGS, around, weights, 2 * SPREAD + 1);
    for (gint column = 0; column < N_BEARINGS; column++)
      picture_at (rays->shading, column, ring)[3] =
          share * sums[column] / total;
  }
}

static void
find_tints (Rays *rays, const Source *source, const Picture *means)
{
  const Color head = read_color (rays->e, "color");
  const Color tail = read_color (rays->e, "tail-color");
  const gdouble reach = read_number (rays->e, "reach");
  const gdouble source_color = read_number (rays->e, "source-color");
  gdouble all[3] = { 1e-6, 1e-6, 1e-6 };

  FOR_EACH_PIXEL (source->cells, x, y) {
    for (gint c = 0; c < 3; c++)
      all[c] += picture_at (source->cells, x, y)[c];
  }
  for (gint c = 0; c < 3; c++)
    rays->hue[c] = all[c] / brightest_of (all);
  FOR_EACH_PIXEL (means, column, ring) {
    const gdouble r = fmax (distance_of (rays, ring) - rays->entry, 0);
    const gdouble *mean = picture_at (means, column, ring);
    const gdouble gain = pow ((fmin (r, 4) + 0.03) / 0.33, 0.4 * reach);
    gdouble *tint = picture_at (rays->shading, column, ring), hue[3];

    for (gint c = 0; c < 3; c++)
      hue[c] = mean[c] + 5e-4 * rays->hue[c];

    const gdouble most = brightest_of (hue);
    const gdouble least = fmin (hue[0], fmin (hue[1], hue[2]));
    for (gint c = 0; c < 3; c++)
      tint[c] = gain *
          lerp (head.c[c], tail.c[c], tail.c[3] * ramp (0.1, 0.7, r)) *
          lerp (1, hue[c] / most, source_color * (1 + least / most));
    picture_at (rays->shafts, column, ring)[0] = fmax (mean[3] - tint[3], 0) *
        fmax (pixel_luma (tint), brightest_of (tint) / 2);
  }
}

void
rays_find_shading (Rays *rays)
{
  const gdouble across = fabs (rays->x - rays->aspect / 2);
  const gdouble down = fabs (rays->y - 0.5);
  const Source source = reduce (rays);
  g_autoptr (Picture) means = picture_new (N_BEARINGS, N_RINGS);

  rays->first_ring =
      hypot (fmax (across - rays->aspect / 2, 0), fmax (down - 0.5, 0));
  rays->last_ring = hypot (across + rays->aspect / 2, down + 0.5);
  rays->shading = picture_new (N_BEARINGS, N_RINGS);
  rays->shafts = picture_new (N_BEARINGS, N_RINGS);
  find_core (rays, &source);
  for (gint column = 0; column < N_BEARINGS; column++)
    gather (rays, &source, column, means);
  find_haze (rays, means);
  find_tints (rays, &source, means);
  g_free (source.cells);
}

Color
rays_look_up (const Rays *rays, const Picture *polar, gdouble u, gdouble v)
{
  const gdouble dx = u * rays->aspect - rays->x, dy = v - rays->y;
  const gdouble outward = (sqrt (dx * dx + dy * dy) - rays->first_ring) /
      (rays->last_ring - rays->first_ring);

  return sample_color (polar, rays_bearing (rays, dx, dy) / (2 * G_PI) + 0.5,
      CLAMP (outward, 0.5 / N_RINGS, 1 - 0.5 / N_RINGS), TRUE);
}

/* The share of the usual light that a scene of this brightness gets. */
static gdouble
share_of_scene (const Picture *grid)
{
  gdouble squares = 0, total = 1e-6, top = 0;

  FOR_EACH_PIXEL (grid, x, y) {
    const gdouble *cell = picture_at (grid, x, y);

    squares += cell[3] * cell[0] * cell[0];
    total += cell[3];
    top = fmax (top, cell[3] * cell[0]);
  }
  return fmin (fmax (sqrt (squares / total) / 0.4, 0.3 * top), 1);
}

gdouble
rays_auto_gain (const Rays *rays)
{
  const gboolean darken = is_set_to (rays->e, "blend", "darken");
  const gboolean covers = !is_set_to (rays->e, "alpha-mode", "keep");
  g_autoptr (Picture) luma = luma_of (rays->scene);
  g_autoptr (Picture) grid = grid_of (luma);
  gdouble least = 0.25, most = 60, opacity = 1e-3;

  FOR_EACH_PIXEL (luma, x, y)
    opacity = fmax (opacity, picture_at (luma, x, y)[3]);

  const gboolean is_cut_out = covers &&
      is_set_to (rays->e, "light-mode", "auto") &&
      scene_mean (grid, 3) < opacity / 2;
  const gdouble goal = rays_follow_camera (rays->e) && !is_cut_out
      ? 0.048 * share_of_scene (grid)
      : 0.048;
  const gdouble scale = covers && rays->shines_by_alpha ? 1 / opacity : 1;

  while (most > 1.001 * least) {
    const gdouble gain = sqrt (least * most);
    gdouble visible = 0, total = 0;

    FOR_EACH_PIXEL (grid, x, y) {
      const gdouble *cell = picture_at (grid, x, y), level = MIN (cell[0], 1);

      visible += lerp (covers, darken ? level : 1 - level, cell[3]) *
          shoulder (gain * scale *
              rays_look_up (rays, rays->shafts, (x + 0.5) / grid->width,
                  (y + 0.5) / grid->height)
                  .c[0]);
      total += covers ? 1 : cell[3];
    }
    *(visible < goal * total ? &least : &most) = gain;
  }
  return most;
}
