/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What the GL elements take, and how they answer for it. */
#pragma once

#include <gst/gl/gl.h>

/* ARGB64 is the only 16-bit RGBA that the GL library of 1.22 knows. */
#define LFX_GL_CAPS_WITH(features)                                             \
  GST_VIDEO_CAPS_MAKE_WITH_FEATURES (features, "{ RGBA, RGB10A2_LE, ARGB64 }") \
  ", texture-target = (string) 2D"

/* ANY lets other features come along with GL memory, as in GstGLFilter. */
#define LFX_GL_CAPS                                    \
  LFX_GL_CAPS_WITH (GST_CAPS_FEATURE_MEMORY_GL_MEMORY) \
  "; " LFX_GL_CAPS_WITH ("ANY")

/* Amends the base class's answer to a caps or accept-caps query: only GL memory
 * will do, and RGBA comes first, so that 8-bit video is not made deep. Other
 * queries stay as they are. */
void lfx_gl_caps_amend_answer (GstElement *element, GstQuery *query);

/* Makes @element's pads, present and to come, refuse a peer that cannot have GL
 * memory. The template's ANY would let it link, and fail later. */
void lfx_gl_caps_guard_links (GstElement *element);
