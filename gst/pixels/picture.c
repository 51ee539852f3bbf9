/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pixels/picture.h"

#include "core/common-math.h"
#include "core/video-buffer.h"

static void
describe_layout (LfxPicture *picture)
{
  const GstVideoFormatInfo *format = picture->format;
  const gint sample_size = picture->is_deep ? 2 : 1;
  static const LfxLayout by_step[] = { LFX_LAYOUT_PLANAR, LFX_LAYOUT_LUMA_PAIRS,
    LFX_LAYOUT_PACKED_24, LFX_LAYOUT_PACKED_32 };
  gint *slots = picture->slots;

  picture->layout = format->n_planes == 2
      ? LFX_LAYOUT_CHROMA_PAIRS
      : by_step[format->pixel_stride[0] / sample_size - 1];
  for (gint c = 0; c < 3; c++)
    slots[c] = (gint) format->poffset[c] / sample_size;
  slots[3] = 0 + 1 + 2 + 3 - slots[0] - slots[1] - slots[2];
  if (picture->w_sub) {
    slots[1] = slots[1] > slots[2];
    slots[2] = !slots[1];
  }
}

static void
describe_coding (LfxPicture *picture, const GstVideoInfo *info)
{
  const GstVideoColorRange range = info->colorimetry.range;
  const gboolean is_limited = GST_VIDEO_INFO_IS_YUV (info)
      ? range != GST_VIDEO_COLOR_RANGE_0_255
      : GST_VIDEO_INFO_IS_GRAY (info) && range == GST_VIDEO_COLOR_RANGE_16_235;
  const gint top = 0x10000 - (0x10000 >> info->finfo->depth[0]);
  gdouble *weights = picture->luma_weights;

  picture->black = is_limited ? 16 << 8 : 0;
  picture->range = is_limited ? 219 << 8 : top;
  picture->chroma_range = is_limited ? 224 << 8 : top;
  picture->white = lfx_video_reference_white (info);

  weights[0] = lfx_luma (1, 0, 0);
  weights[2] = lfx_luma (0, 0, 1);
  if (GST_VIDEO_INFO_IS_YUV (info) &&
      !gst_video_color_matrix_get_Kr_Kb (info->colorimetry.matrix, &weights[0],
          &weights[2]))
    gst_video_color_matrix_get_Kr_Kb (GST_VIDEO_COLOR_MATRIX_BT601, &weights[0],
        &weights[2]);
  weights[1] = 1 - weights[0] - weights[2];
}

void
lfx_picture_init (LfxPicture *picture, const GstVideoFrame *frame,
    GstVideoRectangle visible)
{
  const GstVideoFormatInfo *format = frame->info.finfo;

  *picture = (LfxPicture){
    .width = visible.w,
    .height = visible.h,
    .is_rgb = GST_VIDEO_FORMAT_INFO_IS_RGB (format),
    .is_deep = format->depth[0] > 8,
    .has_alpha = GST_VIDEO_FORMAT_INFO_HAS_ALPHA (format),
    .w_sub = (gint) format->w_sub[1],
    .h_sub = (gint) format->h_sub[1],
    .format = format,
  };
  describe_layout (picture);
  describe_coding (picture, &frame->info);

  /* As in videocrop, a crop cannot split the two pixels of a YUY2 pair. */
  if (picture->layout == LFX_LAYOUT_LUMA_PAIRS)
    visible.x &= ~1;
  for (guint c = 0; c < MIN (format->n_components, 3); c++) {
    picture->stride[c] = GST_VIDEO_FRAME_COMP_STRIDE (frame, c);
    picture->data[c] = frame->data[format->plane[c]];
    picture->data[c] =
        lfx_picture_locate (picture, (gint) c, visible.x, visible.y);
  }
}

LfxPicture
lfx_picture_in_format (const LfxPicture *model, GstVideoFormat format)
{
  LfxPicture picture = *model;

  picture.format = gst_video_format_get_info (format);
  picture.is_deep = TRUE;
  picture.w_sub = picture.h_sub = 0;
  if (picture.is_rgb)
    picture.range = picture.chroma_range = G_MAXUINT16;
  describe_layout (&picture);
  return picture;
}

gboolean
lfx_picture_is_aligned (const LfxPicture *picture)
{
  const GstVideoFormatInfo *format = picture->format;

  for (guint c = 0; c < format->n_planes; c++) {
    /* Planar bytes of luma with subsampled chroma are read in pairs. */
    guint size = format->pixel_stride[c];

    if (c == 0 && size == 1)
      size <<= picture->w_sub;
    if (size != 3 &&
        ((guintptr) picture->data[c] | picture->stride[c]) &
            (MIN (size, 4) - 1))
      return FALSE;
  }
  return TRUE;
}

gboolean
lfx_picture_row_is_opaque (const LfxPicture *picture, gint y)
{
  if (!picture->has_alpha)
    return TRUE;

  const gint slot = picture->slots[3];
  const guint32 *packed32 = lfx_picture_locate (picture, 0, 0, y);
  guint32 common = G_MAXUINT32;

  if (picture->is_deep) {
    for (gssize x = 0; x < picture->width; x++)
      common &= packed32[2 * x + slot / 2];
    return (guint16) (common >> slot % 2 * 16) == 0xffff;
  }
  for (gssize x = 0; x < picture->width; x++)
    common &= packed32[x];
  return (guint8) (common >> slot * 8) == 0xff;
}

void
lfx_picture_copy_part (const LfxPicture *to, const LfxPicture *from,
    LfxSpan rows, LfxSpan columns)
{
  const GstVideoFormatInfo *format = from->format;

  for (guint plane = 0; plane < format->n_planes; plane++) {
    /* In YUY2 it is the chroma that spans the whole of the last pair. */
    gint c =
        format->n_planes == 1 && format->n_components > 1 ? 1 : (gint) plane;
    gsize size = (gsize) GST_VIDEO_FORMAT_INFO_SCALE_WIDTH (format, c,
                     columns.end - columns.start) *
        format->pixel_stride[c];

    for (gint y = rows.start; y < rows.end; y += 1 << format->h_sub[c])
      memcpy (lfx_picture_locate (to, c, columns.start, y),
          lfx_picture_locate (from, c, columns.start, y), size);
  }
}

void
lfx_picture_copy (const LfxPicture *to, const LfxPicture *from)
{
  lfx_picture_copy_part (to, from, (LfxSpan){ 0, from->height },
      (LfxSpan){ 0, from->width });
}

LfxPicture
lfx_picture_take_solid_rows (LfxWorker *worker, const LfxPicture *model)
{
  LfxPicture solid_rows = *model;
  guint8 *planes[3];

  for (guint i = 0; i < model->format->n_planes; i++)
    planes[i] =
        lfx_worker_take (worker, model->width, model->format->pixel_stride[i]);
  for (gint c = 0; c < 3; c++) {
    solid_rows.data[c] = planes[model->format->plane[c]];
    solid_rows.stride[c] = 0;
  }
  return solid_rows;
}

LfxRow
lfx_row_take (LfxWorker *worker, gint width)
{
  LfxRow row;

  for (gint c = 0; c < 4; c++)
    row.channel[c] = lfx_worker_row (worker, guint16, width);
  return row;
}
