/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The gain of nightvision and nightgoggles, on pictures that are not black. */
#include "effects/reference/common.h"

gdouble
scene_luma (const Picture *grid)
{
  gdouble mean = 1;

  for (gint round = 0; round < 4; round++) {
    gdouble sum = 0, weight = 0;

    for (gint i = 0; i < grid->width * grid->height; i++) {
      sum += grid->pixels[i][3] * fmin (grid->pixels[i][0], fmin (6 * mean, 1));
      weight += grid->pixels[i][3];
    }
    mean = sum / weight;
  }
  return mean;
}

static int
brightest_first (const void *a, const void *b)
{
  const gdouble difference = *(const gdouble *) b - *(const gdouble *) a;

  return difference < 0 ? -1 : difference > 0;
}

static gdouble
highlights (const Picture *grid)
{
  const gdouble limit = fmin (6 * scene_luma (grid), 1);
  const gint n = grid->width * grid->height;
  g_autoptr (Picture) cells = picture_new (grid->width, grid->height);
  gdouble fifth = 0, sum = 0, taken = 0;

  FOR_EACH_PIXEL (grid, x, y) {
    gdouble *cell = picture_at (cells, x, y);

    cell[0] = fmin (picture_at (grid, x, y)[0], limit);
    cell[1] = picture_at (grid, x, y)[3] *
        pow (1 - pow ((x - 31.5) / 32, 2), 2) * (1 - pow ((y - 17.5) / 18, 2));
    fifth += cell[1] / 5;
  }
  qsort (cells->pixels, n, sizeof *cells->pixels, brightest_first);
  for (gint i = 0; i < n && taken < fifth; i++) {
    const gdouble weight = fmin (cells->pixels[i][1], fifth - taken);

    sum += weight * cells->pixels[i][0];
    taken += weight;
  }
  return sum / fifth;
}

static gdouble
gate (const Scene *scene, gdouble goal, gdouble left)
{
  Memory *memory = scene->memory;
  const gdouble last = memory->gain;
  const gdouble aim = scene->is_fading ? fmin (goal, last) : goal;
  const gdouble gain = exp (lerp (log (aim), log (last), left));

  if (scene->time - memory->flash_time >= 1)
    memory->before_flash = 0;
  memory->is_light_changing = TRUE;
  if (gain > 1.15 * goal) {
    memory->before_flash = fmax (memory->before_flash, last);
    memory->flash_time = scene->time;
    return goal * lerp (1.15, 1, ramp (1.15, 2, gain / goal));
  }

  const gdouble back = fmin (goal, memory->before_flash);
  if (back > gain && back == memory->before_flash)
    memory->before_flash = 0;
  memory->is_light_changing = back > gain || scene->is_fading;
  return fmax (back, gain);
}

gdouble
follow_gain (GstElement *e, const Scene *scene, const Picture *grid)
{
  Memory *memory = scene->memory;

  if (read_number (e, "auto-gain") == 0)
    return 1;

  const gboolean is_gated = read_number (e, "auto-gate") != 0;
  const gdouble left = decay (scene, read_number (e, "auto-gain-time"));
  const gdouble level = lerp (scene_luma (grid),
      fmax (highlights (grid), 1.45 * scene_luma (grid)),
      read_number (e, "auto-gain-peak"));
  const gdouble goal =
      fmin (fmax (read_number (e, "auto-gain-target") / level, 0.25),
          read_number (e, "auto-gain-max"));

  if (memory->gain == 0 || (is_gated && scene->is_cut)) {
    memory->before_flash = 0;
    memory->gain = goal;
  } else {
    memory->gain =
        is_gated ? gate (scene, goal, left) : lerp (goal, memory->gain, left);
  }
  return memory->gain;
}
