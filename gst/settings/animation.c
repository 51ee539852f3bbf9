/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "settings/animation.h"

#define HANDOVER_TIME (300 * GST_MSECOND)

LfxAnimation *
lfx_animation_new (GPtrArray *tracks, LfxTransition transition)
{
  LfxAnimation *self = g_new (LfxAnimation, 1);

  *self = (LfxAnimation){ tracks, transition, .clock = GST_CLOCK_TIME_NONE,
    .origin = GST_CLOCK_TIME_NONE };
  for (guint i = 0; i < tracks->len && transition != LFX_NO_TRANSITION; i++) {
    LfxTrack *track = tracks->pdata[i];

    track->look_key = (gint) lfx_transition_look_key (transition, track);
  }
  return self;
}

void
lfx_animation_free (LfxAnimation *self)
{
  g_ptr_array_unref (self->tracks);
  g_free (self);
}

static void
show (LfxValues *values, const LfxTrack *track, gdouble value)
{
  if (value == lfx_property_load (track->property, values->current))
    return;
  lfx_property_store (track->property, values->current, value);
  g_object_notify_by_pspec (values->object, track->spec);
}

static void
store_current (const LfxAnimation *self, LfxValues *values)
{
  for (guint i = 0; i < self->tracks->len; i++) {
    const LfxTrack *track = self->tracks->pdata[i];

    lfx_property_store (track->property, values->stored,
        lfx_property_load (track->property, values->current));
  }
}

static void
read_look (LfxTrack *track, const LfxValues *values)
{
  if (track->look_key >= 0)
    lfx_track_key (track, track->look_key)->value =
        lfx_property_load (track->property, values->stored);
}

void
lfx_animation_play (LfxAnimation *self, GstClockTime clock, LfxValues *values)
{
  gboolean is_past_the_end = TRUE;

  self->clock = clock;
  for (guint i = 0; i < self->tracks->len; i++)
    is_past_the_end &=
        clock >= lfx_track_last_key (self->tracks->pdata[i])->time;
  if (is_past_the_end && self->has_ended)
    return;

  self->has_ended = is_past_the_end;
  for (guint i = 0; i < self->tracks->len; i++) {
    LfxTrack *track = self->tracks->pdata[i];

    read_look (track, values);
    show (values, track, lfx_track_value_at (track, clock));
  }
  if (self->has_ended && self->transition == LFX_NO_TRANSITION)
    store_current (self, values);
}

void
lfx_animation_advance (LfxAnimation *self, const LfxTick *tick,
    LfxValues *values)
{
  GstClockTime clock =
      GST_CLOCK_TIME_IS_VALID (self->origin) ? self->clock + tick->step : 0;

  self->origin = MIN (self->origin, tick->time);
  if (self->follows_seeks && tick->has_jumped)
    clock = tick->time - self->origin;
  lfx_animation_play (self, clock, values);
}

void
lfx_animation_freeze (LfxAnimation *self, LfxValues *values)
{
  const gboolean has_stored =
      self->has_ended && self->transition == LFX_NO_TRANSITION;

  if (GST_CLOCK_TIME_IS_VALID (self->clock) && !has_stored)
    store_current (self, values);
  self->clock = GST_CLOCK_TIME_NONE;
}

void
lfx_animation_withdraw (const LfxAnimation *self, LfxValues *values)
{
  for (guint i = 0; i < self->tracks->len; i++) {
    const LfxTrack *track = self->tracks->pdata[i];

    show (values, track, lfx_property_load (track->property, values->stored));
  }
}

void
lfx_animation_release (LfxAnimation *self, const GParamSpec *spec)
{
  if (self->transition == LFX_NO_TRANSITION)
    g_ptr_array_remove (self->tracks, lfx_tracks_find (self->tracks, spec));
}

gboolean
lfx_animation_turn_back (LfxAnimation *self, const LfxAnimation *old,
    gconstpointer shown)
{
  if (old->has_ended || self->transition == LFX_NO_TRANSITION ||
      old->transition == LFX_NO_TRANSITION ||
      old->transition == self->transition)
    return FALSE;

  for (guint i = 0; i < old->tracks->len; i++) {
    GParamSpec *spec = ((LfxTrack *) old->tracks->pdata[i])->spec;

    if (!lfx_tracks_find (self->tracks, spec)) {
      LfxTrack *track = lfx_tracks_add (self->tracks, spec);

      g_array_append_vals (track->keys, &(LfxKey){ 0 }, 1);
      track->look_key = 0;
    }
  }
  for (guint i = 0; i < self->tracks->len; i++) {
    LfxTrack *track = self->tracks->pdata[i];

    /* A lone key is the look, and becomes the goal. */
    if (track->keys->len == 1) {
      LfxKey goal = { lfx_track_key (track, 0)->time + HANDOVER_TIME };

      g_array_append_val (track->keys, goal);
      track->look_key = 1;
    } else if (track->look_key == 0) {
      track->look_key = -1;
    }
    lfx_track_key (track, 0)->value =
        lfx_property_load (track->property, shown);
  }
  return TRUE;
}
