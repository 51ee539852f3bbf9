/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A mapped frame of any supported format: where its samples are, and what
 * they mean. */
#pragma once

#include "pixels/workers.h"

#include <gst/video/video.h>

#define LFX_8_BIT_FORMATS                                                    \
  "I420, YV12, NV12, NV21, Y42B, Y444, YUY2, UYVY, AYUV, BGRx, RGBx, xRGB, " \
  "xBGR, BGRA, RGBA, ARGB, ABGR, RGB, BGR"
#define LFX_DEEP_FORMATS \
  "P010_10LE, I420_10LE, I422_10LE, Y444_10LE, ARGB64, RGBA64_LE"
/* Only their luma can be read. */
#define LFX_GRAY_FORMATS "GRAY8, GRAY16_LE, GRAY16_BE"

typedef enum {
  LFX_LAYOUT_PLANAR,
  LFX_LAYOUT_CHROMA_PAIRS, /* NV12 */
  LFX_LAYOUT_LUMA_PAIRS, /* YUY2 */
  LFX_LAYOUT_PACKED_24,
  LFX_LAYOUT_PACKED_32
} LfxLayout;

typedef struct {
  gint width, height;
  gboolean is_rgb, is_deep, has_alpha;
  gint w_sub, h_sub; /* of chroma, as shifts */

  /* With each sample shifted up to fill a word. The first two are of luma, or
   * of each of red, green and blue. */
  gint black, range, chroma_range;
  gdouble luma_weights[3];
  gdouble white; /* the share of the range at which the formulas' 1 lies */

  const GstVideoFormatInfo *format;
  LfxLayout layout;
  /* Each component's place in a packed pixel, or in a pair of chroma. Alpha has
   * the one that is left over, even where it is only padding. */
  gint slots[4];
  guint8 *data[3]; /* each component's plane */
  gint stride[3];
} LfxPicture;

/* Red, green, blue and alpha as levels, indexed by column. */
typedef struct {
  guint16 *channel[4];
} LfxRow;

void lfx_picture_init (LfxPicture *picture, const GstVideoFrame *frame,
    GstVideoRectangle visible);

/* Like @model, but in @format, which is of 16 bits and not subsampled. It has
 * alpha only if @model has. The caller sets data and stride. */
LfxPicture lfx_picture_in_format (const LfxPicture *model,
    GstVideoFormat format);

/* Where the pixel at @x, @y starts in the plane of component @c. */
static inline gpointer
lfx_picture_locate (const LfxPicture *picture, gint c, gint x, gint y)
{
  const GstVideoFormatInfo *format = picture->format;

  return picture->data[c] +
      (gssize) (y >> format->h_sub[c]) * picture->stride[c] +
      (gssize) (x >> format->w_sub[c]) * format->pixel_stride[c];
}

/* How many chroma samples go with @n pixels. */
static inline gint
lfx_picture_count_chroma (const LfxPicture *picture, gint n)
{
  return (n + picture->w_sub) >> picture->w_sub;
}

/* ORC needs pairs and 32-bit pixels aligned to their size; only copying does
 * not. */
gboolean lfx_picture_is_aligned (const LfxPicture *picture);
/* Whether every pixel of row @y is. */
gboolean lfx_picture_row_is_opaque (const LfxPicture *picture, gint y);

void lfx_picture_copy (const LfxPicture *to, const LfxPicture *from);
/* Both spans start at even numbers. */
void lfx_picture_copy_part (const LfxPicture *to, const LfxPicture *from,
    LfxSpan rows, LfxSpan columns);

/* A picture like @model whose rows are all the same scratch memory. */
LfxPicture lfx_picture_take_solid_rows (LfxWorker *worker,
    const LfxPicture *model);
LfxRow lfx_row_take (LfxWorker *worker, gint width);
