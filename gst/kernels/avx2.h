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
