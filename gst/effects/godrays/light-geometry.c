/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/light-geometry.h"

#define RADIANS(degrees) ((degrees) *G_PI / 180)

/* A light more frames away than this adds nothing that shows. */
#define MAX_OFFSET 4000

/* Parallel light is this many diagonals of the frame away. Its rays part by
 * 0.6 degrees at most, and single precision still resolves their pixels. */
#define PARALLEL_DISTANCE 100
/* The bearings of parallel rays span this angle across a diagonal. */
#define PARALLEL_SPAN 5

LfxLight
lfx_light_at (const LfxFrameParams *frame, const gdouble position[2])
{
  const LfxRaysParams *params = lfx_rays_params (frame);
  const gdouble radius = params->light_size / 2 * frame->height;

  return (LfxLight){
    .x = (round ((position[0] * frame->width - 0.5) * 256) + 0.25) / 256,
    .y = (round ((position[1] * frame->height - 0.5) * 256) + 0.125) / 256,
    .radius_x = radius / lfx_frame_pixel_aspect (frame),
    .radius_y = radius,
    .length = params->length,
    .strength = 1,
    .heading = { 1, 0 },
    .magnification = 1,
  };
}

LfxLight
lfx_light_from_direction (const LfxFrameParams *frame)
{
  const LfxRaysParams *params = lfx_rays_params (frame);
  const gdouble azimuth = RADIANS (params->light_azimuth);
  const gdouble elevation = RADIANS (params->light_elevation);
  const gdouble forward = cos (elevation) * cos (azimuth);
  const gdouble depth = 2 * tan (RADIANS (params->field_of_view) / 2) * forward;
  const gdouble right = cos (elevation) * sin (azimuth) / frame->aspect;
  const gdouble up = sin (elevation);
  const gboolean shows = MAX (fabs (right), fabs (up)) < MAX_OFFSET * depth;
  LfxLight light = lfx_light_at (frame,
      shows ? (gdouble[]){ 0.5 + right / depth, 0.5 - up / depth }
            : (gdouble[]){ params->light_x, params->light_y });

  light.strength = shows ? forward : 0;
  return light;
}

LfxLight
lfx_light_parallel (const LfxFrameParams *frame)
{
  const gdouble angle = RADIANS (lfx_rays_params (frame)->light_angle);
  const gdouble right = sin (angle), down = cos (angle);
  const gdouble distance = PARALLEL_DISTANCE * hypot (frame->aspect, 1);
  LfxLight light = lfx_light_at (frame,
      (gdouble[]){ 0.5 - distance * right / frame->aspect,
          0.5 - distance * down });

  /* The whole frame is in the middle of the disc. */
  light.radius_y = 1000 * distance * frame->height;
  light.radius_x = light.radius_y / lfx_frame_pixel_aspect (frame);
  light.length /= distance;
  light.is_parallel = TRUE;
  light.entry = distance - (fabs (right) * frame->aspect + fabs (down)) / 2;
  light.heading[0] = (float) right;
  light.heading[1] = (float) down;
  light.magnification = PARALLEL_SPAN * PARALLEL_DISTANCE;
  return light;
}

void
lfx_light_set_pattern (LfxLight *light, guint seed, guint index,
    gdouble shimmer_time)
{
  static const gdouble paces[4] = { 0.53, -0.87, 1.21, -1.63 };

  for (guint i = 0; i < 4; i++) {
    gdouble start = lfx_noise_byte (4 * index + i, lfx_hash (seed));

    light->phases[i] = (float) fmod (start + paces[i] * shimmer_time, 2 * G_PI);
  }
  light->streak_key = lfx_hash (lfx_hash (seed) + index + 1);
}

GstVideoRectangle
lfx_light_bounds (const LfxLight *light, const LfxFrameParams *frame)
{
  /* A little wide, for rounding and for interpolation. */
  const gdouble across = 1.01 * (light->radius_x + 3);
  const gdouble down = 1.01 * (light->radius_y + 3);
  const gint left = (gint) CLAMP (light->x - across, 0, frame->width - 1);
  const gint top = (gint) CLAMP (light->y - down, 0, frame->height - 1);

  return (GstVideoRectangle){ left, top,
    (gint) CLAMP (light->x + across, 0, frame->width - 1) + 1 - left,
    (gint) CLAMP (light->y + down, 0, frame->height - 1) + 1 - top };
}

gdouble
lfx_light_ray_density (const LfxLight *light, gdouble window)
{
  return CLAMP (9 / sqrt (window), light->is_parallel ? 1 : 0.6, 3);
}
