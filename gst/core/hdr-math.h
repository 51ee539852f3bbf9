/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Between an HDR signal and the formulas' values, for C and GLSL alike. Up to
 * white, a value is what SDR would code the same light as. Above white, where
 * SDR has no code, it follows the signal. */
#ifndef LFX_HDR_MATH_H
#define LFX_HDR_MATH_H

#include "core/glsl-in-c.h"

/* The signals of BT.2408's reference white. Each also names its curve. */
#define LFX_HLG_WHITE 0.75
#define LFX_PQ_WHITE 0.58

#define LFX_SDR_GAMMA 2.4f

/* From BT.2100. */
#define LFX_PQ_M1 0.1593017578125f
#define LFX_PQ_M2 78.84375f
#define LFX_PQ_C1 0.8359375f
#define LFX_PQ_C2 18.8515625f
#define LFX_PQ_C3 18.6875f
#define LFX_HLG_A 0.17883277f
#define LFX_HLG_B 0.28466892f
#define LFX_HLG_C 0.55991073f

/* The display's light to the power of M1. */
LFX_FORMULA float
lfx_pq_root (float signal)
{
  float power = lfx_pow (signal, 1.0f / LFX_PQ_M2);

  return lfx_max (power - LFX_PQ_C1, 0.0f) / (LFX_PQ_C2 - LFX_PQ_C3 * power);
}

LFX_FORMULA float
lfx_pq_signal (float root)
{
  return lfx_pow ((LFX_PQ_C1 + LFX_PQ_C2 * root) / (1.0f + LFX_PQ_C3 * root),
      LFX_PQ_M2);
}

/* The square root of the scene's light, scaled to match the signal's lower
 * half. A display of 1000 nits raises that light to 1.2, half of SDR's gamma,
 * so this is in proportion to SDR's code. */
LFX_FORMULA float
lfx_hlg_root (float signal)
{
  return signal <= 0.5f ? signal
                        : 0.5f *
          lfx_sqrt (lfx_exp ((signal - LFX_HLG_C) / LFX_HLG_A) + LFX_HLG_B);
}

LFX_FORMULA float
lfx_hlg_signal (float root)
{
  return root <= 0.5f
      ? root
      : LFX_HLG_A * lfx_log (4.0f * root * root - LFX_HLG_B) + LFX_HLG_C;
}

LFX_FORMULA float
lfx_hdr_value (float signal, float white)
{
  if (signal <= 0.0f || signal >= white)
    return signal / white;
  if (white < lfx_to_float (LFX_HLG_WHITE))
    return lfx_pow (lfx_pq_root (signal) / lfx_pq_root (white),
        1.0f / (LFX_PQ_M1 * LFX_SDR_GAMMA));
  return lfx_hlg_root (signal) / lfx_hlg_root (white);
}

LFX_FORMULA float
lfx_hdr_signal (float value, float white)
{
  if (value <= 0.0f || value >= 1.0f)
    return value * white;
  if (white < lfx_to_float (LFX_HLG_WHITE))
    return lfx_pq_signal (
        lfx_pq_root (white) * lfx_pow (value, LFX_PQ_M1 * LFX_SDR_GAMMA));
  return lfx_hlg_signal (lfx_hlg_root (white) * value);
}

#endif
