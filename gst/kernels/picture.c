/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "kernels/picture.h"

#include "core/common-math.h"
#include "pixels-orc.h"

static LfxLayout
layout_of (const GstVideoFormatInfo *format)
{
  switch (format->pixel_stride[0]) {
    case 4:
      return LFX_LAYOUT_QUADS;
    case 3:
      return LFX_LAYOUT_TRIPLES;
    case 2:
      return LFX_LAYOUT_LUMA_PAIRS;
    default:
      return format->n_planes == 2 ? LFX_LAYOUT_CHROMA_PAIRS
                                   : LFX_LAYOUT_PLANAR;
  }
}

/* out = bias + the sum of k (in - origin) */
static LfxMatrixRow
matrix_row_new (const gdouble k[3], const gint origin[3], gdouble bias)
{
  LfxMatrixRow row;

  for (gint c = 0; c < 3; c++) {
    row.k[c] = (gint16) lround (k[c] * 8192);
    bias += k[c] * (128 - origin[c]);
  }
  /* Half a step rounds, and 1 makes up for the products' truncation. */
  row.offset = (gint16) (lround (bias * 32) + 16 + 1);
  return row;
}

static void
init_matrices (LfxPicture *picture, GstVideoColorMatrix matrix,
    gboolean full_range)
{
  const gint origin[3] = { full_range ? 0 : 16, 128, 128 }, black[3] = { 0 };
  const gdouble y = full_range ? 1 : 219 / 255.0,
                c = full_range ? 1 : 224 / 255.0;
  gdouble kr, kb;

  if (!gst_video_color_matrix_get_Kr_Kb (matrix, &kr, &kb))
    gst_video_color_matrix_get_Kr_Kb (GST_VIDEO_COLOR_MATRIX_BT601, &kr, &kb);

  const gdouble kg = 1 - kr - kb, u = 2 * (1 - kb) / c, v = 2 * (1 - kr) / c;
  const gdouble to_rgb[3][3] = { { 1 / y, 0, v },
    { 1 / y, -u * kb / kg, -v * kr / kg }, { 1 / y, u, 0 } };
  const gdouble to_yuv[3][3] = { { y * kr, y * kg, y * kb },
    { -kr / u, -kg / u, (1 - kb) / u }, { (1 - kr) / v, -kg / v, -kb / v } };

  for (gint i = 0; i < 3; i++) {
    picture->to_rgb[i] = matrix_row_new (to_rgb[i], origin, 0);
    picture->to_yuv[i] = matrix_row_new (to_yuv[i], black, origin[i]);
  }
}

static LfxLevelRange
level_range_new (gboolean full_range, guint depth)
{
  gint range = full_range ? (depth == 16 ? 0xffff : 0xff00) : 219 << 8;

  return (LfxLevelRange){ full_range ? 0 : 16 << 8, range,
    (guint16) ceil (LFX_LEVEL_ONE * 65536.0 / range) };
}

void
lfx_picture_init (LfxPicture *picture, const GstVideoFrame *frame,
    GstVideoRectangle visible)
{
  const GstVideoFormatInfo *format = frame->info.finfo;
  const GstVideoColorimetry *colorimetry = &frame->info.colorimetry;
  gboolean is_yuv = GST_VIDEO_FORMAT_INFO_IS_YUV (format);
  gboolean full_range = is_yuv
      ? colorimetry->range == GST_VIDEO_COLOR_RANGE_0_255
      : colorimetry->range != GST_VIDEO_COLOR_RANGE_16_235;

  *picture = (LfxPicture){
    .width = visible.w,
    .height = visible.h,
    .has_alpha = GST_VIDEO_FORMAT_INFO_HAS_ALPHA (format),
    .format = format,
    .layout = layout_of (format),
    .luma_range = level_range_new (full_range, format->depth[0]),
  };
  if (is_yuv)
    init_matrices (picture, colorimetry->matrix, full_range);

  /* As in videocrop, a crop cannot split the two pixels of a YUY2 quad. */
  if (is_yuv && picture->layout == LFX_LAYOUT_LUMA_PAIRS)
    visible.x &= ~1;
  for (guint c = 0; c < MIN (format->n_components, 3); c++) {
    picture->stride[c] = GST_VIDEO_FRAME_COMP_STRIDE (frame, c);
    picture->data[c] = (guint8 *) frame->data[format->plane[c]] +
        (gssize) (visible.y >> format->h_sub[c]) * picture->stride[c] +
        (gssize) (visible.x >> format->w_sub[c]) * format->pixel_stride[c];
  }
}

gboolean
lfx_picture_is_aligned (const LfxPicture *picture)
{
  const GstVideoFormatInfo *format = picture->format;

  for (guint c = 0; c < MIN (format->n_planes, 2); c++) {
    /* Luma with subsampled chroma is read in pairs. */
    guint size = format->pixel_stride[c]
        << (c == 0 && format->n_planes > 1 ? format->w_sub[1] : 0);

    if (size != 3 &&
        ((guintptr) picture->data[c] | picture->stride[c]) & (size - 1))
      return FALSE;
  }
  return TRUE;
}

/* Where the pixel at @x, @y starts in the plane of component @c. */
static inline guint8 *
locate (const LfxPicture *picture, gint c, gint x, gint y)
{
  const GstVideoFormatInfo *format = picture->format;

  return picture->data[c] +
      (gssize) (y >> format->h_sub[c]) * picture->stride[c] +
      (gssize) (x >> format->w_sub[c]) * format->pixel_stride[c];
}

void
lfx_picture_copy_part (const LfxPicture *to, const LfxPicture *from,
    LfxSpan rows, LfxSpan columns)
{
  const GstVideoFormatInfo *format = from->format;

  for (guint plane = 0; plane < format->n_planes; plane++) {
    /* In YUY2 it is the chroma that spans the whole of the last quad. */
    gint c =
        format->n_planes == 1 && format->n_components > 1 ? 1 : (gint) plane;
    gsize size = (gsize) GST_VIDEO_FORMAT_INFO_SCALE_WIDTH (format, c,
                     columns.end - columns.start) *
        format->pixel_stride[c];

    for (gint y = rows.start; y < rows.end; y += 1 << format->h_sub[c])
      memcpy (locate (to, c, columns.start, y),
          locate (from, c, columns.start, y), size);
  }
}

void
lfx_picture_copy (const LfxPicture *to, const LfxPicture *from)
{
  lfx_picture_copy_part (to, from, (LfxSpan){ 0, from->height },
      (LfxSpan){ 0, from->width });
}

LfxPicture
lfx_picture_take_stripes (LfxWorker *worker, const LfxPicture *model)
{
  LfxPicture stripes = *model;
  guint8 *planes[3];

  for (gint i = 0; i < 3; i++)
    planes[i] = lfx_worker_row (worker, guint8, 4 * model->width);
  for (gint c = 0; c < 3; c++) {
    stripes.data[c] = planes[model->format->plane[c]];
    stripes.stride[c] = 0;
  }
  return stripes;
}

LfxRow
lfx_row_take (LfxWorker *worker, gint width)
{
  LfxRow row;

  for (gint c = 0; c < 4; c++)
    row.channel[c] = lfx_worker_row (worker, guint8, width);
  return row;
}

LfxAccess
lfx_access_take (LfxWorker *worker, const LfxPicture *picture)
{
  LfxAccess access = { picture, worker->kernels };

  for (gint i = 0; i < 3; i++)
    access.temp[i] = lfx_worker_row (worker, guint8, picture->width);
  access.temp[3] = lfx_worker_row (worker, guint8, 4 * picture->width);
  return access;
}

/* Sorts the planes of a packed format's components into memory order. */
static void
in_memory_order (const LfxPicture *picture, guint8 *const colors[3],
    guint8 *alpha, guint8 *sorted[4])
{
  for (gint i = 0; i < 4; i++)
    sorted[i] = alpha;
  for (gint c = 0; c < 3; c++)
    sorted[picture->format->poffset[c]] = colors[c];
}

static void
split_pixels (const LfxAccess *access, const guint8 *pixels,
    guint8 *const colors[3], guint8 *alpha, gint n)
{
  guint8 *planes[4];

  in_memory_order (access->picture, colors, alpha, planes);
  if (access->picture->layout == LFX_LAYOUT_TRIPLES)
    access->kernels->split3 (planes, pixels, n);
  else
    access->kernels->split4 (planes, pixels, n);
}

static void
merge_pixels (const LfxAccess *access, guint8 *pixels, guint8 *const colors[3],
    guint8 *alpha, gint n)
{
  guint8 *planes[4];

  in_memory_order (access->picture, colors, alpha, planes);
  if (access->picture->layout == LFX_LAYOUT_TRIPLES)
    access->kernels->merge3 (pixels, planes, n);
  else
    access->kernels->merge4 (pixels, planes, n);
}

/* 1 if V comes before U, as in NV21. */
static inline gint
chroma_swapped (const LfxPicture *picture)
{
  return picture->format->poffset[2] < picture->format->poffset[1];
}

/* Points @yuv at planar samples, in the frame itself where it has them. */
static void
read_yuv (const LfxAccess *access, gint x, gint y, gint n, guint8 *yuv[3],
    guint8 *alpha)
{
  const LfxPicture *picture = access->picture;
  guint8 *const *temp = access->temp;
  gint swap = chroma_swapped (picture), n_chroma = (n + 1) / 2;
  const guint8 *chroma = locate (picture, 1, x, y);

  for (gint c = 0; c < 3; c++)
    yuv[c] = picture->format->pixel_stride[c] == 1 ? locate (picture, c, x, y)
                                                   : temp[c];

  if (picture->layout == LFX_LAYOUT_QUADS) {
    split_pixels (access, chroma, yuv, alpha, n);
    return;
  }
  if (picture->layout == LFX_LAYOUT_LUMA_PAIRS) {
    if (picture->format->poffset[0] == 0)
      access->kernels->split2 (yuv[0], temp[3], chroma, 2 * n_chroma);
    else
      access->kernels->split2 (temp[3], yuv[0], chroma, 2 * n_chroma);
    chroma = temp[3];
  } else if (n % 2 == 1) {
    /* The last pair of luma would reach past the row. */
    yuv[0] = memcpy (temp[0], yuv[0], n);
  }
  if (picture->layout != LFX_LAYOUT_PLANAR)
    access->kernels->split2 (yuv[1 + swap], yuv[2 - swap], chroma, n_chroma);
}

void
lfx_read_row (const LfxAccess *access, gint y, LfxSpan columns,
    const LfxRow *row)
{
  const LfxPicture *picture = access->picture;
  gint x = columns.start, n = columns.end - x;
  guint8 *out[4], *yuv[3];

  for (gint c = 0; c < 4; c++)
    out[c] = row->channel[c] + x;
  if (GST_VIDEO_FORMAT_INFO_IS_RGB (picture->format)) {
    split_pixels (access, locate (picture, 0, x, y), out, out[3], n);
    return;
  }

  read_yuv (access, x, y, n, yuv, out[3]);
  if (picture->format->w_sub[1]) {
    access->kernels->rgb_from_422 (out, yuv, picture->to_rgb, (n + 1) / 2);
  } else {
    for (gint c = 0; c < 3; c++)
      access->kernels->matrix_row (out[c], yuv, &picture->to_rgb[c], n);
  }
}

static void
read_rgb_luma (const LfxAccess *access, const guint8 *pixels, guint16 *levels,
    gint n)
{
  const guint *offsets = access->picture->format->poffset;
  guint16 weights[4] = { 0 };

  weights[offsets[0]] = lfx_fraction (lfx_luma (1, 0, 0));
  /* The 2 makes up for truncation, so that white is exactly 1. */
  weights[offsets[1]] = lfx_fraction (lfx_luma (0, 1, 0)) + 2;
  weights[offsets[2]] = lfx_fraction (lfx_luma (0, 0, 1));

  if (access->picture->layout == LFX_LAYOUT_TRIPLES) {
    guint8 *const *temp = access->temp;
    guint8 *planes[4] = { temp[0], temp[1], temp[2], temp[2] };

    access->kernels->split3 (planes, pixels, n);
    access->kernels->merge4 (temp[3], planes, n);
    pixels = temp[3];
  }
  access->kernels->levels_from_quads (levels, pixels, weights, n);
}

void
lfx_read_luma (const LfxAccess *access, gint y, LfxSpan columns,
    guint16 *levels)
{
  const LfxPicture *picture = access->picture;
  const GstVideoFormatInfo *format = picture->format;
  const LfxLevelRange *range = &picture->luma_range;
  const guint8 *pixels = locate (picture, 0, columns.start, y);
  gint n = columns.end - columns.start;

  levels += columns.start;
  if (GST_VIDEO_FORMAT_INFO_IS_RGB (format)) {
    read_rgb_luma (access, pixels, levels, n);
  } else if (format->depth[0] == 16) {
    if (!GST_VIDEO_FORMAT_INFO_IS_LE (format)) {
      lfx_orc_swap_bytes ((guint16 *) access->temp[3], pixels, n);
      pixels = access->temp[3];
    }
    access->kernels->levels_from_pairs (levels, pixels, 1, 0xffff, range, n);
  } else if (picture->layout == LFX_LAYOUT_LUMA_PAIRS) {
    access->kernels->levels_from_pairs (levels, pixels,
        format->poffset[0] == 0 ? 256 : 1, 0xff00, range, n);
  } else {
    if (picture->layout == LFX_LAYOUT_QUADS) {
      split_pixels (access, pixels, access->temp, access->temp[3], n);
      pixels = access->temp[0];
    }
    access->kernels->levels_from_bytes (levels, pixels, range, n);
  }
}

void
lfx_read_alpha (const LfxAccess *access, gint y, LfxSpan columns,
    guint16 *levels)
{
  const LfxPicture *picture = access->picture;
  guint16 weights[4] = { 0 };

  if (!picture->has_alpha) {
    for (gint x = columns.start; x < columns.end; x++)
      levels[x] = LFX_LEVEL_ONE;
    return;
  }
  weights[picture->format->poffset[GST_VIDEO_COMP_A]] = 0xffff;
  access->kernels->levels_from_quads (levels + columns.start,
      locate (picture, 0, columns.start, y), weights,
      columns.end - columns.start);
}

/* Chroma is the mean of @row and @partner, or is left alone without one. */
static void
write_yuv (const LfxAccess *access, gint x, gint y, gint n, const LfxRow *row,
    const LfxRow *partner)
{
  const LfxPicture *picture = access->picture;
  const LfxKernels *kernels = access->kernels;
  gint n_chroma = (n + 1) / 2, swap = chroma_swapped (picture);
  guint8 *yuv[3], *chroma = locate (picture, 1, x, y), *pairs = access->temp[3];

  for (gint c = 0; c < 3; c++) {
    yuv[c] = picture->format->pixel_stride[c] == 1 ? locate (picture, c, x, y)
                                                   : access->temp[c];
    if (!picture->format->w_sub[c])
      kernels->matrix_row (yuv[c], row->channel, &picture->to_yuv[c], n);
  }
  if (!partner)
    return;
  if (picture->format->w_sub[1])
    kernels->chroma_to_420 (yuv[1], yuv[2], row->channel, partner->channel,
        &picture->to_yuv[1], n_chroma);

  if (picture->layout == LFX_LAYOUT_QUADS) {
    merge_pixels (access, chroma, yuv, row->channel[3], n);
  } else if (picture->layout == LFX_LAYOUT_CHROMA_PAIRS) {
    kernels->merge2 (chroma, yuv[1 + swap], yuv[2 - swap], n_chroma);
  } else if (picture->layout == LFX_LAYOUT_LUMA_PAIRS) {
    yuv[0][n] = yuv[0][n - 1];
    kernels->merge2 (pairs, yuv[1 + swap], yuv[2 - swap], n_chroma);
    if (picture->format->poffset[0] == 0)
      kernels->merge2 (chroma, yuv[0], pairs, 2 * n_chroma);
    else
      kernels->merge2 (chroma, pairs, yuv[0], 2 * n_chroma);
  }
}

void
lfx_write_rows (const LfxAccess *access, gint y, LfxSpan columns,
    const LfxRow rows[2])
{
  const LfxPicture *picture = access->picture;
  const gint x = columns.start, n = columns.end - x,
             n_rows = MIN (2, picture->height - y);
  LfxRow parts[2];

  for (gint i = 0; i < n_rows; i++) {
    for (gint c = 0; c < 4; c++) {
      guint8 *bytes = parts[i].channel[c] = rows[i].channel[c] + x;

      /* The last pixel of an odd width is its own partner in chroma. */
      if (n % 2 == 1)
        bytes[n] = bytes[n - 1];
    }
  }

  for (gint i = 0; i < n_rows; i++) {
    const LfxRow *row = &parts[i];

    if (GST_VIDEO_FORMAT_INFO_IS_RGB (picture->format))
      merge_pixels (access, locate (picture, 0, x, y + i), row->channel,
          row->channel[3], n);
    else if (!picture->format->h_sub[1])
      write_yuv (access, x, y + i, n, row, row);
    else
      write_yuv (access, x, y + i, n, row, i == 0 ? &parts[n_rows - 1] : NULL);
  }
}
