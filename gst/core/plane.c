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
  gsize size = (gsize) lines * CACHE_LINE * (height + LFX_PADDING);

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
