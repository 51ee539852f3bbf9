/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Makes the rays of all lights into rows of red, green and blue light, with
 * their grain, shading and colour. */
#pragma once

#include "effects/godrays/cpu/grain.h"
#include "effects/godrays/cpu/radial-blur.h"
#include "pixels/cell-light.h"

/* What all bands of a frame share. Starts as zeros. */
typedef struct {
  const LfxCpuContext *context;
  const LfxRaysState *state;
  const LfxRayCells *cells;
  const LfxRadialBlur *blur;
  gint rays_one;

  LfxGrain grain;
  /* Whole numbers: before the tint, for precision, and after it. */
  gint early_gain, late_gain;
  float tint_scale; /* makes a tint into a word, at a strength of 1 */
  gdouble gains[3]; /* what is left to apply to the rows of light */
} LfxLightPlan;

/* Returns FALSE without the memory. */
gboolean lfx_light_plan_prepare (LfxLightPlan *plan,
    const LfxCpuContext *context, const LfxRaysState *state,
    const LfxRadialBlur *blur);

/* One worker's way down some rows of the frame. */
typedef struct {
  const LfxLightPlan *plan;
  gint first_row; /* of the cells, in each light's rays */
  struct {
    LfxPlane rays;
    LfxRow nodes[2]; /* the map's last even and odd row, a word to a cell */
    LfxRowCache node_cache;
  } lights[LFX_MAX_LIGHTS];
  /* The cells' last even and odd row, and room for them. */
  const guint16 *cell_rows[2][3];
  LfxRowCache cell_cache;
  LfxRow scratch_rows[2];
  LfxRow enlarged[2], image;
  guint16 *spare, *zeros;

  /* Where the frame has two pixels for a cell each way. */
  LfxCellLight doubled;
  gint next_row, grain_row;
  guint16 *grain;
} LfxLightReader;

void lfx_light_reader_init (LfxLightReader *reader, const LfxLightPlan *plan,
    LfxWorker *worker, LfxSpan rows);
/* Sets @light to the rows of @strip. */
void lfx_light_reader_read (LfxLightReader *reader, const LfxStrip *strip,
    LfxLightRows *light);
/* In place of that: blends them into the input. */
void lfx_light_reader_blend (LfxLightReader *reader, LfxStrip *strip);
