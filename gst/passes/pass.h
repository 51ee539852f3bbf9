/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* One shader, drawn over an area of a texture. */
#pragma once

#include "passes/texture.h"

/* Begins a pass. @shader is static text, and is compiled the first time that
 * it comes with these @features. */
void lfx_pass_begin (LfxGlContext *context, const gchar *shader, gint features);
void lfx_pass_texture (LfxGlContext *context, const gchar *name,
    const LfxTexture *texture);
void lfx_pass_int (LfxGlContext *context, const gchar *name, gint value);
void lfx_pass_float (LfxGlContext *context, const gchar *name, gdouble value);
void lfx_pass_vec2 (LfxGlContext *context, const gchar *name, gdouble x,
    gdouble y);
void lfx_pass_floats (LfxGlContext *context, const gchar *name,
    const float *values, gint n);
void lfx_pass_vec4 (LfxGlContext *context, const gchar *name,
    const float values[4]);

/* Runs the pass over @area of @target. It may be run again elsewhere. */
void lfx_pass_draw (LfxGlContext *context, const LfxTexture *target,
    GstVideoRectangle area);

/* Runs a pass that has LFX_IN_PATCHES over @n small areas of the output, which
 * may overlap, in few calls of the driver. */
void lfx_pass_draw_patches (LfxGlContext *context,
    const GstVideoRectangle *patches, gint n);

/* Waits for @area of @source, which has four bytes a texel, and reads it. A
 * frame should do so once at most. A rehearsal gets zeros. */
void lfx_pass_read (LfxGlContext *context, const LfxTexture *source,
    GstVideoRectangle area, gpointer bytes);

void lfx_gl_renderer_run (const LfxGlRenderer *renderer, gpointer state,
    LfxGlContext *context);
