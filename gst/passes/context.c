/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "passes/context.h"

void
lfx_gl_context_init (LfxGlContext *context, GstGLContext *gl_context,
    const LfxEffect *effect)
{
  *context = (LfxGlContext){
    .effect = effect,
    .gl = gl_context->gl_vtable,
    .is_es = (gst_gl_context_get_gl_api (gl_context) & GST_GL_API_GLES2) != 0,
    .programs = g_ptr_array_new (),
    .textures = g_hash_table_new (NULL, NULL),
    .layers = g_hash_table_new (NULL, NULL),
  };
  context->gl->GetIntegerv (GL_MAX_TEXTURE_SIZE, &context->max_texture_side);
  context->gl->GenFramebuffers (1, &context->framebuffer);
  context->gl->GenVertexArrays (1, &context->vertex_array);
}

void
lfx_gl_context_clear (LfxGlContext *context)
{
  g_ptr_array_unref (context->programs);
  g_hash_table_unref (context->textures);
  g_hash_table_unref (context->layers);
  context->gl->DeleteFramebuffers (1, &context->framebuffer);
  context->gl->DeleteVertexArrays (1, &context->vertex_array);
  g_clear_error (&context->error);
}

void
lfx_gl_context_fail (LfxGlContext *context, const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (!context->error)
    context->error = g_error_new_valist (GST_RESOURCE_ERROR,
        GST_RESOURCE_ERROR_FAILED, format, arguments);
  va_end (arguments);
}

void
lfx_gl_context_attach (const LfxGlContext *context, guint texture)
{
  context->gl->BindFramebuffer (GL_FRAMEBUFFER, context->framebuffer);
  context->gl->FramebufferTexture2D (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
      GL_TEXTURE_2D, texture, 0);
}

gboolean
lfx_gl_context_can_draw_to (const LfxGlContext *context,
    const LfxTexture *target)
{
  lfx_gl_context_attach (context, target->id);
  return context->gl->CheckFramebufferStatus (GL_FRAMEBUFFER) ==
      GL_FRAMEBUFFER_COMPLETE;
}

LfxSignalFlags
lfx_signal_of (const LfxFrameParams *frame, const GstVideoInfo *info,
    const LfxMask *mask)
{
  LfxSignalFlags signal = frame->white < 1 ? LFX_SIGNAL_HDR : 0;

  if (frame->params->mix < 1)
    signal |= LFX_SIGNAL_MIXED;
  /* A texture has its components in the order of the frame's memory. */
  if (GST_VIDEO_INFO_FORMAT (info) == GST_VIDEO_FORMAT_ARGB64)
    signal |= LFX_SIGNAL_VIDEO_ALPHA_FIRST;
  if (mask->state == LFX_MASK_PRESENT &&
      GST_VIDEO_INFO_FORMAT (&mask->info) == GST_VIDEO_FORMAT_ARGB64)
    signal |= LFX_SIGNAL_MASK_ALPHA_FIRST;
  return signal;
}

void
lfx_gl_context_begin_frame (LfxGlContext *context)
{
  /* By value, because the headers of a GLES 2 build do not name them. */
  const guint pack_row_length = 0x0d02, unpack_row_length = 0x0cf2;
  const guint pack_buffer = 0x88eb, unpack_buffer = 0x88ec;
  const GstGLFuncs *gl = context->gl;

  gl->PixelStorei (pack_row_length, 0);
  gl->PixelStorei (unpack_row_length, 0);
  gl->PixelStorei (GL_PACK_ALIGNMENT, 4);
  gl->PixelStorei (GL_UNPACK_ALIGNMENT, 4);
  gl->BindBuffer (pack_buffer, 0);
  gl->BindBuffer (unpack_buffer, 0);
}

void
lfx_gl_context_end_frame (LfxGlContext *context)
{
  const GstGLFuncs *gl = context->gl;

  lfx_gl_context_attach (context, 0);
  gl->BindFramebuffer (GL_FRAMEBUFFER, 0);
  gl->BindVertexArray (0);
  gl->UseProgram (0);
  gl->ActiveTexture (GL_TEXTURE0);
  gl->BindTexture (GL_TEXTURE_2D, 0);
}
