/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What the parts of godrays' reference share. Distances are in frame heights.
 */
#pragma once

#include "effects/reference/common.h"

#define CORE 0.12

typedef struct {
  GstElement *e;
  const Scene *scene;
  gdouble aspect;
  gint width, height; /* at which the rays are gathered */

  gdouble x, y; /* of the light, from the frame's top left corner */
  gdouble facing, length, radius, feather, definition;
  gboolean is_parallel;
  gdouble beams; /* their strength */
  gdouble heading, magnification, entry;
  gdouble shimmer, phases[4], streaks;
  guint32 streak_key;

  Picture *open; /* in channel 0 */
  gdouble presence;
  gboolean is_masked, shines_by_alpha;
  gdouble core[4], hue[3];
  /* Bearings across and distances down. The tint is in channels 0 to 2 and the
   * haze in 3; in shafts, the brightness that auto-intensity sees. */
  Picture *shading, *shafts;
  gdouble first_ring, last_ring;
} Rays;

/* Sets open and presence. */
void rays_find_transmittance (Rays *rays);
/* Sets core, hue, shading and shafts. */
void rays_find_shading (Rays *rays);
/* Shading or shafts, at a position from 0 to 1 in the frame. */
Color rays_look_up (const Rays *rays, const Picture *polar, gdouble u,
    gdouble v);
gdouble rays_auto_gain (const Rays *rays);

/* The luma that @share of the scene is above. */
gdouble rays_scene_level (const Rays *rays, gdouble share);
/* The beams' red, green and blue, before grain and intensity. */
Picture *rays_draw_beams (const Rays *rays);

/* Smooth noise from -1 to 1, with @n_cells heights around the light. */
gdouble rays_octave (const Rays *rays, gdouble bearing, guint32 n_cells);
gdouble rays_bearing (const Rays *rays, gdouble dx, gdouble dy);
gdouble rays_pattern (const Rays *rays, gdouble bearing, gdouble distance);

static inline gboolean
rays_follow_camera (GstElement *e)
{
  return is_set_to (e, "light-mode", "auto") ||
      is_set_to (e, "light-mode", "follow");
}

static inline gdouble
rays_disc (const Rays *rays, gdouble distance_squared)
{
  const gdouble per_area = 1 / MAX (rays->radius * rays->radius, DBL_MIN);
  const gdouble left =
      (1 - distance_squared * per_area) * (1 / (0.001 + rays->feather));
  const gdouble positive = MAX (left, 0), t = MIN (positive, 1);

  /* 1 - ramp (0.999 - feather, 1, share of the radius squared) */
  return t * t * (3 - 2 * t);
}

static inline gdouble
rays_core_share (const Rays *rays, gdouble distance_squared)
{
  return rays->definition * MAX (1 - distance_squared * (1 / (CORE * CORE)), 0);
}

static inline gdouble
shoulder (gdouble light)
{
  const gdouble rest = MAX (1 - light / 4, 0);

  return 1 - rest * rest * rest * rest;
}
