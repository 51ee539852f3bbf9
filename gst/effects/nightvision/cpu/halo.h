/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The halos around lamps: the blur of what is over the threshold. */
#pragma once

#include "dsp/target.h"
#include "effects/nightvision/frame-state.h"
#include "pixels/blur.h"

/* Starts as zeros. */
typedef struct {
  LfxBlur blur;
  LfxSpan columns, rows;
  gboolean is_opaque;
  gint threshold, most_excess, excess_factor; /* for levels */
  gint byte_threshold, byte_gain; /* for a byte in the top of a word */
  float knee, excess_per_word, words;
} LfxHalo;

/* The light that a halo adds at most. */
gdouble lfx_halo_find_top (const LfxFrameParams *frame,
    const LfxVisionState *frame_state);

/* For @columns of @rows, where a light of 1 is @unit. Returns FALSE without the
 * memory. */
gboolean lfx_halo_prepare (LfxHalo *halo, const LfxCpuContext *context,
    const LfxVisionState *frame_state, gdouble unit, gboolean is_opaque,
    LfxSpan columns, LfxSpan rows);

/* Moves a reader of its blur to row @y, and returns the columns with a halo. */
LfxSpan lfx_halo_seek (const LfxHalo *halo, LfxBlurReader *reader, gint y);
/* @shares is a row of local gain's map, or NULL. */
void lfx_halo_add (const LfxBlurReader *reader, LfxSpan columns,
    const guint16 *shares, guint16 *light);

/* vision_halo of the blurred excess, times @words. */
LFX_DECLARE_VARIANTS (lfx_halo_shape, guint16 *halo, const guint16 *blurred,
    float excess_per_word, float knee, float words, gint n);
#define lfx_halo_shape LFX_PICK_VARIANT (lfx_halo_shape)
