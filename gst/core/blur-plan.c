/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "core/blur-plan.h"

#include <math.h>

/* Sums of this many rows of bytes still fit 16 bits. */
#define MAX_SHIFT 7

void
lfx_blur_plan_init (LfxBlurPlan *plan, const LfxFrameParams *frame,
    gdouble sigma, gdouble detail, gdouble gain)
{
  plan->sigma_y = sigma * frame->height;
  plan->sigma_x = plan->sigma_y / lfx_frame_pixel_aspect (frame);

  plan->reach = sqrt (2 * log (40 * MAX (gain, 1)));

  gint shift = 0;
  while (shift < MAX_SHIFT &&
      MIN (plan->sigma_x, plan->sigma_y) >= detail * (2 << shift))
    shift++;
  lfx_blur_plan_set_shift (plan, frame, shift);
}

void
lfx_blur_plan_set_shift (LfxBlurPlan *plan, const LfxFrameParams *frame,
    gint shift)
{
  plan->shift = shift;
  plan->columns = ((frame->width - 1) >> shift) + 1;
  plan->rows = ((frame->height - 1) >> shift) + 1;
}

void
lfx_blur_plan_taps (const LfxBlurPlan *plan, gdouble sigma, LfxEnlarge enlarge,
    LfxTaps *taps)
{
  gdouble cell = 1 << plan->shift;
  gdouble variance = sigma * sigma;

  if (plan->shift > 0) {
    variance -= (cell * cell - 1) / 12;
    variance -= enlarge == LFX_ENLARGE_LINEAR ? (2 * cell * cell + 1) / 12
                                              : (cell * cell - 1) / 4;
  }
  variance /= cell * cell;

  gdouble sum = 1;
  taps->radius =
      (gint) MIN (plan->reach * sqrt (variance) + 0.4, LFX_BLUR_MAX_RADIUS);
  taps->weights[0] = 1;
  for (gint i = 1; i <= taps->radius; i++) {
    taps->weights[i] = (float) exp (-0.5 * i * i / variance);
    sum += 2 * taps->weights[i];
  }
  for (gint i = 0; i <= taps->radius; i++)
    taps->weights[i] /= (float) sum;
}
