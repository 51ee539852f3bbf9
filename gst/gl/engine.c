#include "gl/engine.h"

#include "core/debug.h"

struct _LfxGlEngine {
  GstElement *element;
  const LfxGlRenderer *renderer;
  GstGLContext *context;
  LfxStage stage;
  gpointer state;
  gint width, height;

  const GstVideoInfo *info;
  GstBuffer *input, *output;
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
    GstGLContext *context = NULL;

    if (gst_gl_query_local_gl_context (element, direction, &context) &&
        context->display == display)
      return context;
    gst_clear_object (&context);
  }
  return NULL;
}

GstGLContext *
lfx_gl_find_context (GstElement *element, const LfxEffect *effect,
    GstGLDisplay *display, GstGLContext *shared)
{
  GstGLContext *context = ask_neighbors (element, display);
  GError *error = NULL;

  GST_OBJECT_LOCK (display);
  if (!context)
    context = gst_gl_display_get_gl_context_for_thread (display, NULL);
  if (!context &&
      gst_gl_display_create_context (display, shared, &context, &error))
    gst_gl_display_add_context (display, context);
  GST_OBJECT_UNLOCK (display);

  if (error || !context) {
    gchar *cause = g_strdup_printf ("There is no GL context (%s)",
        error ? error->message : "no cause given");

    lfx_gl_post_error (element, effect, cause);
    g_free (cause);
    g_clear_error (&error);
    gst_clear_object (&context);
  }
  return context;
}

gboolean
lfx_gl_try_context (GstElement *element, const LfxEffect *effect,
    GstGLDisplay *display, GstGLContext **context)
{
  g_autoptr (GstContext) application =
      gst_element_get_context (element, "gst.gl.app_context");
  g_autoptr (GstGLContext) shared = NULL;

  if (application)
    gst_structure_get (gst_context_get_structure (application), "context",
        GST_TYPE_GL_CONTEXT, &shared, NULL);
  gst_clear_object (context);
  *context = lfx_gl_find_context (element, effect, display, shared);
  return *context != NULL;
}

static void
start_in_gl (GstGLContext *context, gpointer data)
{
  LfxGlEngine *engine = data;

  lfx_stage_init (&engine->stage, context, engine->renderer->effect);
  GST_INFO_OBJECT (engine->element, "drawing with %s",
      context->gl_vtable->GetString (GL_RENDERER));
}

LfxGlEngine *
lfx_gl_engine_new (GstElement *element, const LfxGlRenderer *renderer,
    GstGLContext *context)
{
  if (!gst_gl_context_check_gl_version (context,
          GST_GL_API_OPENGL | GST_GL_API_OPENGL3, 3, 3) &&
      !gst_gl_context_check_gl_version (context, GST_GL_API_GLES2, 3, 0)) {
    gint major, minor;

    gst_gl_context_get_gl_version (context, &major, &minor);
    gchar *cause = g_strdup_printf ("OpenGL%s %d.%d is too old (it takes "
                                    "OpenGL 3.3 or OpenGL ES 3.0)",
        gst_gl_context_get_gl_api (context) & GST_GL_API_GLES2 ? " ES" : "",
        major, minor);
    lfx_gl_post_error (element, renderer->effect, cause);
    g_free (cause);
    return NULL;
  }

  LfxGlEngine *engine = g_new0 (LfxGlEngine, 1);
  engine->element = element;
  engine->renderer = renderer;
  engine->context = gst_object_ref (context);
  engine->state = g_malloc0 (renderer->state_size);
  gst_gl_context_thread_add (context, start_in_gl, engine);
  return engine;
}

static void
stop_in_gl (GstGLContext *context, gpointer data)
{
  LfxGlEngine *engine = data;

  engine->renderer->release (engine->state, &engine->stage);
  lfx_stage_clear (&engine->stage);
}

void
lfx_gl_engine_free (LfxGlEngine *engine)
{
  gst_gl_context_thread_add (engine->context, stop_in_gl, engine);
  gst_object_unref (engine->context);
  g_free (engine->state);
  g_free (engine);
}

/* @frame has a buffer afterwards only if it is to be unmapped. */
static LfxTexture
map_texture (LfxGlEngine *engine, GstVideoFrame *frame,
    const GstVideoInfo *info, GstBuffer *buffer, GstMapFlags flags)
{
  GstGLSyncMeta *sync = gst_buffer_get_gl_sync_meta (buffer);

  if (sync && flags == GST_MAP_READ)
    gst_gl_sync_meta_wait (sync, engine->context);
  if (gst_buffer_n_memory (buffer) == 0 ||
      !gst_is_gl_memory (gst_buffer_peek_memory (buffer, 0)) ||
      !gst_video_frame_map (frame, info, buffer,
          flags | GST_MAP_GL | GST_VIDEO_FRAME_MAP_FLAG_NO_REF)) {
    lfx_stage_fail (&engine->stage, "A frame is not a GL texture");
    frame->buffer = NULL;
    return (LfxTexture){ 0 };
  }
  return (LfxTexture){ *(guint *) frame->data[0], info->width, info->height };
}

static void
render_in_gl (GstGLContext *context, gpointer data)
{
  LfxGlEngine *engine = data;
  LfxStage *stage = &engine->stage;
  GstVideoFrame frames[3] = { 0 };

  if (stage->frame->width != engine->width ||
      stage->frame->height != engine->height) {
    engine->renderer->release (engine->state, stage);
    engine->width = stage->frame->width;
    engine->height = stage->frame->height;
  }

  stage->input = map_texture (engine, &frames[0], engine->info, engine->input,
      GST_MAP_READ);
  stage->output = map_texture (engine, &frames[1], engine->info, engine->output,
      GST_MAP_WRITE);
  if (stage->mask->state == LFX_MASK_PRESENT)
    stage->mask_texture = map_texture (engine, &frames[2], &stage->mask->info,
        stage->mask->buffer, GST_MAP_READ);

  if (!stage->error) {
    lfx_stage_begin_frame (stage);
    engine->renderer->render (engine->state, stage);
    lfx_stage_end_frame (stage);
  }
  for (gsize i = 0; i < G_N_ELEMENTS (frames); i++) {
    if (frames[i].buffer)
      gst_video_frame_unmap (&frames[i]);
  }

  GstGLSyncMeta *sync = gst_buffer_get_gl_sync_meta (engine->output);
  if (!sync) {
    sync = gst_buffer_add_gl_sync_meta (context, engine->output);
    GST_META_FLAG_SET (sync, GST_META_FLAG_POOLED);
  }
  gst_gl_sync_meta_set_sync_point (sync, context);
}

gboolean
lfx_gl_engine_render (LfxGlEngine *engine, const LfxFrame *frame,
    const GstVideoInfo *info, GstBuffer *input, LfxMask *mask,
    GstBuffer *output)
{
  LfxMask none = { LFX_MASK_ABSENT };

  engine->info = info;
  engine->input = input;
  engine->output = output;
  engine->stage.frame = frame;
  engine->stage.mask = mask ? mask : &none;
  gst_gl_context_thread_add (engine->context, render_in_gl, engine);
  engine->stage.mask = NULL;

  if (engine->stage.error)
    lfx_gl_post_error (engine->element, engine->renderer->effect,
        engine->stage.error->message);
  return engine->stage.error == NULL;
}
