/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* An element's properties, and the copy of them that each frame is drawn with.
 * The same for filters and aggregators, on the CPU and in GL. */
#pragma once

#include "settings/look.h"

#include <gst/video/video.h>

typedef struct _LfxSettings LfxSettings;

/* Installs the common properties and @effect's. */
void lfx_settings_install (GObjectClass *klass, const LfxEffect *effect,
    gboolean threaded);

/* The settings live as long as @element. */
LfxSettings *lfx_settings_attach (GstElement *element, const LfxEffect *effect);
LfxSettings *lfx_settings_of (gpointer element);
const LfxEffect *lfx_settings_effect (const LfxSettings *settings);

/* Makes a stopped element draw with the properties and controllers of @owner,
 * and report there. NULL undoes that. */
void lfx_settings_follow (LfxSettings *settings, LfxSettings *owner);

/* Fails, with an error on the bus, if an image, the keyframes or the preset are
 * bad. Until the stop, a bad value is refused with a warning instead. */
gboolean lfx_settings_start (LfxSettings *settings);
void lfx_settings_stop (LfxSettings *settings);

/* Sets @look between two frames, as GstPreset does, and puts back to its
 * default what only the last preset set. */
void lfx_settings_load (LfxSettings *settings, LfxLook *look);

/* The rest is for the streaming thread. */
void lfx_settings_watch_event (LfxSettings *settings, GstEvent *event);

/* The mask that the owner has sent for this frame, or else @own. */
LfxMask *lfx_settings_choose_mask (const LfxSettings *settings, LfxMask *own);

/* Syncs the controllers and describes the frame, until the next call. Returns
 * NULL if mix is 0, which leaves nothing to draw. */
const LfxFrameParams *lfx_settings_next_frame (LfxSettings *settings,
    const GstVideoInfo *info, GstBuffer *buffer);

/* Publishes what the effect reported. @buffer has the frame's times. */
void lfx_settings_frame_drawn (LfxSettings *settings, GstBuffer *buffer);
