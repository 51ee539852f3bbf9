/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* AVX2 versions of the kernels that it makes at least twice as fast. Each
 * function replaces its own entries in @kernels. */
#pragma once

#include "kernels/kernels.h"

void lfx_avx2_use_pixels (LfxKernels *kernels);
void lfx_avx2_use_blur (LfxKernels *kernels);
void lfx_avx2_use_sampling (LfxKernels *kernels);
void lfx_avx2_use_warp (LfxKernels *kernels);
void lfx_avx2_use_tube (LfxKernels *kernels);
void lfx_avx2_use_rays (LfxKernels *kernels);
