/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Sends a mask that has a source of its own to where a seek took the video.
 *
 * What a seek means depends on the source: on its position, length, rate and
 * key frames. So only the video gets it. The segment that comes back says where
 * the video went, and the mask gets a flushing, accurate seek to that range. */
#pragma once

#include "mask/mask-feed.h"

/* Takes @seek. Returns whether the video did. */
gboolean lfx_mask_seek_video (LfxMaskFeed *feed, GstEvent *seek);
/* Holds the video until the mask has been sent to the video's segment. */
void lfx_mask_seek_follow (LfxMaskFeed *feed);
