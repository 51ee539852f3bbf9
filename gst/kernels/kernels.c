/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "kernels/kernels.h"

#include "config.h"
#include "kernels/avx2.h"

#include <math.h>

void
lfx_kernels_init (LfxKernels *kernels)
{
  *kernels = lfx_kernels_portable;
#ifdef LFX_HAVE_AVX2
  if (__builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("fma") &&
      !g_getenv ("LIGHTFX_PORTABLE")) {
    lfx_avx2_use_pixels (kernels);
    lfx_avx2_use_blur (kernels);
    lfx_avx2_use_sampling (kernels);
    lfx_avx2_use_warp (kernels);
    lfx_avx2_use_tube (kernels);
    lfx_avx2_use_rays (kernels);
  }
#endif
}

LfxRamp
lfx_ramp_new (gdouble width)
{
  gdouble steps = MAX (round (width), 1);
  gdouble gain = 65535 / steps;

  return (LfxRamp){ (guint16) MIN (steps, 65535), (guint16) gain,
    lfx_fraction (gain - floor (gain)) };
}

/* Interpolates at Chebyshev nodes, which is exact for whole powers. */
static void
fit_polynomial (float fit[5], float (*raise) (float, float), float power)
{
  gdouble nodes[5], differences[5], sum[5] = { 0 };

  for (gint i = 0; i < 5; i++) {
    nodes[i] = 1.5 + 0.5 * cos (G_PI * (i + 0.5) / 5);
    differences[i] = raise ((float) nodes[i], power);
  }
  for (gint order = 1; order < 5; order++) {
    for (gint i = 4; i >= order; i--)
      differences[i] =
          (differences[i] - differences[i - 1]) / (nodes[i] - nodes[i - order]);
  }
  for (gint i = 4; i >= 0; i--) {
    for (gint k = 4; k >= 0; k--)
      sum[k] = (k > 0 ? sum[k - 1] : differences[i]) - nodes[i] * sum[k];
  }
  for (gint k = 0; k < 5; k++)
    fit[k] = (float) sum[k];
}

void
lfx_curve_init (LfxCurve *curve, float (*raise) (float, float), float power)
{
  const gint size = G_N_ELEMENTS (curve->table);

  for (gint i = 0; i < size; i++)
    curve->table[i] = raise (1 + ((float) i + 0.5f) / (float) size, power);
  fit_polynomial (curve->polynomial, raise, power);

  /* Bits 0 to 2 of the biased exponent pick from fine, and bits 3 to 5 from
   * coarse, where the floor is in entry 2. */
  for (gint i = 0; i < 8; i++) {
    float coarse = raise (i == 0 ? 0 : ldexpf (LFX_CURVE_FLOOR, 8 * i), power);

    curve->fine[i] = raise (ldexpf (1, i), power);
    /* Denormals are slow. */
    curve->coarse[(i + 2) & 7] = coarse < 1e-20f ? 0 : coarse;
  }
}
