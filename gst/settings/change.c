/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "settings/change.h"

#include "core/debug.h"
#include "settings/animation.h"

static LfxChange *
new_empty (GParamSpec *spec)
{
  LfxChange *change = g_new0 (LfxChange, 1);

  change->spec = spec;
  change->property = lfx_property_from_spec (spec);
  return change;
}

LfxChange *
lfx_change_new (GParamSpec *spec, const GValue *value)
{
  LfxChange *change = new_empty (spec);

  if (lfx_property_is_text (change->property))
    change->text = g_value_dup_string (value);
  else
    change->number = lfx_value_get_number (value);
  return change;
}

LfxChange *
lfx_change_parse (GstElement *element, GParamSpec *spec, const gchar *text,
    GError **error)
{
  g_autoptr (LfxChange) change = new_empty (spec);

  if (lfx_property_is_text (change->property))
    change->text = *text ? g_strdup (text) : NULL;
  else if (lfx_property_parse (spec, text, &change->number, &change->error))
    change->warning =
        lfx_property_check_alpha (change->property, change->number, text);

  if (change->property->kind == LFX_PROPERTY_KEYFRAMES)
    lfx_change_load (change, element);
  if (!change->error)
    return g_steal_pointer (&change);
  g_propagate_error (error, g_steal_pointer (&change->error));
  return NULL;
}

void
lfx_change_free (LfxChange *change)
{
  g_free (change->text);
  g_free (change->warning);
  g_clear_error (&change->error);
  lfx_image_unref (change->image);
  g_clear_pointer (&change->tracks, g_array_unref);
  g_clear_pointer (&change->bindings, g_ptr_array_unref);
  g_free (change);
}

static void
load_keyframes (LfxChange *change, GstElement *element)
{
  change->tracks = lfx_keyframes_parse (G_OBJECT_GET_CLASS (element),
      change->text, &change->error);
  for (guint i = 0; change->tracks && i < change->tracks->len; i++) {
    if (!change->warning)
      change->warning =
          g_strdup (g_array_index (change->tracks, LfxTrack, i).warning);
  }
}

static void
load_image (LfxChange *change, GstElement *element)
{
  g_autofree gchar *name = g_filename_display_name (change->text);

  GST_DEBUG_OBJECT (element, "decoding %s for %s", name, change->spec->name);
  change->image = change->property->kind == LFX_PROPERTY_MASK
      ? lfx_image_load_mask (change->text, &change->error)
      : lfx_image_load_layer (change->text, &change->error);
}

void
lfx_change_load (LfxChange *change, GstElement *element)
{
  if (change->property->kind == LFX_PROPERTY_KEYFRAMES && !change->tracks)
    load_keyframes (change, element);
  if (lfx_property_is_image (change->property) && change->text && *change->text)
    load_image (change, element);
}

void
lfx_change_bind (LfxChange *change, GstElement *element)
{
  if (change->tracks)
    change->bindings = lfx_animation_new (GST_OBJECT (element), change->tracks);
}
