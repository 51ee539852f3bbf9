/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "core/image.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <gst/gst.h>

static gboolean
check_size (const gchar *path, GError **error)
{
  gint width = 0, height = 0;

  /* A file with no readable header is left for the decoder to explain. */
  if (!gdk_pixbuf_get_file_info (path, &width, &height))
    return TRUE;
  if (MAX (width, height) <= LFX_MAX_SIDE &&
      (gint64) width * height <= LFX_MAX_IMAGE_MEGAPIXELS * (gint64) 1000000)
    return TRUE;
  g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_READ,
      "the image is %dx%d, and the limit is %d pixels a side and %d megapixels",
      width, height, LFX_MAX_SIDE, LFX_MAX_IMAGE_MEGAPIXELS);
  return FALSE;
}

static void
copy_channel (LfxPlane *plane, GdkPixbuf *pixbuf, gint channel)
{
  gint step = gdk_pixbuf_get_n_channels (pixbuf);

  lfx_plane_resize (plane, gdk_pixbuf_get_width (pixbuf),
      gdk_pixbuf_get_height (pixbuf), sizeof (guint16));
  for (gint y = 0; y < plane->height; y++) {
    const guint8 *pixel = gdk_pixbuf_read_pixels (pixbuf) +
        (gsize) y * gdk_pixbuf_get_rowstride (pixbuf);
    guint16 *row = lfx_plane_row (plane, y);

    for (gint x = 0; x < plane->width; x++, pixel += step) {
      gint alpha = step == 4 ? pixel[3] : 255;
      row[x] = LFX_LEVEL_ONE - ((255 - pixel[channel]) * alpha * 128) / 255;
    }
  }
}

static gboolean
same_samples (const LfxPlane *a, const LfxPlane *b)
{
  return memcmp (a->data, b->data, (gsize) a->stride * a->height) == 0;
}

LfxImage *
lfx_image_load (const gchar *path, GError **error)
{
  if (!check_size (path, error))
    return NULL;

  GdkPixbuf *stored = gdk_pixbuf_new_from_file (path, error);
  if (!stored)
    return NULL;
  GdkPixbuf *upright = gdk_pixbuf_apply_embedded_orientation (stored);
  g_object_unref (stored);

  LfxImage *image = g_atomic_rc_box_new0 (LfxImage);
  for (gint c = 0; c < 3; c++)
    copy_channel (&image->planes[c], upright, c);
  g_object_unref (upright);

  image->n_planes = 3;
  if (same_samples (&image->planes[0], &image->planes[1]) &&
      same_samples (&image->planes[0], &image->planes[2])) {
    image->n_planes = 1;
    lfx_plane_clear (&image->planes[1]);
    lfx_plane_clear (&image->planes[2]);
  }
  return image;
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
}

void
lfx_image_unref (LfxImage *image)
{
  if (image)
    g_atomic_rc_box_release_full (image, clear_image);
}
