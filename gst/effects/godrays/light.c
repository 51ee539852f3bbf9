/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/light.h"

#define RADIANS(degrees) ((degrees) *G_PI / 180)

/* A light more frames away than this adds nothing that shows. */
#define MAX_OFFSET 4000

static gdouble
project (const LfxRaysParams *params, gdouble aspect, gdouble position[2])
{
  gdouble azimuth = RADIANS (params->light_azimuth);
  gdouble elevation = RADIANS (params->light_elevation);
  gdouble forward = cos (elevation) * cos (azimuth);
  gdouble depth = 2 * tan (RADIANS (params->field_of_view) / 2) * forward;
  gdouble right = cos (elevation) * sin (azimuth) / aspect,
          up = sin (elevation);

  if (MAX (fabs (right), fabs (up)) >= MAX_OFFSET * depth)
    return 0;
  position[0] = 0.5 + right / depth;
  position[1] = 0.5 - up / depth;
  return forward;
}

static void
move_shimmer (LfxLight *light, const LfxFrameParams *frame)
{
  static const gdouble paces[4] = { 0.53, -0.87, 1.21, -1.63 };
  const LfxRaysParams *params = (const LfxRaysParams *) frame->params;

  for (guint i = 0; i < 4; i++) {
    gdouble start = lfx_noise_byte (i, lfx_hash (params->seed));
    light->phases[i] =
        (float) fmod (start + paces[i] * params->shimmer_speed * frame->time,
            2 * G_PI);
  }
}

void
lfx_light_advance (LfxLight *light, const LfxFrameParams *frame,
    const LfxLumaGrid *luma_grid)
{
  const LfxRaysParams *params = (const LfxRaysParams *) frame->params;
  gdouble position[2] = { params->light_x, params->light_y }, facing = 1;

  if (params->light_mode == LFX_LIGHT_TRACK)
    facing = lfx_tracker_follow (&light->tracker, luma_grid,
        lfx_frame_decay (frame, params->track_time), frame->restart, position);
  else
    light->tracker.running = FALSE;
  if (params->light_mode == LFX_LIGHT_DIRECTION)
    facing = project (params, frame->aspect, position);

  light->x = (round ((position[0] * frame->width - 0.5) * 256) + 0.25) / 256;
  light->y = (round ((position[1] * frame->height - 0.5) * 256) + 0.125) / 256;
  light->radius_y = params->light_size / 2 * frame->height;
  light->radius_x = light->radius_y / lfx_frame_pixel_aspect (frame);
  light->strength = params->intensity * facing;
  move_shimmer (light, frame);
}

void
lfx_light_bounds (const LfxLight *light, const LfxFrameParams *frame,
    gint bounds[4])
{
  for (gssize side = 0; side < 2; side++) {
    /* A little wide, for rounding and for interpolation. */
    gdouble outward = side ? 1.01 : -1.01;
    gdouble x = light->x + outward * (light->radius_x + 3);
    gdouble y = light->y + outward * (light->radius_y + 3);

    bounds[2 * side] = (gint) CLAMP (x, 0, frame->width - 1);
    bounds[2 * side + 1] = (gint) CLAMP (y, 0, frame->height - 1);
  }
}

gdouble
lfx_light_ray_density (gdouble window)
{
  return CLAMP (9 / sqrt (window), 0.6, 3);
}
