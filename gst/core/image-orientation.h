/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The EXIF orientation of a PNG or WebP, which gdk-pixbuf does not pass on. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* 1 to 8 in a sound file. 0 without the tag, and for other formats. */
gint lfx_image_read_orientation (FILE *stream);
