/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The beams of godrays, at every pixel. */
#include "effects/reference/godrays.h"

#define N_BEARINGS 400 /* in half a circle */
#define N_RINGS 200

/* Bearings across and distances down. */
static Picture *
cast_shadows (const Rays *rays, gdouble aim)
{
  const gdouble span = rays->last_ring - rays->first_ring;
  Picture *shadows = picture_new (N_BEARINGS, N_RINGS);
  gdouble sums[N_BEARINGS] = { 0 };

  for (gint ring = 0; ring < N_RINGS; ring++) {
    const gdouble r = rays->first_ring + span * (ring + 0.5) / N_RINGS;
    gdouble most = 0.1 * (ring + 1);

    for (gint i = 0; i < N_BEARINGS; i++) {
      const gdouble angle = aim + G_PI * ((i + 0.5) / N_BEARINGS - 0.5);

      sums[i] += sample (rays->open, (rays->x + r * cos (angle)) / rays->aspect,
          rays->y + r * sin (angle), 0, FALSE);
      most = fmax (most, sums[i]);
    }
    for (gint i = 0; i < N_BEARINGS; i++)
      picture_at (shadows, i, ring)[0] = ramp (0.5, 1, sums[i] / most);
  }
  return shadows;
}

Picture *
rays_draw_beams (const Rays *rays)
{
  GstElement *e = rays->e;
  const gdouble aim = atan2 (0.5 - rays->y, rays->aspect / 2 - rays->x);
  const gdouble cone =
      fmin (1.5 / hypot (0.5 - rays->y, rays->aspect / 2 - rays->x), 1.4);
  const gdouble level = read_number (e, "auto-intensity") != 0
      ? rays_scene_level (rays, 0.1)
      : 0.5;
  const gdouble source_color = read_number (e, "source-color");
  const Color head = read_color (e, "color"),
              tail = read_color (e, "tail-color");
  g_autoptr (Picture) shadows =
      rays->is_masked ? cast_shadows (rays, aim) : NULL;
  Picture *out = picture_new (rays->width, rays->height);

  FOR_EACH_PIXEL (out, x, y) {
    const gdouble dx = (x + 0.5) / out->width * rays->aspect - rays->x;
    const gdouble dy = (y + 0.5) / out->height - rays->y;
    const gdouble r = hypot (dx, dy), bearing = atan2 (dy, dx);
    const gdouble turn = remainder (bearing - aim, 2 * G_PI);
    const gdouble way = r - rays->first_ring;
    const gdouble share = way / (rays->last_ring - rays->first_ring);
    const gdouble pattern =
        0.5 * ramp (0, 0.15, r) * rays_octave (rays, bearing, 57) +
        0.33 * ramp (0.1, 0.4, r) * rays_octave (rays, bearing, 145) +
        0.17 * ramp (0.3, 0.7, r) * rays_octave (rays, bearing, 251);
    const gdouble light = rays->beams * level * ramp (-0.3, 0.6, pattern) *
        (1 - ramp (0, cone, fabs (turn))) * (1 - ramp (-0.1, 0.85, share)) *
        rays_pattern (rays, bearing, 0) *
        (shadows ? sample (shadows, turn / G_PI + 0.5, share, 0, FALSE) : 1);

    for (gint c = 0; c < 3; c++)
      picture_at (out, x, y)[c] = light *
          lerp (1, rays->hue[c], source_color / 2) *
          lerp (head.c[c], tail.c[c], tail.c[3] * ramp (0.1, 0.7, way));
  }
  return out;
}
