/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "settings/track.h"

#include <math.h>

#define WHOLE_VALUE (-1)

static void
free_track (gpointer data)
{
  LfxTrack *track = data;

  g_array_unref (track->keys);
  g_free (track->warning);
  g_free (track);
}

GPtrArray *
lfx_tracks_new (void)
{
  return g_ptr_array_new_with_free_func (free_track);
}

LfxTrack *
lfx_tracks_add (GPtrArray *tracks, GParamSpec *spec)
{
  LfxTrack *track = g_new (LfxTrack, 1);

  *track = (LfxTrack){ spec, lfx_property_from_spec (spec), LFX_CURVE_EASE,
    g_array_new (FALSE, FALSE, sizeof (LfxKey)), .look_key = -1 };
  g_ptr_array_add (tracks, track);
  return track;
}

LfxTrack *
lfx_tracks_find (const GPtrArray *tracks, const GParamSpec *spec)
{
  for (guint i = 0; i < tracks->len; i++) {
    if (((LfxTrack *) tracks->pdata[i])->spec == spec)
      return tracks->pdata[i];
  }
  return NULL;
}

/* The key's value, or the byte of a colour that is at @shift. */
static gdouble
level (const LfxKey *key, gint shift)
{
  return shift == WHOLE_VALUE ? key->value : (guint) key->value >> shift & 0xff;
}

/* A spline's change in a nanosecond at @key. This harmonic mean of the slopes
 * on both sides is under three times either, so the curve cannot overshoot. */
static gdouble
slope_at (const LfxTrack *track, const LfxKey *key, gint shift)
{
  if (track->curve != LFX_CURVE_SPLINE || key == lfx_track_key (track, 0) ||
      key == lfx_track_last_key (track))
    return 0;

  const gdouble before = key->time - key[-1].time,
                after = key[1].time - key->time;
  const gdouble in = (level (key, shift) - level (key - 1, shift)) / before,
                out = (level (key + 1, shift) - level (key, shift)) / after;
  if (in * out <= 0)
    return 0;
  return 3 * (before + after) /
      ((before + 2 * after) / in + (2 * before + after) / out);
}

/* Between @key and the next. Easing is the cubic with no slope at either. */
static gdouble
level_at (const LfxTrack *track, const LfxKey *key, GstClockTime time,
    gint shift)
{
  const gdouble from = level (key, shift), to = level (key + 1, shift);
  const gdouble span = key[1].time - key->time;
  const gdouble x = (gdouble) (time - key->time) / span;
  const gdouble share =
      track->curve == LFX_CURVE_LINEAR ? x : x * x * (3 - 2 * x);
  const gdouble value = from + (to - from) * share +
      span * x * (1 - x) *
          (slope_at (track, key, shift) * (1 - x) -
              slope_at (track, key + 1, shift) * x);

  /* Rounding must not leave the property's range. */
  return CLAMP (value, MIN (from, to), MAX (from, to));
}

/* A half stays on the side of @from, since a seed that is off by one gives
 * other noise than the releases do. */
static gdouble
round_towards (gdouble value, gdouble from)
{
  return value > from ? ceil (value - 0.5) : floor (value + 0.5);
}

/* The last key that is not after @time, or else the first. */
static const LfxKey *
find_key (const LfxTrack *track, GstClockTime time)
{
  guint low = 0, high = track->keys->len;

  while (high - low > 1) {
    const guint middle = low + (high - low) / 2;

    *(lfx_track_key (track, middle)->time <= time ? &low : &high) = middle;
  }
  return lfx_track_key (track, low);
}

gdouble
lfx_track_value_at (const LfxTrack *track, GstClockTime time)
{
  const LfxKey *key = find_key (track, time);
  guint color = 0;

  if (time <= key->time || key == lfx_track_last_key (track) ||
      track->curve == LFX_CURVE_HOLD)
    return key->value;

  switch (track->property->kind) {
    case LFX_PROPERTY_DOUBLE:
      return level_at (track, key, time, WHOLE_VALUE);
    case LFX_PROPERTY_UINT:
      return round_towards (level_at (track, key, time, WHOLE_VALUE),
          key->value);
    case LFX_PROPERTY_COLOR:
      for (gint shift = 0; shift < 32; shift += 8)
        color |= (guint) lround (level_at (track, key, time, shift)) << shift;
      return color;
    default:
      return key->value;
  }
}
