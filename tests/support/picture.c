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

static GdkPixbuf *
read_file (const gchar *name, gint width, gint height)
{
  g_autofree gchar *path = g_canonicalize_filename (name, PHOTO_FOLDER);
  g_autoptr (GError) error = NULL;
  GdkPixbuf *pixbuf =
      gdk_pixbuf_new_from_file_at_scale (path, width, height, FALSE, &error);

  g_assert_no_error (error);
  return pixbuf;
}

/* The bundled photographs never change, so each size is decoded once. */
static GdkPixbuf *
read_photo (const gchar *name, gint width, gint height)
{
  static GData *photos;
  g_autofree gchar *key = g_strdup_printf ("%s %dx%d", name, width, height);

  if (!g_datalist_get_data (&photos, key))
    g_datalist_set_data (&photos, key, read_file (name, width, height));
  return g_object_ref (g_datalist_get_data (&photos, key));
}

Picture *
picture_load (const gchar *name, gint width, gint height)
{
  g_autoptr (GdkPixbuf) pixbuf = g_path_is_absolute (name)
      ? read_file (name, width, height)
      : read_photo (name, width, height);
  Picture *picture = picture_new (gdk_pixbuf_get_width (pixbuf),
      gdk_pixbuf_get_height (pixbuf));
  gint n_channels = gdk_pixbuf_get_n_channels (pixbuf);
  for (gint y = 0; y < picture->height; y++) {
    const guint8 *bytes = gdk_pixbuf_read_pixels (pixbuf) +
        (gsize) y * gdk_pixbuf_get_rowstride (pixbuf);

    for (gint x = 0; x < picture->width; x++) {
      for (gint c = 0; c < n_channels; c++)
        picture_at (picture, x, y)[c] = *bytes++ / 255.0;
    }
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
  GstVideoTransferFunction transfer;
  gdouble white_nits; /* in HDR */
} Coding;

static gint
largest_sample (const GstVideoInfo *info, gint c)
{
  return (1 << GST_VIDEO_INFO_COMP_DEPTH (info, c)) - 1;
}

gdouble
white_signal (GstVideoTransferFunction transfer)
{
  return transfer == GST_VIDEO_TRANSFER_ARIB_STD_B67 ? 0.75
      : transfer == GST_VIDEO_TRANSFER_SMPTE2084     ? 0.58
                                                     : 1;
}

static Coding
coding_of (const GstVideoInfo *info)
{
  const GstVideoTransferFunction transfer = info->colorimetry.transfer;
  const gdouble step = (largest_sample (info, 0) + 1) / 256.0;
  Coding coding = { GST_VIDEO_INFO_IS_RGB (info), 0.299, 0.114,
    white_signal (transfer) };

  coding.transfer = transfer;
  coding.white_nits = signal_nits (transfer, coding.white);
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
  return coding;
}

gdouble
signal_nits (GstVideoTransferFunction transfer, gdouble signal)
{
  if (transfer == GST_VIDEO_TRANSFER_SMPTE2084)
    return 10000 * gst_video_transfer_function_decode (transfer, signal);
  return 1000 *
      pow (gst_video_transfer_function_decode (transfer, signal), 1.2);
}

gdouble
nits_signal (GstVideoTransferFunction transfer, gdouble nits)
{
  return gst_video_transfer_function_encode (transfer,
      transfer == GST_VIDEO_TRANSFER_SMPTE2084 ? nits / 10000
                                               : pow (nits / 1000, 1 / 1.2));
}

static gdouble
value_of (const Coding *coding, gdouble signal)
{
  if (coding->white == 1 || signal <= 0 || signal >= coding->white)
    return signal / coding->white;
  return pow (signal_nits (coding->transfer, signal) / coding->white_nits,
      1 / 2.4);
}

static gdouble
signal_of (const Coding *coding, gdouble value)
{
  if (value <= 0 || value >= 1)
    return value * coding->white;
  return nits_signal (coding->transfer, coding->white_nits * pow (value, 2.4));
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

/* Where one component's samples are, and how they are stored. */
typedef struct {
  guint8 *data;
  gssize stride, step;
  gint size, shift, largest;
  gboolean is_big_endian;
} Samples;

static inline Samples
samples_of (const GstVideoFrame *frame, gint c)
{
  const GstVideoFormatInfo *format = frame->info.finfo;
  /* Its format's description leaves out where the fields are. */
  const gboolean is_packed = format->format == GST_VIDEO_FORMAT_RGB10A2_LE;
  /* GStreamer 1.22 gives the offset of P010's V in samples, not bytes. */
  const gsize slip =
      format->bits > 8 ? GST_VIDEO_FRAME_COMP_POFFSET (frame, c) % 2 : 0;
  const gint size = format->bits == 8 ? 1 : 2;

  return (Samples){ GST_VIDEO_FRAME_COMP_DATA (frame, c) + slip,
    GST_VIDEO_FRAME_COMP_STRIDE (frame, c),
    GST_VIDEO_FRAME_COMP_PSTRIDE (frame, c), is_packed ? 4 : size,
    is_packed ? 10 * c : (gint) format->shift[c],
    largest_sample (&frame->info, c), !GST_VIDEO_FORMAT_INFO_IS_LE (format) };
}

static inline gint
get_sample (const Samples *samples, gint x, gint y)
{
  const guint8 *at = samples->data + y * samples->stride + x * samples->step;

  if (samples->size == 1)
    return *at;
  if (samples->size == 4)
    return (gint) (GST_READ_UINT32_LE (at) >> samples->shift & 0x3ff);
  return (samples->is_big_endian ? GST_READ_UINT16_BE (at)
                                 : GST_READ_UINT16_LE (at)) >>
      samples->shift;
}

static inline void
set_sample (const Samples *samples, gint x, gint y, gdouble value)
{
  const guint32 sample = (guint32) (CLAMP (value, 0, samples->largest) + 0.5)
      << samples->shift;
  guint8 *at = samples->data + y * samples->stride + x * samples->step;

  if (samples->size == 1)
    *at = sample;
  else if (samples->size == 4)
    GST_WRITE_UINT32_LE (at,
        (GST_READ_UINT32_LE (at) & ~(0x3ffu << samples->shift)) | sample);
  else if (samples->is_big_endian)
    GST_WRITE_UINT16_BE (at, sample);
  else
    GST_WRITE_UINT16_LE (at, sample);
}

gint
frame_sample (const GstVideoFrame *frame, gint c, gint x, gint y)
{
  const Samples samples = samples_of (frame, c);

  return get_sample (&samples, x, y);
}

void
frame_set_sample (const GstVideoFrame *frame, gint c, gint x, gint y,
    gdouble value)
{
  const Samples samples = samples_of (frame, c);

  set_sample (&samples, x, y, value);
}

/* The mean of component @c in a block, whose edge pixels repeat. */
static gdouble
block_mean (const Picture *picture, const Coding *coding, gint c,
    GstVideoRectangle block)
{
  gdouble sum = 0;

  for (gint y = block.y; y < block.y + block.h; y++) {
    for (gint x = block.x; x < block.x + block.w; x++)
      sum += component_of (coding,
          picture_at (picture, MIN (x, picture->width - 1),
              MIN (y, picture->height - 1)),
          c);
  }
  return sum / (block.w * block.h);
}

/* Most frames are of this kind, whose bytes are in a picture's own order. */
static gboolean
is_plain_rgba (const GstVideoInfo *info)
{
  return GST_VIDEO_INFO_FORMAT (info) == GST_VIDEO_FORMAT_RGBA &&
      coding_of (info).white == 1;
}

static void
encode_rgba (const Picture *picture, const GstVideoFrame *frame)
{
  const gint n = 4 * frame->info.width;

  for (gint y = 0; y < frame->info.height; y++) {
    const gdouble *values = picture_at (picture, 0, y);
    guint8 *bytes =
        (guint8 *) frame->data[0] + (gssize) y * frame->info.stride[0];

    for (gint i = 0; i < n; i++)
      bytes[i] = (guint8) (CLAMP (255 * values[i], 0, 255) + 0.5);
  }
}

static void
encode_any (const Picture *picture, const GstVideoFrame *frame)
{
  const GstVideoInfo *info = &frame->info;
  const Coding coding = coding_of (info);

  for (gint c = 0; c < (gint) info->finfo->n_components; c++) {
    const Samples samples = samples_of (frame, c);
    const gint across = 1 << info->finfo->w_sub[c],
               down = 1 << info->finfo->h_sub[c];
    const gint width = GST_VIDEO_INFO_COMP_WIDTH (info, c);

    for (gint y = 0; y < GST_VIDEO_INFO_COMP_HEIGHT (info, c); y++) {
      for (gint x = 0; x < width; x++) {
        const gdouble value = across * down == 1
            ? component_of (&coding, picture_at (picture, x, y), c)
            : block_mean (picture, &coding, c,
                  (GstVideoRectangle){ x * across, y * down, across, down });

        set_sample (&samples, x, y, coding.zero[c] + coding.span[c] * value);
      }
    }
  }
}

/* The signals of an HDR picture; NULL for SDR, where they are its values. */
static Picture *
signals_of (const Picture *picture, const GstVideoInfo *info)
{
  const Coding coding = coding_of (info);

  if (coding.white == 1)
    return NULL;

  Picture *signals = picture_new (picture->width, picture->height);
  for (gint i = 0; i < picture->width * picture->height; i++) {
    for (gint c = 0; c < 3; c++)
      signals->pixels[i][c] = signal_of (&coding, picture->pixels[i][c]);
    signals->pixels[i][3] = picture->pixels[i][3];
  }
  return signals;
}

GstBuffer *
picture_encode (const Picture *picture, const GstVideoInfo *info)
{
  GstBuffer *buffer = gst_buffer_new_allocate (NULL, info->size, NULL);
  g_autoptr (Picture) signals = signals_of (picture, info);
  GstVideoFrame frame;

  gst_buffer_memset (buffer, 0, 0xff, info->size);
  g_assert_true (gst_video_frame_map (&frame, info, buffer, GST_MAP_WRITE));
  (is_plain_rgba (info) ? encode_rgba
                        : encode_any) (signals ? signals : picture, &frame);
  gst_video_frame_unmap (&frame);
  return buffer;
}

/* Turns a pixel's components into red, green, blue and alpha; with @as_y, into
 * the grey of their Y. */
static void
decode_pixel (const Coding *coding, gboolean as_y, gdouble v[4])
{
  if (!coding->is_rgb) {
    gdouble red = v[0] + (2 - 2 * coding->kr) * v[2],
            blue = v[0] + (2 - 2 * coding->kb) * v[1];

    v[1] = (v[0] - coding->kr * red - coding->kb * blue) /
        (1 - coding->kr - coding->kb);
    v[0] = red;
    v[2] = blue;
  }
  for (gint c = 0; c < 3 && coding->white < 1; c++)
    v[c] = value_of (coding, v[c]);
  if (as_y)
    v[0] = v[1] = v[2] = component_of (coding, v, 0);
  for (gint c = 0; c < 4; c++)
    v[c] = CLAMP (v[c], 0, c < 3 ? 1 / coding->white : 1);
}

static void
decode_rgba (const GstVideoFrame *frame, Picture *picture)
{
  for (gint y = 0; y < picture->height; y++) {
    const guint8 *bytes =
        (guint8 *) frame->data[0] + (gssize) y * frame->info.stride[0];
    gdouble *restrict values = picture_at (picture, 0, y);

    for (gint i = 0; i < 4 * picture->width; i++)
      values[i] = bytes[i] / 255.0;
  }
}

static void
decode_any (const GstVideoFrame *frame, gboolean as_y, Picture *picture)
{
  const GstVideoInfo *info = &frame->info;
  const Coding coding = coding_of (info);

  for (gint y = 0; y < info->height; y++) {
    gdouble (*row)[4] = picture->pixels + (gsize) y * info->width;

    for (gint c = 0; c < (gint) info->finfo->n_components; c++) {
      const Samples samples = samples_of (frame, c);
      const guint across = info->finfo->w_sub[c], down = info->finfo->h_sub[c];

      for (gint x = 0; x < info->width; x++)
        row[x][c] =
            (get_sample (&samples, x >> across, y >> down) - coding.zero[c]) /
            coding.span[c];
    }
    for (gint x = 0; x < info->width; x++)
      decode_pixel (&coding, as_y, row[x]);
  }
}

static Picture *
decode (GstBuffer *buffer, const GstVideoInfo *info, gboolean as_y)
{
  Picture *picture = picture_new (info->width, info->height);
  GstVideoFrame frame;

  g_assert_true (gst_video_frame_map (&frame, info, buffer, GST_MAP_READ));
  if (is_plain_rgba (info))
    decode_rgba (&frame, picture);
  else
    decode_any (&frame, as_y, picture);
  gst_video_frame_unmap (&frame);
  return picture;
}

Picture *
picture_decode (GstBuffer *buffer, const GstVideoInfo *info)
{
  return decode (buffer, info, FALSE);
}

Picture *
picture_decode_y (GstBuffer *buffer, const GstVideoInfo *info)
{
  return decode (buffer, info, TRUE);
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
    const Samples these = samples_of (&first, c),
                  those = samples_of (&second, c);
    gint64 sum = 0;

    for (gint y = 0; y < height; y++) {
      for (gint x = 0; x < width; x++) {
        gint difference =
            abs (get_sample (&these, x, y) - get_sample (&those, x, y));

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
