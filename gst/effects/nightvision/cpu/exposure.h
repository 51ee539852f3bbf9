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
#include "pixels/lookahead.h"

/* The word that stands for a light of top, which no pixel reaches. */
#define LFX_EXPOSURE_TOP 0x8000

/* Starts as zeros. */
typedef struct {
  const LfxPlane *light;
  gdouble top;
  /* A thread that has the whole frame exposes it as it goes, into a ring that
   * stays in its cache. Row y is then at y & row_mask. */
  gboolean is_ring;
  gint row_mask;
  /* Unless the frame is opaque, the light is weighted by these levels. */
  gboolean is_opaque;
  LfxPlane alpha;

  const LfxCpuContext *context;
  const LfxVisionParams *params;
  const LfxVisionState *frame_state;
  LfxSpan columns, rows; /* the part that is exposed */
  LfxPlane fresh, trail;
  LfxPlane ring; /* fresh, with the height of the frame */
  float factors[2]; /* the barrel's least and most */
  gboolean has_trail;
  guint16 trail_decay;

  LfxDenoiser denoiser;
  LfxGainStage gain_stage;
  LfxHalo halo;

  LfxDefocus defocus;
} LfxExposure;

/* Unless it is a ring, this reads all of the input, which may then be
 * overwritten. Returns FALSE without the memory. */
gboolean lfx_exposure_take (LfxExposure *exposure, const LfxCpuContext *context,
    const LfxVisionState *frame_state);

/* One worker's way down a section. */
typedef struct {
  const LfxExposure *exposure;
  LfxReader input;
  LfxRow row;
  LfxDenoiserReader denoiser;
  LfxGainStageReader gain_stage;
  LfxBlurReader halo;
  LfxSpan rows; /* that are left */
} LfxExposer;

void lfx_exposer_init (LfxExposer *exposer, const LfxExposure *exposure,
    LfxWorker *worker, gint section);
/* Exposes what the frame's rows before @end show in a ring, and reads enough
 * that they may be overwritten. */
void lfx_exposer_keep_ahead (LfxExposer *exposer, gint end);
/* Adds the rows that it will read next. */
void lfx_exposer_look_ahead (const LfxExposer *exposer, LfxLookahead *lookahead,
    gint n_steps);
