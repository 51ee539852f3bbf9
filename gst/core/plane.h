/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A two-dimensional array of samples, padded for vector code. */
#pragma once

#include <glib.h>

/* The longest side of a frame or an image. */
#define LFX_MAX_SIDE 16384

/* A level is a word in which this is white. HDR goes up to nearly twice it. */
#define LFX_LEVEL_ONE (1 << 14)

/* This many samples after each row, and as many rows after the last, may be
 * read and written. They mean nothing. */
#define LFX_PADDING 64

/* As a height: one row, with no more after it. */
#define LFX_SINGLE_ROW 0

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

/* Frees the planes that were reserved through it, which must outlive that.
 * Starts as zeros. */
typedef struct {
  GPtrArray *planes;
  gboolean failed; /* one could not be had */
} LfxPlaneOwner;

/* As lfx_plane_resize, and @owner hears of the plane, or of the failure. */
gboolean lfx_plane_reserve (LfxPlane *plane, LfxPlaneOwner *owner, gint width,
    gint height, gint sample_size);
/* Leaves each plane empty. */
void lfx_plane_owner_clear (LfxPlaneOwner *owner);

static inline gpointer
lfx_plane_row (const LfxPlane *plane, gint y)
{
  return plane->data + (gssize) y * plane->stride;
}

/* All that the samples of a plane are made from. */
typedef struct {
  gdouble values[8];
} LfxPlaneKey;

/* A plane that is kept until its size or key changes. Starts as zeros. */
typedef struct {
  LfxPlane plane;
  LfxPlaneKey key;
} LfxKeyedPlane;

/* Reserves it, and returns TRUE if the caller must now fill it. Without the
 * memory it returns FALSE, and @owner has failed. */
gboolean lfx_keyed_plane_renew (LfxKeyedPlane *keyed, LfxPlaneOwner *owner,
    gint width, gint height, gint sample_size, LfxPlaneKey key);

/* Which even and which odd row a worker last made. Starts as zeros. */
typedef struct {
  gboolean is_held[2];
  gint rows[2];
} LfxRowCache;

/* Returns TRUE if the caller must now make row @y, in its place @y & 1. */
static inline gboolean
lfx_row_cache_renew (LfxRowCache *cache, gint y)
{
  if (cache->is_held[y & 1] && cache->rows[y & 1] == y)
    return FALSE;
  cache->is_held[y & 1] = TRUE;
  cache->rows[y & 1] = y;
  return TRUE;
}
