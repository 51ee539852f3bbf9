/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Compiles shaders before a frame needs them. Many drivers finish a shader only
 * when it first draws, for the formats that it then reads and writes. So the
 * renderer really runs, but on textures of a few texels. */
#pragma once

#include "passes/context.h"

typedef struct {
  LfxGlContext *context;
  const LfxGlRenderer *renderer;
  gpointer state; /* the renderer's, as zeros, to be thrown away */
  const LfxFrameParams *frame;
  const GstVideoInfo *info;
  LfxMask *mask; /* may be NULL */
  const GPtrArray *previews; /* LfxParams, to draw with after the frame's own */
} LfxRehearsal;

/* For the GL thread. A failure is left for the frame that meets it again. */
void lfx_rehearsal_run (const LfxRehearsal *rehearsal);
