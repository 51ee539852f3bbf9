/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "passes/texture.h"

/* By value, because the headers of a GLES 2 build do not name them. */
static const struct {
  guint internal, layout, type;
} formats[] = {
  [LFX_TEXELS_BYTE] = { GST_GL_R8, GST_GL_RED, GL_UNSIGNED_BYTE },
  [LFX_TEXELS_BYTE4] = { GST_GL_RGBA8, GST_GL_RGBA, GL_UNSIGNED_BYTE },
  [LFX_TEXELS_HALF] = { 0x822d /* GL_R16F */, GST_GL_RED, GL_FLOAT },
  [LFX_TEXELS_HALF2] = { 0x822f /* GL_RG16F */, GST_GL_RG, GL_FLOAT },
  [LFX_TEXELS_HALF4] = { 0x881a /* GL_RGBA16F */, GST_GL_RGBA, GL_FLOAT },
  [LFX_TEXELS_FLOAT4] = { 0x8814 /* GL_RGBA32F */, GST_GL_RGBA, GL_FLOAT },
};

/* Leaves the texture bound, on a unit that no pass has in use. */
static gboolean
allocate (LfxTexture *texture, LfxGlContext *context, LfxTexels texels,
    gint width, gint height, gint wrap)
{
  const GstGLFuncs *gl = context->gl;
  gint filter = texels == LFX_TEXELS_FLOAT4 ? GL_NEAREST : GL_LINEAR;

  if (MAX (width, height) > context->max_texture_side) {
    lfx_gl_context_fail (context,
        "A texture of %dx%d is needed, and this GL's limit is %d pixels a side",
        width, height, context->max_texture_side);
    return FALSE;
  }

  lfx_texture_release (texture, context);
  *texture = (LfxTexture){ 0, width, height };
  gl->GenTextures (1, &texture->id);
  gl->ActiveTexture (GL_TEXTURE0 + context->n_textures);
  gl->BindTexture (GL_TEXTURE_2D, texture->id);
  gl->TexImage2D (GL_TEXTURE_2D, 0, (gint) formats[texels].internal, width,
      height, 0, formats[texels].layout, formats[texels].type, NULL);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
  return TRUE;
}

void
lfx_texture_reserve (LfxTexture *texture, LfxGlContext *context,
    LfxTexels texels, gint width, gint height)
{
  const GstGLFuncs *gl = context->gl;

  if ((width <= texture->width && height <= texture->height) ||
      !allocate (texture, context, texels, MAX (width, texture->width),
          MAX (height, texture->height), GL_CLAMP_TO_EDGE))
    return;

  gl->BindFramebuffer (GL_FRAMEBUFFER, context->framebuffer);
  gl->FramebufferTexture2D (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
      texture->id, 0);
  if (gl->CheckFramebufferStatus (GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    lfx_gl_context_fail (context,
        "This GL cannot draw to floating-point textures "
        "(EXT_color_buffer_float), or is out of memory");
    return;
  }
  /* Left as it came it may hold NaN, which even a weight of 0 passes on. */
  gl->ClearColor (0, 0, 0, 0);
  gl->Clear (GL_COLOR_BUFFER_BIT);
}

void
lfx_texture_release (LfxTexture *texture, LfxGlContext *context)
{
  if (texture->id)
    context->gl->DeleteTextures (1, &texture->id);
  *texture = (LfxTexture){ 0 };
}

static void
upload (const LfxGlContext *context, const LfxImage *image)
{
  const gint width = image->planes[0].width;
  float *texels = g_new0 (float, 4 * (gsize) width);

  for (gint y = 0; y < image->planes[0].height; y++) {
    for (gint c = 0; c < 3; c++) {
      const guint16 *levels =
          lfx_plane_row (&image->planes[c % image->n_planes], y);

      for (gint x = 0; x < width; x++)
        texels[4 * x + c] = (float) levels[x] / LFX_LEVEL_ONE;
    }
    context->gl->TexSubImage2D (GL_TEXTURE_2D, 0, 0, y, width, 1, GL_RGBA,
        GL_FLOAT, texels);
  }
  g_free (texels);
}

gboolean
lfx_layer_update (LfxLayer *layer, LfxGlContext *context, LfxImage *image,
    gboolean tiled)
{
  if (image != layer->image) {
    lfx_image_unref (layer->image);
    layer->image = lfx_image_ref (image);
    lfx_texture_release (&layer->texture, context);
    if (image &&
        allocate (&layer->texture, context, LFX_TEXELS_HALF4,
            image->planes[0].width, image->planes[0].height,
            tiled ? GL_REPEAT : GL_CLAMP_TO_EDGE))
      upload (context, image);
  }
  return image != NULL;
}
