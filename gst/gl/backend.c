/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "gl/backend.h"

#include "core/debug.h"
#include "gl/rehearsal.h"
#include "passes/affine-pass.h"
#include "passes/program.h"

/* After so many frames that each had a new look, compiling ahead waits for one
 * that stays. */
#define MAX_CHANGES_IN_A_ROW 3

struct _LfxGlBackend {
  GstElement *element;
  const LfxGlRenderer *renderer;
  GstGLContext *gl_context;
  LfxGlContext context;
  gpointer state;
  gint width, height;
  LfxLayer still_mask;
  LfxAffinePass video, mask;

  const GstVideoInfo *info;
  GstBuffer *input, *output;
  gboolean has_looked_ahead;
  gint n_changes; /* in a row, up to one past the most */
};

void
lfx_gl_post_error (GstElement *element, const LfxEffect *effect,
    const gchar *cause)
{
  GST_ELEMENT_ERROR (element, RESOURCE, FAILED,
      ("%s; the element %s does the same on the CPU.", cause, effect->name),
      (NULL));
}

static GstGLContext *
ask_neighbors (GstElement *element, const GstGLDisplay *display)
{
  for (GstPadDirection direction = GST_PAD_SRC; direction <= GST_PAD_SINK;
       direction++) {
    GstGLContext *gl_context = NULL;

    if (gst_gl_query_local_gl_context (element, direction, &gl_context) &&
        gl_context->display == display)
      return gl_context;
    gst_clear_object (&gl_context);
  }
  return NULL;
}

GstGLContext *
lfx_gl_find_context (GstElement *element, const LfxEffect *effect,
    GstGLDisplay *display, GstGLContext *shared)
{
  GstGLContext *gl_context = ask_neighbors (element, display);
  GError *error = NULL;

  GST_OBJECT_LOCK (display);
  if (!gl_context)
    gl_context = gst_gl_display_get_gl_context_for_thread (display, NULL);
  if (!gl_context &&
      gst_gl_display_create_context (display, shared, &gl_context, &error))
    gst_gl_display_add_context (display, gl_context);
  GST_OBJECT_UNLOCK (display);

  if (error || !gl_context) {
    gchar *cause = g_strdup_printf ("There is no GL context (%s)",
        error ? error->message : "no cause given");

    lfx_gl_post_error (element, effect, cause);
    g_free (cause);
    g_clear_error (&error);
    gst_clear_object (&gl_context);
  }
  GST_DEBUG_OBJECT (element, "found %" GST_PTR_FORMAT " on %" GST_PTR_FORMAT,
      gl_context, display);
  return gl_context;
}

gboolean
lfx_gl_try_context (GstElement *element, const LfxEffect *effect,
    GstGLDisplay *display, GstGLContext **gl_context)
{
  g_autoptr (GstContext) application =
      gst_element_get_context (element, "gst.gl.app_context");
  g_autoptr (GstGLContext) shared = NULL;

  if (application)
    gst_structure_get (gst_context_get_structure (application), "context",
        GST_TYPE_GL_CONTEXT, &shared, NULL);
  gst_clear_object (gl_context);
  *gl_context = lfx_gl_find_context (element, effect, display, shared);
  return *gl_context != NULL;
}

static void
start_in_gl (GstGLContext *gl_context, gpointer data)
{
  LfxGlBackend *backend = data;

  lfx_gl_context_init (&backend->context, gl_context,
      backend->renderer->effect);
  GST_INFO_OBJECT (backend->element, "drawing in %" GST_PTR_FORMAT ": %s, %s",
      gl_context, gl_context->gl_vtable->GetString (GL_RENDERER),
      gl_context->gl_vtable->GetString (GL_VERSION));
}

LfxGlBackend *
lfx_gl_backend_new (GstElement *element, const LfxGlRenderer *renderer,
    GstGLContext *gl_context)
{
  if (!gst_gl_context_check_gl_version (gl_context,
          GST_GL_API_OPENGL | GST_GL_API_OPENGL3, 3, 1) &&
      !gst_gl_context_check_gl_version (gl_context, GST_GL_API_GLES2, 3, 0)) {
    gint major, minor;

    gst_gl_context_get_gl_version (gl_context, &major, &minor);
    gchar *cause = g_strdup_printf ("OpenGL%s %d.%d is too old (it takes "
                                    "OpenGL 3.1 or OpenGL ES 3.0)",
        gst_gl_context_get_gl_api (gl_context) & GST_GL_API_GLES2 ? " ES" : "",
        major, minor);
    lfx_gl_post_error (element, renderer->effect, cause);
    g_free (cause);
    return NULL;
  }
  /* In OpenGL 3.1, GStreamer finds them only if they are listed as an
   * extension. */
  if (!gl_context->gl_vtable->GenVertexArrays) {
    lfx_gl_post_error (element, renderer->effect,
        "The GL context has no vertex array objects");
    return NULL;
  }

  gpointer state = g_try_malloc0 (renderer->state_size);
  if (!state && renderer->state_size > 0) {
    GST_ELEMENT_ERROR (element, RESOURCE, NO_SPACE_LEFT,
        ("There is not enough memory to start the effect."), (NULL));
    return NULL;
  }

  LfxGlBackend *backend = g_new0 (LfxGlBackend, 1);
  backend->element = element;
  backend->renderer = renderer;
  backend->gl_context = gst_object_ref (gl_context);
  backend->state = state;
  gst_gl_context_thread_add (gl_context, start_in_gl, backend);
  return backend;
}

static void
stop_in_gl (GstGLContext *gl_context, gpointer data)
{
  LfxGlBackend *backend = data;

  lfx_programs_free_all (&backend->context);
  lfx_textures_release_all (&backend->context);
  lfx_gl_context_clear (&backend->context);
}

void
lfx_gl_backend_free (LfxGlBackend *backend)
{
  gst_gl_context_thread_add (backend->gl_context, stop_in_gl, backend);
  gst_object_unref (backend->gl_context);
  g_free (backend->state);
  g_free (backend);
}

/* @frame has a buffer afterwards only if it is to be unmapped. */
static LfxTexture
map_texture (LfxGlBackend *backend, GstVideoFrame *frame,
    const GstVideoInfo *info, GstBuffer *buffer, GstMapFlags flags)
{
  GstGLSyncMeta *sync = gst_buffer_get_gl_sync_meta (buffer);

  if (sync && flags == GST_MAP_READ)
    gst_gl_sync_meta_wait (sync, backend->gl_context);
  if (gst_buffer_n_memory (buffer) == 0 ||
      !gst_is_gl_memory (gst_buffer_peek_memory (buffer, 0)) ||
      !gst_video_frame_map (frame, info, buffer,
          flags | GST_MAP_GL | GST_VIDEO_FRAME_MAP_FLAG_NO_REF)) {
    lfx_gl_context_fail (&backend->context, "A frame is not a GL texture");
    frame->buffer = NULL;
    return (LfxTexture){ 0 };
  }

  GstGLMemory *memory = (GstGLMemory *) gst_buffer_peek_memory (buffer, 0);
  return (LfxTexture){ *(guint *) frame->data[0],
    gst_gl_memory_get_texture_width (memory),
    gst_gl_memory_get_texture_height (memory) };
}

static void
prepare_input (LfxGlContext *context, LfxTexture *texture, LfxAffinePass *pass,
    const GstVideoInfo *info, GstBuffer *buffer)
{
  *texture = lfx_affine_pass_run (pass, context, *texture, lfx_texels_of (info),
      lfx_area (info->width, GST_VIDEO_INFO_FIELD_HEIGHT (info)),
      gst_buffer_get_video_affine_transformation_meta (buffer));
}

static void
draw (LfxGlBackend *backend)
{
  LfxGlContext *context = &backend->context;

  context->n_frames++;
  lfx_gl_context_begin_frame (context);
  /* GStreamer's pool hands out a texture even if GL gave it no storage. */
  if (!lfx_gl_context_can_draw_to (context, &context->output))
    lfx_gl_context_fail (context,
        "A texture of %dx%d in %s could not be allocated or drawn to",
        backend->width, backend->height, GST_VIDEO_INFO_NAME (backend->info));

  context->signal =
      lfx_signal_of (context->frame, backend->info, context->mask);
  prepare_input (context, &context->input, &backend->video, backend->info,
      backend->input);
  if (context->mask->state == LFX_MASK_PRESENT)
    prepare_input (context, &context->mask_texture, &backend->mask,
        &context->mask->info, context->mask->buffer);
  if (lfx_layer_update (&backend->still_mask, context,
          context->frame->still_mask, FALSE)) {
    context->mask = &context->frame->still_mask->mask;
    context->mask_texture = backend->still_mask.texture;
  }

  lfx_gl_renderer_run (backend->renderer, backend->state, context);
  lfx_gl_context_end_frame (context);
  context->has_drawn = TRUE;
}

static void
render_in_gl (GstGLContext *gl_context, gpointer data)
{
  LfxGlBackend *backend = data;
  LfxGlContext *context = &backend->context;
  GstVideoFrame frames[3] = { 0 };

  if (context->frame->width != backend->width ||
      context->frame->height != backend->height) {
    GST_DEBUG_OBJECT (backend->element, "making textures for %dx%d",
        context->frame->width, context->frame->height);
    lfx_textures_release_all (context);
    backend->width = context->frame->width;
    backend->height = context->frame->height;
  }

  context->input = map_texture (backend, &frames[0], backend->info,
      backend->input, GST_MAP_READ);
  context->output = map_texture (backend, &frames[1], backend->info,
      backend->output, GST_MAP_WRITE);
  if (context->mask->state == LFX_MASK_PRESENT)
    context->mask_texture = map_texture (backend, &frames[2],
        &context->mask->info, context->mask->buffer, GST_MAP_READ);

  if (!context->error)
    draw (backend);
  for (gsize i = 0; i < G_N_ELEMENTS (frames); i++) {
    if (frames[i].buffer)
      gst_video_frame_unmap (&frames[i]);
  }

  GstGLSyncMeta *sync = gst_buffer_get_gl_sync_meta (backend->output);
  if (!sync) {
    sync = gst_buffer_add_gl_sync_meta (gl_context, backend->output);
    GST_META_FLAG_SET (sync, GST_META_FLAG_POOLED);
  }
  gst_gl_sync_meta_set_sync_point (sync, gl_context);
}

static void
update_metas (GstBuffer *output, GstBuffer *input, const LfxMask *mask)
{
  GstMeta *applied =
      (GstMeta *) gst_buffer_get_video_affine_transformation_meta (output);

  if (applied)
    gst_buffer_remove_meta (output, applied);

  /* The GPU may still be reading them, and a pool of imported buffers would
   * hand them back to the camera or decoder. */
  gst_buffer_add_parent_buffer_meta (output, input);
  if (mask->state == LFX_MASK_PRESENT)
    gst_buffer_add_parent_buffer_meta (output, mask->buffer);
}

gboolean
lfx_gl_backend_render (LfxGlBackend *backend, const LfxFrameParams *frame,
    const GstVideoInfo *info, GstBuffer *input, LfxMask *mask,
    GstBuffer *output)
{
  LfxMask none = { LFX_MASK_ABSENT };

  backend->info = info;
  backend->input = input;
  backend->output = output;
  backend->context.frame = frame;
  backend->context.mask = mask && !frame->still_mask ? mask : &none;
  gst_gl_context_thread_add (backend->gl_context, render_in_gl, backend);
  update_metas (output, input, backend->context.mask);
  backend->context.mask = NULL;

  if (backend->context.warning)
    GST_ELEMENT_WARNING (backend->element, RESOURCE, NO_SPACE_LEFT,
        ("%s; its image is left out.", backend->context.warning->message),
        (NULL));
  g_clear_error (&backend->context.warning);
  if (backend->context.error)
    lfx_gl_post_error (backend->element, backend->renderer->effect,
        backend->context.error->message);
  return backend->context.error == NULL;
}

static void
rehearse_in_gl (GstGLContext *gl_context, gpointer rehearsal)
{
  lfx_rehearsal_run (rehearsal);
}

void
lfx_gl_backend_look_ahead (LfxGlBackend *backend, const LfxFrames *frames,
    const GstVideoInfo *info, LfxMask *mask)
{
  const gboolean was_put_off = backend->n_changes > MAX_CHANGES_IN_A_ROW;
  const gboolean is_new = !backend->has_looked_ahead ||
      backend->context.has_new_programs || lfx_frames_follows_load (frames);

  backend->n_changes =
      is_new ? MIN (backend->n_changes, MAX_CHANGES_IN_A_ROW) + 1 : 0;
  backend->has_looked_ahead = TRUE;
  backend->context.has_new_programs = FALSE;
  if (is_new ? backend->n_changes > MAX_CHANGES_IN_A_ROW : !was_put_off)
    return;

  g_autofree gpointer state = g_try_malloc0 (backend->renderer->state_size);
  if (!state && backend->renderer->state_size > 0) {
    GST_ELEMENT_WARNING (backend->element, RESOURCE, NO_SPACE_LEFT,
        ("There is not enough memory to compile shaders ahead, so a later "
         "frame may be late."),
        (NULL));
    return;
  }

  g_autoptr (GPtrArray) previews = lfx_frames_preview (frames);
  LfxRehearsal rehearsal = { &backend->context, backend->renderer, state,
    lfx_frames_last (frames), info, mask, previews };

  gst_gl_context_thread_add (backend->gl_context, rehearse_in_gl, &rehearsal);
}
