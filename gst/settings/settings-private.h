/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What the two parts of the settings share: settings.c has the properties and
 * their snapshots, and settings-commit.c changes them. */
#pragma once

#include "settings/binding.h"
#include "settings/settings.h"

enum {
  LFX_PRESET_KEYFRAMES, /* a preset's own */
  LFX_PRESET_TRANSITION, /* from a list, on top of that */
  LFX_N_PRESET_ANIMATIONS
};

/* What a property has beside its field in the parameters. */
typedef struct {
  const LfxProperty *property;
  gchar *text;
  gboolean is_from_preset; /* the last one set it */

  /* Deferred, since until the start there may be no bus. */
  GError *error;
  gchar *warning;
} LfxSlot;

struct _LfxSettings {
  GstElement *element;
  const LfxEffect *effect;
  LfxSettings *owner; /* whose properties it draws with; mostly itself */

  /* Held to change several values at once. It also guards the bindings, which
   * GstObject syncs without a lock. Taken before the lock of the values. */
  GRecMutex change_lock;
  GPtrArray *bindings; /* of the keyframes property */
  gboolean has_warned_of_keyframes;
  gint n_loads; /* of keyframes and presets; atomic */

  LfxValues values; /* whose lock guards the rest */
  LfxSlot *slots; /* ends with one that has no property */
  LfxAnimation *animations[LFX_N_PRESET_ANIMATIONS];
  gboolean is_running; /* between the start and the stop */
  gboolean is_streaming; /* a frame has come since the start */
  GstStructure *readings; /* of the last frame drawn */
};

static inline LfxSlot *
lfx_settings_slot (const LfxSettings *settings, const LfxProperty *property)
{
  LfxSlot *slot = settings->slots;

  while (slot->property != property)
    slot++;
  return slot;
}

/* No frame sees only some of the changes made between these two. */
void lfx_settings_begin_changes (LfxSettings *settings);
void lfx_settings_end_changes (LfxSettings *settings);

/* Sets any property that can be written. */
void lfx_settings_set (LfxSettings *settings, GParamSpec *spec,
    const GValue *value);
