/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "settings/binding.h"

static gboolean
sync_values (GstControlBinding *binding, GstObject *object, GstClockTime time,
    GstClockTime last_sync)
{
  LfxBinding *self = (LfxBinding *) binding;
  LfxAnimation *animation = self->animation;

  g_object_freeze_notify (G_OBJECT (object));
  g_mutex_lock (&self->values->lock);
  /* As with GStreamer's bindings, a value set meanwhile stays until the track's
   * own changes, or time goes back. */
  if (time < animation->clock)
    animation->has_ended = self->is_overridden = FALSE;
  self->is_overridden = self->is_overridden &&
      lfx_track_value_at (self->track, time) ==
          lfx_track_value_at (self->track, animation->clock);
  if (self->is_overridden)
    animation->clock = time;
  else
    lfx_animation_play (animation, time, self->values);
  g_mutex_unlock (&self->values->lock);
  g_object_thaw_notify (G_OBJECT (object));
  return TRUE;
}

static gboolean
get_value_array (GstControlBinding *binding, GstClockTime time,
    GstClockTime interval, guint n_values, gpointer values)
{
  const LfxTrack *track = ((LfxBinding *) binding)->track;

  for (guint i = 0; i < n_values; i++, time += interval) {
    if (track->property->kind == LFX_PROPERTY_DOUBLE)
      ((gdouble *) values)[i] = lfx_track_value_at (track, time);
    else
      ((guint *) values)[i] = (guint) lfx_track_value_at (track, time);
  }
  return TRUE;
}

static gboolean
get_g_value_array (GstControlBinding *binding, GstClockTime time,
    GstClockTime interval, guint n_values, GValue *values)
{
  const LfxTrack *track = ((LfxBinding *) binding)->track;

  for (guint i = 0; i < n_values; i++, time += interval)
    lfx_value_set_number (g_value_init (&values[i], track->spec->value_type),
        lfx_track_value_at (track, time));
  return TRUE;
}

static GValue *
get_value (GstControlBinding *binding, GstClockTime time)
{
  GValue *value = g_new0 (GValue, 1);

  get_g_value_array (binding, time, 0, 1, value);
  return value;
}

static void
finalize (GObject *object)
{
  GObjectClass *parent_class = g_type_class_peek (GST_TYPE_CONTROL_BINDING);

  g_clear_pointer (&((LfxBinding *) object)->animation, lfx_animation_free);
  parent_class->finalize (object);
}

static void
class_init (gpointer klass, gpointer data)
{
  GstControlBindingClass *binding_class = klass;

  G_OBJECT_CLASS (klass)->finalize = finalize;
  binding_class->sync_values = sync_values;
  binding_class->get_value = get_value;
  binding_class->get_value_array = get_value_array;
  binding_class->get_g_value_array = get_g_value_array;
}

static gchar *
type_name_for (GObjectClass *element_class)
{
  return g_strconcat (G_OBJECT_CLASS_NAME (element_class), "Binding", NULL);
}

void
lfx_binding_register (GObjectClass *element_class)
{
  g_autofree gchar *name = type_name_for (element_class);

  g_type_register_static_simple (GST_TYPE_CONTROL_BINDING, name,
      sizeof (GstControlBindingClass), class_init, sizeof (LfxBinding), NULL,
      0);
}

LfxBinding *
lfx_binding_add (LfxValues *values, LfxTrack *track)
{
  g_autofree gchar *name =
      type_name_for (g_type_class_peek (track->spec->owner_type));
  LfxBinding *self = g_object_new (g_type_from_name (name), "object",
      values->object, "name", track->spec->name, NULL);

  self->animation = lfx_animation_new (lfx_tracks_new (), LFX_NO_TRANSITION);
  g_ptr_array_add (self->animation->tracks, track);
  self->track = track;
  self->values = values;
  gst_object_add_control_binding (GST_OBJECT (values->object),
      gst_object_ref_sink (self));
  return self;
}
