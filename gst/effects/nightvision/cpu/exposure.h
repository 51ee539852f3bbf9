/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The light on the phosphor before it is bent: gain, halos and trails. */
#pragma once

#include "effects/nightvision/cpu/defocus.h"
#include "effects/nightvision/cpu/denoiser.h"
#include "effects/nightvision/cpu/gain-stage.h"
#include "effects/nightvision/cpu/halo.h"
#include "effects/nightvision/cpu/input-stage.h"

/* The word that stands for a light of top, which no pixel reaches. */
#define LFX_EXPOSURE_TOP 0x8000

/* Starts as zeros. */
typedef struct {
  const LfxPlane *light;
  gdouble top;
  /* Unless the frame is opaque, the light is weighted by these levels. */
  gboolean is_opaque;
  LfxPlane alpha;

  const LfxCpuContext *context;
  const LfxVisionParams *params;
  const LfxVisionState *frame_state;
  LfxSpan columns, rows; /* the part that is exposed */
  LfxPlane fresh, trail;
  gboolean has_trail;
  guint16 trail_decay;

  LfxDenoiser denoiser;
  LfxGainStage gain_stage;
  LfxHalo halo;

  LfxDefocus defocus;
} LfxExposure;

/* Reads all of the input, which may then be overwritten. Returns FALSE without
 * the memory. */
gboolean lfx_exposure_take (LfxExposure *exposure, const LfxCpuContext *context,
    const LfxVisionState *frame_state);
