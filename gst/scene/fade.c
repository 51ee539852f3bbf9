/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "scene/fade.h"

#include <string.h>

#define LEVEL (1.0f / 255)

/* A fade changes the luma by this share in a second, and by this much in all
 * before it is believed. One step is a light switch, so it takes two. */
#define LEAST_RATE 0.12
#define LEAST_RUN 0.05
/* Repeated frames, and the few codes near black, stall it for so long. */
#define LONGEST_PAUSE 0.15

/* Between these, a frame without noise goes from black to a picture. */
#define BLACK (1.5f * LEVEL)
#define PICTURE (2.5f * LEVEL)
/* Noise moves at least this share of the cells up, and as many down. */
#define NOISY_SHARE 0.15f
#define NOISE_TIME 0.5
/* What stirs in a fade this deep is its own motion and dither. */
#define DEEP_RUN 0.5

static gboolean
is_noisy (const LfxFade *self, const LfxMeter *meter)
{
  gint n_up = 0, n_down = 0;

  for (gint i = 0; i < LFX_GRID_CELLS; i++) {
    const float change = meter->weight[i] * (meter->luma[i] - self->cells[i]);

    n_up += change > 0.01f * LEVEL;
    n_down += change < -0.01f * LEVEL;
  }
  return (float) MIN (n_up, n_down) > NOISY_SHARE * meter->total_weight;
}

static gdouble
log_ratio (float now, float before)
{
  return log ((now + 0.1 * LEVEL) / (before + 0.1 * LEVEL));
}

static void
follow_run (LfxFade *self, const LfxFrameParams *frame, gdouble highlights_step)
{
  const gboolean moves = fabs (self->step) > LEAST_RATE * frame->elapsed;

  self->pause = moves ? 0 : self->pause + frame->elapsed;
  if (self->pause > LONGEST_PAUSE || (moves && self->step * self->run < 0)) {
    self->n_steps = 0;
    self->run = self->highlights_run = 0;
  }
  if (moves) {
    self->n_steps = MIN (self->n_steps + 1, 2);
    self->run += self->step;
    self->highlights_run += highlights_step;
  }

  /* A pan into the dark keeps its highlights for a while; a fade does not. */
  const gboolean fades = self->n_steps == 2 && fabs (self->run) > LEAST_RUN &&
      self->highlights_run / self->run > 0.6;
  self->direction = !fades ? 0 : self->run > 0 ? 1 : -1;
}

void
lfx_fade_advance (LfxFade *self, const LfxFrameParams *frame,
    const LfxMeter *meter, float luma, float highlights, gboolean is_first)
{
  if (is_first) {
    *self = (LfxFade){ 0 };
  } else {
    self->step = log_ratio (luma, self->luma);
    follow_run (self, frame, log_ratio (highlights, self->highlights));
    self->noise_left = is_noisy (self, meter)
        ? NOISE_TIME
        : MAX (self->noise_left - frame->elapsed, 0);
  }
  if (meter->is_black || fabs (self->run) > DEEP_RUN)
    self->noise_left = 0;
  self->picture = self->noise_left > 0 ? 1 : lfx_ramp (BLACK, PICTURE, luma);
  self->luma = luma;
  self->highlights = highlights;
  memcpy (self->cells, meter->luma, sizeof self->cells);
}
