/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Textures that an effect keeps in its state. Each starts as zeros. The context
 * remembers where they are, and frees and zeroes them when the frame's size
 * changes and at the end. */
#pragma once

#include "core/image.h"
#include "passes/context.h"

typedef enum {
  LFX_TEXELS_BYTE,
  LFX_TEXELS_BYTE4,
  LFX_TEXELS_RGB10_A2,
  LFX_TEXELS_WORD4, /* not in every GLES */
  LFX_TEXELS_HALF,
  LFX_TEXELS_HALF2,
  LFX_TEXELS_HALF4
} LfxTexels;

LfxTexels lfx_texels_of (const GstVideoInfo *info);

/* Allocates only when the texture must grow, and then makes it black. */
void lfx_texture_reserve (LfxTexture *texture, LfxGlContext *context,
    LfxTexels texels, gint width, gint height);
/* Reserves the texture and uploads @data, of bytes or else of floats. */
void lfx_texture_fill (LfxTexture *texture, LfxGlContext *context,
    LfxTexels texels, gint width, gint height, gconstpointer data);
void lfx_texture_swap (LfxTexture *a, LfxTexture *b, LfxGlContext *context);
void lfx_texture_release (LfxTexture *texture, LfxGlContext *context);

typedef struct {
  LfxTexture texture;
  LfxImage *image;
} LfxLayer;

/* Uploads @image if it is a new one; NULL frees the layer. Returns whether
 * there is an image. One that does not fit is a failure in the first frame, and
 * later a warning. */
gboolean lfx_layer_update (LfxLayer *layer, LfxGlContext *context,
    LfxImage *image, gboolean tiled);

void lfx_textures_release_all (LfxGlContext *context);
