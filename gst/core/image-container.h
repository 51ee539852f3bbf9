/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What an image file says about itself that gdk-pixbuf does not pass on. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct {
  gboolean is_cut_short; /* a JPEG, BMP or WebP, which decode all the same */
  gboolean is_jpeg;
  gint orientation; /* EXIF's 1 to 8 of a PNG or WebP, else 0 */
} LfxImageContainer;

/* Leaves @stream at its start. A pipe can be read only once, so nothing is
 * learnt of one. */
LfxImageContainer lfx_image_container_inspect (FILE *stream);
