/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "support/picture.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <math.h>

Picture *
picture_new (gint width, gint height)
{
  Picture *picture =
      g_malloc0 (sizeof (Picture) + sizeof (gdouble[4]) * width * height);

  picture->width = width;
  picture->height = height;
  for (gint i = 0; i < width * height; i++)
    picture->pixels[i][3] = 1;
  return picture;
}

Picture *
picture_load (const gchar *name, gint width, gint height)
{
  g_autofree gchar *path = g_canonicalize_filename (name, PHOTO_FOLDER);
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkPixbuf) pixbuf =
      gdk_pixbuf_new_from_file_at_scale (path, width, height, FALSE, &error);

  g_assert_no_error (error);

  Picture *picture = picture_new (gdk_pixbuf_get_width (pixbuf),
      gdk_pixbuf_get_height (pixbuf));
  gint n_channels = gdk_pixbuf_get_n_channels (pixbuf);
  for (gint y = 0; y < picture->height; y++) {
    const guint8 *bytes = gdk_pixbuf_read_pixels (pixbuf) +
        (gsize) y * gdk_pixbuf_get_rowstride (pixbuf);

    for (gint i = 0; i < picture->width * n_channels; i++)
      picture_at (picture, i / n_channels, y)[i % n_channels] =
          bytes[i] / 255.0;
  }
  return picture;
}

void
picture_save (const Picture *picture, const gchar *png_path)
{
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8,
      picture->width, picture->height);
  g_autoptr (GError) error = NULL;
  guint8 *bytes = gdk_pixbuf_get_pixels (pixbuf);

  for (gint i = 0; i < 4 * picture->width * picture->height; i++)
    bytes[i] =
        (guint8) lround (255 * CLAMP (picture->pixels[i / 4][i % 4], 0, 1));
  gdk_pixbuf_save (pixbuf, png_path, "png", &error, NULL);
  g_assert_no_error (error);
}

gboolean
pictures_are_equal (const Picture *a, const Picture *b)
{
  gboolean equal = a->width == b->width && a->height == b->height;

  for (gint i = 0; equal && i < a->width * a->height; i++) {
    for (gint c = 0; c < 4; c++)
      equal &= a->pixels[i][c] == b->pixels[i][c];
  }
  return equal;
}

gdouble
pixel_luma (const gdouble pixel[4])
{
  return 0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2];
}

GstVideoInfo
video_info (const gchar *format, gint width, gint height, const gchar *fields)
{
  g_autofree gchar *text =
      g_strdup_printf ("video/x-raw,format=%s,width=%d,height=%d,framerate=30/"
                       "1%s%s",
          format, width, height, fields ? "," : "", fields ? fields : "");
  g_autoptr (GstCaps) caps = gst_caps_from_string (text);
  GstVideoInfo info;

  g_assert_true (gst_video_info_from_caps (&info, caps));
  return info;
}

/* A sample is zero[c] + span[c] times a component: R, G, B or Y, Cb, Cr. */
typedef struct {
  gboolean is_rgb;
  gdouble kr, kb, white, zero[4], span[4];
} Coding;

static gint
largest_sample (const GstVideoInfo *info, gint c)
{
  return (1 << GST_VIDEO_INFO_COMP_DEPTH (info, c)) - 1;
}

static Coding
coding_of (const GstVideoInfo *info)
{
  const GstVideoTransferFunction transfer = info->colorimetry.transfer;
  const gdouble step = (largest_sample (info, 0) + 1) / 256.0;
  Coding coding = { GST_VIDEO_INFO_IS_RGB (info), 0.299, 0.114,
    transfer == GST_VIDEO_TRANSFER_ARIB_STD_B67    ? 0.75
        : transfer == GST_VIDEO_TRANSFER_SMPTE2084 ? 0.58
                                                   : 1 };

  for (gint c = 0; c < 4; c++)
    coding.span[c] = MAX (largest_sample (info, c), 1);
  if (GST_VIDEO_INFO_IS_YUV (info)) {
    gst_video_color_matrix_get_Kr_Kb (info->colorimetry.matrix, &coding.kr,
        &coding.kb);
    coding.zero[1] = coding.zero[2] = 128 * step;
    if (info->colorimetry.range != GST_VIDEO_COLOR_RANGE_0_255) {
      coding.zero[0] = 16 * step;
      coding.span[0] = 219 * step;
      coding.span[1] = coding.span[2] = 224 * step;
    }
  }
  for (gint c = 0; c < 3; c++)
    coding.span[c] *= coding.white;
  return coding;
}

static gdouble
component_of (const Coding *coding, const gdouble pixel[4], gint c)
{
  gdouble y = coding->kr * pixel[0] + (1 - coding->kr - coding->kb) * pixel[1] +
      coding->kb * pixel[2];

  if (coding->is_rgb || c == 3)
    return pixel[c];
  if (c == 0)
    return y;
  return c == 1 ? (pixel[2] - y) / (2 - 2 * coding->kb)
                : (pixel[0] - y) / (2 - 2 * coding->kr);
}

static guint8 *
locate (const GstVideoFrame *frame, gint c, gssize x, gssize y)
{
  /* GStreamer 1.22 gives the offset of P010's V in samples, not bytes. */
  const gsize slip = frame->info.finfo->bits > 8
      ? GST_VIDEO_FRAME_COMP_POFFSET (frame, c) % 2
      : 0;

  return GST_VIDEO_FRAME_COMP_DATA (frame, c) + slip +
      y * GST_VIDEO_FRAME_COMP_STRIDE (frame, c) +
      x * GST_VIDEO_FRAME_COMP_PSTRIDE (frame, c);
}

/* Its format's description leaves out where the fields are. */
static gboolean
is_packed_in_32_bits (const GstVideoFrame *frame)
{
  return GST_VIDEO_FRAME_FORMAT (frame) == GST_VIDEO_FORMAT_RGB10A2_LE;
}

gint
frame_sample (const GstVideoFrame *frame, gint c, gint x, gint y)
{
  const GstVideoFormatInfo *format = frame->info.finfo;
  const guint8 *at = locate (frame, c, x, y);

  if (format->bits == 8)
    return *at;
  if (is_packed_in_32_bits (frame))
    return (gint) (GST_READ_UINT32_LE (at) >> 10 * c & 0x3ff);
  return (GST_VIDEO_FORMAT_INFO_IS_LE (format) ? GST_READ_UINT16_LE (at)
                                               : GST_READ_UINT16_BE (at)) >>
      format->shift[c];
}

void
frame_set_sample (const GstVideoFrame *frame, gint c, gint x, gint y,
    gdouble value)
{
  const GstVideoFormatInfo *format = frame->info.finfo;
  const guint32 sample =
      (guint32) (CLAMP (value, 0, largest_sample (&frame->info, c)) + 0.5);
  guint8 *at = locate (frame, c, x, y);

  if (format->bits == 8)
    *at = sample;
  else if (is_packed_in_32_bits (frame))
    GST_WRITE_UINT32_LE (at,
        (GST_READ_UINT32_LE (at) & ~(0x3ffu << 10 * c)) | sample << 10 * c);
  else if (GST_VIDEO_FORMAT_INFO_IS_LE (format))
    GST_WRITE_UINT16_LE (at, sample << format->shift[c]);
  else
    GST_WRITE_UINT16_BE (at, sample << format->shift[c]);
}

GstBuffer *
picture_encode (const Picture *picture, const GstVideoInfo *info)
{
  GstBuffer *buffer = gst_buffer_new_allocate (NULL, info->size, NULL);
  Coding coding = coding_of (info);
  GstVideoFrame frame;

  gst_buffer_memset (buffer, 0, 0xff, info->size);
  g_assert_true (gst_video_frame_map (&frame, info, buffer, GST_MAP_WRITE));
  for (gint c = 0; c < (gint) info->finfo->n_components; c++) {
    gint across = 1 << info->finfo->w_sub[c], down = 1 << info->finfo->h_sub[c];

    for (gint y = 0; y < info->height; y += down) {
      for (gint x = 0; x < info->width; x += across) {
        gdouble sum = 0;

        for (gint i = 0; i < across * down; i++)
          sum += component_of (&coding,
              picture_at (picture, MIN (x + i % across, info->width - 1),
                  MIN (y + i / across, info->height - 1)),
              c);
        frame_set_sample (&frame, c, x / across, y / down,
            coding.zero[c] + coding.span[c] * sum / (across * down));
      }
    }
  }
  gst_video_frame_unmap (&frame);
  return buffer;
}

static void
decode_pixel (const GstVideoFrame *frame, const Coding *coding, gint x, gint y,
    gdouble pixel[4])
{
  const GstVideoFormatInfo *format = frame->info.finfo;
  gdouble v[4] = { 0, 0, 0, 1 };

  for (gint c = 0; c < (gint) format->n_components; c++)
    v[c] =
        (frame_sample (frame, c, x >> format->w_sub[c], y >> format->h_sub[c]) -
            coding->zero[c]) /
        coding->span[c];
  if (!coding->is_rgb) {
    gdouble red = v[0] + (2 - 2 * coding->kr) * v[2],
            blue = v[0] + (2 - 2 * coding->kb) * v[1];

    v[1] = (v[0] - coding->kr * red - coding->kb * blue) /
        (1 - coding->kr - coding->kb);
    v[0] = red;
    v[2] = blue;
  }
  for (gint c = 0; c < 4; c++)
    pixel[c] = CLAMP (v[c], 0, c < 3 ? 1 / coding->white : 1);
}

Picture *
picture_decode (GstBuffer *buffer, const GstVideoInfo *info)
{
  Picture *picture = picture_new (info->width, info->height);
  Coding coding = coding_of (info);
  GstVideoFrame frame;

  g_assert_true (gst_video_frame_map (&frame, info, buffer, GST_MAP_READ));
  for (gint y = 0; y < info->height; y++) {
    for (gint x = 0; x < info->width; x++)
      decode_pixel (&frame, &coding, x, y, picture_at (picture, x, y));
  }
  gst_video_frame_unmap (&frame);
  return picture;
}

/* Returns the largest difference, and each component's mean squared one as a
 * share of its range. */
static gint
compare (GstBuffer *a, GstBuffer *b, const GstVideoInfo *info,
    gdouble errors[4])
{
  GstVideoFrame first, second;
  gint largest = 0;

  g_assert_true (gst_video_frame_map (&first, info, a, GST_MAP_READ));
  g_assert_true (gst_video_frame_map (&second, info, b, GST_MAP_READ));
  for (gint c = 0; c < (gint) info->finfo->n_components; c++) {
    gint width = GST_VIDEO_INFO_COMP_WIDTH (info, c),
         height = GST_VIDEO_INFO_COMP_HEIGHT (info, c);
    gint64 sum = 0;

    for (gint y = 0; y < height; y++) {
      for (gint x = 0; x < width; x++) {
        gint difference = abs (
            frame_sample (&first, c, x, y) - frame_sample (&second, c, x, y));

        largest = MAX (largest, difference);
        sum += (gint64) difference * difference;
      }
    }
    errors[c] =
        (gdouble) sum / width / height / pow (largest_sample (info, c), 2);
  }
  gst_video_frame_unmap (&first);
  gst_video_frame_unmap (&second);
  return largest;
}

gdouble
frames_psnr (GstBuffer *a, GstBuffer *b, const GstVideoInfo *info)
{
  gdouble errors[4] = { 0 };

  compare (a, b, info, errors);

  gdouble color = GST_VIDEO_INFO_IS_RGB (info)
      ? (errors[0] + errors[1] + errors[2]) / 3
      : fmax (errors[0], fmax (errors[1], errors[2]));
  return -10 * log10 (fmax (color, errors[3]));
}

gdouble
frames_luma_psnr (GstBuffer *a, GstBuffer *b, const GstVideoInfo *info)
{
  gdouble errors[4] = { 0 };

  if (GST_VIDEO_INFO_IS_RGB (info))
    return frames_psnr (a, b, info);
  compare (a, b, info, errors);
  return -10 * log10 (errors[0]);
}

gint
frames_differ_by (GstBuffer *a, GstBuffer *b, const GstVideoInfo *info)
{
  gdouble errors[4];

  return compare (a, b, info, errors);
}
