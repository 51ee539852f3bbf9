/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The light on the phosphor before it is bent: gain, halos and trails. */
#pragma once

#include "effects/nightvision/frame-state.h"
#include "kernels/blur.h"
#include "kernels/context.h"

/* Starts as zeros. */
typedef struct {
  /* The result, as levels. A level of 1 stands for a light of top. */
  const LfxPlane *light;
  gdouble top;
  LfxPlane alpha; /* only of a picture that has it */

  const LfxCpuContext *context;
  const LfxVisionState *frame_state;
  LfxSpan columns, rows; /* the part that is exposed */
  LfxPlane luma, trail;
  LfxBlur halo;
  gboolean has_trail;
  guint16 trail_decay;
} LfxExposure;

/* Reads all of the input, which may then be overwritten. */
void lfx_exposure_take (LfxExposure *exposure, const LfxCpuContext *context,
    const LfxVisionState *frame_state);
void lfx_exposure_release (LfxExposure *exposure);
