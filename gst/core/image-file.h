/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Decodes an image file, within the limits, and turns it upright. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <stdio.h>

/* An error is a GstResourceError. */
GdkPixbuf *lfx_image_file_decode (const gchar *path, GError **error);

/* A PNG's or WebP's EXIF tag, which is 1 to 8 in a sound file; or else 0. */
gint lfx_image_read_orientation (FILE *stream);
