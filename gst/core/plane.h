/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A two-dimensional array of samples, padded for vector code. */
#pragma once

#include <glib.h>

/* The longest side of a frame or an image. */
#define LFX_MAX_SIDE 16384

/* A level is a 15-bit sample: a byte shifted left by 7. */
#define LFX_LEVEL_ONE (255 << 7)

/* This many samples after each row, and as many rows after the last, may be
 * read and written. They mean nothing. */
#define LFX_PADDING 64

typedef struct {
  guint8 *data; /* 64-byte aligned, as each row is */
  gint stride; /* in bytes */
  gint width, height;

  gpointer memory;
  gsize capacity;
} LfxPlane;

/* Allocates only when the plane must grow. The samples are then undefined,
 * and they stay as they were if the size is the same. Without the memory, it
 * returns FALSE and leaves the plane empty. */
gboolean lfx_plane_resize (LfxPlane *plane, gint width, gint height,
    gint sample_size);
void lfx_plane_clear (LfxPlane *plane);

static inline gpointer
lfx_plane_row (const LfxPlane *plane, gint y)
{
  return plane->data + (gssize) y * plane->stride;
}
