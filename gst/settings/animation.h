/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Turns parsed keyframes into ordinary GstController bindings. */
#pragma once

#include "settings/keyframes.h"

/* Bindings for @object that are not on it yet. This is the slow part. */
GPtrArray *lfx_animation_new (GstObject *object, const GArray *tracks);

/* Takes the bindings of @old off @object, and puts on those of @new. Either may
 * be NULL. */
void lfx_animation_replace (GstObject *object, const GPtrArray *old,
    const GPtrArray *new);
