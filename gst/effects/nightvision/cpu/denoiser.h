/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Averages the signal over frames, where nothing moves. */
#pragma once

#include "effects/nightvision/frame-state.h"
#include "pixels/context.h"

/* A share that rises over the span below a change, as denoiser.orc takes it. */
typedef struct {
  gint moved, span, whole, fraction;
} LfxStillness;

/* Starts as zeros. It is fed every row of a frame, and then gives them. */
typedef struct {
  LfxPlane denoised, changes;
  gboolean keeps; /* else this frame starts afresh */
  LfxStillness window, pixel;
} LfxDenoiser;

/* Returns FALSE without the memory. */
gboolean lfx_denoiser_prepare (LfxDenoiser *denoiser,
    const LfxCpuContext *context, const LfxVisionState *frame_state);
/* It does no harm to feed a row twice. */
void lfx_denoiser_feed (const LfxDenoiser *denoiser, gint y,
    const guint16 *signal);

/* One worker's way down a band. */
typedef struct {
  const LfxDenoiser *denoiser;
  gint16 *sums;
  guint16 *keeps;
} LfxDenoiserReader;

void lfx_denoiser_reader_init (LfxDenoiserReader *reader,
    const LfxDenoiser *denoiser, LfxWorker *worker);
/* Each row is taken once, in order. */
const guint16 *lfx_denoiser_reader_take (const LfxDenoiserReader *reader,
    gint y);
