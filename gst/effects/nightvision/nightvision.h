/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#pragma once

#include "scene/auto-gain.h"
#include "core/image.h"
#include "effects/nightvision/nightvision-math.h"

typedef struct {
  LfxParams base;
  gdouble gain, brightness, contrast;
  guint color;
  gdouble distortion, scale;
  gdouble vignette, scanlines, noise;
  gdouble scanline_count, scanline_tiles;
  gdouble noise_size, noise_x_speed, noise_y_speed;
  guint seed;
  LfxImage *vignette_image, *scanline_image, *noise_image;
  LfxAutoGainParams auto_gain;
  gdouble halo, halo_size, halo_threshold;
  gdouble persistence;
  gdouble local_gain, shoulder, denoise, infrared;
  gdouble scintillation, honeycomb, blemishes;
  gdouble hot_spot, blur;
} LfxVisionParams;

extern const LfxEffect lfx_nightvision;
