/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A mapped frame of any supported format, read and written as rows of planar
 * RGB or of levels. No other code knows a pixel layout. */
#pragma once

#include "kernels/workers.h"

#include <gst/video/video.h>

#define LFX_PICTURE_FORMATS                                                  \
  "I420, YV12, NV12, NV21, Y42B, Y444, YUY2, UYVY, AYUV, BGRx, RGBx, xRGB, " \
  "xBGR, BGRA, RGBA, ARGB, ABGR, RGB, BGR"
/* These can only be read as levels. */
#define LFX_GRAY_FORMATS "GRAY8, GRAY16_LE, GRAY16_BE"

typedef enum {
  LFX_LAYOUT_PLANAR,
  LFX_LAYOUT_CHROMA_PAIRS, /* NV12 */
  LFX_LAYOUT_LUMA_PAIRS, /* YUY2, GRAY16 */
  LFX_LAYOUT_TRIPLES,
  LFX_LAYOUT_QUADS
} LfxLayout;

typedef struct {
  gint width, height;
  gboolean has_alpha;

  const GstVideoFormatInfo *format;
  LfxLayout layout;
  guint8 *data[3]; /* each component's plane */
  gint stride[3];
  LfxMatrixRow to_rgb[3], to_yuv[3];
  LfxLevelRange luma_range;
} LfxPicture;

/* Red, green, blue and alpha, indexed by column. */
typedef struct {
  guint8 *channel[4];
} LfxRow;

/* One worker's access to a picture. */
typedef struct {
  const LfxPicture *picture;
  const LfxKernels *kernels;
  guint8 *temp[4];
} LfxAccess;

void lfx_picture_init (LfxPicture *picture, const GstVideoFrame *frame,
    GstVideoRectangle visible);

/* ORC needs pairs and quads aligned to their size; only copying does not. */
gboolean lfx_picture_is_aligned (const LfxPicture *picture);
void lfx_picture_copy (const LfxPicture *to, const LfxPicture *from);
/* Both spans start at even numbers. */
void lfx_picture_copy_part (const LfxPicture *to, const LfxPicture *from,
    LfxSpan rows, LfxSpan columns);

/* A picture like @model whose rows are all the same scratch memory. */
LfxPicture lfx_picture_take_stripes (LfxWorker *worker,
    const LfxPicture *model);

LfxRow lfx_row_take (LfxWorker *worker, gint width);
LfxAccess lfx_access_take (LfxWorker *worker, const LfxPicture *picture);

/* Columns start at an even one, and land at their own index in the row.
 * Alpha means something only if the picture has it. */
void lfx_read_row (const LfxAccess *access, gint y, LfxSpan columns,
    const LfxRow *row);
void lfx_read_luma (const LfxAccess *access, gint y, LfxSpan columns,
    guint16 *levels);
void lfx_read_alpha (const LfxAccess *access, gint y, LfxSpan columns,
    guint16 *levels);

/* Writes row @y, which is even, and the next one if there is one. */
void lfx_write_rows (const LfxAccess *access, gint y, LfxSpan columns,
    const LfxRow rows[2]);
