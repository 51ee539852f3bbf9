/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "settings/animation.h"

#include <gst/controller/controller.h>

/* The share of its range that a binding turns back into @number. An absolute
 * binding would not clamp, and the spline's rounding can leave the range. */
static gdouble
control_value (GParamSpec *spec, gdouble number, gint channel)
{
  const LfxProperty *property = lfx_property_from_spec (spec);

  switch (property->kind) {
    case LFX_PROPERTY_COLOR:
      /* The binding clamps, then truncates; so does that of an enum. */
      return (lfx_color_byte ((guint) number, channel) + 0.5) / 255;
    case LFX_PROPERTY_ENUM:
      return (number + 0.5) /
          (G_PARAM_SPEC_ENUM (spec)->enum_class->n_values - 1);
    case LFX_PROPERTY_BOOLEAN:
      return number;
    default:
      return (number - property->min) / (property->max - property->min);
  }
}

static GstControlSource *
new_source (const LfxTrack *track, gint channel)
{
  GstControlSource *source = gst_interpolation_control_source_new ();
  GstTimedValueControlSource *points = GST_TIMED_VALUE_CONTROL_SOURCE (source);
  gboolean switches = G_IS_PARAM_SPEC_BOOLEAN (track->spec) ||
      G_IS_PARAM_SPEC_ENUM (track->spec);

  g_object_set (source, "mode",
      switches ? GST_INTERPOLATION_MODE_NONE
               : GST_INTERPOLATION_MODE_CUBIC_MONOTONIC,
      NULL);
  for (guint i = 0; i < track->keys->len; i++) {
    const LfxKey *key = lfx_track_key (track, i);
    gdouble value = control_value (track->spec, key->value, channel);

    if (i == 0)
      gst_timed_value_control_source_set (points, 0, value);
    gst_timed_value_control_source_set (points, key->time, value);
    /* A monotonic spline comes to rest at a doubled point, so it eases. */
    if (!switches)
      gst_timed_value_control_source_set (points, key->time + 1, value);
  }

  /* The first value that is asked for works out the whole spline. */
  gdouble unused;
  gst_control_source_get_value (source, 0, &unused);
  return source;
}

static GstControlBinding *
new_binding (GstObject *object, const LfxTrack *track)
{
  const LfxProperty *property = lfx_property_from_spec (track->spec);
  const gint n_sources = property->kind == LFX_PROPERTY_COLOR ? 4 : 1;
  GstControlSource *sources[4];
  GstControlBinding *binding;

  for (gint i = 0; i < n_sources; i++)
    sources[i] = new_source (track, i);

  if (property->kind == LFX_PROPERTY_COLOR)
    binding = gst_argb_control_binding_new (object, property->name, sources[3],
        sources[0], sources[1], sources[2]);
  else
    binding =
        gst_direct_control_binding_new (object, property->name, sources[0]);

  for (gint i = 0; i < n_sources; i++)
    gst_object_unref (sources[i]);
  return gst_object_ref_sink (binding);
}

GPtrArray *
lfx_animation_new (GstObject *object, const GArray *tracks)
{
  GPtrArray *bindings = g_ptr_array_new_with_free_func (gst_object_unref);

  for (guint i = 0; i < tracks->len; i++)
    g_ptr_array_add (bindings,
        new_binding (object, &g_array_index (tracks, LfxTrack, i)));
  return bindings;
}

void
lfx_animation_replace (GstObject *object, const GPtrArray *old,
    const GPtrArray *new)
{
  for (guint i = 0; old && i < old->len; i++) {
    /* The application may have replaced one with its own. */
    if (gst_object_has_as_parent (old->pdata[i], object))
      gst_object_remove_control_binding (object, old->pdata[i]);
  }
  for (guint i = 0; new &&i < new->len; i++) {
    GstControlBinding *binding = new->pdata[i];

    gst_object_add_control_binding (object, binding);
    /* It takes the colour to be 0 until it has set one, and so would skip 0. */
    if (GST_IS_ARGB_CONTROL_BINDING (binding))
      gst_control_binding_sync_values (binding, object, 0, GST_CLOCK_TIME_NONE);
  }
}
