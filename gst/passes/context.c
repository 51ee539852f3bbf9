/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "passes/context.h"

#include "passes/texture.h"

#include "cover.vert.h"

typedef struct {
  const gchar *shader;
  gint features;
  LfxSignalFlags signal;
  guint id;
  gint *locations; /* of each of the effect's properties */
} Program;

void
lfx_gl_context_init (LfxGlContext *context, GstGLContext *gl_context,
    const LfxEffect *effect)
{
  *context = (LfxGlContext){
    .effect = effect,
    .gl = gl_context->gl_vtable,
    .is_es = (gst_gl_context_get_gl_api (gl_context) & GST_GL_API_GLES2) != 0,
    .programs = g_array_new (FALSE, FALSE, sizeof (Program)),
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
  for (guint i = 0; i < context->programs->len; i++) {
    const Program *program = &g_array_index (context->programs, Program, i);

    context->gl->DeleteProgram (program->id);
    g_free (program->locations);
  }
  g_array_unref (context->programs);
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
attach_shader (LfxGlContext *context, const Program *program, guint type,
    const gchar *text)
{
  const GstGLFuncs *gl = context->gl;
  gchar *header = g_strdup_printf ("#version %s\n"
                                   "#define FEATURES (%d)\n"
                                   "#define IS_HDR %s\n"
                                   "#define VIDEO_ORDER %s\n"
                                   "#define MASK_ORDER %s\n",
      context->is_es ? "300 es" : "140", program->features,
      program->signal & LFX_SIGNAL_HDR ? "true" : "false",
      program->signal & LFX_SIGNAL_VIDEO_ALPHA_FIRST ? "gbar" : "rgba",
      program->signal & LFX_SIGNAL_MASK_ALPHA_FIRST ? "gbar" : "rgba");
  const gchar *parts[] = { header, text };
  guint shader = gl->CreateShader (type);
  gchar log[1024] = "";
  gint compiled;

  gl->ShaderSource (shader, G_N_ELEMENTS (parts), parts, NULL);
  gl->CompileShader (shader);
  gl->GetShaderiv (shader, GL_COMPILE_STATUS, &compiled);
  if (!compiled) {
    gl->GetShaderInfoLog (shader, sizeof log, NULL, log);
    lfx_gl_context_fail (context, "A shader did not compile: %s", log);
  }
  gl->AttachShader (program->id, shader);
  gl->DeleteShader (shader);
  g_free (header);
}

static void
build_program (LfxGlContext *context, Program *program)
{
  const GstGLFuncs *gl = context->gl;
  gchar log[1024] = "";
  gint linked;

  program->id = gl->CreateProgram ();
  attach_shader (context, program, GL_VERTEX_SHADER, cover_vert);
  attach_shader (context, program, GL_FRAGMENT_SHADER, program->shader);
  gl->LinkProgram (program->id);
  gl->GetProgramiv (program->id, GL_LINK_STATUS, &linked);
  if (!linked) {
    gl->GetProgramInfoLog (program->id, sizeof log, NULL, log);
    lfx_gl_context_fail (context, "A shader did not link: %s", log);
    return;
  }

  GArray *locations = g_array_new (FALSE, FALSE, sizeof (gint));
  for (const LfxProperty *property = context->effect->properties;
       property->name; property++) {
    gchar *name =
        g_strdelimit (g_strconcat ("p_", property->name, NULL), "-", '_');
    gint location = gl->GetUniformLocation (program->id, name);

    g_array_append_val (locations, location);
    g_free (name);
  }
  program->locations = (gint *) g_array_free (locations, FALSE);
}

static const Program *
find_program (LfxGlContext *context, const gchar *shader, gint features)
{
  for (guint i = 0; i < context->programs->len; i++) {
    const Program *program = &g_array_index (context->programs, Program, i);

    if (program->shader == shader && program->features == features &&
        program->signal == context->signal)
      return program;
  }

  Program program = { shader, features, context->signal };
  build_program (context, &program);
  g_array_append_val (context->programs, program);
  return &g_array_index (context->programs, Program,
      context->programs->len - 1);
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
  const Program *program =
      context->error ? NULL : find_program (context, shader, features);

  if (!program || context->error)
    return;

  context->program = program->id;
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
  lfx_pass_float (context, "aspect", context->frame->aspect);
  lfx_pass_float (context, "p_mix", context->frame->params->mix);
}

/* GL ignores the -1 of a uniform that the pass does not use. */
static gint
locate (const LfxGlContext *context, const gchar *name)
{
  return context->error
      ? -1
      : context->gl->GetUniformLocation (context->program, name);
}

void
lfx_pass_texture (LfxGlContext *context, const gchar *name,
    const LfxTexture *texture)
{
  context->gl->ActiveTexture (GL_TEXTURE0 + context->n_textures);
  context->gl->BindTexture (GL_TEXTURE_2D, texture->id);
  lfx_pass_int (context, name, context->n_textures++);
}

void
lfx_pass_int (LfxGlContext *context, const gchar *name, gint value)
{
  context->gl->Uniform1i (locate (context, name), value);
}

void
lfx_pass_float (LfxGlContext *context, const gchar *name, gdouble value)
{
  context->gl->Uniform1f (locate (context, name), (float) value);
}

void
lfx_pass_vec2 (LfxGlContext *context, const gchar *name, gdouble x, gdouble y)
{
  context->gl->Uniform2f (locate (context, name), (float) x, (float) y);
}

void
lfx_pass_floats (LfxGlContext *context, const gchar *name, const float *values,
    gint n)
{
  context->gl->Uniform1fv (locate (context, name), n, values);
}

void
lfx_pass_vec4 (LfxGlContext *context, const gchar *name, const float values[4])
{
  context->gl->Uniform4fv (locate (context, name), 1, values);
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

  if (context->error || area.w <= 0 || area.h <= 0)
    return;
  attach (context, target->id);
  gl->BindVertexArray (context->vertex_array);
  gl->Viewport (area.x, area.y, area.w, area.h);
  gl->DrawArrays (GL_TRIANGLES, 0, 3);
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

  context->has_drawn = TRUE;
  attach (context, 0);
  gl->BindFramebuffer (GL_FRAMEBUFFER, 0);
  gl->BindVertexArray (0);
  gl->UseProgram (0);
  gl->ActiveTexture (GL_TEXTURE0);
  gl->BindTexture (GL_TEXTURE_2D, 0);
}
