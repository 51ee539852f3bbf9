/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Adds or screens light that has a value for each 2 by 2 pixels, on 4:2:0
 * video. Colour is worked out once for such a cell, and a pixel gets only its
 * own brightness and grain. ORC cannot branch to where channels clip. */
#pragma once

#include "dsp/fixed-point.h"
#include "dsp/target.h"

/* The cells that it takes at a time. */
#define LFX_CELL_BLEND_BLOCK 16

typedef struct {
  guint8 *out[2];
  const guint8 *luma[2];
  const guint16 *u,
      *v; /* words; or with no V, the frame's own pairs of bytes */
  guint16 *u_codes, *v_codes; /* what they gain */
  /* Where the chroma of a later row is, as two runs of a byte or word a cell.
   */
  const guint8 *later_chroma[2];

  /* The light, as codes under twice the range, or to screen it as levels
   * under 1. */
  const guint16 *channels[3], *brightness;
  /* The brightness at the even and the odd pixels of the row above, of this one
   * and of the one below. */
  const guint16 *halves[3][2];
  const guint16 *grain; /* the fraction that a random byte of 256 takes */
  const guint8 *random[2];

  gboolean screens, is_grey;
  gboolean is_deep; /* 10 bits in a word, not a byte */
  gint shift; /* of those in their word */

  gint16 white, range; /* of luma, as codes */
  /* Factors for vec_mulhi_round. */
  gint16 weights[3], red_v, green_u, green_v, blue_u, u_blue, v_red;
} LfxCellBlend;

/* Draws luma, and sets @tinted to the cells outside which chroma gains 0. */
LFX_DECLARE_VARIANTS (lfx_cell_blend, LfxSpan *tinted,
    const LfxCellBlend *blend, gint n_cells);
#define lfx_cell_blend LFX_PICK_VARIANT (lfx_cell_blend)
