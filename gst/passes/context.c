/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "passes/context.h"

#include "passes/program.h"
#include "passes/texture.h"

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
  lfx_programs_free_all (context);
  g_ptr_array_unref (context->programs);
  lfx_textures_release_all (context);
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

static void
set_property (const LfxGlContext *context, const LfxProperty *property,
    gint location)
{
  const LfxParams *params = context->frame->params;

  if (property->kind == LFX_PROPERTY_DOUBLE) {
    context->gl->Uniform1f (location,
        (float) LFX_FIELD (gdouble, params, property));
  } else if (property->kind == LFX_PROPERTY_COLOR) {
    guint color = LFX_FIELD (guint, params, property);
    context->gl->Uniform4f (location, lfx_color_channel (color, 0),
        lfx_color_channel (color, 1), lfx_color_channel (color, 2),
        lfx_color_channel (color, 3));
  } else {
    context->gl->Uniform1i (location, LFX_FIELD (gint, params, property));
  }
}

void
lfx_pass_begin (LfxGlContext *context, const gchar *shader, gint features)
{
  const LfxProgram *program =
      context->error ? NULL : lfx_program_find (context, shader, features);

  context->program = program;
  if (!program)
    return;

  context->n_textures = 0;
  context->gl->UseProgram (program->id);
  for (gint i = 0; context->effect->properties[i].name; i++) {
    if (program->locations[i] >= 0)
      set_property (context, &context->effect->properties[i],
          program->locations[i]);
  }
  lfx_pass_texture (context, "video_texture", &context->input);
  if (context->mask->state == LFX_MASK_PRESENT)
    lfx_pass_texture (context, "mask_texture", &context->mask_texture);
  lfx_pass_float (context, "reference_white", context->frame->white);
  lfx_pass_vec2 (context, "frame_size", context->frame->width,
      context->frame->height);
  lfx_pass_vec2 (context, "pixel_size", 1.0 / context->frame->width,
      1.0 / context->frame->height);
  lfx_pass_float (context, "aspect", context->frame->aspect);
  lfx_pass_float (context, "p_mix", context->frame->params->mix);
}

static gint
locate (const LfxGlContext *context, const gchar *name)
{
  return context->program ? lfx_program_locate (context->program, name) : -1;
}

void
lfx_pass_texture (LfxGlContext *context, const gchar *name,
    const LfxTexture *texture)
{
  if (locate (context, name) < 0)
    return;
  context->gl->ActiveTexture (GL_TEXTURE0 + context->n_textures);
  context->gl->BindTexture (GL_TEXTURE_2D, texture->id);
  lfx_pass_int (context, name, context->n_textures++);
}

void
lfx_pass_int (LfxGlContext *context, const gchar *name, gint value)
{
  const gint location = locate (context, name);

  if (location >= 0)
    context->gl->Uniform1i (location, value);
}

void
lfx_pass_float (LfxGlContext *context, const gchar *name, gdouble value)
{
  const gint location = locate (context, name);

  if (location >= 0)
    context->gl->Uniform1f (location, (float) value);
}

void
lfx_pass_vec2 (LfxGlContext *context, const gchar *name, gdouble x, gdouble y)
{
  const gint location = locate (context, name);

  if (location >= 0)
    context->gl->Uniform2f (location, (float) x, (float) y);
}

void
lfx_pass_floats (LfxGlContext *context, const gchar *name, const float *values,
    gint n)
{
  const gint location = locate (context, name);

  if (location >= 0)
    context->gl->Uniform1fv (location, n, values);
}

void
lfx_pass_vec4 (LfxGlContext *context, const gchar *name, const float values[4])
{
  const gint location = locate (context, name);

  if (location >= 0)
    context->gl->Uniform4fv (location, 1, values);
}

static void
attach (const LfxGlContext *context, guint texture)
{
  context->gl->BindFramebuffer (GL_FRAMEBUFFER, context->framebuffer);
  context->gl->FramebufferTexture2D (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
      GL_TEXTURE_2D, texture, 0);
}

gboolean
lfx_gl_context_can_draw_to (const LfxGlContext *context,
    const LfxTexture *target)
{
  attach (context, target->id);
  return context->gl->CheckFramebufferStatus (GL_FRAMEBUFFER) ==
      GL_FRAMEBUFFER_COMPLETE;
}

void
lfx_pass_draw (LfxGlContext *context, const LfxTexture *target,
    GstVideoRectangle area)
{
  const GstGLFuncs *gl = context->gl;

  if (context->is_rehearsal)
    area = lfx_area (1, 1);
  if (context->error || area.w <= 0 || area.h <= 0)
    return;
  attach (context, target->id);
  gl->BindVertexArray (context->vertex_array);
  gl->Viewport (area.x, area.y, area.w, area.h);
  gl->DrawArrays (GL_TRIANGLES, 0, 3);
}

void
lfx_pass_read (LfxGlContext *context, const LfxTexture *source,
    GstVideoRectangle area, gpointer bytes)
{
  if (context->error || context->is_rehearsal) {
    memset (bytes, 0, (gsize) 4 * area.w * area.h);
    return;
  }
  attach (context, source->id);
  context->gl->ReadPixels (area.x, area.y, area.w, area.h, GL_RGBA,
      GL_UNSIGNED_BYTE, bytes);
}

void
lfx_gl_renderer_run (const LfxGlRenderer *renderer, gpointer state,
    LfxGlContext *context)
{
  if (renderer->render) {
    renderer->render (state, context);
  } else {
    lfx_pass_begin (context, renderer->shader, 0);
    lfx_pass_draw (context, &context->output, lfx_whole_frame (context));
  }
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

  attach (context, 0);
  gl->BindFramebuffer (GL_FRAMEBUFFER, 0);
  gl->BindVertexArray (0);
  gl->UseProgram (0);
  gl->ActiveTexture (GL_TEXTURE0);
  gl->BindTexture (GL_TEXTURE_2D, 0);
}
