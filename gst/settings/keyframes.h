/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The parser of the keyframes property: "name time:value ...; name ...". */
#pragma once

#include "core/property.h"

typedef struct {
  GstClockTime time;
  gdouble value;
} LfxKey;

typedef struct {
  GParamSpec *spec;
  GArray *keys; /* LfxKey: at least one, in rising time */
  gchar *warning; /* about a value that is valid but hardly meant, or NULL */
} LfxTrack;

/* Returns an array of LfxTrack, empty for NULL or blank @text, or NULL with an
 * error that quotes the part at fault. */
GArray *lfx_keyframes_parse (GObjectClass *klass, const gchar *text,
    GError **error);

/* An empty array of LfxTrack, which frees its tracks. */
GArray *lfx_tracks_new (void);
/* Appends a track that has no keys yet. */
LfxTrack *lfx_tracks_add (GArray *tracks, GParamSpec *spec);
/* The track of @spec, or NULL. */
LfxTrack *lfx_tracks_find (const GArray *tracks, const GParamSpec *spec);

static inline LfxKey *
lfx_track_key (const LfxTrack *track, guint index)
{
  return &g_array_index (track->keys, LfxKey, index);
}
