/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Frames to feed a rig with, and what a fresh element makes of them. */
#pragma once

#include "pipelines/player.h"

/* The NULL-ended formats that @element's pad template @pad lists. For an auto
 * element, those that it takes without converting. */
GStrv formats_of (const gchar *element, const gchar *pad);
/* A format with planes and subsampling if @element takes one, else RGBA. */
const gchar *camera_format (const gchar *element);

/* " noise=0", if @element has that property. */
const gchar *without_noise (const gchar *element);

/* A photograph with bright sky and thin branches. */
GstBuffer *photo_frame (const GstVideoInfo *info);

Rig *rig_with_info (const gchar *description, const GstVideoInfo *info);
GstBuffer *render_once (const gchar *description, const GstVideoInfo *info,
    GstBuffer *input);
/* Unlike rig_process, this gives the element @buffer itself. */
GstBuffer *push_and_pull (Rig *rig, GstBuffer *buffer, GstClockTime pts);

#define assert_same_frames(a, b, info)                            \
  fail_unless (frames_differ_by (a, b, info) == 0,                \
      "%s %dx%d frames differ by %d", GST_VIDEO_INFO_NAME (info), \
      (info)->width, (info)->height, frames_differ_by (a, b, info))
