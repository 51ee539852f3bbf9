/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Blends light into the input, so that a sample which gets none keeps every
 * bit, and nothing that is above white or out of gamut is clipped. */
#pragma once

#include "pixels/strip.h"

typedef enum {
  LFX_BLEND_ADD, /* up to white */
  LFX_BLEND_SCREEN,
  LFX_BLEND_DARKEN /* input (1 - light) */
} LfxBlend;

#define LFX_MAX_LIGHT_GAIN 8

typedef struct {
  /* For each row of the strip: red, green and blue as levels, indexed by
   * column. They may be the same row, but none of the strip's own. */
  const guint16 *rows[2][3];
  gdouble gains[3]; /* the product is clamped to 1 */
  LfxBlend blend;
} LfxLightRows;

/* Spoils those columns of the strip's rows. Alpha stays. */
void lfx_strip_blend_light (LfxStrip *strip, LfxSpan columns,
    const LfxLightRows *light);
