/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "core/image.h"

#include "core/image-file.h"

typedef struct {
  const guint8 *bytes; /* red, green, blue and, in 4 channels, alpha */
  gint width, height, n_channels, stride;
} Pixels;

static const guint8 *
pixel_at (const Pixels *file, gssize x, gssize y)
{
  return file->bytes + y * file->stride + x * file->n_channels;
}

static guint8
alpha_of (const Pixels *file, const guint8 *pixel)
{
  return file->n_channels == 4 ? pixel[3] : 255;
}

static gboolean
is_grey (const Pixels *file)
{
  for (gint y = 0; y < file->height; y++) {
    for (gint x = 0; x < file->width; x++) {
      const guint8 *pixel = pixel_at (file, x, y);

      if ((pixel[0] != pixel[1] || pixel[0] != pixel[2]) &&
          alpha_of (file, pixel) > 0)
        return FALSE;
    }
  }
  return TRUE;
}

static gboolean
fill_layer (LfxImage *image, const Pixels *file)
{
  image->n_planes = is_grey (file) ? 1 : 3;
  for (gint c = 0; c < image->n_planes; c++) {
    if (!lfx_plane_resize (&image->planes[c], file->width, file->height,
            sizeof (guint16)))
      return FALSE;

    for (gint y = 0; y < file->height; y++) {
      guint16 *row = lfx_plane_row (&image->planes[c], y);

      for (gint x = 0; x < file->width; x++) {
        const guint8 *pixel = pixel_at (file, x, y);
        guint ink = (255U - pixel[c]) * alpha_of (file, pixel);

        row[x] = LFX_LEVEL_ONE - ink * LFX_LEVEL_ONE / (255 * 255);
      }
    }
  }
  return TRUE;
}

static gboolean
fill_mask (LfxImage *image, const Pixels *file)
{
  LfxMask *mask = &image->mask;

  gst_video_info_set_format (&mask->info, GST_VIDEO_FORMAT_RGBA, file->width,
      file->height);

  guint8 *bytes = g_try_malloc (mask->info.size);
  if (!bytes)
    return FALSE;

  guint8 *to = bytes;
  for (gint y = 0; y < file->height; y++) {
    for (gint x = 0; x < file->width; x++, to += 4) {
      const guint8 *pixel = pixel_at (file, x, y);

      memcpy (to, pixel, 3);
      to[3] = alpha_of (file, pixel);
    }
  }
  mask->state = LFX_MASK_PRESENT;
  mask->buffer = gst_buffer_new_wrapped (bytes, mask->info.size);
  /* Checked now, so that no frame waits for that or writes to the image. */
  lfx_mask_has_transparency (mask);
  return TRUE;
}

static LfxImage *
load (const gchar *path, gboolean (*fill) (LfxImage *, const Pixels *),
    GError **error)
{
  g_autofree gchar *name = g_filename_display_name (path);
  g_autoptr (GdkPixbuf) pixbuf = lfx_image_file_decode (path, error);

  if (pixbuf) {
    const Pixels file = { gdk_pixbuf_read_pixels (pixbuf),
      gdk_pixbuf_get_width (pixbuf), gdk_pixbuf_get_height (pixbuf),
      gdk_pixbuf_get_n_channels (pixbuf), gdk_pixbuf_get_rowstride (pixbuf) };
    LfxImage *image = g_atomic_rc_box_new0 (LfxImage);

    if (fill (image, &file))
      return image;
    lfx_image_unref (image);
    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NO_SPACE_LEFT,
        "there is not enough memory for an image of %dx%d", file.width,
        file.height);
  }
  g_prefix_error (error, "cannot load \"%s\": ", name);
  return NULL;
}

LfxImage *
lfx_image_load_layer (const gchar *path, GError **error)
{
  return load (path, fill_layer, error);
}

LfxImage *
lfx_image_load_mask (const gchar *path, GError **error)
{
  return load (path, fill_mask, error);
}

LfxImage *
lfx_image_ref (LfxImage *image)
{
  return image ? g_atomic_rc_box_acquire (image) : NULL;
}

static void
clear_image (gpointer data)
{
  LfxImage *image = data;

  for (gint c = 0; c < image->n_planes; c++)
    lfx_plane_clear (&image->planes[c]);
  gst_clear_buffer (&image->mask.buffer);
}

void
lfx_image_unref (LfxImage *image)
{
  if (image)
    g_atomic_rc_box_release_full (image, clear_image);
}
