/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A preset, or a list of them, read and checked but not yet set. */
#pragma once

#include "settings/animation.h"
#include "settings/pending-value.h"
#include "settings/preset-files.h"

typedef struct {
  GPtrArray *values; /* LfxPendingValue, at most one a property */
  LfxTransition transition; /* what its keyframes are */
  gchar *warning; /* about a line that does nothing, or NULL */

  /* From the preset property, which plays keyframes by a clock of their own. */
  LfxAnimation *keyframes; /* or NULL */
  LfxAnimation *on_top; /* the transition in a list, or NULL */
} LfxPresetValues;

/* The preset @name of @file. */
LfxPresetValues *lfx_preset_values_read (GstElement *element,
    const LfxEffect *effect, const LfxPresetFile *file, const gchar *name,
    GError **error);
/* A list as the preset property takes it. An empty one sets nothing. */
LfxPresetValues *lfx_preset_values_read_list (GstElement *element,
    const LfxEffect *effect, const gchar *list, GError **error);
void lfx_preset_values_free (LfxPresetValues *preset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LfxPresetValues, lfx_preset_values_free)

/* The value of the property @name, or NULL. */
LfxPendingValue *lfx_preset_values_find (const LfxPresetValues *preset,
    const gchar *name);

/* Adds the default of @spec, unless @preset has a value for it. */
void lfx_preset_values_fill_in (LfxPresetValues *preset, GParamSpec *spec);

/* The GParamSpecs that presets hold: all that twins have in common. */
GPtrArray *lfx_preset_list_properties (GstElement *element);
