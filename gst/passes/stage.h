/* What a GL effect draws on, one full-screen pass at a time. All of it is for
 * the GL thread. Row 0 of every texture is the top of the picture. */
#pragma once

#include "core/effect.h"
#include "core/mask.h"

#include <gst/gl/gl.h>
#include <gst/gl/gstglfuncs.h>

typedef struct {
  guint id;
  gint width, height; /* of its storage, which may exceed what is drawn */
} LfxTexture;

typedef struct {
  /* For this frame. */
  const LfxFrame *frame;
  LfxTexture input, output;
  LfxMask *mask;
  LfxTexture mask_texture; /* when the mask is present */
  /* The first failure. Passes after it do nothing. */
  GError *error;

  const LfxEffect *effect;
  const GstGLFuncs *gl;
  gboolean is_es;
  gint max_texture_side;
  guint framebuffer, vertex_array;
  GArray *programs;
  guint program;
  gint n_textures;
} LfxStage;

/* An effect's GL half. Its state starts as zeros. */
typedef struct {
  const LfxEffect *effect;
  gsize state_size;
  /* Draws every pixel of the output. */
  void (*render) (gpointer state, LfxStage *stage);
  /* Frees the state's textures. Rendering may go on afterwards. */
  void (*release) (gpointer state, LfxStage *stage);
} LfxGlRenderer;

void lfx_stage_init (LfxStage *stage, GstGLContext *context,
    const LfxEffect *effect);
void lfx_stage_clear (LfxStage *stage);
void lfx_stage_fail (LfxStage *stage, const gchar *format, ...)
    G_GNUC_PRINTF (2, 3);

/* Begins a pass. @shader is static text, and is compiled the first time that
 * it comes with these @features. */
void lfx_pass_begin (LfxStage *stage, const gchar *shader, gint features);
void lfx_pass_texture (LfxStage *stage, const gchar *name,
    const LfxTexture *texture);
void lfx_pass_int (LfxStage *stage, const gchar *name, gint value);
void lfx_pass_float (LfxStage *stage, const gchar *name, gdouble value);
void lfx_pass_vec2 (LfxStage *stage, const gchar *name, gdouble x, gdouble y);
void lfx_pass_floats (LfxStage *stage, const gchar *name, const float *values,
    gint n);
void lfx_pass_vec4 (LfxStage *stage, const gchar *name, const float values[4]);

/* Runs the pass over @area of @target. It may be run again elsewhere. */
void lfx_pass_draw (LfxStage *stage, const LfxTexture *target,
    GstVideoRectangle area);

/* Undoes what other elements and mapping leave set for moving pixels. */
void lfx_stage_begin_frame (LfxStage *stage);
/* Leaves GL as other elements expect to find it. */
void lfx_stage_end_frame (LfxStage *stage);

static inline GstVideoRectangle
lfx_area (gint width, gint height)
{
  return (GstVideoRectangle){ 0, 0, width, height };
}

static inline GstVideoRectangle
lfx_whole_frame (const LfxStage *stage)
{
  return lfx_area (stage->frame->width, stage->frame->height);
}
