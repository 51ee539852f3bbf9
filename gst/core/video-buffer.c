/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "core/video-buffer.h"

#include "core/debug.h"
#include "core/hdr-math.h"
#include "core/plane.h"

/* Sizes in frame heights become whole pixels across, which must fit an int. */
#define MAX_PIXEL_ASPECT 100

gboolean
lfx_video_info_from_caps (GstElement *element, GstVideoInfo *info,
    const GstCaps *caps)
{
  const GstStructure *structure = gst_caps_get_structure (caps, 0);
  gint width = 0, height = 0;

  gst_structure_get_int (structure, "width", &width);
  gst_structure_get_int (structure, "height", &height);
  if (MAX (width, height) > LFX_MAX_SIDE) {
    GST_ELEMENT_ERROR (element, STREAM, FORMAT,
        ("The frame is %dx%d, and the limit is %d pixels a side.", width,
            height, LFX_MAX_SIDE),
        (NULL));
    return FALSE;
  }
  if (!gst_video_info_from_caps (info, caps))
    return FALSE;
  if (MAX (info->par_n, info->par_d) >
      (gint64) MAX_PIXEL_ASPECT * MIN (info->par_n, info->par_d)) {
    GST_ELEMENT_ERROR (element, STREAM, FORMAT,
        ("The pixel aspect ratio is %d/%d, and the limits are 1/%d and %d/1.",
            info->par_n, info->par_d, MAX_PIXEL_ASPECT, MAX_PIXEL_ASPECT),
        (NULL));
    return FALSE;
  }
  return TRUE;
}

gdouble
lfx_video_reference_white (const GstVideoInfo *info)
{
  switch (info->colorimetry.transfer) {
    case GST_VIDEO_TRANSFER_ARIB_STD_B67:
      return LFX_HLG_WHITE;
    case GST_VIDEO_TRANSFER_SMPTE2084:
      return LFX_PQ_WHITE;
    default:
      return 1;
  }
}

/* A buffer of alternate fields holds one, though its metas speak of a frame. */
static guint
fields_per_frame (const GstVideoInfo *info)
{
  return info->interlace_mode == GST_VIDEO_INTERLACE_MODE_ALTERNATE ? 2 : 1;
}

GstVideoRectangle
lfx_video_buffer_visible (const GstVideoInfo *info, GstBuffer *buffer)
{
  const GstVideoCropMeta *crop = gst_buffer_get_video_crop_meta (buffer);
  const GstVideoMeta *meta = gst_buffer_get_video_meta (buffer);
  GstVideoRectangle visible = { 0, 0, info->width,
    GST_VIDEO_INFO_FIELD_HEIGHT (info) };

  /* Where the caps give the uncropped size, cropping is left to downstream. */
  if (crop && meta && crop->x + (guint64) info->width <= meta->width &&
      crop->y + (guint64) info->height <= meta->height) {
    visible.x = (gint) crop->x;
    visible.y = (gint) (crop->y / fields_per_frame (info));
  }
  return visible;
}

/* The bytes that a component's plane reaches from its start. The last row needs
 * no padding. */
static gint64
plane_size (const GstVideoInfo *info, const GstVideoMeta *meta, guint component)
{
  const GstVideoFormatInfo *format = gst_video_format_get_info (meta->format);
  gint64 rows = GST_VIDEO_FORMAT_INFO_SCALE_HEIGHT (format, component,
      (gint) ((meta->height - 1) / fields_per_frame (info) + 1));
  gint64 columns =
      GST_VIDEO_FORMAT_INFO_SCALE_WIDTH (format, component, (gint) meta->width);

  /* Such a stride counts tiles. Only an auto element's converters read them. */
  if (GST_VIDEO_FORMAT_INFO_IS_TILED (format))
    return 0;
  return (rows - 1) * MAX (meta->stride[format->plane[component]], 0) +
      columns * format->pixel_stride[component];
}

static gint64
extent (const GstVideoInfo *info, const GstVideoMeta *meta)
{
  const GstVideoFormatInfo *format = gst_video_format_get_info (meta->format);
  gint64 end = 0;

  for (guint c = 0; c < format->n_components; c++)
    end = MAX (end,
        (gint64) meta->offset[format->plane[c]] + plane_size (info, meta, c));
  return end;
}

gboolean
lfx_video_buffer_is_whole (GstElement *element, const GstVideoInfo *info,
    GstBuffer *buffer)
{
  const GstVideoMeta *meta = gst_buffer_get_video_meta (buffer);
  gint64 size = (gint64) gst_buffer_get_size (buffer);
  gint64 needed = meta ? extent (info, meta) : (gint64) info->size;

  if (meta &&
      (meta->format != GST_VIDEO_INFO_FORMAT (info) ||
          (gint) meta->width < info->width ||
          (gint) meta->height < info->height)) {
    GST_ELEMENT_WARNING (element, STREAM, FORMAT,
        ("Dropped a frame whose size or format differs from its caps."),
        (NULL));
    return FALSE;
  }
  if (size < needed) {
    GST_ELEMENT_WARNING (element, STREAM, FORMAT,
        ("Dropped a truncated frame: it has %" G_GINT64_FORMAT
         " bytes of %" G_GINT64_FORMAT ".",
            size, needed),
        (NULL));
    return FALSE;
  }
  return TRUE;
}

GstBuffer *
lfx_video_buffer_join_planes (const GstVideoInfo *info, GstBuffer *buffer)
{
  const GstVideoMeta *meta = gst_buffer_get_video_meta (buffer);

  if (!meta || gst_buffer_n_memory (buffer) == 1)
    return buffer;

  const GstVideoFormatInfo *format = gst_video_format_get_info (meta->format);
  for (guint c = 0; c < format->n_components; c++) {
    guint first, n_memories;
    gsize skip;

    if (gst_buffer_find_memory (buffer, meta->offset[format->plane[c]],
            plane_size (info, meta, c), &first, &n_memories, &skip) &&
        n_memories > 1) {
      buffer = gst_buffer_make_writable (buffer);
      gst_buffer_replace_all_memory (buffer,
          gst_buffer_get_all_memory (buffer));
      break;
    }
  }
  return buffer;
}

static gboolean
describes_memory (const GstMeta *meta)
{
  GType api = meta->info->api;

  return api == GST_PARENT_BUFFER_META_API_TYPE ||
      g_str_equal (g_type_name (api), "GstGLSyncMetaAPI") ||
      gst_meta_api_type_has_tag (api,
          g_quark_from_static_string (GST_META_TAG_MEMORY_STR));
}

void
lfx_video_buffer_copy_metadata (GstBuffer *to, GstBuffer *from,
    const GstVideoInfo *info)
{
  GstVideoRectangle visible = lfx_video_buffer_visible (info, from);
  GstMetaTransformCopy whole = { FALSE, 0, (gsize) -1 };
  gpointer state = NULL;
  GstMeta *meta;

  gst_buffer_copy_into (to, from,
      GST_BUFFER_COPY_FLAGS | GST_BUFFER_COPY_TIMESTAMPS, 0, -1);
  while ((meta = gst_buffer_iterate_meta (from, &state))) {
    gboolean cropped = meta->info->api == GST_VIDEO_CROP_META_API_TYPE &&
        (visible.x > 0 || visible.y > 0);

    if (meta->info->transform_func && !cropped && !describes_memory (meta))
      meta->info->transform_func (to, meta, from,
          g_quark_from_static_string ("gst-copy"), &whole);
  }
}

void
lfx_video_buffer_reserve (GstQuery *query, guint n)
{
  GstVideoInfo info;
  GstCaps *caps;

  gst_query_parse_allocation (query, &caps, NULL);
  if (gst_query_get_n_allocation_pools (query) == 0 && caps &&
      gst_video_info_from_caps (&info, caps))
    gst_query_add_allocation_pool (query, NULL, info.size, 0, 0);

  for (guint i = 0; i < gst_query_get_n_allocation_pools (query); i++) {
    GstBufferPool *pool;
    guint size, min, max;

    gst_query_parse_nth_allocation_pool (query, i, &pool, &size, &min, &max);
    gst_query_set_nth_allocation_pool (query, i, pool, size,
        max ? MIN (min + n, max) : min + n, max);
    gst_clear_object (&pool);
  }
}

void
lfx_video_caps_query_prefer (GstElement *element, GstQuery *query,
    const gchar *preferred)
{
  GstCaps *answer;

  if (GST_QUERY_TYPE (query) != GST_QUERY_CAPS)
    return;
  gst_query_parse_caps_result (query, &answer);

  g_autoptr (GstCaps) first = gst_caps_from_string (preferred);
  g_autoptr (GstCaps) ordered =
      gst_caps_merge (gst_caps_intersect_full (answer, first,
                          GST_CAPS_INTERSECT_FIRST),
          gst_caps_ref (answer));
  GST_LOG_OBJECT (element, "can take %" GST_PTR_FORMAT, ordered);
  gst_query_set_caps_result (query, ordered);
}
