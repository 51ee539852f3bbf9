/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "dsp/convolve.h"

#include "taps-kernels.h"

LfxFixedTaps
lfx_fixed_taps (const LfxTaps *taps)
{
  LfxFixedTaps fixed = { taps->radius };
  gint rest = 65536;

  for (gint i = 1; i <= taps->radius; i++) {
    fixed.weights[i] = (lfx_fraction (2 * taps->weights[i]) & ~3) | 2;
    rest -= fixed.weights[i];
  }
  fixed.weights[0] = MIN (rest, 65535);
  return fixed;
}

void
lfx_convolve (guint16 *out, const guint16 *const *rows,
    const LfxFixedTaps *taps, gint n)
{
  const guint16 *w = taps->weights;

  n = lfx_padded (n);
  if (taps->radius == 0) {
    memcpy (out, rows[0], n * sizeof *out);
    return;
  }

  lfx_taps_first_taps (out, rows[0], rows[-1], rows[1], rows[-2], rows[2],
      rows[-3], rows[3], w[0], w[1], w[2], w[3], n);
  for (gint i = 4; i <= taps->radius; i += 3) {
    if (i + 1 >= taps->radius)
      lfx_taps_two_more_taps (out, rows[-i], rows[i], rows[-i - 1], rows[i + 1],
          w[i], w[i + 1], n);
    else
      lfx_taps_three_more_taps (out, rows[-i], rows[i], rows[-i - 1],
          rows[i + 1], rows[-i - 2], rows[i + 2], w[i], w[i + 1], w[i + 2], n);
  }
}

gint
lfx_convolve_flat (const LfxFixedTaps *taps, gint value)
{
  gint sum = 0;

  for (gint i = 0; i <= taps->radius; i++)
    sum += value * taps->weights[i] >> 16;
  return taps->radius == 0 ? value : sum;
}
