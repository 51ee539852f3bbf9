/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Sparkles and blemishes. They are few and small, so they are listed for a row
 * of squares, and drawn one by one. */
#pragma once

#include "effects/nightvision/frame-state.h"
#include "pixels/context.h"

typedef struct {
  float x, y, radius; /* in squares */
  float strength;
  LfxSpan columns;
} LfxSpot;

/* One worker's way down them. */
typedef struct {
  const LfxFrameParams *frame;
  const LfxVisionState *frame_state;
  gboolean are_sparkles;
  float across, down; /* a pixel's size, in squares */
  LfxSpot *spots;
  gint n_spots, row;
} LfxSpots;

void lfx_spots_init (LfxSpots *spots, LfxWorker *worker,
    const LfxFrameParams *frame, const LfxVisionState *frame_state,
    gboolean are_sparkles);

/* A light of 1 is @unit. */
void lfx_spots_add_sparkles (LfxSpots *spots, gint y, guint16 *light,
    gdouble unit);
void lfx_spots_darken (LfxSpots *spots, gint y, const LfxRow *row);
