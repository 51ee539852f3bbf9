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
  gint moved, span, shift, fraction;
} LfxStillness;

/* Starts as zeros. */
typedef struct {
  const LfxCpuContext *context;
  LfxPlane denoised;
  LfxPlane seams; /* its last two rows where each two sections meet */
  gboolean keeps; /* else this frame starts afresh */
  LfxStillness window, pixel;
} LfxDenoiser;

/* Returns FALSE without the memory. */
gboolean lfx_denoiser_prepare (LfxDenoiser *denoiser,
    const LfxCpuContext *context, const LfxVisionState *frame_state);

/* One worker's way down a section. */
typedef struct {
  const LfxDenoiser *denoiser;
  gint section;
  LfxSpan rows;
  gint next; /* the row to feed */
  gint16 *changes[VISION_WINDOW_ROWS], *sums;
  guint16 *keeps;
} LfxDenoiserReader;

void lfx_denoiser_reader_init (LfxDenoiserReader *reader,
    const LfxDenoiser *denoiser, LfxWorker *worker, gint section);
/* Whether it must be fed its next row before row @y can be taken. */
gboolean lfx_denoiser_reader_is_hungry (const LfxDenoiserReader *reader,
    gint y);
void lfx_denoiser_reader_feed (LfxDenoiserReader *reader,
    const guint16 *signal);
/* Each row is taken once, in order. */
const guint16 *lfx_denoiser_reader_take (const LfxDenoiserReader *reader,
    gint y);
