/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What an auto element takes, and which twin that calls for. None of it loads a
 * plugin. */
#pragma once

#include "core/effect.h"
#include "core/video-buffer.h"

#define LFX_GL_MEMORY "memory:GLMemory"
#define LFX_AUTO_CAPS                                                              \
  LFX_VIDEO_CAPS (GST_VIDEO_FORMATS_ALL)                                           \
  "; " GST_VIDEO_CAPS_MAKE_WITH_FEATURES (LFX_GL_MEMORY,                           \
      GST_VIDEO_FORMATS_ALL) "; " GST_VIDEO_CAPS_MAKE_WITH_FEATURES (LFX_GL_MEMORY \
      ", " GST_CAPS_FEATURE_META_GST_VIDEO_OVERLAY_COMPOSITION,                    \
      GST_VIDEO_FORMATS_ALL)

/* Where frames are as they come, are drawn, and leave. */
typedef struct {
  gboolean gl_in, gl_twin;
  gboolean gl_overlay; /* a composition comes with GL frames */
  gboolean grey_in; /* full-range GRAY8, for the CPU twin */
  gboolean y444_out; /* for such grey, if downstream takes it */
  gboolean gl_out; /* downstream takes nothing else */
} LfxRoute;

gboolean lfx_caps_are_gl (const GstCaps *caps);

/* The answer to a caps query on one side, when the other's peer takes @beyond.
 * What needs no conversion comes first. */
GstCaps *lfx_auto_caps_given (const LfxEffect *effect, GstCaps *beyond);

LfxRoute lfx_route_choose (const LfxEffect *effect, const GstCaps *input,
    const GstCaps *downstream);
