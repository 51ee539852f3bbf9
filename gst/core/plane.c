#include "core/plane.h"

#define CACHE_LINE 64

void
lfx_plane_resize (LfxPlane *plane, gint width, gint height, gint sample_size)
{
  /* An odd number of lines spreads a column over all the cache's sets. */
  gint lines = ((width + LFX_SLACK) * sample_size / CACHE_LINE + 1) | 1;
  gsize size = (gsize) lines * CACHE_LINE * (height + LFX_SLACK);

  if (size > plane->capacity) {
    g_free (plane->memory);
    plane->memory = g_malloc0 (size + CACHE_LINE);
    plane->capacity = size;
    plane->data = (guint8 *) plane->memory +
        (-(guintptr) plane->memory & (CACHE_LINE - 1));
  }
  plane->stride = lines * CACHE_LINE;
  plane->width = width;
  plane->height = height;
}

void
lfx_plane_clear (LfxPlane *plane)
{
  g_free (plane->memory);
  *plane = (LfxPlane){ 0 };
}
