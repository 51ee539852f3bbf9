#include "cpu/engine.h"

#include "core/debug.h"
#include "core/video-buffer.h"

/* Packed buffers for frames that cannot be used where they are. */
typedef struct {
  GstBufferPool *pool;
  GstVideoInfo info;
} Spares;

struct _LfxCpuEngine {
  GstElement *element;
  const LfxCpuRenderer *renderer;
  gpointer state;
  LfxWorkers *workers;
  gint width, height;
  Spares for_video, for_mask;
};

typedef struct {
  GstVideoFrame frame; /* holds a reference to its buffer */
  LfxPicture picture;
} Mapping;

LfxCpuEngine *
lfx_cpu_engine_new (GstElement *element, const LfxCpuRenderer *renderer)
{
  LfxCpuEngine *engine = g_new0 (LfxCpuEngine, 1);

  engine->element = element;
  engine->renderer = renderer;
  engine->state = g_malloc0 (renderer->state_size);
  engine->workers = lfx_workers_new ();
  return engine;
}

static void
clear_spares (Spares *spares)
{
  if (spares->pool)
    gst_buffer_pool_set_active (spares->pool, FALSE);
  gst_clear_object (&spares->pool);
}

void
lfx_cpu_engine_free (LfxCpuEngine *engine)
{
  engine->renderer->release (engine->state);
  clear_spares (&engine->for_video);
  clear_spares (&engine->for_mask);
  lfx_workers_free (engine->workers);
  g_free (engine->state);
  g_free (engine);
}

static GstBuffer *
take_spare (Spares *spares, const GstVideoInfo *info)
{
  GstBuffer *buffer = NULL;

  if (!spares->pool || spares->info.size != info->size) {
    const GstAllocationParams aligned = { .align = 63 };

    clear_spares (spares);
    spares->info = *info;
    spares->pool = gst_buffer_pool_new ();

    GstStructure *config = gst_buffer_pool_get_config (spares->pool);
    gst_buffer_pool_config_set_params (config, NULL, info->size, 0, 0);
    gst_buffer_pool_config_set_allocator (config, NULL, &aligned);
    gst_buffer_pool_set_config (spares->pool, config);
    gst_buffer_pool_set_active (spares->pool, TRUE);
  }
  gst_buffer_pool_acquire_buffer (spares->pool, &buffer, NULL);
  return buffer;
}

static gboolean
map (Mapping *mapping, const GstVideoInfo *info, GstBuffer *buffer,
    GstMapFlags flags)
{
  if (!buffer || !gst_video_frame_map (&mapping->frame, info, buffer, flags))
    return FALSE;
  lfx_picture_init (&mapping->picture, &mapping->frame,
      lfx_video_buffer_visible (info, buffer));
  return TRUE;
}

static gboolean
map_spare (Mapping *mapping, Spares *spares, const GstVideoInfo *info)
{
  GstBuffer *spare = take_spare (spares, info);
  gboolean mapped = map (mapping, info, spare, GST_MAP_READWRITE);

  gst_clear_buffer (&spare);
  return mapped;
}

static gboolean
map_mask (LfxCpuEngine *engine, Mapping *mapping, const LfxMask *mask)
{
  if (!map (mapping, &mask->info, mask->buffer, GST_MAP_READ))
    return FALSE;
  if (lfx_picture_is_aligned (&mapping->picture))
    return TRUE;

  Mapping crooked = *mapping;
  gboolean mapped = map_spare (mapping, &engine->for_mask, &mask->info);
  if (mapped)
    lfx_picture_copy (&mapping->picture, &crooked.picture);
  gst_video_frame_unmap (&crooked.frame);
  return mapped;
}

static void
draw (LfxCpuEngine *engine, const LfxFrame *frame, const LfxPicture *input,
    const LfxPicture *output, LfxMask *mask)
{
  LfxMask stand_in = { LFX_MASK_ABSENT };
  LfxCanvas canvas = { frame, *input, *output, mask ? mask : &stand_in,
    .workers = engine->workers };
  Mapping mapping;

  if (frame->width != engine->width || frame->height != engine->height) {
    engine->renderer->release (engine->state);
    engine->width = frame->width;
    engine->height = frame->height;
  }
  if (canvas.mask->state == LFX_MASK_PRESENT) {
    if (map_mask (engine, &mapping, canvas.mask)) {
      canvas.mask_picture = mapping.picture;
    } else {
      GST_ELEMENT_WARNING (engine->element, STREAM, FORMAT,
          ("Could not read a mask frame."), (NULL));
      stand_in.state = LFX_MASK_AWAITED;
      canvas.mask = &stand_in;
    }
  }

  lfx_workers_set_threads (engine->workers, frame->params->n_threads,
      frame->width * frame->height);
  engine->renderer->render (engine->state, &canvas);
  if (canvas.mask->state == LFX_MASK_PRESENT)
    gst_video_frame_unmap (&mapping.frame);
}

GstFlowReturn
lfx_cpu_engine_render (LfxCpuEngine *engine, const LfxFrame *frame,
    const GstVideoInfo *info, LfxMask *mask, GstBuffer **buffer)
{
  *buffer = lfx_video_buffer_join_planes (*buffer);

  gboolean writable = gst_buffer_is_writable (*buffer) &&
      gst_buffer_is_all_memory_writable (*buffer);
  Mapping input, output;

  if (!map (&input, info, *buffer,
          writable ? GST_MAP_READWRITE : GST_MAP_READ)) {
    GST_ELEMENT_WARNING (engine->element, STREAM, FORMAT,
        ("Dropped a frame that could not be read."), (NULL));
    gst_clear_buffer (buffer);
    return GST_FLOW_OK;
  }

  gboolean aligned = lfx_picture_is_aligned (&input.picture);
  if (writable && aligned) {
    draw (engine, frame, &input.picture, &input.picture, mask);
    gst_video_frame_unmap (&input.frame);
    return GST_FLOW_OK;
  }

  if (!map_spare (&output, &engine->for_video, info)) {
    GST_ELEMENT_ERROR (engine->element, RESOURCE, NO_SPACE_LEFT,
        ("Could not allocate a frame."), (NULL));
    gst_video_frame_unmap (&input.frame);
    return GST_FLOW_ERROR;
  }
  if (!aligned)
    lfx_picture_copy (&output.picture, &input.picture);
  draw (engine, frame, aligned ? &input.picture : &output.picture,
      &output.picture, mask);

  GstBuffer *result = gst_buffer_ref (output.frame.buffer);
  gst_video_frame_unmap (&output.frame);
  gst_video_frame_unmap (&input.frame);
  lfx_video_buffer_copy_metadata (result, *buffer, info);
  gst_buffer_unref (*buffer);
  *buffer = result;
  return GST_FLOW_OK;
}

gboolean
lfx_cpu_engine_propose (GstPad *src, GstQuery *allocation)
{
  /* What these metas put off until later must happen before the effect. */
  const GType deferring[] = { GST_VIDEO_CROP_META_API_TYPE,
    GST_VIDEO_AFFINE_TRANSFORMATION_META_API_TYPE,
    GST_VIDEO_OVERLAY_COMPOSITION_META_API_TYPE };
  guint index;

  if (!gst_pad_peer_query (src, allocation))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (deferring); i++) {
    while (gst_query_find_allocation_meta (allocation, deferring[i], &index))
      gst_query_remove_nth_allocation_meta (allocation, index);
  }
  return TRUE;
}
