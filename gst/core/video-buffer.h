/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Checks on video caps and buffers that both twins make. */
#pragma once

#include <gst/video/video.h>

/* Caps for whole frames in @formats, and for alternate fields. */
#define LFX_VIDEO_CAPS(formats)                                               \
  GST_VIDEO_CAPS_MAKE (formats)                                               \
  "; " GST_VIDEO_CAPS_MAKE_WITH_FEATURES (GST_CAPS_FEATURE_FORMAT_INTERLACED, \
      formats) ", interlace-mode = (string) alternate"

/* Reads @caps, or posts an error from @element that names the limit. */
gboolean lfx_video_info_from_caps (GstElement *element, GstVideoInfo *info,
    const GstCaps *caps);

/* The share of the signal's range at which white lies: under 1 in HDR. */
gdouble lfx_video_reference_white (const GstVideoInfo *info);

/* Whether @buffer holds all of a frame. If not, @element posts a warning. */
gboolean lfx_video_buffer_is_whole (GstElement *element,
    const GstVideoInfo *info, GstBuffer *buffer);

/* Mapping a plane reaches only the memory that it starts in. If one goes on in
 * another, this merges them. Takes @buffer, which must be whole. */
GstBuffer *lfx_video_buffer_join_planes (const GstVideoInfo *info,
    GstBuffer *buffer);

/* The part of @buffer that its crop meta, if any, leaves visible. */
GstVideoRectangle lfx_video_buffer_visible (const GstVideoInfo *info,
    GstBuffer *buffer);

/* Gives @to, which holds the visible part of @from, its times, its flags and
 * the metas that still apply. */
void lfx_video_buffer_copy_metadata (GstBuffer *to, GstBuffer *from,
    const GstVideoInfo *info);

/* Raises the least number of buffers in an allocation @query's answer by @n. */
void lfx_video_buffer_reserve (GstQuery *query, guint n);

/* If @query is an answered caps query, moves what matches the caps @preferred
 * to the front. An answer has the order of the query's filter, and sources list
 * their deepest formats first, which would make 8-bit pipelines deep. */
void lfx_video_caps_query_prefer (GstElement *element, GstQuery *query,
    const gchar *preferred);
