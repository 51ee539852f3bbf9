/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* An animation that the preset property has started. It counts time from its
 * own first frame, and lets go of its properties when it ends, which a control
 * binding can do neither of. */
#pragma once

#include "settings/keyframes.h"

/* A transition is an animation that leads to a look or away from it. */
typedef enum {
  LFX_NO_TRANSITION,
  LFX_TRANSITION_IN, /* the last key of each track is the look */
  LFX_TRANSITION_OUT /* the first one is */
} LfxTransition;

static inline LfxKey *
lfx_transition_look_key (LfxTransition transition, const LfxTrack *track)
{
  return lfx_track_key (track,
      transition == LFX_TRANSITION_IN ? track->keys->len - 1 : 0);
}

typedef struct _LfxCue LfxCue;

/* Takes @tracks. If @seekable, a seek moves the animation; otherwise it only
 * runs on from frame to frame. */
LfxCue *lfx_cue_new (GArray *tracks, LfxTransition transition,
    gboolean seekable);
void lfx_cue_free (LfxCue *cue);

/* Makes a transition lead to or from the look in @params. */
void lfx_cue_fit (LfxCue *cue, gconstpointer params);
/* Puts the look that it was fitted to back in @params. Notifies as
 * lfx_cue_apply does. */
void lfx_cue_restore (const LfxCue *cue, gpointer params, GObject *object);

/* If @cue turns @old back before that has ended, it starts from the values in
 * @shown. What only @old moved eases to its value in @params. */
gboolean lfx_cue_turn_back (LfxCue *cue, const LfxCue *old, gconstpointer shown,
    gconstpointer params);

/* @spec has been set. That becomes the look of a transition, and ends the track
 * of any other animation. */
void lfx_cue_override (LfxCue *cue, GParamSpec *spec, gdouble number);

/* Moves on to the frame at stream @time, which is @step after the last one. */
void lfx_cue_advance (LfxCue *cue, GstClockTime time, GstClockTime step);
/* Writes the present values, unless it has ended and written those. Notifies
 * @object, whose notifications the caller has frozen. */
void lfx_cue_apply (LfxCue *cue, gpointer params, GObject *object);
