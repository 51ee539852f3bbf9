/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The control binding that plays one track in stream time. */
#pragma once

#include "settings/animation.h"

typedef struct {
  GstControlBinding parent;
  LfxAnimation *animation;
  const LfxTrack *track; /* its only one */
  LfxValues *values;
  gboolean
      is_overridden; /* its property has been set; under the values' lock */
} LfxBinding;

/* Each plugin has its own copy of this code, so each element class registers a
 * type of its own. */
void lfx_binding_register (GObjectClass *element_class);

/* Takes @track, and puts a binding for it on the object of @values. The caller
 * gets a reference too. */
LfxBinding *lfx_binding_add (LfxValues *values, LfxTrack *track);
