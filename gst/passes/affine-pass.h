/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Gives an effect its input as a viewer sees it: filling its texture, with any
 * affine transformation done. */
#pragma once

#include "passes/pass.h"

/* Starts as zeros. */
typedef struct {
  LfxTexture texture;
  LfxTexels texels;
} LfxAffinePass;

/* @source has a picture of @size in its top left corner, and @meta may be NULL.
 * Returns @source itself where that will do. */
LfxTexture lfx_affine_pass_run (LfxAffinePass *pass, LfxGlContext *context,
    LfxTexture source, LfxTexels texels, GstVideoRectangle size,
    const GstVideoAffineTransformationMeta *meta);
