/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Bilinear sampling along a row, at evenly spaced positions. Positions are in
 * samples, with the centre of the first at 0. */
#pragma once

#include "kernels/workers.h"

typedef struct {
  gdouble start, step; /* step >= 0 */
} LfxLine;

/* The centres of @n pixels that span @size samples. */
static inline LfxLine
lfx_line_stretching (gdouble size, gint n)
{
  return (LfxLine){ 0.5 * size / n - 0.5, size / n };
}

/* Both clamp to the ends of a row of @size samples. Bytes come out shifted left
 * by 6, and only in @part, which has no bearing on their values. */
void lfx_stretch_bytes (const LfxKernels *kernels, guint16 *out, gint n,
    LfxSpan part, const guint8 *bytes, gint size, LfxLine line);
void lfx_stretch_levels (const LfxKernels *kernels, guint16 *out, gint n,
    const guint16 *levels, gint size, LfxLine line);

/* Samples @plane at height @y, tiling it or clamping to its edges. @temp is a
 * row as wide as the plane. */
void lfx_stretch_plane (const LfxKernels *kernels, guint16 *out, gint n,
    const LfxPlane *plane, LfxLine line, gdouble y, gboolean tiled,
    guint16 *temp);
