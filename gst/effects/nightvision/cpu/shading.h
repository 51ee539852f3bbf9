/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The tone curve of tone-curve.h and a frame's coding in one kernel, for 32-bit
 * RGB and for YUV whose chroma is subsampled. It has too many rows for ORC. */
#pragma once

#include "dsp/target.h"

/* The word that stands for 1 in a colour. */
#define LFX_SHADE_WHITE 0x2000

/* The word that stands for 1 before the power. */
static inline gint
lfx_shade_one (gboolean squares)
{
  return squares ? 0x4000 : 0x7fff;
}

/* Each factor here is signed, with 15 bits after the point. */
typedef struct {
  guint16 *out; /* pixels, or the codes of luma */
  const guint16 *light;
  /* root = lerp (nearer, other, toward) grain, of fractions, which is halved */
  const guint16 *nearer, *other, *grain;
  gint toward;
  /* x = min (light fraction root whole + offset root, one) */
  gint fraction, whole, offsets[3];
} LfxShadeRow;

typedef struct {
  gint n_rows; /* 1 or 2, which share any chroma */
  LfxShadeRow rows[2];
  guint16 *chroma; /* pairs of codes, or NULL for RGB */

  /* A colour is x squared, or x times this cubic in 1 - x, lowest first. */
  gboolean squares;
  gint cubic[4];
  gint luma_factors[3], black; /* the factors give half codes */
  /* On blue less green, and red less green, summed over a pair's pixels. */
  gint u_factors[2], v_factors[2];
  gint byte_factor;
  guint8 picks[16]; /* the frame's order, of four pixels of RGBA */
} LfxShading;

/* @n pixels, with padding. */
LFX_DECLARE_VARIANTS (lfx_shade_frame, const LfxShading *shading, gint n);
#define lfx_shade_frame LFX_PICK_VARIANT (lfx_shade_frame)
