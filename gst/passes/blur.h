/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A Gaussian blur of the input, as core/blur-plan.h lays out. Shaders read the
 * result with blurred_at. */
#pragma once

#include "core/blur-plan.h"
#include "passes/pass.h"

/* Starts as zeros. */
typedef struct {
  /* If set, the first shader gets it as `picture`, to read for the input. */
  const LfxTexture *picture;

  LfxTexture textures[2];
  gint current;
  gint cell_size;
  GstVideoRectangle area;
  gint margin; /* the pixels beside it that are blurred into it */
} LfxGlBlur;

/* Only the columns of @area come out right. @first_shader includes reduce.glsl,
 * to weigh each pixel; NULL weighs colour by alpha. */
void lfx_gl_blur_run (LfxGlBlur *blur, LfxGlContext *context,
    const LfxBlurPlan *plan, GstVideoRectangle area, LfxTexels texels,
    const gchar *first_shader);
/* Gives the pass that has begun its `cells` and `cell_size`. */
void lfx_gl_blur_bind (const LfxGlBlur *blur, LfxGlContext *context);
