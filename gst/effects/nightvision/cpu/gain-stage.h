/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* From the signal to light: gain, local gain and the shoulder. */
#pragma once

#include "effects/nightvision/frame-state.h"
#include "pixels/context.h"

/* The shoulder works on light up to this, so the words must hold it. */
#define LFX_GAIN_STAGE_LEAST_TOP 4.0

/* Starts as zeros. */
typedef struct {
  const LfxFrameParams *frame;
  gboolean is_local, has_shoulder;
  LfxPlane maps[LFX_N_LOCAL_MAPS]; /* as gain-stage.orc takes them */
  gint most, whole, fraction;
  gint byte_fraction; /* 0 unless lfx_amplify_bytes is all there is to do */
  gint knee, end, left_factor, rise, depth;
} LfxGainStage;

/* The light that the brightest input gives at most. */
gdouble lfx_gain_stage_find_top (const LfxFrameParams *frame,
    const LfxVisionState *frame_state);

/* A light of 1 will be @unit. Returns FALSE without the memory. */
gboolean lfx_gain_stage_prepare (LfxGainStage *gain_stage,
    const LfxCpuContext *context, const LfxVisionState *frame_state,
    gdouble unit);

/* One of the maps, as wide as the frame. */
typedef struct {
  guint16 *grid_rows[2];
  LfxRowCache cache;
  guint16 *row; /* between those */
  gint y; /* the first that shares it */
} LfxLocalMapRows;

/* One worker's way down it. */
typedef struct {
  const LfxGainStage *gain_stage;
  LfxLocalMapRows maps[LFX_N_LOCAL_MAPS];
} LfxGainStageReader;

void lfx_gain_stage_reader_init (LfxGainStageReader *reader,
    const LfxGainStage *gain_stage, LfxWorker *worker);
/* The two rows may be the same. */
void lfx_amplify_row (LfxGainStageReader *reader, gint y, LfxSpan columns,
    guint16 *light, const guint16 *signal);
/* The share of a halo that each pixel of row @y shows, or NULL for all. */
const guint16 *lfx_gain_stage_halo_shares (LfxGainStageReader *reader, gint y);
/* The same for row @y of @input's luma, in one step. */
void lfx_amplify_bytes (const LfxGainStage *gain_stage, const LfxPicture *input,
    gint y, LfxSpan columns, guint16 *light);
