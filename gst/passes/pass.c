/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "passes/pass.h"

#include "passes/program.h"

#define PATCHES_PER_DRAW 128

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

void
lfx_pass_draw (LfxGlContext *context, const LfxTexture *target,
    GstVideoRectangle area)
{
  const GstGLFuncs *gl = context->gl;

  if (context->is_rehearsal)
    area = lfx_area (1, 1);
  if (context->error || area.w <= 0 || area.h <= 0)
    return;
  lfx_gl_context_attach (context, target->id);
  gl->BindVertexArray (context->vertex_array);
  gl->Viewport (area.x, area.y, area.w, area.h);
  gl->DrawArrays (GL_TRIANGLES, 0, 3);
}

void
lfx_pass_draw_patches (LfxGlContext *context, const GstVideoRectangle *patches,
    gint n)
{
  const GstGLFuncs *gl = context->gl;
  const GstVideoRectangle whole =
      context->is_rehearsal ? lfx_area (1, 1) : lfx_whole_frame (context);
  const float across = 2 / (float) whole.w, down = 2 / (float) whole.h;
  float sides[PATCHES_PER_DRAW][4];

  if (context->error)
    return;
  if (context->is_rehearsal) {
    patches = &whole;
    n = 1;
  }
  lfx_gl_context_attach (context, context->output.id);
  gl->BindVertexArray (context->vertex_array);
  gl->Viewport (0, 0, whole.w, whole.h);
  for (gint first = 0; first < n; first += PATCHES_PER_DRAW) {
    const gint count = MIN (n - first, PATCHES_PER_DRAW);

    for (gint i = 0; i < count; i++) {
      const GstVideoRectangle *patch = &patches[first + i];

      sides[i][0] = (float) patch->x * across - 1;
      sides[i][1] = (float) patch->y * down - 1;
      sides[i][2] = (float) (patch->x + patch->w) * across - 1;
      sides[i][3] = (float) (patch->y + patch->h) * down - 1;
    }
    gl->Uniform4fv (locate (context, "patches"), count, (const float *) sides);
    gl->DrawArrays (GL_TRIANGLES, 0, 6 * count);
  }
}

void
lfx_pass_read (LfxGlContext *context, const LfxTexture *source,
    GstVideoRectangle area, gpointer bytes)
{
  if (context->error || context->is_rehearsal) {
    memset (bytes, 0, (gsize) 4 * area.w * area.h);
    return;
  }
  lfx_gl_context_attach (context, source->id);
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
