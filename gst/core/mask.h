/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The mask that goes with a video frame. */
#pragma once

#include <gst/video/video.h>

typedef enum {
  LFX_MASK_ABSENT, /* there is no mask pad */
  LFX_MASK_AWAITED, /* there is one, but no frame for this time */
  LFX_MASK_PRESENT
} LfxMaskState;

typedef struct {
  LfxMaskState state;
  GstBuffer *buffer;
  GstVideoInfo info;

  /* Whoever changes the caps sets alpha_checked to FALSE. */
  gboolean alpha_checked, has_transparency;
} LfxMask;

/* Whether the first frame asked about under these caps has a pixel that is not
 * opaque. That first time it reads the frame, from the GPU if need be. */
gboolean lfx_mask_has_transparency (LfxMask *mask);
