/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Turns parsed keyframes into ordinary GstController bindings. */
#pragma once

#include "core/keyframes.h"

/* Takes @bindings off @object, then binds @tracks and lists them there. */
void lfx_animation_replace (GstObject *object, GPtrArray *bindings,
    const GArray *tracks);
