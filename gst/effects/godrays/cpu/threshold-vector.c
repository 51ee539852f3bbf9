/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/cpu/threshold.h"

#include "dsp/simd/vector.h"

VEC_INLINE VecWords
find_open (VecWords luma, const LfxThreshold *ramp)
{
  const VecWords limited = (VecWords) vec_min_shorts ((VecShorts) luma,
      (VecShorts) vec_splat (ramp->white));
  const VecWords past = vec_less (limited << 7, vec_splat (ramp->start));
  const VecWords into = (VecWords) vec_min_shorts ((VecShorts) past,
      (VecShorts) vec_splat (ramp->width));
  const VecWords t = into * ramp->gain +
      vec_mulhi_round (into, vec_splat (ramp->gain_fraction));
  const VecWords square = vec_mulhi_round (t, t);
  const VecWords rest = vec_mulhi_round (square, t ^ G_MAXINT16);

  return vec_mulhi_round (square + rest + rest, vec_splat (255));
}

void
LFX_VARIANT (lfx_threshold_bytes) (guint8 *open, const guint8 *luma,
    const LfxThreshold *shared, gint n)
{
  const LfxThreshold ramp = *shared;

  for (gssize x = 0; x < n; x += sizeof (VecBytes)) {
    const VecWords pairs = vec_load (luma + x);

    __builtin_prefetch (luma + x + LFX_PREFETCH_DISTANCE);
    if (vec_any ((VecWords) ((VecBytes) pairs > ramp.dark) != 0))
      vec_store (open + x,
          find_open (pairs & 0xff, &ramp) | find_open (pairs >> 8, &ramp) << 8);
    else
      vec_store (open + x, vec_splat (0));
  }
}
