/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "core/plane.h"

#define CACHE_LINE 64

gboolean
lfx_plane_resize (LfxPlane *plane, gint width, gint height, gint sample_size)
{
  /* An odd number of lines spreads a column over all the cache's sets. */
  gint lines = ((width + LFX_PADDING) * sample_size / CACHE_LINE + 1) | 1;
  gint n_rows = height == LFX_SINGLE_ROW ? 1 : height + LFX_PADDING;
  gsize size = (gsize) lines * CACHE_LINE * n_rows;

  if (size > plane->capacity) {
    lfx_plane_clear (plane);
    plane->memory = g_try_malloc0 (size + CACHE_LINE);
    if (!plane->memory)
      return FALSE;
    plane->capacity = size;
    plane->data = (guint8 *) plane->memory +
        (-(guintptr) plane->memory & (CACHE_LINE - 1));
  }
  plane->stride = lines * CACHE_LINE;
  plane->width = width;
  plane->height = height;
  return TRUE;
}

void
lfx_plane_clear (LfxPlane *plane)
{
  g_free (plane->memory);
  *plane = (LfxPlane){ 0 };
}

gboolean
lfx_plane_reserve (LfxPlane *plane, LfxPlaneOwner *owner, gint width,
    gint height, gint sample_size)
{
  if (!owner->planes)
    owner->planes =
        g_ptr_array_new_with_free_func ((GDestroyNotify) lfx_plane_clear);
  if (!g_ptr_array_find (owner->planes, plane, NULL))
    g_ptr_array_add (owner->planes, plane);
  owner->failed |= !lfx_plane_resize (plane, width, height, sample_size);
  return !owner->failed;
}

void
lfx_plane_owner_clear (LfxPlaneOwner *owner)
{
  g_clear_pointer (&owner->planes, g_ptr_array_unref);
  owner->failed = FALSE;
}

gboolean
lfx_keyed_plane_renew (LfxKeyedPlane *keyed, LfxPlaneOwner *owner, gint width,
    gint height, gint sample_size, LfxPlaneKey key)
{
  LfxPlane *plane = &keyed->plane;
  gboolean is_current =
      plane->data && plane->width == width && plane->height == height;

  for (gsize i = 0; i < G_N_ELEMENTS (key.values); i++)
    is_current &= key.values[i] == keyed->key.values[i];
  keyed->key = key;
  return !is_current &&
      lfx_plane_reserve (plane, owner, width, height, sample_size);
}
