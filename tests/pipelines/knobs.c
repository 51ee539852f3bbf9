/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pipelines/knobs.h"

#include <math.h>

static GPtrArray *
list_properties (GstElement *element, gboolean images)
{
  guint n;
  g_autofree GParamSpec **specs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (element), &n);
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < n; i++) {
    if (images && g_str_has_suffix (specs[i]->name, "-location"))
      g_ptr_array_add (found, (gpointer) specs[i]->name);
    else if (!images && specs[i]->flags & GST_PARAM_CONTROLLABLE)
      g_ptr_array_add (found, specs[i]);
  }
  return found;
}

GPtrArray *
list_knobs (GstElement *element)
{
  return list_properties (element, FALSE);
}

GPtrArray *
list_image_properties (GstElement *element)
{
  return list_properties (element, TRUE);
}

void
turn_knob (GstElement *element, GParamSpec *knob, gdouble share)
{
  if (G_IS_PARAM_SPEC_DOUBLE (knob)) {
    const GParamSpecDouble *range = G_PARAM_SPEC_DOUBLE (knob);

    g_object_set (element, knob->name,
        (1 - share) * range->minimum + share * range->maximum, NULL);
  } else {
    guint least =
        G_IS_PARAM_SPEC_UINT (knob) ? G_PARAM_SPEC_UINT (knob)->minimum : 0;
    guint greatest = G_IS_PARAM_SPEC_UINT (knob)
        ? G_PARAM_SPEC_UINT (knob)->maximum
        : G_IS_PARAM_SPEC_ENUM (knob)
        ? (guint) G_PARAM_SPEC_ENUM (knob)->enum_class->maximum
        : TRUE;
    guint value = least + (guint) llround (share * (greatest - least));

    /* A colour that lacks its alpha gets a warning. */
    if (g_str_has_suffix (knob->name, "-color") && value > 0)
      value = MAX (value, 0x01000000);
    g_object_set (element, knob->name, value, NULL);
  }
}

void
turn_random_knob (GstElement *element, GRand *random)
{
  g_autoptr (GPtrArray) knobs = list_knobs (element);
  /* One time in three, this is an end of the range. */
  gdouble share = g_rand_double_range (random, -0.25, 1.25);

  turn_knob (element,
      knobs->pdata[g_rand_int_range (random, 0, (gint) knobs->len)],
      CLAMP (share, 0, 1));
}
