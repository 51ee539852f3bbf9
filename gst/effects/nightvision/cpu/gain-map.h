/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The gain map is the product of the layers: vignette, scan lines and noise.
 * Shading takes its root, as two rows of fractions and a factor. */
#pragma once

#include "dsp/noise.h"
#include "effects/nightvision/cpu/vignette.h"
#include "effects/nightvision/cpu/warp-mesh.h"
#include "effects/nightvision/frame-state.h"

/* Starts as zeros. */
typedef struct {
  const LfxFrameParams *frame;
  const LfxVisionParams *params;
  const LfxVisionState *frame_state;
  gdouble exponent; /* of the root */

  gboolean has_vignette, has_noise; /* built-in ones */
  LfxVignette vignette;
  LfxNoise noise;
  gdouble most_noise;
  LfxKeyedPlane scanlines; /* the root for each row */
} LfxGainMap;

/* @brightest is the tone that it may have to bring back. Returns FALSE without
 * the memory. */
gboolean lfx_gain_map_prepare (LfxGainMap *map, const LfxCpuContext *context,
    const LfxVisionState *frame_state, gdouble exponent, gdouble brightest);

gboolean lfx_gain_map_has_images (const LfxGainMap *map);

/* The columns, from a multiple of 32, outside which @rows are black. */
LfxSpan lfx_gain_map_extent (const LfxGainMap *map, LfxSpan rows);

/* One worker's way down it. */
typedef struct {
  /* The root is their product. */
  LfxVignetteRow vignette;
  const guint16 *grain[3]; /* the same row, unless a layer has colour */
  gdouble factor;

  const LfxGainMap *map;
  guint16 *ones, *noise, *last_noise;
  gint noise_row;

  /* For images. */
  LfxWarpMesh mesh;
  guint16 *levels, *image_row, *roots[3];
  float *product;
} LfxGainMapReader;

/* The rows must then come in order, from @y, which begins a band. */
void lfx_gain_map_reader_init (LfxGainMapReader *reader, const LfxGainMap *map,
    LfxWorker *worker, gint y);
/* Without images, the last row's numbers stay where they were. */
void lfx_gain_map_reader_advance (LfxGainMapReader *reader, gint y);
