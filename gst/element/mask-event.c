/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "element/mask-event.h"

#define MASK_QUARK g_quark_from_static_string ("lightfx-mask")

static void
free_mask (gpointer mask)
{
  gst_clear_buffer (&((LfxMask *) mask)->buffer);
  g_free (mask);
}

GstEvent *
lfx_mask_event_new (const LfxMask *mask)
{
  GstEvent *event = gst_event_new_custom (GST_EVENT_CUSTOM_DOWNSTREAM,
      gst_structure_new_empty ("lightfx-mask"));
  LfxMask *copy = g_new (LfxMask, 1);

  *copy = *mask;
  if (copy->buffer)
    gst_buffer_ref (copy->buffer);
  gst_mini_object_set_qdata (GST_MINI_OBJECT (event), MASK_QUARK, copy,
      free_mask);
  return event;
}

LfxMask *
lfx_mask_event_parse (GstEvent *event)
{
  return gst_mini_object_get_qdata (GST_MINI_OBJECT (event), MASK_QUARK);
}
