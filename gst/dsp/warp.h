/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Bilinear sampling of a plane along a curve. */
#pragma once

#include "dsp/fixed-point.h"
#include "dsp/target.h"

/* The curve is straight between nodes that are this many pixels apart. */
#define LFX_WARP_SPACING 8
/* A node is a position in the plane, shifted left by this. */
#define LFX_WARP_SHIFT 12

/* Samples are under 0x8000, and positions are clamped to the plane's edges.
 * The nodes and @out need their padding. */
LFX_DECLARE_VARIANTS (lfx_warp, guint16 *out, const LfxPlane *plane,
    const gint32 *nodes_x, const gint32 *nodes_y, gint n);
#define lfx_warp LFX_PICK_VARIANT (lfx_warp)

/* A gentle curve that stays inside the plane is quicker in two passes. The
 * first samples each column where the curve crosses it, and has a node in one
 * column of so many. */
#define LFX_WARP_COLUMNS 16

/* Fills @columns of @row. Two nodes differ by less than a row. Row y of the
 * plane is at y & @row_mask, with the next two after it. */
LFX_DECLARE_VARIANTS (lfx_warp_down, guint16 *row, const LfxPlane *plane,
    gint row_mask, const gint32 *nodes_y, LfxSpan columns);
#define lfx_warp_down LFX_PICK_VARIANT (lfx_warp_down)
/* Nodes rise by less than LFX_WARP_SPACING samples. */
LFX_DECLARE_VARIANTS (lfx_warp_across, guint16 *out, const guint16 *row,
    const gint32 *nodes_x, gint n);
#define lfx_warp_across LFX_PICK_VARIANT (lfx_warp_across)
