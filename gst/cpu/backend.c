/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "cpu/backend.h"

#include "core/debug.h"
#include "core/video-buffer.h"
#include "dsp/target.h"
#include "pixels/hdr.h"

/* Packed buffers for frames that cannot be used where they are. */
typedef struct {
  GstBufferPool *pool;
  GstVideoInfo info;
} FramePool;

struct _LfxCpuBackend {
  GstElement *element;
  const LfxCpuRenderer *renderer;
  gpointer state;
  LfxWorkers *workers;
  LfxPlaneOwner owner;
  LfxPlane hdr_picture;
  gint width, height;
  FramePool for_video, for_mask;
};

typedef struct {
  GstVideoFrame frame; /* holds a reference to its buffer */
  LfxPicture picture;
} Mapping;

LfxCpuBackend *
lfx_cpu_backend_new (GstElement *element, const LfxCpuRenderer *renderer)
{
  LfxCpuBackend *backend = g_new0 (LfxCpuBackend, 1);

  backend->element = element;
  backend->renderer = renderer;
  lfx_target_init ();
  backend->workers = lfx_workers_new ();
  GST_INFO_OBJECT (element, "drawing with %s", lfx_target_name (lfx_target));
  return backend;
}

static void
clear_pool (FramePool *frames)
{
  if (frames->pool)
    gst_buffer_pool_set_active (frames->pool, FALSE);
  gst_clear_object (&frames->pool);
}

void
lfx_cpu_backend_free (LfxCpuBackend *backend)
{
  lfx_plane_owner_clear (&backend->owner);
  clear_pool (&backend->for_video);
  clear_pool (&backend->for_mask);
  lfx_workers_free (backend->workers);
  g_free (backend->state);
  g_free (backend);
}

static GstBuffer *
take_buffer (FramePool *frames, const GstVideoInfo *info)
{
  GstBuffer *buffer = NULL;

  if (!frames->pool || frames->info.size != info->size) {
    const GstAllocationParams aligned = { .align = 63 };

    GST_DEBUG ("making a pool of spare %s frames of %dx%d",
        GST_VIDEO_INFO_NAME (info), info->width, info->height);
    clear_pool (frames);
    frames->info = *info;
    frames->pool = gst_buffer_pool_new ();

    GstStructure *config = gst_buffer_pool_get_config (frames->pool);
    gst_buffer_pool_config_set_params (config, NULL, info->size, 0, 0);
    gst_buffer_pool_config_set_allocator (config, NULL, &aligned);
    gst_buffer_pool_set_config (frames->pool, config);
    gst_buffer_pool_set_active (frames->pool, TRUE);
  }
  gst_buffer_pool_acquire_buffer (frames->pool, &buffer, NULL);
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
map_pooled (Mapping *mapping, FramePool *frames, const GstVideoInfo *info)
{
  GstBuffer *spare = take_buffer (frames, info);
  gboolean mapped = map (mapping, info, spare, GST_MAP_READWRITE);

  gst_clear_buffer (&spare);
  return mapped;
}

static gboolean
map_mask (LfxCpuBackend *backend, Mapping *mapping, const LfxMask *mask)
{
  if (!map (mapping, &mask->info, mask->buffer, GST_MAP_READ))
    return FALSE;
  if (lfx_picture_is_aligned (&mapping->picture))
    return TRUE;

  Mapping crooked = *mapping;
  gboolean mapped = map_pooled (mapping, &backend->for_mask, &mask->info);
  if (mapped)
    lfx_picture_copy (&mapping->picture, &crooked.picture);
  gst_video_frame_unmap (&crooked.frame);
  return mapped;
}

static GstFlowReturn
run_out_of_memory (LfxCpuBackend *backend, const LfxFrameParams *frame)
{
  GST_ELEMENT_ERROR (backend->element, RESOURCE, NO_SPACE_LEFT,
      ("There is not enough memory to draw a frame of %dx%d.", frame->width,
          frame->height),
      (NULL));
  return GST_FLOW_ERROR;
}

static GstFlowReturn
draw (LfxCpuBackend *backend, const LfxFrameParams *frame,
    const LfxPicture *input, const LfxPicture *output, LfxMask *mask)
{
  LfxMask stand_in = { LFX_MASK_ABSENT };
  LfxCpuContext context = { frame, *input, *output, mask ? mask : &stand_in,
    .workers = backend->workers, .owner = &backend->owner };
  Mapping mapping;

  if (!backend->state)
    backend->state = g_try_malloc0 (MAX (backend->renderer->state_size, 1));
  if (!backend->state)
    return run_out_of_memory (backend, frame);
  if (frame->width != backend->width || frame->height != backend->height) {
    lfx_plane_owner_clear (&backend->owner);
    backend->width = frame->width;
    backend->height = frame->height;
  }
  if (context.mask->state == LFX_MASK_PRESENT) {
    if (map_mask (backend, &mapping, context.mask)) {
      context.mask_picture = mapping.picture;
    } else {
      GST_ELEMENT_WARNING (backend->element, STREAM, FORMAT,
          ("Could not read a mask frame."), (NULL));
      stand_in.state = LFX_MASK_AWAITED;
      context.mask = &stand_in;
    }
  }

  lfx_workers_set_threads (backend->workers, frame->params->n_threads,
      frame->width * frame->height);
  if (frame->white < 1)
    lfx_hdr_render (&backend->hdr_picture, backend->renderer, backend->state,
        &context);
  else
    backend->renderer->render (backend->state, &context);
  if (context.mask->state == LFX_MASK_PRESENT)
    gst_video_frame_unmap (&mapping.frame);

  if (!lfx_workers_take_failure (backend->workers) && !backend->owner.failed)
    return GST_FLOW_OK;
  lfx_plane_owner_clear (&backend->owner);
  return run_out_of_memory (backend, frame);
}

GstFlowReturn
lfx_cpu_backend_render (LfxCpuBackend *backend, const LfxFrameParams *frame,
    const GstVideoInfo *info, LfxMask *mask, GstBuffer **buffer)
{
  if (frame->still_mask)
    mask = &frame->still_mask->mask;
  *buffer = lfx_video_buffer_join_planes (info, *buffer);

  gboolean writable = gst_buffer_is_writable (*buffer) &&
      gst_buffer_is_all_memory_writable (*buffer);
  Mapping input, output;

  if (!map (&input, info, *buffer,
          writable ? GST_MAP_READWRITE : GST_MAP_READ)) {
    GST_ELEMENT_WARNING (backend->element, STREAM, FORMAT,
        ("Dropped a frame that could not be read."), (NULL));
    gst_clear_buffer (buffer);
    return GST_FLOW_OK;
  }

  gboolean aligned = lfx_picture_is_aligned (&input.picture);
  if (writable && aligned) {
    GstFlowReturn flow =
        draw (backend, frame, &input.picture, &input.picture, mask);

    gst_video_frame_unmap (&input.frame);
    return flow;
  }

  if (!map_pooled (&output, &backend->for_video, info)) {
    gst_video_frame_unmap (&input.frame);
    return run_out_of_memory (backend, frame);
  }
  GST_LOG_OBJECT (backend->element, "drawing in a new buffer: the input is %s",
      aligned ? "shared" : "not aligned");
  if (!aligned)
    lfx_picture_copy (&output.picture, &input.picture);
  GstFlowReturn flow = draw (backend, frame,
      aligned ? &input.picture : &output.picture, &output.picture, mask);

  GstBuffer *result = gst_buffer_ref (output.frame.buffer);
  gst_video_frame_unmap (&output.frame);
  gst_video_frame_unmap (&input.frame);
  lfx_video_buffer_copy_metadata (result, *buffer, info);
  /* glupload would take a frame without one for padded like the frame before.
   */
  if (gst_buffer_get_video_meta (*buffer) &&
      !gst_buffer_get_video_meta (result))
    gst_buffer_add_video_meta_full (result, GST_VIDEO_FRAME_FLAG_NONE,
        GST_VIDEO_INFO_FORMAT (info), info->width, info->height,
        GST_VIDEO_INFO_N_PLANES (info), (gsize *) info->offset,
        (gint *) info->stride);
  gst_buffer_unref (*buffer);
  *buffer = result;
  return flow;
}

gboolean
lfx_cpu_backend_propose (GstPad *src, GstQuery *allocation)
{
  /* What these metas put off until later must happen before the effect. */
  const GType deferring[] = { GST_VIDEO_CROP_META_API_TYPE,
    GST_VIDEO_AFFINE_TRANSFORMATION_META_API_TYPE,
    GST_VIDEO_OVERLAY_COMPOSITION_META_API_TYPE };
  guint index;

  if (!gst_pad_peer_query (src, allocation)) {
    GST_DEBUG_OBJECT (src, "downstream offers no allocation");
    return FALSE;
  }
  for (gsize i = 0; i < G_N_ELEMENTS (deferring); i++) {
    while (gst_query_find_allocation_meta (allocation, deferring[i], &index))
      gst_query_remove_nth_allocation_meta (allocation, index);
  }
  GST_DEBUG_OBJECT (src, "passing on downstream's %" GST_PTR_FORMAT,
      allocation);
  return TRUE;
}

void
lfx_cpu_order_caps (GstElement *element, GstQuery *query)
{
  lfx_video_caps_query_prefer (element, query,
      "video/x-raw(ANY), format = (string) { " LFX_8_BIT_FORMATS
      ", " LFX_GRAY_FORMATS " }");
}
