/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What the three parts of the settings share: settings.c has the properties,
 * settings-commit.c changes them, and settings-frame.c hands them to frames. */
#pragma once

#include "settings/settings.h"
#include "element/timeline.h"

enum {
  LFX_CUE_KEYFRAMES, /* a preset's own */
  LFX_CUE_TRANSITION, /* from a list, on top of that */
  LFX_N_CUES
};

struct _LfxSettings {
  GstElement *element;
  const LfxEffect *effect;
  GPtrArray *images; /* the LfxProperty of each file that it takes */
  LfxSettings *owner; /* whose properties it draws with; mostly itself */

  /* Held to change several values at once. It also guards the bindings, which
   * GstObject syncs without a lock. Taken before the other lock. */
  GRecMutex change_lock;
  GPtrArray *bindings;
  GPtrArray *loaded; /* the GParamSpecs that the last preset set */

  GMutex lock;
  LfxParams *params;
  GHashTable *texts; /* LfxProperty to what it was set to */
  GHashTable *errors; /* LfxProperty to why that failed, before the start */
  GHashTable *warnings; /* LfxProperty to a text to post at the start */
  LfxCue *cues[LFX_N_CUES];
  gboolean running; /* between the start and the stop */
  gboolean streaming; /* a frame has come since the start */
  GstStructure *readings; /* of the last frame drawn */

  /* For the streaming thread. */
  LfxTimeline timeline;
  LfxParams *snapshot;
  GstEvent *mask_event; /* the last from the owner */
  LfxFrameParams frame;
};

/* No frame sees only some of the changes made between these two. */
void lfx_settings_begin_changes (LfxSettings *settings);
void lfx_settings_end_changes (LfxSettings *settings);

/* Sets any property that can be written. */
void lfx_settings_set (LfxSettings *settings, GParamSpec *spec,
    const GValue *value);

/* Posts what went wrong before the start. FALSE if that is an error. */
gboolean lfx_settings_settle (LfxSettings *settings);

void lfx_settings_release_images (const LfxSettings *settings,
    LfxParams *params);
