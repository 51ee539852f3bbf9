/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What the tube itself adds to the bent picture: honeycomb, scintillation and
 * blemishes. */
#pragma once

#include "effects/nightvision/cpu/spots.h"

/* The exposure's words must leave room for this much light from scintillation,
 * and then hold at least LFX_AMPLIFIER_LEAST_TOP. */
#define LFX_SCREEN_HEADROOM 1.2

/* Starts as zeros. */
typedef struct {
  const LfxFrameParams *frame;
  const LfxVisionParams *params;
  const LfxVisionState *frame_state;
  gdouble unit;

  LfxPlane ribbon; /* of vision_soft_noise, in signed words */
  guint ribbon_key;
  gint ribbon_cell;

  LfxPlane honeycomb; /* fractions, as wide as the frame and one tile high */
  gdouble honeycomb_strength;
  gint honeycomb_tile_width;
} LfxScreen;

/* A light of 1 is @unit. Returns FALSE without the memory. */
gboolean lfx_screen_prepare (LfxScreen *screen, const LfxCpuContext *context,
    const LfxVisionState *frame_state, gdouble unit);

/* One worker's way down it. */
typedef struct {
  const LfxScreen *screen;
  LfxSpots sparkles, blemishes;
} LfxScreenReader;

void lfx_screen_reader_init (LfxScreenReader *reader, const LfxScreen *screen,
    LfxWorker *worker);
/* These two come before and after the shading. They may spoil other columns. */
void lfx_screen_mark_light (LfxScreenReader *reader, gint y, LfxSpan columns,
    guint16 *light);
void lfx_screen_mark_colors (LfxScreenReader *reader, gint y,
    const LfxRow *row);
