/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The engine that plays all keyframes: stored values and animations give the
 * current values. Its clock is a control binding's, or a preset's own. */
#pragma once

#include "settings/track.h"

/* Whoever changes them holds the lock, and has frozen the object's
 * notifications. */
typedef struct {
  GObject *object;
  GMutex lock;
  gpointer stored; /* the parameters as they were set, which presets save */
  gpointer current; /* with the animations on top, and with the images */
} LfxValues;

/* A transition is an animation that leads to a look or away from it. It reads
 * that look from the stored values, and leaves them as they are at its end. */
typedef enum {
  LFX_NO_TRANSITION,
  LFX_TRANSITION_IN, /* the last key of each track is the look */
  LFX_TRANSITION_OUT /* the first one is */
} LfxTransition;

/* When a frame is. */
typedef struct {
  GstClockTime time; /* stream time */
  GstClockTime step; /* since the frame before; 0 after a seek */
  gboolean has_jumped; /* by a seek, a loop or reverse play */
} LfxTick;

typedef struct {
  GPtrArray *tracks;
  LfxTransition transition;
  GstClockTime clock; /* none until it is played */
  gboolean has_ended;

  /* For lfx_animation_advance. */
  gboolean follows_seeks;
  GstClockTime origin; /* the earliest stream time seen */
} LfxAnimation;

static inline guint
lfx_transition_look_key (LfxTransition transition, const LfxTrack *track)
{
  return transition == LFX_TRANSITION_IN ? track->keys->len - 1 : 0;
}

/* Takes @tracks. */
LfxAnimation *lfx_animation_new (GPtrArray *tracks, LfxTransition transition);
void lfx_animation_free (LfxAnimation *animation);

/* Makes the values at @clock the current ones. Past the last key it stores
 * them, once, and from then on leaves its properties alone. */
void lfx_animation_play (LfxAnimation *animation, GstClockTime clock,
    LfxValues *values);
/* The same for the next frame, by a clock that starts at the first. */
void lfx_animation_advance (LfxAnimation *animation, const LfxTick *tick,
    LfxValues *values);

/* Two ways to stop: its properties keep their last values, or return to the
 * stored ones. */
void lfx_animation_freeze (LfxAnimation *animation, LfxValues *values);
void lfx_animation_withdraw (const LfxAnimation *animation, LfxValues *values);

/* @spec has been set, which ends its track unless that is a transition's. */
void lfx_animation_release (LfxAnimation *animation, const GParamSpec *spec);

/* If @animation is the opposite of @old, and that has not ended, it starts from
 * the parameters @shown. What only @old moved eases to its stored value. */
gboolean lfx_animation_turn_back (LfxAnimation *animation,
    const LfxAnimation *old, gconstpointer shown);
