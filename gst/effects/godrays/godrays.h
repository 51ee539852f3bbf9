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
  LFX_LIGHT_TRACK
};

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
} LfxRaysParams;

extern const LfxEffect lfx_godrays;

/* Where the occlusion comes from: one of GODRAYS_FROM_*. */
gint lfx_rays_occlusion_source (const LfxRaysParams *params, LfxMask *mask);
