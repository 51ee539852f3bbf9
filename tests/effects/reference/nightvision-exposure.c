/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* nightvision up to the phosphor, before the picture is bent. */
#include "effects/reference/common.h"

enum {
  SLOPE,
  OFFSET,
  HALO,
  STEEPEST
};

static Picture *
sense (GstElement *e, const Scene *scene)
{
  const gdouble infrared = read_number (e, "infrared");
  Picture *signal = luma_of (scene);

  for (gint i = 0; i < signal->width * signal->height; i++) {
    const gdouble *rgb = scene->video->pixels[i], luma = signal->pixels[i][0];
    const gdouble warmth = 0.6 * rgb[0] + 1.55 * rgb[1] - 2.15 * rgb[2];
    const gdouble excess = MAX (fabs (warmth) - 0.04, 0);
    const gdouble change = warmth > 0 ? MIN (excess, 1) * MAX (1 - luma, 0)
                                      : -MIN (excess, 0.7 * luma);

    signal->pixels[i][0] = rgb[3] > 0 ? luma + infrared * change : 0;
  }
  return signal;
}

static gdouble
window_change (const Picture *signal, const Picture *last, gint x, gint y)
{
  gdouble sum = 0;

  for (gint i = 0; i < 28; i++) {
    const gint column = fold (x - 3 + i % 7, signal->width, FALSE),
               row = fold (y / 2 * 2 - 1 + i / 7, signal->height, FALSE);

    sum +=
        picture_at (signal, column, row)[0] - picture_at (last, column, row)[0];
  }
  return sum / 28;
}

/* The scene's memory owns the result. */
static const Picture *
denoise (GstElement *e, const Scene *scene, const Picture *grid)
{
  Memory *memory = scene->memory;
  const gdouble frames = 1 + 8 * read_number (e, "denoise");
  g_autoptr (Picture) last = memory->denoised;
  Picture *denoised = memory->denoised = sense (e, scene);

  if (!last || scene->is_cut || frames == 1) {
    memory->knows_noise = FALSE;
    return denoised;
  }

  const gdouble sigma = follow_camera_noise (scene, grid);
  g_autoptr (Picture) signal = sense (e, scene);

  if (sigma < 0.25 / 255)
    return denoised;
  FOR_EACH_PIXEL (signal, x, y) {
    const gdouble change =
        picture_at (signal, x, y)[0] - picture_at (last, x, y)[0];
    const gdouble still =
        fmin ((1.1 - fabs (window_change (signal, last, x, y)) / sigma) / 0.7,
            (5.5 - fabs (change) / sigma) / 2.1);

    picture_at (denoised, x, y)[0] -=
        change * (1 - 1 / frames) * CLAMP (still, 0, 1);
  }
  return denoised;
}

static gdouble
curve_gain (gdouble ratio)
{
  const gdouble gain = 0.35 + 0.65 * pow (1.05 / (ratio + 0.05), 0.75);

  return gain / pow (1 + pow (ratio * gain / 1.9, 8), 1 / 8.0);
}

static void
anchor_curve (GstElement *e, const Scene *scene, const Picture *grid)
{
  Memory *memory = scene->memory;
  const gdouble luma = fmax (scene_luma (grid), 0.5 / 255), exposure = 1 / luma;
  const gboolean is_switched = fabs (log (luma / memory->luma)) > log (1.25);
  const gdouble left = memory->exposure > 0 && !scene->is_cut && !is_switched
      ? decay (scene, read_number (e, "auto-gain-time"))
      : 0;
  gdouble before = 0, after = 0;

  for (gint i = 0; i < grid->width * grid->height; i++) {
    const gdouble ratio = fmin (grid->pixels[i][0] * exposure, 3.5);

    before += grid->pixels[i][3] * ratio;
    after += grid->pixels[i][3] * ratio * curve_gain (ratio);
  }
  if (memory->is_light_changing)
    memory->exposure *= memory->luma / luma;
  memory->luma = luma;
  memory->exposure = lerp (exposure, memory->exposure, left);
  memory->level = lerp (before / after, memory->level, left);
}

static Picture *
blur_cells (const Picture *cells)
{
  return gaussian (cells, 4, 2.0 / cells->height, 1);
}

/* For each cell, the weighted least-squares line through the curve. */
static Picture *
fit_lines (const Picture *grid, gdouble exposure)
{
  const gint n = grid->width * grid->height;
  g_autoptr (Picture) weights = picture_new (grid->width, grid->height);
  g_autoptr (Picture) terms = picture_new (grid->width, grid->height);

  for (gint i = 0; i < n; i++) {
    const gdouble *cell = grid->pixels[i];
    const gdouble x = cell[3] > 0 ? fmin (cell[0] * exposure, 40) : 1,
                  y = x * curve_gain (x);
    const gdouble values[4] = { x, y, x * x, x * y };

    weights->pixels[i][0] = fmax (cell[3], 1e-3);
    for (gint c = 0; c < 4; c++)
      terms->pixels[i][c] = weights->pixels[i][0] * values[c];
  }

  g_autoptr (Picture) totals = blur_cells (weights), sums = blur_cells (terms);
  Picture *lines = picture_new (grid->width, grid->height);
  for (gint i = 0; i < n; i++) {
    const gdouble *sum = sums->pixels[i], total = totals->pixels[i][0];
    const gdouble x = sum[0] / total, y = sum[1] / total,
                  damping = pow ((0.14 + 0.5 * ramp (2, 6, x)) * (x + 0.02), 2);
    const gdouble plain = (y + 1e-4 * curve_gain (0)) / (x + 1e-4);

    lines->pixels[i][SLOPE] = (sum[3] / total - x * y + damping * plain) /
        (sum[2] / total - x * x + damping);
    lines->pixels[i][OFFSET] = (y - lines->pixels[i][SLOPE] * x) / exposure;
  }
  return lines;
}

static Picture *
local_maps (GstElement *e, const Scene *scene, const Picture *grid)
{
  const gdouble share = read_number (e, "local-gain"),
                threshold = read_number (e, "halo-threshold");
  const gint n = grid->width * grid->height;

  if (share == 0)
    return NULL;
  anchor_curve (e, scene, grid);

  g_autoptr (Picture) lines = fit_lines (grid, scene->memory->exposure);
  g_autoptr (Picture) bright = picture_new (grid->width, grid->height);
  for (gint i = 0; i < n; i++)
    bright->pixels[i][0] = grid->pixels[i][3] *
        ramp (0.5 * threshold, 1.05 * threshold, grid->pixels[i][0]);

  g_autoptr (Picture) crowding = blur_cells (bright);
  for (gint i = 0; i < n; i++)
    lines->pixels[i][HALO] = crowding->pixels[i][0];

  const gdouble level = scene->memory->level;
  Picture *maps = blur_cells (lines);
  for (gint i = 0; i < n; i++) {
    gdouble *cell = maps->pixels[i];

    cell[SLOPE] = lerp (1, level * cell[SLOPE], share);
    cell[OFFSET] *= level * share;
    cell[HALO] = lerp (1, 1 / (1 + cell[HALO] / 0.05), share);
    cell[STEEPEST] = lerp (1, level * curve_gain (0), share);
  }
  return maps;
}

/* Takes @maps, which may be NULL. */
static Picture *
add_hot_spot (GstElement *e, const Scene *scene, Picture *maps)
{
  const gdouble share = read_number (e, "hot-spot"), aspect = aspect_of (scene);

  if (share == 0)
    return maps;
  if (!maps) {
    maps = picture_new (64, 36);
    for (gint i = 0; i < 64 * 36; i++)
      maps->pixels[i][SLOPE] = maps->pixels[i][HALO] =
          maps->pixels[i][STEEPEST] = 1;
  }
  FOR_EACH_PIXEL (maps, x, y) {
    const gdouble radius =
        hypot ((x - 31.5) / 64 * aspect, (y - 17.5) / 36) / sqrt (aspect);
    const gdouble lamp =
        lerp (1, 1.9 * pow (cos (atan (radius / 0.62)), 4), share);
    gdouble *cell = picture_at (maps, x, y);

    cell[SLOPE] *= lamp;
    cell[OFFSET] *= lamp;
    cell[STEEPEST] *= lerp (1, 1.9, share);
  }
  return maps;
}

static inline gdouble
map_at (const Picture *maps, const Picture *frame, gint x, gint y, gint map)
{
  return sample (maps, (x + 0.5) / frame->width, (y + 0.5) / frame->height, map,
      FALSE);
}

static gdouble
roll_off (gdouble light, gdouble shoulder)
{
  const gdouble over = light - (1 - shoulder), rise = 0.7 * shoulder;

  if (shoulder == 0 || over <= 0)
    return light;
  return 1 - shoulder + rise * (1 - pow (MAX (1 - over / (4 * rise), 0), 4));
}

static void
add_halo (GstElement *e, const Scene *scene, const Picture *luma,
    const Picture *local, gdouble auto_gain, Picture *light)
{
  const gdouble threshold = read_number (e, "halo-threshold");
  const gdouble strength =
      read_number (e, "halo") * pow (fmin (auto_gain, 1), 2);
  const gdouble knee = read_number (e, "auto-gain") != 0
      ? lerp (1, 0.02, ramp (0.6, 1.1, auto_gain))
      : 0.02;
  const gint n = luma->width * luma->height;

  if (strength == 0)
    return;

  g_autoptr (Picture) excess = picture_new (luma->width, luma->height);
  for (gint i = 0; i < n; i++)
    excess->pixels[i][0] = luma->pixels[i][3] *
        MAX (luma->pixels[i][0] - threshold, 0) / MAX (1 - threshold, 0.01);

  g_autoptr (Picture) blurred =
      gaussian (excess, 1, read_number (e, "halo-size"), scene->pixel_aspect);
  FOR_EACH_PIXEL (light, x, y) {
    const gdouble b = picture_at (blurred, x, y)[0];

    picture_at (light, x, y)[0] += strength * (1 + knee) * b / (b + knee) *
        (local ? map_at (local, light, x, y, HALO) : 1);
  }
}

const Picture *
reference_exposure (GstElement *e, const Scene *scene)
{
  Memory *memory = scene->memory;
  g_autoptr (Picture) luma = luma_of (scene), signal = sense (e, scene);
  g_autoptr (Picture) trail = memory->trail;
  Picture *grid = grid_of (signal), *light = luma_of (scene);
  const gdouble auto_gain = follow_gain (e, scene, grid),
                gain = read_number (e, "gain") * auto_gain;
  g_autoptr (Picture) local =
      add_hot_spot (e, scene, local_maps (e, scene, grid));
  const Picture *denoised = denoise (e, scene, grid);
  const gdouble shoulder = read_number (e, "shoulder");
  const gdouble left = decay (scene, read_number (e, "persistence"));

  FOR_EACH_PIXEL (light, x, y) {
    gdouble value = picture_at (denoised, x, y)[0];

    if (local)
      value = fmin (value * local->pixels[0][STEEPEST],
          value * map_at (local, light, x, y, SLOPE) +
              map_at (local, light, x, y, OFFSET));
    picture_at (light, x, y)[0] = roll_off (gain * value, shoulder);
  }
  add_halo (e, scene, luma, local, auto_gain, light);
  for (gint i = 0; i < light->width * light->height; i++)
    light->pixels[i][0] = MAX (light->pixels[i][0] * light->pixels[i][3],
        trail ? left * trail->pixels[i][0] : 0);

  g_free (memory->grid);
  memory->grid = grid;
  return memory->trail = light;
}
