/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Bilinear sampling along a row, at evenly spaced positions. Positions are in
 * samples, with the centre of the first at 0. */
#pragma once

#include "dsp/fixed-point.h"
#include "dsp/target.h"

/* Interpolation at x + i step, in 1/65536 of a sample, with step >= 0. Bytes
 * come out shifted left by 6, and spill into the padding. Words are under
 * 0x8000, and are written exactly. */
LFX_DECLARE_VARIANTS (lfx_interpolate_bytes, guint16 *out, const guint8 *bytes,
    gint x, gint step, gint n);
#define lfx_interpolate_bytes LFX_PICK_VARIANT (lfx_interpolate_bytes)
LFX_DECLARE_VARIANTS (lfx_interpolate_words, guint16 *out, const guint16 *words,
    gint x, gint step, gint n);
#define lfx_interpolate_words LFX_PICK_VARIANT (lfx_interpolate_words)

typedef struct {
  gdouble start, step; /* step >= 0 */
} LfxLine;

/* The centres of @n pixels that span @size samples. */
static inline LfxLine
lfx_line_spanning (gdouble size, gint n)
{
  return (LfxLine){ 0.5 * size / n - 0.5, size / n };
}

/* Both clamp to the ends of a row of @size samples, and write @part of the @n
 * outputs, which has no bearing on their values. */
void lfx_resample_bytes (guint16 *out, gint n, LfxSpan part,
    const guint8 *bytes, gint size, LfxLine line);
void lfx_resample_words (guint16 *out, gint n, LfxSpan part,
    const guint16 *words, gint size, LfxLine line);

/* Samples @plane at height @y, tiling it or clamping to its edges. @temp is a
 * row as wide as the plane. */
void lfx_resample_plane (guint16 *out, gint n, const LfxPlane *plane,
    LfxLine line, gdouble y, gboolean tiled, guint16 *temp);
