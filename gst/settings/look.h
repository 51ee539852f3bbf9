/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A preset, or a list of them, read and checked but not yet set. */
#pragma once

#include "core/effect.h"
#include "settings/change.h"
#include "settings/cue.h"

typedef struct {
  GPtrArray *changes; /* LfxChange, at most one a property; keyframes last */
  /* Of the keyframes, if a transition was loaded alone; else of @tracks. */
  LfxTransition transition;
  GArray *tracks; /* of a transition in a list, or NULL */
} LfxLook;

/* The preset @name of @file. */
LfxLook *lfx_look_read (GstElement *element, const LfxEffect *effect,
    GKeyFile *file, const gchar *name, GError **error);
/* A list as the preset property takes it. An empty one sets nothing. */
LfxLook *lfx_look_read_list (GstElement *element, const LfxEffect *effect,
    const gchar *list, GError **error);
void lfx_look_free (LfxLook *look);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LfxLook, lfx_look_free)

/* The change of the property @name, or NULL. */
LfxChange *lfx_look_find (const LfxLook *look, const gchar *name);

/* Adds the default of @spec, unless @look has a value for it. */
void lfx_look_fill_in (LfxLook *look, GParamSpec *spec);

/* The GParamSpecs that presets hold, which are all that twins have in common.
 */
GPtrArray *lfx_look_list_properties (GstElement *element);
