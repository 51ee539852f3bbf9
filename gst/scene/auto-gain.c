/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "scene/auto-gain.h"

#define MIN_GAIN 0.25

float
lfx_scene_luma (const LfxMeter *meter)
{
  float limit = 1, mean = 0;

  for (gint round = 0; round < 4; round++) {
    mean = lfx_meter_mean (meter, limit);
    limit = LFX_LAMP_LIMIT * mean;
    if (limit >= 1)
      break;
  }
  return mean;
}

gdouble
lfx_auto_gain_advance (LfxAutoGain *self, const LfxAutoGainParams *params,
    const LfxFrameParams *frame, const LfxMeter *meter)
{
  if (frame->restart || !params->enabled)
    self->gain = 0;
  if (!params->enabled)
    return 1;

  /* Following a black leader or a cut to black would blind the next scene. */
  const gboolean holds = meter->is_black;
  gdouble gain = params->target / fmax (lfx_scene_luma (meter), 1e-6);

  gain = CLAMP (gain, MIN_GAIN, params->max);
  if (self->gain > 0)
    gain += (self->gain - gain) *
        (holds ? 1 : lfx_frame_decay (frame, params->time));
  gain = MIN (gain, params->max);
  if (!holds)
    self->gain = gain;
  return gain;
}
