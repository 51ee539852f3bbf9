/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The built-in vignette's layer, raised to a power, as fractions. It is kept
 * until its settings change, and only for every few rows of the upper half of
 * the frame. */
#pragma once

#include "dsp/target.h"
#include "effects/nightvision/nightvision.h"
#include "pixels/context.h"

typedef struct {
  float distortion, scale, strength, exponent;
  gint row_shift;
} LfxVignetteSettings;

/* Starts as zeros. */
typedef struct {
  LfxVignetteSettings settings;
  gint frame_height;
  LfxKeyedPlane layer;
  LfxPlane margins; /* for each row, the columns of 0 at either side */
} LfxVignette;

/* The @brightest tone decides how closely the rim must be followed. Returns
 * FALSE without the memory. */
gboolean lfx_vignette_prepare (LfxVignette *vignette,
    const LfxCpuContext *context, gdouble exponent, gdouble brightest);

/* A row is nearer + toward (other - nearer), where the difference wraps. */
typedef struct {
  const guint16 *nearer, *other;
  gint toward; /* a fraction under a half */
} LfxVignetteRow;

LfxVignetteRow lfx_vignette_row (const LfxVignette *vignette, gint y);
/* The columns, from a multiple of 32, outside which @rows are 0. */
LfxSpan lfx_vignette_extent (const LfxVignette *vignette, LfxSpan rows);

/* The layer at @n pixels, the first of which is at the frame's left edge. */
LFX_DECLARE_VARIANTS (lfx_vignette_evaluate, float *layer,
    const LfxVignetteSettings *settings, float pixel_width, float down, gint n);
#define lfx_vignette_evaluate LFX_PICK_VARIANT (lfx_vignette_evaluate)
/* Makes the right half of a row the mirror image of the left. */
LFX_DECLARE_VARIANTS (lfx_vignette_mirror, guint16 *row, gint width);
#define lfx_vignette_mirror LFX_PICK_VARIANT (lfx_vignette_mirror)
