/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* From the light on the phosphor to colour.
 *
 * The tone can be millions of times white before the gain map brings it back,
 * which 16 bits cannot hold. So the map goes inside the power, as its root:
 *
 *   out = min ((light + offset) map ^ (1 / contrast), 1) ^ contrast
 *
 * That leaves a power of a number from 0 to 1, which a short polynomial gives.
 * Below a contrast of 1 it is the root that would not fit, so there the tone is
 * taken first, and the rest runs as for a contrast of 1. */
#pragma once

#include "effects/nightvision/cpu/gain-map.h"
#include "effects/nightvision/cpu/shading.h"
#include "pixels/writer.h"

typedef struct {
  gdouble contrast, top, offsets[3];
  gdouble brightest; /* tone */
  gdouble power; /* the one that is left to the polynomial */
  gint cubic[4]; /* x ^ (power - 1) in x - 1/2, as levels, lowest first */
} LfxToneCurve;

/* @top is the exposure's. */
void lfx_tone_curve_init (LfxToneCurve *curve, const LfxVisionParams *params,
    gdouble top);

/* One worker's scratch rows. */
typedef struct {
  const LfxToneCurve *curve;
  guint16 *lit, *root;
  float *floats;
} LfxToneWorker;

void lfx_tone_worker_init (LfxToneWorker *tone_worker,
    const LfxToneCurve *curve, LfxWorker *worker, gint width);
void lfx_shade_row (const LfxToneWorker *tone_worker, const LfxRow *row,
    LfxSpan columns, const guint16 *light, const LfxGainMapReader *map);

/* Whether lfx_shade_frame can stand in for lfx_shade_row and the writer. */
gboolean lfx_tone_curve_fits_frame (const LfxToneCurve *curve,
    const LfxGainMap *map, const LfxPicture *output);
/* All of @shading but its rows and results, for @n_rows at a time. */
void lfx_tone_curve_plan_frame (const LfxToneCurve *curve,
    const LfxWriter *writer, gint n_rows, LfxShading *shading);
/* All of its row @i but its result, from column @x. */
void lfx_tone_curve_plan_row (const LfxToneCurve *curve, const guint16 *light,
    const LfxGainMapReader *map, gint x, LfxShading *shading, gint i);
