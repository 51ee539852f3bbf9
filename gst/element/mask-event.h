/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* How an auto element gives its twin a mask that it has paired itself: as an
 * event, which keeps its place before the frame in the twin's queue. */
#pragma once

#include "core/mask.h"

GstEvent *lfx_mask_event_new (const LfxMask *mask);

/* The mask, which lives as long as @event; NULL for any other event. */
LfxMask *lfx_mask_event_parse (GstEvent *event);
