/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Grey light changes only luma, as long as no channel clips. ORC cannot branch
 * to take that short way where it holds. */
#pragma once

#include "dsp/target.h"

/* The pixels of a row that take it or not together. */
#define LFX_GREY_LIGHT_BLOCK 32

typedef struct {
  gint n_rows; /* 1 or 2, which share their chroma */
  guint8 *out[2];
  const guint8 *luma[2];
  const guint16 *light[2];
  const guint16 *u, *v; /* words, one for two pixels */

  /* These are in sixteenths of a step of 8-bit luma. */
  guint16 gain; /* the fraction that makes light so */
  gint16 white;
  gint16 red_v, green_u, green_v, blue_u; /* factors for vec_mulhi_round */

  gboolean is_deep; /* 10 bits in a word, not a byte */
  gint shift; /* of those in their word */
} LfxGreyLight;

/* Adds the light to each block that it clips nothing in, and sets @clips for
 * the others, which it leaves alone. */
LFX_DECLARE_VARIANTS (lfx_grey_light_add, guint8 *clips,
    const LfxGreyLight *light, gint n_blocks);
#define lfx_grey_light_add LFX_PICK_VARIANT (lfx_grey_light_add)
