/* Textures that an effect keeps from frame to frame. Each starts as zeros. */
#pragma once

#include "core/image.h"
#include "passes/stage.h"

typedef enum {
  LFX_TEXELS_BYTE,
  LFX_TEXELS_BYTE4,
  LFX_TEXELS_HALF,
  LFX_TEXELS_HALF2,
  LFX_TEXELS_HALF4,
  LFX_TEXELS_FLOAT4 /* only for texelFetch */
} LfxTexels;

/* Allocates only when the texture must grow, and then makes it black. */
void lfx_texture_reserve (LfxTexture *texture, LfxStage *stage,
    LfxTexels texels, gint width, gint height);
void lfx_texture_release (LfxTexture *texture, LfxStage *stage);

typedef struct {
  LfxTexture texture;
  LfxImage *image;
} LfxLayer;

/* Uploads @image if it is a new one; NULL frees the layer. Returns whether
 * there is an image. */
gboolean lfx_layer_update (LfxLayer *layer, LfxStage *stage, LfxImage *image,
    gboolean tiled);
