/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What every element does around a frame, on the streaming thread: it finds its
 * time and its settings, and publishes its readings. */
#pragma once

#include "core/effect.h"

#include <gst/video/video.h>

typedef struct _LfxFrames LfxFrames;

/* Attaches the settings too. Both live as long as @element. */
LfxFrames *lfx_frames_attach (GstElement *element, const LfxEffect *effect);

/* Fails as lfx_settings_start does. */
gboolean lfx_frames_start (LfxFrames *frames);
void lfx_frames_stop (LfxFrames *frames);

void lfx_frames_watch_event (LfxFrames *frames, GstEvent *event);

/* The mask that an auto element has sent for this frame, or else @own. */
LfxMask *lfx_frames_choose_mask (const LfxFrames *frames, LfxMask *own);

/* Syncs the controllers and describes the frame, until the next call. Returns
 * NULL if mix is 0, which leaves nothing to draw. */
const LfxFrameParams *lfx_frames_next (LfxFrames *frames,
    const GstVideoInfo *info, GstBuffer *buffer);

/* These three are about the frame that lfx_frames_next saw last, whether or not
 * it is drawn: its description, whether it is the first since an animation was
 * loaded, and what lfx_settings_preview gives for it. */
const LfxFrameParams *lfx_frames_last (const LfxFrames *frames);
gboolean lfx_frames_follows_load (const LfxFrames *frames);
GPtrArray *lfx_frames_preview (const LfxFrames *frames);

/* Publishes what the effect reported. @buffer has the frame's times. */
void lfx_frames_drawn (LfxFrames *frames, GstBuffer *buffer);
