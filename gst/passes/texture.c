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
  [LFX_TEXELS_RGB10_A2] = { GST_GL_RGB10_A2, GST_GL_RGBA,
      0x8368 /* GL_UNSIGNED_INT_2_10_10_10_REV */ },
  [LFX_TEXELS_WORD4] = { GST_GL_RGBA16, GST_GL_RGBA, GL_UNSIGNED_SHORT },
  [LFX_TEXELS_HALF] = { 0x822d /* GL_R16F */, GST_GL_RED, GL_FLOAT },
  [LFX_TEXELS_HALF2] = { 0x822f /* GL_RG16F */, GST_GL_RG, GL_FLOAT },
  [LFX_TEXELS_HALF4] = { 0x881a /* GL_RGBA16F */, GST_GL_RGBA, GL_FLOAT },
};

LfxTexels
lfx_texels_of (const GstVideoInfo *info)
{
  switch (GST_VIDEO_INFO_FORMAT (info)) {
    case GST_VIDEO_FORMAT_RGB10A2_LE:
      return LFX_TEXELS_RGB10_A2;
    case GST_VIDEO_FORMAT_ARGB64:
      return LFX_TEXELS_WORD4;
    default:
      return LFX_TEXELS_BYTE4;
  }
}

/* A rehearsal needs no room, but a driver may compile apart for a side that is
 * a power of two. */
static gint
stored_side (const LfxGlContext *context, gint side)
{
  if (!context->is_rehearsal)
    return side;
  return (side & (side - 1)) == 0 ? 2 : 3;
}

/* GL keeps a flag for each kind of error, and a lost context never clears. */
static gboolean
take_errors (const GstGLFuncs *gl)
{
  gint n = 0;

  while (n < 8 && gl->GetError () != GL_NO_ERROR)
    n++;
  return n > 0;
}

/* Leaves the texture bound, on a unit that no pass has in use. */
static gboolean
allocate (LfxTexture *texture, LfxGlContext *context, LfxTexels texels,
    gint width, gint height, gint wrap, GError **error)
{
  const GstGLFuncs *gl = context->gl;

  if (MAX (width, height) > context->max_texture_side) {
    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NO_SPACE_LEFT,
        "A texture of %dx%d is needed, and this GL's limit is %d pixels a side",
        width, height, context->max_texture_side);
    return FALSE;
  }

  lfx_texture_release (texture, context);
  *texture = (LfxTexture){ 0, width, height };
  gl->GenTextures (1, &texture->id);
  gl->ActiveTexture (GL_TEXTURE0 + context->n_textures);
  gl->BindTexture (GL_TEXTURE_2D, texture->id);
  take_errors (gl);
  gl->TexImage2D (GL_TEXTURE_2D, 0, (gint) formats[texels].internal,
      stored_side (context, width), stored_side (context, height), 0,
      formats[texels].layout, formats[texels].type, NULL);
  if (take_errors (gl)) {
    lfx_texture_release (texture, context);
    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NO_SPACE_LEFT,
        "A texture of %dx%d could not be allocated", width, height);
    return FALSE;
  }
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
  return TRUE;
}

void
lfx_texture_reserve (LfxTexture *texture, LfxGlContext *context,
    LfxTexels texels, gint width, gint height)
{
  const GstGLFuncs *gl = context->gl;

  g_hash_table_add (context->textures, texture);
  if (context->error ||
      (width <= texture->width && height <= texture->height) ||
      !allocate (texture, context, texels, MAX (width, texture->width),
          MAX (height, texture->height), GL_CLAMP_TO_EDGE, &context->error))
    return;

  if (!lfx_gl_context_can_draw_to (context, texture)) {
    lfx_gl_context_fail (context,
        "This GL cannot draw to floating-point textures "
        "(EXT_color_buffer_half_float)");
    return;
  }
  /* Left as it came it may hold NaN, which even a weight of 0 passes on. */
  gl->ClearColor (0, 0, 0, 0);
  gl->Clear (GL_COLOR_BUFFER_BIT);
}

void
lfx_texture_fill (LfxTexture *texture, LfxGlContext *context, LfxTexels texels,
    gint width, gint height, gconstpointer data)
{
  const GstGLFuncs *gl = context->gl;

  lfx_texture_reserve (texture, context, texels, width, height);
  if (context->error || context->is_rehearsal)
    return;
  gl->ActiveTexture (GL_TEXTURE0 + context->n_textures);
  gl->BindTexture (GL_TEXTURE_2D, texture->id);
  gl->TexSubImage2D (GL_TEXTURE_2D, 0, 0, 0, width, height,
      formats[texels].layout, formats[texels].type, data);
}

void
lfx_texture_swap (LfxTexture *a, LfxTexture *b, LfxGlContext *context)
{
  const LfxTexture old = *a;

  *a = *b;
  *b = old;
  g_hash_table_add (context->textures, a);
  g_hash_table_add (context->textures, b);
}

void
lfx_texture_release (LfxTexture *texture, LfxGlContext *context)
{
  if (texture->id)
    context->gl->DeleteTextures (1, &texture->id);
  *texture = (LfxTexture){ 0 };
}

static void
upload_levels (LfxGlContext *context, const LfxImage *image)
{
  const gint width = image->planes[0].width;
  float *texels = g_try_malloc0 (4 * sizeof (float) * width);

  if (!texels) {
    lfx_gl_context_fail (context, "There is not enough memory for an image");
    return;
  }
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

static void
upload (LfxTexture *texture, LfxGlContext *context, const LfxImage *image,
    gint wrap, GError **problem)
{
  const GstVideoInfo *info = &image->mask.info;
  GstMapInfo map;

  if (!image->mask.buffer) {
    if (allocate (texture, context, LFX_TEXELS_HALF4, image->planes[0].width,
            image->planes[0].height, wrap, problem) &&
        !context->is_rehearsal)
      upload_levels (context, image);
  } else if (allocate (texture, context, LFX_TEXELS_BYTE4, info->width,
                 info->height, wrap, problem) &&
      !context->is_rehearsal &&
      gst_buffer_map (image->mask.buffer, &map, GST_MAP_READ)) {
    context->gl->TexSubImage2D (GL_TEXTURE_2D, 0, 0, 0, info->width,
        info->height, GL_RGBA, GL_UNSIGNED_BYTE, map.data);
    gst_buffer_unmap (image->mask.buffer, &map);
  }
}

gboolean
lfx_layer_update (LfxLayer *layer, LfxGlContext *context, LfxImage *image,
    gboolean tiled)
{
  if (image != layer->image && !context->error) {
    GError **problem = context->has_drawn ? &context->warning : &context->error;

    g_hash_table_add (context->layers, layer);
    lfx_image_unref (layer->image);
    layer->image = lfx_image_ref (image);
    lfx_texture_release (&layer->texture, context);
    if (image)
      upload (&layer->texture, context, image,
          tiled ? GL_REPEAT : GL_CLAMP_TO_EDGE, *problem ? NULL : problem);
  }
  return layer->texture.id != 0;
}

void
lfx_textures_release_all (LfxGlContext *context)
{
  GHashTableIter iter;
  gpointer item;

  g_hash_table_iter_init (&iter, context->textures);
  while (g_hash_table_iter_next (&iter, &item, NULL))
    lfx_texture_release (item, context);
  g_hash_table_iter_init (&iter, context->layers);
  while (g_hash_table_iter_next (&iter, &item, NULL)) {
    LfxLayer *layer = item;

    lfx_texture_release (&layer->texture, context);
    g_clear_pointer (&layer->image, lfx_image_unref);
  }
}
