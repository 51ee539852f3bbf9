/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Runs an effect's CPU renderer on buffers, for the filter and the aggregator.
 */
#pragma once

#include "core/video-buffer.h"
#include "pixels/context.h"

#define LFX_CPU_CAPS \
  LFX_VIDEO_CAPS ("{ " LFX_8_BIT_FORMATS ", " LFX_DEEP_FORMATS " }")
#define LFX_CPU_MASK_CAPS \
  LFX_VIDEO_CAPS (        \
      "{ " LFX_8_BIT_FORMATS ", " LFX_GRAY_FORMATS ", " LFX_DEEP_FORMATS " }")

typedef struct _LfxCpuBackend LfxCpuBackend;

LfxCpuBackend *lfx_cpu_backend_new (GstElement *element,
    const LfxCpuRenderer *renderer);
void lfx_cpu_backend_free (LfxCpuBackend *backend);

/* Draws in @buffer if that is writable, and else replaces it with a new one.
 * One that cannot be mapped becomes NULL, with a warning. @mask may be NULL. */
GstFlowReturn lfx_cpu_backend_render (LfxCpuBackend *backend,
    const LfxFrameParams *frame, const GstVideoInfo *info, LfxMask *mask,
    GstBuffer **buffer);

/* Asks downstream of @src, since upstream's buffers go there as they are. */
gboolean lfx_cpu_backend_propose (GstPad *src, GstQuery *allocation);

/* Puts the 8-bit formats first in the answer to a caps query. */
void lfx_cpu_order_caps (GstElement *element, GstQuery *query);
