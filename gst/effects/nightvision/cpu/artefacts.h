/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What the tube itself adds to the bent picture: honeycomb, scintillation and
 * blemishes. */
#pragma once

#include "effects/nightvision/cpu/spots.h"

/* The exposure's words must leave room for this much light from scintillation,
 * and then hold at least LFX_GAIN_STAGE_LEAST_TOP. */
#define LFX_ARTEFACTS_HEADROOM 1.2

/* Starts as zeros. */
typedef struct {
  const LfxFrameParams *frame;
  const LfxVisionParams *params;
  const LfxVisionState *frame_state;
  gdouble unit;

  LfxKeyedPlane noise_table; /* of vision_soft_noise, in signed words */
  LfxKeyedPlane honeycomb; /* fractions, as wide as the frame and a tile high */
} LfxArtefacts;

/* A light of 1 is @unit. Returns FALSE without the memory. */
gboolean lfx_artefacts_prepare (LfxArtefacts *artefacts,
    const LfxCpuContext *context, const LfxVisionState *frame_state,
    gdouble unit);

/* One worker's way down it. */
typedef struct {
  const LfxArtefacts *artefacts;
  LfxSpots sparkles, blemishes;
} LfxArtefactsReader;

void lfx_artefacts_reader_init (LfxArtefactsReader *reader,
    const LfxArtefacts *artefacts, LfxWorker *worker);
/* These two come before and after the shading. They may spoil other columns. */
void lfx_artefacts_mark_light (LfxArtefactsReader *reader, gint y,
    LfxSpan columns, guint16 *light);
void lfx_artefacts_mark_colors (LfxArtefactsReader *reader, gint y,
    const LfxRow *row);
