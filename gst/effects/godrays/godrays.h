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
  LFX_LIGHT_PARALLEL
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
} LfxRaysParams;

extern const LfxEffect lfx_godrays;

static inline const LfxRaysParams *
lfx_rays_params (const LfxFrameParams *frame)
{
  return (const LfxRaysParams *) frame->params;
}
