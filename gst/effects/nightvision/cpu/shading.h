/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The tone curve of tone-curve.h and a frame's coding in one kernel, for 32-bit
 * RGB and for YUV whose chroma is subsampled. It has too many rows for ORC. */
#pragma once

#include "dsp/target.h"

/* Each factor here is signed, with 15 bits after the point. */
typedef struct {
  gpointer out; /* pixels, or luma */
  const guint16 *light;
  /* root = lerp (nearer, other, toward) grain, of fractions, which is halved */
  const guint16 *nearer, *other, *grain; /* the last may be NULL, for 1 */
  gint toward;
  /* x = min (light fraction root 2^shift + offset root, one) */
  gint fraction, shift, offsets[3];
} LfxShadeRow;

typedef struct {
  gint n_rows; /* 1 or 2, which share any chroma */
  LfxShadeRow rows[2];
  gpointer chroma; /* pairs of U and V, or NULL for RGB */
  gboolean has_luma_bytes, has_chroma_bytes; /* else they are codes */

  /* A colour is x squared, or x times this cubic in 1 - x, lowest first. Either
   * gives half codes of luma, from black. */
  gboolean squares;
  gint one, cubic[4];
  gint black;
  /* On blue less green, and red less green. Luma adds green to that, and chroma
   * first sums a pair's pixels. */
  gint luma_factors[2], u_factors[2], v_factors[2];
  gint byte_factor;
  guint8 picks[16]; /* the frame's order, of four pixels of RGBA */
} LfxShading;

/* @n pixels, with padding. */
LFX_DECLARE_VARIANTS (lfx_shade_frame, const LfxShading *shading, gint n);
#define lfx_shade_frame LFX_PICK_VARIANT (lfx_shade_frame)
