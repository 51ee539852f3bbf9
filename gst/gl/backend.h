/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Runs an effect's GL renderer on buffers, for the filter and the aggregator.
 * Call it from any thread; it does its GL work on the context's. */
#pragma once

#include "element/frames.h"
#include "passes/context.h"

typedef struct _LfxGlBackend LfxGlBackend;

/* Posts an error that gives @cause and names the CPU element to use instead. */
void lfx_gl_post_error (GstElement *element, const LfxEffect *effect,
    const gchar *cause);

/* A context on @display that shares with @shared, which may be NULL: the one
 * that a neighbour of @element has, or else a new one. NULL, after an error on
 * the bus, if there is none. */
GstGLContext *lfx_gl_find_context (GstElement *element, const LfxEffect *effect,
    GstGLDisplay *display, GstGLContext *shared);

/* For the start, so that a machine without GL hears of the CPU element before
 * glupload fails. Holding @gl_context saves making it again. It is not for
 * drawing in, as an element that is linked later may bring another. */
gboolean lfx_gl_try_context (GstElement *element, const LfxEffect *effect,
    GstGLDisplay *display, GstGLContext **gl_context);

/* NULL, after an error on the bus, if @gl_context is too old or memory is
 * short. */
LfxGlBackend *lfx_gl_backend_new (GstElement *element,
    const LfxGlRenderer *renderer, GstGLContext *gl_context);
void lfx_gl_backend_free (LfxGlBackend *backend);

/* Waits for the sync metas of @input and @mask, which may be NULL, and sets
 * that of @output, which holds on to both. Posts an error if it fails. */
gboolean lfx_gl_backend_render (LfxGlBackend *backend,
    const LfxFrameParams *frame, const GstVideoInfo *info, GstBuffer *input,
    LfxMask *mask, GstBuffer *output);

/* For after each frame, drawn or not. If an animation or a look is new, it
 * compiles the shaders that later frames may need. */
void lfx_gl_backend_look_ahead (LfxGlBackend *backend, const LfxFrames *frames,
    const GstVideoInfo *info, LfxMask *mask);
