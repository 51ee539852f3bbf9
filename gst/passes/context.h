/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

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

/* What shaders are compiled for, so that plain video pays for none of it. */
typedef enum {
  LFX_SIGNAL_HDR = 1 << 0,
  LFX_SIGNAL_VIDEO_ALPHA_FIRST = 1 << 1,
  LFX_SIGNAL_MASK_ALPHA_FIRST = 1 << 2,
  LFX_SIGNAL_MIXED = 1 << 3 /* mix is below 1 */
} LfxSignalFlags;

/* A feature of any shader: its pass is drawn by lfx_pass_draw_patches. */
#define LFX_IN_PATCHES (1 << 30)

typedef struct _LfxProgram LfxProgram;

typedef struct {
  /* For this frame. */
  const LfxFrameParams *frame;
  LfxTexture input, output;
  LfxMask *mask;
  LfxTexture mask_texture; /* when the mask is present */
  LfxSignalFlags signal;
  /* The frame is drawn only so that its shaders get compiled, with a state that
   * is thrown away. Where the picture chooses a shader, draw with each. */
  gboolean is_rehearsal;
  gboolean is_animated; /* a rehearsal's sizes and distances may yet change */
  /* The first failure. Passes after it do nothing. */
  GError *error;
  GError *warning; /* the frame is drawn, but without something */

  const LfxEffect *effect;
  const GstGLFuncs *gl;
  gboolean is_es, has_drawn;
  gint max_texture_side;
  guint framebuffer, vertex_array;
  guint64 n_frames;
  GPtrArray *programs;
  gboolean has_new_programs;
  const LfxProgram *program; /* of the pass that has begun */
  gint n_textures;
  GHashTable *textures, *layers; /* sets of those that have been in use */
} LfxGlContext;

/* An effect's GL half: either one shader that includes passes/output.glsl, or a
 * function and its state, which starts as zeros. */
typedef struct {
  const LfxEffect *effect;
  gsize state_size;
  /* Draws every pixel of the output. */
  void (*render) (gpointer state, LfxGlContext *context);
  const gchar *shader;
} LfxGlRenderer;

void lfx_gl_context_init (LfxGlContext *context, GstGLContext *gl_context,
    const LfxEffect *effect);
/* Its programs and textures must have been freed. */
void lfx_gl_context_clear (LfxGlContext *context);
void lfx_gl_context_fail (LfxGlContext *context, const gchar *format, ...)
    G_GNUC_PRINTF (2, 3);

LfxSignalFlags lfx_signal_of (const LfxFrameParams *frame,
    const GstVideoInfo *info, const LfxMask *mask);

/* Makes @texture the framebuffer. */
void lfx_gl_context_attach (const LfxGlContext *context, guint texture);
/* Makes @target the framebuffer, and says whether that is complete. */
gboolean lfx_gl_context_can_draw_to (const LfxGlContext *context,
    const LfxTexture *target);

/* Undoes what other elements and mapping leave set for moving pixels. */
void lfx_gl_context_begin_frame (LfxGlContext *context);
/* Leaves GL as other elements expect to find it. */
void lfx_gl_context_end_frame (LfxGlContext *context);

static inline GstVideoRectangle
lfx_area (gint width, gint height)
{
  return (GstVideoRectangle){ 0, 0, width, height };
}

static inline GstVideoRectangle
lfx_whole_frame (const LfxGlContext *context)
{
  return lfx_area (context->frame->width, context->frame->height);
}
