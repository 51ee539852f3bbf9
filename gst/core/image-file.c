/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "core/image-file.h"

#include "core/image-container.h"
#include "core/plane.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <gst/gst.h>

static gboolean
format_is_among (GdkPixbufLoader *loader, const gchar *const names[])
{
  GdkPixbufFormat *format = gdk_pixbuf_loader_get_format (loader);
  g_autofree gchar *name = format ? gdk_pixbuf_format_get_name (format) : NULL;

  return name && g_strv_contains (names, name);
}

static void
check_size (GdkPixbufLoader *loader, gint width, gint height, gpointer refusal)
{
  /* These would log a bug, and read no further than they are fed. */
  static const gchar *const unstoppable[] = { "pnm", "tga", NULL };

  if (MAX (width, height) <= LFX_MAX_SIDE &&
      (gint64) width * height <= LFX_MAX_IMAGE_MEGAPIXELS * (gint64) 1000000)
    return;
  g_clear_error (refusal);
  g_set_error (refusal, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_READ,
      "the image is %dx%d, and the limit is %d pixels a side and %d megapixels",
      width, height, LFX_MAX_SIDE, LFX_MAX_IMAGE_MEGAPIXELS);
  /* This size tells the decoder to stop. */
  if (!format_is_among (loader, unstoppable))
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

static void
note_rows (GdkPixbufLoader *loader, gint x, gint y, gint width, gint height,
    gpointer n_rows)
{
  *(gint *) n_rows = MAX (*(gint *) n_rows, y + height);
}

/* These count their rows, but would take a file that ends early for a whole
 * one. */
static gboolean
lacks_rows (GdkPixbufLoader *loader, gint n_rows)
{
  static const gchar *const trusting[] = { "png", "pnm", NULL };
  const GdkPixbuf *pixbuf = gdk_pixbuf_loader_get_pixbuf (loader);

  return n_rows < gdk_pixbuf_get_height (pixbuf) &&
      format_is_among (loader, trusting);
}

/* A loader goes by the first bytes, which do not tell these formats. */
static const gchar *
format_by_name (const gchar *path)
{
  static const gchar *const formats[][2] = { { ".tga", "tga" },
    { ".svgz", "svg" }, { ".svg.gz", "svg" }, { ".xbm", "xbm" } };
  g_autofree gchar *name = g_ascii_strdown (path, -1);

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++) {
    if (g_str_has_suffix (name, formats[i][0]))
      return formats[i][1];
  }
  return NULL;
}

static void
set_from_errno (GError **error)
{
  const gint code = errno;

  g_set_error_literal (error, G_FILE_ERROR, g_file_error_from_errno (code),
      g_strerror (code));
}

/* With no @format, the loader finds it. */
static GdkPixbuf *
decode (FILE *stream, const gchar *format, const LfxImageContainer *container,
    GError **error)
{
  g_autoptr (GdkPixbufLoader) loader = format
      ? gdk_pixbuf_loader_new_with_type (format, error)
      : gdk_pixbuf_loader_new ();
  g_autoptr (GError) refusal = NULL;
  g_autoptr (GError) failure = NULL;
  guint8 chunk[16384];
  gint n_rows = 0;

  if (!loader)
    return NULL;
  g_signal_connect (loader, "size-prepared", G_CALLBACK (check_size), &refusal);
  g_signal_connect (loader, "area-updated", G_CALLBACK (note_rows), &n_rows);
  while (!refusal && !failure && !feof (stream)) {
    gsize size = fread (chunk, 1, sizeof chunk, stream);

    if (ferror (stream))
      set_from_errno (&failure);
    else
      gdk_pixbuf_loader_write (loader, chunk, size, &failure);
  }
  /* A progressive JPEG shows nothing until its end marker comes. */
  if (!refusal && !failure && container->is_jpeg && container->is_cut_short)
    gdk_pixbuf_loader_write (loader, (const guchar *) "\xff\xd9", 2, &failure);
  gdk_pixbuf_loader_close (loader, failure ? NULL : &failure);

  GdkPixbuf *pixbuf = gdk_pixbuf_loader_get_pixbuf (loader);
  if (refusal || (failure && !container->is_cut_short))
    g_propagate_error (error, g_error_copy (refusal ? refusal : failure));
  else if (failure || !pixbuf || lacks_rows (loader, n_rows))
    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_READ,
        LFX_CUT_SHORT);
  else
    return g_object_ref (pixbuf);
  return NULL;
}

/* By steps, since a turned copy would double the memory. */
static void
turn_upright (LfxImageFile *file, const LfxImageContainer *container)
{
  const gchar *tag = gdk_pixbuf_get_option (file->pixbuf, "orientation");
  const gint orientation = tag ? tag[0] - '0' : container->orientation;
  const gint turn = orientation >= 1 && orientation <= 8 ? orientation - 1 : 0;
  const gboolean transposed = turn >= 4;
  const gint width = gdk_pixbuf_get_width (file->pixbuf);
  const gint height = gdk_pixbuf_get_height (file->pixbuf);
  const gssize pixel = gdk_pixbuf_get_n_channels (file->pixbuf);
  const gssize row = gdk_pixbuf_get_rowstride (file->pixbuf);

  file->top_left = gdk_pixbuf_read_pixels (file->pixbuf);
  file->width = transposed ? height : width;
  file->height = transposed ? width : height;
  file->right = transposed ? row : pixel;
  file->down = transposed ? pixel : row;
  if (turn % 4 == 1 || turn % 4 == 2) {
    file->top_left += (file->width - 1) * file->right;
    file->right = -file->right;
  }
  if (turn % 4 >= 2) {
    file->top_left += (file->height - 1) * file->down;
    file->down = -file->down;
  }
}

gboolean
lfx_image_file_open (LfxImageFile *file, const gchar *path, GError **error)
{
  FILE *stream = g_fopen (path, "rb");

  if (!stream) {
    set_from_errno (error);
    return FALSE;
  }

  const LfxImageContainer container = lfx_image_container_inspect (stream);
  const gchar *format = format_by_name (path);
  g_autoptr (GError) failure = NULL;

  file->pixbuf = decode (stream, format, &container, &failure);
  /* The name may be wrong. */
  if (!file->pixbuf && format && fseek (stream, 0, SEEK_SET) == 0)
    file->pixbuf = decode (stream, NULL, &container, NULL);
  (void) fclose (stream);
  if (!file->pixbuf) {
    g_propagate_error (error, g_steal_pointer (&failure));
    return FALSE;
  }
  file->is_cut_short = container.is_cut_short;
  file->has_alpha = gdk_pixbuf_get_has_alpha (file->pixbuf);
  turn_upright (file, &container);
  return TRUE;
}

void
lfx_image_file_close (LfxImageFile *file)
{
  g_clear_object (&file->pixbuf);
}
