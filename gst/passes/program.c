/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "passes/program.h"

#include "core/debug.h"

#include "cover.vert.h"
#include "patches.vert.h"

static void
attach_shader (LfxGlContext *context, const LfxProgram *program, guint type,
    const gchar *text)
{
  const GstGLFuncs *gl = context->gl;
  gchar *header = g_strdup_printf ("#version %s\n"
                                   "#define FEATURES (%d)\n"
                                   "#define IS_HDR %s\n"
                                   "#define IS_MIXED %s\n"
                                   "#define VIDEO_ORDER %s\n"
                                   "#define MASK_ORDER %s\n",
      context->is_es ? "300 es" : "140", program->features,
      program->signal & LFX_SIGNAL_HDR ? "true" : "false",
      program->signal & LFX_SIGNAL_MIXED ? "true" : "false",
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
list_uniforms (const LfxGlContext *context, LfxProgram *program)
{
  const GstGLFuncs *gl = context->gl;
  const LfxProperty *properties = context->effect->properties;
  gint n_uniforms = 0;

  gl->GetProgramiv (program->id, GL_ACTIVE_UNIFORMS, &n_uniforms);
  for (gint i = 0; i < n_uniforms; i++) {
    gchar name[128] = "";
    gint size;
    guint type;

    gl->GetActiveUniform (program->id, i, sizeof name, NULL, &size, &type,
        name);
    /* An array is listed by its first element. */
    name[strcspn (name, "[")] = 0;
    g_hash_table_insert (program->uniforms, g_strdup (name),
        GINT_TO_POINTER (gl->GetUniformLocation (program->id, name) + 1));
  }
  for (gint i = 0; properties[i].name; i++) {
    g_autofree gchar *name = g_strconcat ("p_", properties[i].name, NULL);

    program->locations[i] =
        lfx_program_locate (program, g_strdelimit (name, "-", '_'));
  }
}

static void
free_program (const LfxGlContext *context, LfxProgram *program)
{
  context->gl->DeleteProgram (program->id);
  g_hash_table_unref (program->uniforms);
  g_free (program);
}

/* A shader has variants only for what its text names. */
static LfxSignalFlags
find_heeded (const gchar *shader)
{
  return (strstr (shader, "IS_HDR") ? LFX_SIGNAL_HDR : 0) |
      (strstr (shader, "IS_MIXED") ? LFX_SIGNAL_MIXED : 0) |
      (strstr (shader, "VIDEO_ORDER") ? LFX_SIGNAL_VIDEO_ALPHA_FIRST : 0) |
      (strstr (shader, "MASK_ORDER") ? LFX_SIGNAL_MASK_ALPHA_FIRST : 0);
}

static LfxProgram *
build_program (LfxGlContext *context, const gchar *shader, gint features)
{
  const GstGLFuncs *gl = context->gl;
  const LfxSignalFlags heeded = find_heeded (shader);
  gchar log[1024] = "";
  gsize n_properties = 0;
  gint linked;

  while (context->effect->properties[n_properties].name)
    n_properties++;

  LfxProgram *program =
      g_malloc (sizeof (LfxProgram) + n_properties * sizeof (gint));
  *program = (LfxProgram){ shader, features, context->signal & heeded, heeded,
    gl->CreateProgram (), context->n_frames,
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  attach_shader (context, program, GL_VERTEX_SHADER,
      features > 0 && features & LFX_IN_PATCHES ? patches_vert : cover_vert);
  attach_shader (context, program, GL_FRAGMENT_SHADER, shader);
  gl->LinkProgram (program->id);
  gl->GetProgramiv (program->id, GL_LINK_STATUS, &linked);
  if (!linked) {
    gl->GetProgramInfoLog (program->id, sizeof log, NULL, log);
    lfx_gl_context_fail (context, "A shader did not link: %s", log);
    free_program (context, program);
    return NULL;
  }
  list_uniforms (context, program);
  return program;
}

LfxProgram *
lfx_program_find (LfxGlContext *context, const gchar *shader, gint features)
{
  LfxProgram **programs = (LfxProgram **) context->programs->pdata;
  guint oldest = 0;

  for (guint i = 0; i < context->programs->len; i++) {
    if (programs[i]->shader == shader && programs[i]->features == features &&
        programs[i]->signal == (context->signal & programs[i]->heeded)) {
      programs[i]->last_use = context->n_frames;
      return programs[i];
    }
    if (programs[i]->last_use < programs[oldest]->last_use)
      oldest = i;
  }

  if (context->programs->len == LFX_MAX_PROGRAMS) {
    /* What is needed sooner stays. */
    if (context->is_rehearsal &&
        programs[oldest]->last_use == context->n_frames) {
      lfx_gl_context_fail (context, "There is no room for more shaders");
      return NULL;
    }
    free_program (context,
        g_ptr_array_steal_index_fast (context->programs, oldest));
  }

  LfxProgram *program = build_program (context, shader, features);
  if (program) {
    g_ptr_array_add (context->programs, program);
    context->has_new_programs = TRUE;
    GST_DEBUG ("compiled a shader %s, and so holds %u",
        context->is_rehearsal ? "ahead" : "for this frame",
        context->programs->len);
  }
  return program;
}

void
lfx_programs_free_all (LfxGlContext *context)
{
  for (guint i = 0; i < context->programs->len; i++)
    free_program (context, context->programs->pdata[i]);
  g_ptr_array_set_size (context->programs, 0);
}
