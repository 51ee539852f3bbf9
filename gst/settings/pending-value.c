/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "settings/pending-value.h"

#include "core/debug.h"

static LfxPendingValue *
new_empty (GParamSpec *spec)
{
  LfxPendingValue *pending = g_new0 (LfxPendingValue, 1);

  pending->spec = spec;
  pending->property = lfx_property_from_spec (spec);
  return pending;
}

LfxPendingValue *
lfx_pending_value_new (GParamSpec *spec, const GValue *value)
{
  LfxPendingValue *pending = new_empty (spec);

  if (lfx_property_is_text (pending->property))
    pending->text = g_value_dup_string (value);
  else
    pending->number = lfx_value_get_number (value);
  return pending;
}

LfxPendingValue *
lfx_pending_value_parse (GstElement *element, GParamSpec *spec,
    const gchar *text, GError **error)
{
  g_autoptr (LfxPendingValue) pending = new_empty (spec);

  if (lfx_property_is_text (pending->property))
    pending->text = *text ? g_strdup (text) : NULL;
  else if (lfx_property_parse (spec, text, &pending->number, &pending->error))
    pending->warning =
        lfx_property_check_alpha (pending->property, pending->number, text);

  if (pending->property->kind == LFX_PROPERTY_KEYFRAMES)
    lfx_pending_value_load (pending, element);
  if (!pending->error)
    return g_steal_pointer (&pending);
  g_propagate_error (error, g_steal_pointer (&pending->error));
  return NULL;
}

void
lfx_pending_value_free (LfxPendingValue *pending)
{
  g_free (pending->text);
  g_free (pending->warning);
  g_clear_error (&pending->error);
  lfx_image_unref (pending->image);
  g_clear_pointer (&pending->tracks, g_ptr_array_unref);
  g_free (pending);
}

static void
load_keyframes (LfxPendingValue *pending, GstElement *element)
{
  pending->tracks = lfx_keyframes_parse (G_OBJECT_GET_CLASS (element),
      pending->text, &pending->error);
  for (guint i = 0; pending->tracks && i < pending->tracks->len; i++) {
    if (!pending->warning)
      pending->warning =
          g_strdup (((LfxTrack *) pending->tracks->pdata[i])->warning);
  }
}

static void
load_image (LfxPendingValue *pending, GstElement *element)
{
  g_autofree gchar *name = g_filename_display_name (pending->text);

  GST_DEBUG_OBJECT (element, "decoding %s for %s", name, pending->spec->name);
  pending->image = pending->property->kind == LFX_PROPERTY_MASK
      ? lfx_image_load_mask (pending->text, &pending->error)
      : lfx_image_load_layer (pending->text, &pending->error);
}

void
lfx_pending_value_load (LfxPendingValue *pending, GstElement *element)
{
  if (pending->property->kind == LFX_PROPERTY_KEYFRAMES && !pending->tracks)
    load_keyframes (pending, element);
  if (lfx_property_is_image (pending->property) && pending->text &&
      *pending->text)
    load_image (pending, element);
}
