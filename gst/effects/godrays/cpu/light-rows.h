/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Makes the rays of all lights into rows of red, green and blue light, with
 * their grain, shading and colour. */
#pragma once

#include "dsp/noise.h"
#include "effects/godrays/cpu/radial-blur.h"
#include "pixels/blend.h"

/* What all bands of a frame share. Starts as zeros. */
typedef struct {
  const LfxCpuContext *context;
  const LfxRaysState *state;
  const LfxRadialBlur *blurs;
  gint rays_one;

  LfxNoise noise;
  LfxPlane grain_columns; /* for each light, godrays_grain_ramp across */
  /* Whole numbers: before the tint, for precision, and after it. */
  gint early_gain, late_gain;
  float tint_scale; /* makes a tint into a word, at a strength of 1 */
} LfxLightPlan;

/* Returns FALSE without the memory. */
gboolean lfx_light_plan_prepare (LfxLightPlan *plan,
    const LfxCpuContext *context, const LfxRaysState *state,
    const LfxRadialBlur *blurs, const LfxTransmittance *open);

/* One worker's way down some rows of the frame. */
typedef struct {
  const LfxLightPlan *plan;
  gint first_row; /* of the field, in each light's rays */
  struct {
    LfxPlane rays;
    LfxRow nodes[2]; /* the map's last even and odd row, at the field's width */
    LfxRowCache node_cache;
  } lights[LFX_MAX_LIGHTS];
  /* The field's last even and odd row, and room for them. */
  const guint16 *field_rows[2][3];
  LfxRowCache field_cache;
  LfxRow scratch_rows[2];
  LfxRow enlarged[2], image;
  guint16 *spare, *zeros;
} LfxLightReader;

void lfx_light_reader_init (LfxLightReader *reader, const LfxLightPlan *plan,
    LfxWorker *worker, LfxSpan rows);
/* Sets the rows and gains of @light, for the rows of @strip. */
void lfx_light_reader_read (LfxLightReader *reader, const LfxStrip *strip,
    LfxLightRows *light);
