/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Decodes an image file, within the limits, and views it upright. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#define LFX_MAX_IMAGE_MEGAPIXELS 64
#define LFX_CUT_SHORT "the file is cut short"

typedef struct {
  GdkPixbuf *pixbuf;
  gint width, height;
  gboolean has_alpha;
  gboolean is_cut_short; /* and yet decoded, as far as it goes */
  const guint8 *top_left;
  gssize right, down; /* steps in bytes, as the EXIF orientation has them */
} LfxImageFile;

gboolean lfx_image_file_open (LfxImageFile *file, const gchar *path,
    GError **error);
void lfx_image_file_close (LfxImageFile *file);

/* Red, green, blue and, if the file has it, alpha. */
static inline const guint8 *
lfx_image_file_pixel (const LfxImageFile *file, gint x, gint y)
{
  return file->top_left + y * file->down + x * file->right;
}

static inline guint8
lfx_image_file_alpha (const LfxImageFile *file, const guint8 *pixel)
{
  return file->has_alpha ? pixel[3] : 255;
}
