/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#pragma once

#include "core/effect.h"
#include "core/image.h"
#include "core/mask.h"
#include "effects/godrays/godrays-math.h"

enum {
  LFX_CHANNEL_AUTO,
  LFX_CHANNEL_ALPHA,
  LFX_CHANNEL_LUMA
};

enum {
  LFX_LIGHT_FIXED,
  LFX_LIGHT_DIRECTION,
  LFX_LIGHT_TRACK,
  LFX_LIGHT_PARALLEL,
  LFX_LIGHT_AUTO,
  LFX_LIGHT_FOLLOW
};

enum {
  LFX_QUALITY_FULL,
  LFX_QUALITY_FAST
};

#define LFX_MAX_LIGHTS 4

typedef struct {
  LfxParams base;
  gdouble light_x, light_y, length, intensity, light_size, feather, noise;
  guint seed, color;
  LfxImage *color_image;
  gint blend, output, mask_channel;
  gboolean mask_invert;
  gdouble threshold, softness;
  gint light_mode;
  gdouble light_azimuth, light_elevation, field_of_view, track_time;
  gdouble shimmer, shimmer_speed;
  gdouble light_angle;
  guint lights, tail_color;
  gboolean track_motion, auto_threshold, auto_intensity;
  gdouble definition, reach, streaks, source_color, edges;
  gdouble mask_threshold, mask_softness;
  gint alpha_mode, quality;
  gdouble beams, opacity;
  gboolean keep_bars;
} LfxRaysParams;

extern const LfxEffect lfx_godrays;

static inline const LfxRaysParams *
lfx_rays_params (const LfxFrameParams *frame)
{
  return (const LfxRaysParams *) frame->params;
}

/* Whether the light moves with the camera. */
static inline gboolean
lfx_rays_follows_camera (const LfxRaysParams *params)
{
  return params->light_mode == LFX_LIGHT_AUTO ||
      params->light_mode == LFX_LIGHT_FOLLOW;
}

/* Whether the light stands on something in the picture. */
static inline gboolean
lfx_rays_follows_scene (const LfxRaysParams *params)
{
  return params->light_mode == LFX_LIGHT_TRACK ||
      lfx_rays_follows_camera (params);
}

static inline gboolean
lfx_rays_fades_video (const LfxRaysParams *params)
{
  return params->opacity < 1 && params->alpha_mode != GODRAYS_ALPHA_KEEP;
}
