/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The keys of one property, and the curve through them. */
#pragma once

#include "core/property.h"

typedef enum {
  LFX_CURVE_EASE,
  LFX_CURVE_LINEAR,
  LFX_CURVE_SPLINE,
  LFX_CURVE_HOLD
} LfxCurve;

typedef struct {
  GstClockTime time;
  gdouble value;
} LfxKey;

typedef struct {
  GParamSpec *spec;
  const LfxProperty *property;
  LfxCurve curve;
  GArray *keys; /* LfxKey: at least one, in rising time */
  gint look_key; /* the one that stands for the stored value, or -1 */
  gchar *warning; /* about a value that is valid but hardly meant, or NULL */
} LfxTrack;

/* An empty array of LfxTrack, which frees its tracks. */
GPtrArray *lfx_tracks_new (void);
/* Appends a track that has no keys yet. */
LfxTrack *lfx_tracks_add (GPtrArray *tracks, GParamSpec *spec);
/* The track of @spec, or NULL. */
LfxTrack *lfx_tracks_find (const GPtrArray *tracks, const GParamSpec *spec);

/* Returns an array of LfxTrack, empty for NULL or blank @text, or NULL with an
 * error that quotes the part at fault. */
GPtrArray *lfx_keyframes_parse (GObjectClass *klass, const gchar *text,
    GError **error);

gdouble lfx_track_value_at (const LfxTrack *track, GstClockTime time);

static inline LfxKey *
lfx_track_key (const LfxTrack *track, guint index)
{
  return &g_array_index (track->keys, LfxKey, index);
}

static inline LfxKey *
lfx_track_last_key (const LfxTrack *track)
{
  return lfx_track_key (track, track->keys->len - 1);
}
