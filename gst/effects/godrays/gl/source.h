/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What lets the light through, in GL. */
#pragma once

#include "effects/godrays/frame-state.h"
#include "passes/texture.h"

/* Starts as zeros. */
typedef struct {
  LfxTexture transmittance; /* at the size of the field */
  LfxTexture areas, cells;
} LfxGlRaySource;

/* Draws the transmittance, and reads the source grid back if it is wanted. */
void lfx_gl_ray_source_find (LfxGlRaySource *source, LfxGlContext *context,
    LfxRaysState *state);
