/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Takes rows of RGB or YUV from one transfer curve to another, which differs
 * from it only between black and white. What lies outside, as highlights and
 * colours out of gamut do, passes as it is. */
#pragma once

#include "dsp/target.h"
#include "pixels/picture.h"

/* A channel's position runs from 0 at black to LFX_RECODE_WHITE, over 16
 * pieces. The first four, where PQ bends most, share one piece's length. */
enum {
  LFX_RECODE_PIECES = 16,
  LFX_RECODE_PIECE_LENGTH = 512,
  LFX_RECODE_WHITE = 13 * LFX_RECODE_PIECE_LENGTH
};

/* Drawing nothing on YUV can move a word by this much, since the colour matrix
 * makes up for truncation. It is a fifth of a step of 10 bits. */
#define LFX_RECODE_SLACK 12

typedef struct {
  gboolean is_rgb;
  /* From words to positions. */
  gint gain, black, red_v, green_u, green_v, blue_u;
  /* Each piece's shift, in 2^-17 of the range, as a polynomial of the way
   * along it: by power, and then the low and the high bytes. */
  guint8 shifts[3][2][LFX_RECODE_PIECES];
  /* From the shifts of red, green and blue to those of the words. */
  gint red_weight, blue_weight, ranges[3];
} LfxRecoding;

/* @curve gives the new sample for an old one, as shares of @picture's range.
 * They must be within a quarter of each other. */
LfxRecoding lfx_recoding_make (const LfxPicture *picture,
    float (*curve) (float sample, float white));

/* Rows have a word for each pixel and component, and padding. */
LFX_DECLARE_VARIANTS (lfx_recode, guint16 *const out[3],
    const guint16 *const in[3], const LfxRecoding *recoding, gint n);
#define lfx_recode LFX_PICK_VARIANT (lfx_recode)

/* @drawn is what @there made of @in, since drawn on. Gives it recoded by
 * @back, but @in's own words for a pixel of YUV or a sample of RGB that the
 * drawing did not change. */
LFX_DECLARE_VARIANTS (lfx_recode_changes, guint16 *const out[3],
    const guint16 *const in[3], const guint16 *const drawn[3],
    const LfxRecoding *there, const LfxRecoding *back, gint n);
#define lfx_recode_changes LFX_PICK_VARIANT (lfx_recode_changes)
