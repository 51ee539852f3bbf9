#include "passes/stage.h"

#include "cover.vert.h"

typedef struct {
  const gchar *shader;
  gint features;
  guint id;
  gint *locations; /* of each of the effect's properties */
} Program;

void
lfx_stage_init (LfxStage *stage, GstGLContext *context, const LfxEffect *effect)
{
  *stage = (LfxStage){
    .effect = effect,
    .gl = context->gl_vtable,
    .is_es = (gst_gl_context_get_gl_api (context) & GST_GL_API_GLES2) != 0,
    .programs = g_array_new (FALSE, FALSE, sizeof (Program)),
  };
  stage->gl->GetIntegerv (GL_MAX_TEXTURE_SIZE, &stage->max_texture_side);
  stage->gl->GenFramebuffers (1, &stage->framebuffer);
  stage->gl->GenVertexArrays (1, &stage->vertex_array);
}

void
lfx_stage_clear (LfxStage *stage)
{
  for (guint i = 0; i < stage->programs->len; i++) {
    const Program *program = &g_array_index (stage->programs, Program, i);

    stage->gl->DeleteProgram (program->id);
    g_free (program->locations);
  }
  g_array_unref (stage->programs);
  stage->gl->DeleteFramebuffers (1, &stage->framebuffer);
  stage->gl->DeleteVertexArrays (1, &stage->vertex_array);
  g_clear_error (&stage->error);
}

void
lfx_stage_fail (LfxStage *stage, const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (!stage->error)
    stage->error = g_error_new_valist (GST_RESOURCE_ERROR,
        GST_RESOURCE_ERROR_FAILED, format, arguments);
  va_end (arguments);
}

static void
attach_shader (LfxStage *stage, const Program *program, guint type,
    const gchar *text)
{
  const GstGLFuncs *gl = stage->gl;
  gchar *header = g_strdup_printf ("#version %s\n#define FEATURES %d\n",
      stage->is_es ? "300 es" : "330", program->features);
  const gchar *parts[] = { header, text };
  guint shader = gl->CreateShader (type);
  gchar log[1024] = "";
  gint compiled;

  gl->ShaderSource (shader, G_N_ELEMENTS (parts), parts, NULL);
  gl->CompileShader (shader);
  gl->GetShaderiv (shader, GL_COMPILE_STATUS, &compiled);
  if (!compiled) {
    gl->GetShaderInfoLog (shader, sizeof log, NULL, log);
    lfx_stage_fail (stage, "A shader did not compile: %s", log);
  }
  gl->AttachShader (program->id, shader);
  gl->DeleteShader (shader);
  g_free (header);
}

static void
build_program (LfxStage *stage, Program *program)
{
  const GstGLFuncs *gl = stage->gl;
  gchar log[1024] = "";
  gint linked;

  program->id = gl->CreateProgram ();
  attach_shader (stage, program, GL_VERTEX_SHADER, cover_vert);
  attach_shader (stage, program, GL_FRAGMENT_SHADER, program->shader);
  gl->LinkProgram (program->id);
  gl->GetProgramiv (program->id, GL_LINK_STATUS, &linked);
  if (!linked) {
    gl->GetProgramInfoLog (program->id, sizeof log, NULL, log);
    lfx_stage_fail (stage, "A shader did not link: %s", log);
    return;
  }

  GArray *locations = g_array_new (FALSE, FALSE, sizeof (gint));
  for (const LfxProperty *property = stage->effect->properties; property->name;
       property++) {
    gchar *name =
        g_strdelimit (g_strconcat ("p_", property->name, NULL), "-", '_');
    gint location = gl->GetUniformLocation (program->id, name);

    g_array_append_val (locations, location);
    g_free (name);
  }
  program->locations = (gint *) g_array_free (locations, FALSE);
}

static const Program *
find_program (LfxStage *stage, const gchar *shader, gint features)
{
  for (guint i = 0; i < stage->programs->len; i++) {
    const Program *program = &g_array_index (stage->programs, Program, i);

    if (program->shader == shader && program->features == features)
      return program;
  }

  Program program = { shader, features };
  build_program (stage, &program);
  g_array_append_val (stage->programs, program);
  return &g_array_index (stage->programs, Program, stage->programs->len - 1);
}

static void
set_property (const LfxStage *stage, const LfxProperty *property, gint location)
{
  const LfxParams *params = stage->frame->params;

  if (property->kind == LFX_PROPERTY_DOUBLE) {
    stage->gl->Uniform1f (location,
        (float) LFX_FIELD (gdouble, params, property));
  } else if (property->kind == LFX_PROPERTY_COLOR) {
    guint color = LFX_FIELD (guint, params, property);
    stage->gl->Uniform4f (location, lfx_color_channel (color, 0),
        lfx_color_channel (color, 1), lfx_color_channel (color, 2),
        lfx_color_channel (color, 3));
  } else {
    stage->gl->Uniform1i (location, LFX_FIELD (gint, params, property));
  }
}

void
lfx_pass_begin (LfxStage *stage, const gchar *shader, gint features)
{
  const Program *program =
      stage->error ? NULL : find_program (stage, shader, features);

  if (!program || stage->error)
    return;

  stage->program = program->id;
  stage->n_textures = 0;
  stage->gl->UseProgram (program->id);
  for (gint i = 0; stage->effect->properties[i].name; i++) {
    if (program->locations[i] >= 0)
      set_property (stage, &stage->effect->properties[i],
          program->locations[i]);
  }
  lfx_pass_texture (stage, "video", &stage->input);
  lfx_pass_vec2 (stage, "frame_size", stage->frame->width,
      stage->frame->height);
  lfx_pass_float (stage, "aspect", stage->frame->aspect);
  lfx_pass_float (stage, "p_mix", stage->frame->params->mix);
}

/* GL ignores the -1 of a uniform that the pass does not use. */
static gint
locate (const LfxStage *stage, const gchar *name)
{
  return stage->error ? -1
                      : stage->gl->GetUniformLocation (stage->program, name);
}

void
lfx_pass_texture (LfxStage *stage, const gchar *name, const LfxTexture *texture)
{
  stage->gl->ActiveTexture (GL_TEXTURE0 + stage->n_textures);
  stage->gl->BindTexture (GL_TEXTURE_2D, texture->id);
  lfx_pass_int (stage, name, stage->n_textures++);
}

void
lfx_pass_int (LfxStage *stage, const gchar *name, gint value)
{
  stage->gl->Uniform1i (locate (stage, name), value);
}

void
lfx_pass_float (LfxStage *stage, const gchar *name, gdouble value)
{
  stage->gl->Uniform1f (locate (stage, name), (float) value);
}

void
lfx_pass_vec2 (LfxStage *stage, const gchar *name, gdouble x, gdouble y)
{
  stage->gl->Uniform2f (locate (stage, name), (float) x, (float) y);
}

void
lfx_pass_floats (LfxStage *stage, const gchar *name, const float *values,
    gint n)
{
  stage->gl->Uniform1fv (locate (stage, name), n, values);
}

void
lfx_pass_vec4 (LfxStage *stage, const gchar *name, const float values[4])
{
  stage->gl->Uniform4fv (locate (stage, name), 1, values);
}

void
lfx_pass_draw (LfxStage *stage, const LfxTexture *target,
    GstVideoRectangle area)
{
  const GstGLFuncs *gl = stage->gl;

  if (stage->error || area.w <= 0 || area.h <= 0)
    return;
  gl->BindFramebuffer (GL_FRAMEBUFFER, stage->framebuffer);
  gl->FramebufferTexture2D (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
      target->id, 0);
  gl->BindVertexArray (stage->vertex_array);
  gl->Viewport (area.x, area.y, area.w, area.h);
  gl->DrawArrays (GL_TRIANGLES, 0, 3);
}

void
lfx_stage_begin_frame (LfxStage *stage)
{
  /* By value, because the headers of a GLES 2 build do not name them. */
  const guint pack_row_length = 0x0d02, unpack_row_length = 0x0cf2;
  const guint pack_buffer = 0x88eb, unpack_buffer = 0x88ec;
  const GstGLFuncs *gl = stage->gl;

  gl->PixelStorei (pack_row_length, 0);
  gl->PixelStorei (unpack_row_length, 0);
  gl->PixelStorei (GL_PACK_ALIGNMENT, 4);
  gl->PixelStorei (GL_UNPACK_ALIGNMENT, 4);
  gl->BindBuffer (pack_buffer, 0);
  gl->BindBuffer (unpack_buffer, 0);
}

void
lfx_stage_end_frame (LfxStage *stage)
{
  const GstGLFuncs *gl = stage->gl;

  gl->BindFramebuffer (GL_FRAMEBUFFER, stage->framebuffer);
  gl->FramebufferTexture2D (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
      0, 0);
  gl->BindFramebuffer (GL_FRAMEBUFFER, 0);
  gl->BindVertexArray (0);
  gl->UseProgram (0);
  gl->ActiveTexture (GL_TEXTURE0);
  gl->BindTexture (GL_TEXTURE_2D, 0);
}
