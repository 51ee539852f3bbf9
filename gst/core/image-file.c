/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "core/image-file.h"

#include "core/plane.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <gst/gst.h>

#define MAX_MEGAPIXELS 64

static void
set_from_errno (GError **error)
{
  const gint code = errno;

  g_set_error_literal (error, GST_RESOURCE_ERROR,
      code == ENOENT ? GST_RESOURCE_ERROR_NOT_FOUND
                     : GST_RESOURCE_ERROR_OPEN_READ,
      g_strerror (code));
}

static gboolean
check_size (gint width, gint height, GError **error)
{
  if (MAX (width, height) <= LFX_MAX_SIDE &&
      (gint64) width * height <= MAX_MEGAPIXELS * (gint64) 1000000)
    return TRUE;
  g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_READ,
      "the image is %dx%d, and the limit is %d pixels a side and %d megapixels",
      width, height, LFX_MAX_SIDE, MAX_MEGAPIXELS);
  return FALSE;
}

static GdkPixbuf *
decode_file (const gchar *path, FILE *stream, GError **error)
{
  gint width, height;

  if (gdk_pixbuf_get_file_info (path, &width, &height) &&
      !check_size (width, height, error))
    return NULL;

  GdkPixbuf *pixbuf = gdk_pixbuf_new_from_file (path, error);
  const gint orientation = lfx_image_read_orientation (stream);
  g_autofree gchar *tag = g_strdup_printf ("%d", orientation);

  /* This leaves a tag that the loader has set. */
  if (pixbuf && orientation)
    gdk_pixbuf_set_option (pixbuf, "orientation", tag);
  return pixbuf;
}

static void
stop_if_too_large (GdkPixbufLoader *loader, gint width, gint height,
    GError **refusal)
{
  if (!*refusal && !check_size (width, height, refusal))
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

/* It can be read only once, and the calls above each read from the start. */
static GdkPixbuf *
decode_pipe (FILE *stream, GError **error)
{
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new ();
  GError *refusal = NULL;
  guint8 chunk[4096];

  g_signal_connect (loader, "size-prepared", G_CALLBACK (stop_if_too_large),
      &refusal);
  while (!*error && !refusal && !feof (stream)) {
    gsize size = fread (chunk, 1, sizeof chunk, stream);

    if (ferror (stream))
      set_from_errno (error);
    else
      gdk_pixbuf_loader_write (loader, chunk, size, error);
  }
  gdk_pixbuf_loader_close (loader, *error ? NULL : error);
  if (refusal) {
    g_clear_error (error);
    g_propagate_error (error, refusal);
  }

  GdkPixbuf *pixbuf = gdk_pixbuf_loader_get_pixbuf (loader);
  return pixbuf ? g_object_ref (pixbuf) : NULL;
}

static GdkPixbuf *
decode (const gchar *path, GError **error)
{
  FILE *stream = g_fopen (path, "rb");

  if (!stream) {
    set_from_errno (error);
    return NULL;
  }

  g_autoptr (GdkPixbuf) pixbuf = g_file_test (path, G_FILE_TEST_IS_REGULAR)
      ? decode_file (path, stream, error)
      : decode_pipe (stream, error);
  (void) fclose (stream);
  /* A GIF that is cut short comes with an error. */
  if (!pixbuf || *error ||
      !check_size (gdk_pixbuf_get_width (pixbuf),
          gdk_pixbuf_get_height (pixbuf), error))
    return NULL;

  GdkPixbuf *upright = gdk_pixbuf_apply_embedded_orientation (pixbuf);
  if (!upright)
    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NO_SPACE_LEFT,
        "there is not enough memory to turn the image");
  return upright;
}

GdkPixbuf *
lfx_image_file_decode (const gchar *path, GError **error)
{
  g_autoptr (GError) cause = NULL;
  GdkPixbuf *pixbuf = decode (path, &cause);

  if (!pixbuf)
    g_set_error_literal (error, GST_RESOURCE_ERROR,
        cause && cause->domain == GST_RESOURCE_ERROR ? cause->code
                                                     : GST_RESOURCE_ERROR_READ,
        cause ? cause->message : "it holds no image");
  return pixbuf;
}
