/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The geometry of one light in one frame. */
#pragma once

#include "effects/godrays/godrays.h"

/* The source's mean in a light's core, as it was when last seen. */
typedef struct {
  float cell[4];
  gboolean is_held; /* it stands in for what is there now */
} LfxCoreMemory;

typedef struct {
  /* In pixels, with the centre of the first at 0. It is never exactly on a
   * row, a column or a diagonal of pixels. */
  gdouble x, y;
  gdouble radius_x, radius_y; /* in pixels */
  gdouble length; /* the share of the way to it that a pixel gathers from */
  gdouble strength; /* 0 to 1, by its fade and how much it faces the camera */

  /* Parallel light is a very distant one, and enters the frame at this
   * distance, in frame heights. Nothing outside the frame lets it through. */
  gboolean is_parallel;
  gdouble entry;

  /* Beams are not gathered from the picture. Their rays are 1 everywhere, and
   * their shading map is all that shows. Their strength may pass 1. */
  gboolean is_beams;

  float heading[2], magnification; /* for godrays_bearing */
  float phases[4]; /* of the shimmer */
  guint streak_key;
  LfxCoreMemory *core; /* of a tracked lamp, or NULL */
} LfxLight;

/* @position is from 0 to 1 across the frame. */
LfxLight lfx_light_at (const LfxFrameParams *frame, const gdouble position[2]);
LfxLight lfx_light_from_direction (const LfxFrameParams *frame);
LfxLight lfx_light_parallel (const LfxFrameParams *frame);

/* Gives the light with this @index its own shimmer and streaks. */
void lfx_light_set_pattern (LfxLight *light, guint seed, guint index,
    gdouble shimmer_time);

/* The pixels whose occlusion matters. Rays outside the frame read its edge, so
 * this is never empty. */
GstVideoRectangle lfx_light_bounds (const LfxLight *light,
    const LfxFrameParams *frame);

/* How many rays a pixel needs, for a window of @window pixels. Sampling onto
 * rays and back blurs, which a long window hides and a short one shows. */
gdouble lfx_light_ray_density (const LfxLight *light, gdouble window);

/* Of an offset from the light, in frame heights. */
static inline float
lfx_light_bearing (const LfxLight *light, float x, float y)
{
  return godrays_bearing (x, y, light->heading[0], light->heading[1],
      light->magnification);
}

static inline float
lfx_light_shimmer (const LfxLight *light, const LfxRaysParams *params,
    float bearing)
{
  return params->shimmer > 0
      ? godrays_shimmer (bearing, (float) params->shimmer, light->phases[0],
            light->phases[1], light->phases[2], light->phases[3])
      : 1;
}

static inline float
lfx_light_streaks (const LfxLight *light, const LfxRaysParams *params,
    float bearing)
{
  return params->streaks > 0
      ? godrays_streaks (bearing, (float) params->streaks, light->streak_key)
      : 0;
}
