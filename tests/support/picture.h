/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Pictures in floating point, and their conversion to and from video frames.
 * Nothing here uses the product's code. */
#pragma once

#include <gst/video/video.h>

typedef struct {
  gint width, height;
  gdouble pixels[][4]; /* red, green, blue and alpha in 0..1; HDR passes 1 */
} Picture;

/* Opaque black. Free it with g_free. */
Picture *picture_new (gint width, gint height);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Picture, g_free)

/* Reads an image file, or a bundled photograph if @name is relative. A size of
 * -1 keeps the file's. */
Picture *picture_load (const gchar *name, gint width, gint height);
void picture_save (const Picture *picture, const gchar *png_path);

static inline gdouble *
picture_at (const Picture *picture, gint x, gint y)
{
  return (gdouble *) picture->pixels[(gsize) y * picture->width + x];
}

static inline gdouble
pixel_luma (const gdouble pixel[4])
{
  return 0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2];
}

gboolean pictures_are_equal (const Picture *a, const Picture *b);

/* @fields are more caps fields, such as "colorimetry=bt709", or NULL. */
GstVideoInfo video_info (const gchar *format, gint width, gint height,
    const gchar *fields);

/* One component's sample, at that component's own resolution and depth. */
gint frame_sample (const GstVideoFrame *frame, gint c, gint x, gint y);
void frame_set_sample (const GstVideoFrame *frame, gint c, gint x, gint y,
    gdouble value);

/* Where reference white lies: 1 in SDR. */
gdouble white_signal (GstVideoTransferFunction transfer);
/* The light of a grey in HLG or PQ, by GStreamer's curves, and the reverse. HLG
 * is on its reference display of 1000 nits. */
gdouble signal_nits (GstVideoTransferFunction transfer, gdouble signal);
gdouble nits_signal (GstVideoTransferFunction transfer, gdouble nits);

/* Chroma is averaged on the way in and repeated on the way out. In HLG and PQ,
 * a picture has the values that docs/reference.md gives the formulas. */
GstBuffer *picture_encode (const Picture *picture, const GstVideoInfo *info);
Picture *picture_decode (GstBuffer *buffer, const GstVideoInfo *info);
/* The Y of those values in a YUV frame, which may stand for their luma. */
Picture *picture_decode_y (GstBuffer *buffer, const GstVideoInfo *info);

/* PSNR in dB, infinite for equal frames: of red, green and blue together, or of
 * the worst of Y, U and V; or of alpha, if that is worse. */
gdouble frames_psnr (GstBuffer *a, GstBuffer *b, const GstVideoInfo *info);
/* The same for Y alone, where there is one. */
gdouble frames_luma_psnr (GstBuffer *a, GstBuffer *b, const GstVideoInfo *info);
/* The largest difference in any sample. */
gint frames_differ_by (GstBuffer *a, GstBuffer *b, const GstVideoInfo *info);
