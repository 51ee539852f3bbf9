/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Seeks that keep a video and a mask from two sources in step. Each returns a
 * new reference, with the seqnum of @seek. */
#pragma once

#include <gst/gst.h>

/* Without snapping, by which each source would go to a key frame of its own. */
GstEvent *lfx_seek_exactly (GstEvent *seek);

/* For a mask that may be shorter than the video, and then holds its last
 * frame. @delay gets the running time until that frame in reverse play. */
GstEvent *lfx_seek_within_mask (GstEvent *seek, GstPad *video, GstPad *mask,
    GstClockTimeDiff *delay);
