/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The property blur: softens an exposure before it is bent. */
#pragma once

#include "pixels/blur.h"

/* Starts as zeros. */
typedef struct {
  const LfxCpuContext *context;
  LfxBlur blur;
  const LfxPlane *from[2], *to[2]; /* the light, and alpha or NULL */
} LfxDefocus;

/* Blurs all of @light into @out, which may be the same plane, and @alpha in
 * place unless it is NULL. Returns FALSE without the memory. */
gboolean lfx_defocus (LfxDefocus *self, const LfxCpuContext *context,
    const LfxBlurPlan *plan, const LfxPlane *out, const LfxPlane *light,
    const LfxPlane *alpha);
