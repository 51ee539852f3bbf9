/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Textures that an effect keeps from frame to frame. Each starts as zeros. */
#pragma once

#include "core/image.h"
#include "passes/context.h"

typedef enum {
  LFX_TEXELS_BYTE,
  LFX_TEXELS_BYTE4,
  LFX_TEXELS_HALF,
  LFX_TEXELS_HALF2,
  LFX_TEXELS_HALF4,
  LFX_TEXELS_FLOAT4 /* only for texelFetch */
} LfxTexels;

/* Allocates only when the texture must grow, and then makes it black. */
void lfx_texture_reserve (LfxTexture *texture, LfxGlContext *context,
    LfxTexels texels, gint width, gint height);
void lfx_texture_release (LfxTexture *texture, LfxGlContext *context);

typedef struct {
  LfxTexture texture;
  LfxImage *image;
} LfxLayer;

/* Uploads @image if it is a new one; NULL frees the layer. Returns whether
 * there is an image. */
gboolean lfx_layer_update (LfxLayer *layer, LfxGlContext *context,
    LfxImage *image, gboolean tiled);
