/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* An image file, decoded for use as a layer or as a mask. Immutable and
 * reference counted. */
#pragma once

#include "core/mask.h"
#include "core/plane.h"

typedef struct {
  /* A layer: */
  gint n_planes; /* 1 for a grey image, else 3 */
  LfxPlane planes[3]; /* levels; transparent parts are white */

  /* A mask, in place of the planes: packed RGBA in system memory. */
  LfxMask mask;
} LfxImage;

/* An error is a GstResourceError, and names the file. */
LfxImage *lfx_image_load_layer (const gchar *path, GError **error);
LfxImage *lfx_image_load_mask (const gchar *path, GError **error);

/* Both take NULL. */
LfxImage *lfx_image_ref (LfxImage *image);
void lfx_image_unref (LfxImage *image);
