/* What the tube does from frame to frame, the same for both twins. */
#pragma once

#include "core/blur-plan.h"
#include "core/survey.h"
#include "effects/nightvision/nightvision.h"

/* Starts as zeros. */
typedef struct {
  gdouble auto_gain; /* 0 until it has seen a frame that is not black */

  gdouble gain, halo;
  float halo_knee;
  LfxBlurPlan halo_blur;
  gint noise_cell[2]; /* in pixels, across and down */
  gint noise_shift[2]; /* in pixels, from 0 up to the frame's side */
} LfxTube;

/* @survey is read only when auto-gain is on. */
void lfx_tube_advance (LfxTube *tube, const LfxFrame *frame,
    const LfxSurvey *survey);
