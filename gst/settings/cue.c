/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "settings/cue.h"

#include <math.h>

#define HANDOVER_TIME (300 * GST_MSECOND)

struct _LfxCue {
  GArray *tracks;
  LfxTransition transition;
  /* The value of each of the first tracks in the look that it was fitted to.
   * Any further tracks were handed over from the cue before. */
  GArray *look;
  guint n_own_tracks;

  gboolean seekable;
  GstClockTime origin; /* the earliest stream time seen */
  GstClockTime clock;
  gboolean ended; /* the last values have been written */
};

static LfxTrack *
track_at (const LfxCue *cue, guint index)
{
  return &g_array_index (cue->tracks, LfxTrack, index);
}

static const LfxProperty *
property_of (const LfxTrack *track)
{
  return lfx_property_from_spec (track->spec);
}

static LfxKey *
last_key (const LfxTrack *track)
{
  return lfx_track_key (track, track->keys->len - 1);
}

LfxCue *
lfx_cue_new (GArray *tracks, LfxTransition transition, gboolean seekable)
{
  LfxCue *cue = g_new0 (LfxCue, 1);

  cue->tracks = tracks;
  cue->transition = transition;
  cue->look = g_array_new (FALSE, FALSE, sizeof (gdouble));
  cue->n_own_tracks = tracks->len;
  cue->seekable = seekable;
  cue->origin = GST_CLOCK_TIME_NONE;
  return cue;
}

void
lfx_cue_free (LfxCue *cue)
{
  g_array_unref (cue->tracks);
  g_array_unref (cue->look);
  g_free (cue);
}

void
lfx_cue_fit (LfxCue *cue, gconstpointer params)
{
  for (guint i = 0; i < cue->tracks->len; i++) {
    const LfxTrack *track = track_at (cue, i);
    gdouble value = lfx_property_load (property_of (track), params);

    lfx_transition_look_key (cue->transition, track)->value = value;
    g_array_append_val (cue->look, value);
  }
}

static void
store (const LfxTrack *track, gdouble value, gpointer params, GObject *object)
{
  if (value == lfx_property_load (property_of (track), params))
    return;
  lfx_property_store (property_of (track), params, value);
  g_object_notify_by_pspec (object, track->spec);
}

void
lfx_cue_restore (const LfxCue *cue, gpointer params, GObject *object)
{
  for (guint i = 0; i < cue->look->len; i++)
    store (track_at (cue, i), g_array_index (cue->look, gdouble, i), params,
        object);
  for (guint i = cue->n_own_tracks; i < cue->tracks->len; i++)
    store (track_at (cue, i), last_key (track_at (cue, i))->value, params,
        object);
}

gboolean
lfx_cue_turn_back (LfxCue *cue, const LfxCue *old, gconstpointer shown,
    gconstpointer params)
{
  if (old->ended || cue->transition == LFX_NO_TRANSITION ||
      old->transition == LFX_NO_TRANSITION ||
      old->transition == cue->transition)
    return FALSE;

  for (guint i = 0; i < old->tracks->len; i++) {
    const LfxTrack *moving = track_at (old, i);
    LfxKey key = { 0, lfx_property_load (property_of (moving), params) };

    if (!lfx_tracks_find (cue->tracks, moving->spec))
      g_array_append_val (lfx_tracks_add (cue->tracks, moving->spec)->keys,
          key);
  }
  for (guint i = 0; i < cue->tracks->len; i++) {
    const LfxTrack *track = track_at (cue, i);
    LfxKey goal = *last_key (track);

    goal.time += HANDOVER_TIME;
    if (track->keys->len == 1)
      g_array_append_val (track->keys, goal);
    lfx_track_key (track, 0)->value =
        lfx_property_load (property_of (track), shown);
  }
  return TRUE;
}

void
lfx_cue_override (LfxCue *cue, GParamSpec *spec, gdouble number)
{
  const LfxTrack *track = lfx_tracks_find (cue->tracks, spec);

  if (!track)
    return;

  const guint index = track - track_at (cue, 0);
  if (index < cue->look->len)
    g_array_index (cue->look, gdouble, index) = number;
  if (index >= cue->n_own_tracks) {
    g_array_remove_index (cue->tracks, index);
  } else if (cue->transition == LFX_NO_TRANSITION) {
    g_array_remove_index (cue->tracks, index);
    cue->n_own_tracks--;
  } else {
    lfx_transition_look_key (cue->transition, track)->value = number;
  }
}

void
lfx_cue_advance (LfxCue *cue, GstClockTime time, GstClockTime step)
{
  gboolean started = GST_CLOCK_TIME_IS_VALID (cue->origin);

  cue->origin = MIN (cue->origin, time);
  if (cue->seekable)
    cue->clock = time - cue->origin;
  else if (started)
    cue->clock += step;
}

static gdouble
blend (const LfxProperty *property, gdouble from, gdouble to, gdouble share)
{
  guint color = 0;

  switch (property->kind) {
    case LFX_PROPERTY_DOUBLE:
      return CLAMP (from + (to - from) * share, property->min, property->max);
    case LFX_PROPERTY_UINT:
      return round (from + (to - from) * share);
    case LFX_PROPERTY_COLOR:
      for (gint shift = 0; shift < 32; shift += 8) {
        gdouble a = (guint) from >> shift & 0xff,
                b = (guint) to >> shift & 0xff;

        color |= (guint) lround (a + (b - a) * share) << shift;
      }
      return color;
    default:
      return from;
  }
}

/* The curve that animation.c has a binding follow. */
static gdouble
value_at (const LfxTrack *track, GstClockTime time)
{
  guint low = 0, high = track->keys->len - 1;

  if (time >= last_key (track)->time)
    return last_key (track)->value;
  if (time <= lfx_track_key (track, 0)->time)
    return lfx_track_key (track, 0)->value;
  while (high - low > 1) {
    guint middle = low + (high - low) / 2;

    *(lfx_track_key (track, middle)->time <= time ? &low : &high) = middle;
  }

  const LfxKey *from = lfx_track_key (track, low), *to = from + 1;
  gdouble x = (gdouble) (time - from->time) / (gdouble) (to->time - from->time);
  return blend (property_of (track), from->value, to->value,
      x * x * (3 - 2 * x));
}

void
lfx_cue_apply (LfxCue *cue, gpointer params, GObject *object)
{
  gboolean past_the_end = TRUE;

  for (guint i = 0; i < cue->tracks->len; i++)
    past_the_end &= cue->clock >= last_key (track_at (cue, i))->time;
  if (past_the_end && cue->ended)
    return;

  cue->ended = past_the_end;
  for (guint i = 0; i < cue->tracks->len; i++)
    store (track_at (cue, i), value_at (track_at (cue, i), cue->clock), params,
        object);
}
