/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* An image file, decoded for use as a layer. Immutable and reference counted.
 */
#pragma once

#include "core/plane.h"

#define LFX_MAX_IMAGE_MEGAPIXELS 64

typedef struct {
  gint n_planes; /* 1 for a grey image, else 3 */
  LfxPlane planes[3]; /* levels; transparent parts are white */
} LfxImage;

LfxImage *lfx_image_load (const gchar *path, GError **error);

/* Both take NULL. */
LfxImage *lfx_image_ref (LfxImage *image);
void lfx_image_unref (LfxImage *image);
