/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What is seen through the lenses: the blurred and tinted picture. */
#pragma once

#include "effects/nightgoggles/cpu/lens.h"
#include "effects/nightgoggles/frame-state.h"
#include "pixels/blur.h"

/* Starts as zeros. */
typedef struct {
  /* The view can be many times white until the rim fades it, so its words are
   * levels divided by this power of two. */
  gint factor;
  LfxBlur blur;

  const LfxLens *lens;
  gint input_factor; /* the blur's words are levels times this */
  gboolean is_opaque;
  gboolean is_grey; /* only luma is blurred */
  float tint[3][4]; /* from the blur's words to the view's, with an offset */
  gboolean is_steep; /* a weight of it is no fraction */
} LfxView;

/* Whether the view would be the input itself. */
gboolean lfx_view_is_plain (const LfxGogglesParams *params,
    const LfxFrameParams *frame);

/* The blur that the view is to be made with. */
LfxBlurPlan lfx_view_plan_blur (const LfxCpuContext *context,
    const LfxGogglesState *frame_state);

/* Its blur will read the input where @lens shows it, and give the view in the
 * lens's cells. Returns FALSE without the memory. */
gboolean lfx_view_prepare (LfxView *view, const LfxCpuContext *context,
    const LfxBlurPlan *plan, const LfxLens *lens);
