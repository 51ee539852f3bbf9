/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "scene/gain-gate.h"

/* The gate lets the gain be this many times its goal, and none over it from
 * this many on, which is surely a flash. */
#define GATE_SLACK 1.15f
#define SURE_FLASH 2.0f
/* Light that lasts for more seconds is the scene's. */
#define FLASH_TIME 1.0
/* The most gain on black, where more would show only the codec's blocks. */
#define BLACK_GAIN 4.0
/* Next to black, a darker picture than this may be a step of a fade. */
#define FADE_STEP (12.0f / 255)
/* A picture that grows by less than this share in a frame has arrived. */
#define STEADY 0.02

/* Whether this frame begins a shot. Next to black, a cut to a dark shot looks
 * like a step of a fade until the frame after it stays as bright. */
static gboolean
begins_shot (LfxGainGate *self, const LfxMeter *meter, gboolean was_fading)
{
  const LfxFade *fade = &self->fade;
  const gboolean is_dark = fade->luma < FADE_STEP;

  if (fade->picture == 0 || (meter->is_cut && is_dark && was_fading)) {
    self->awaits_picture = TRUE;
    return FALSE;
  }
  if (!self->awaits_picture)
    return meter->is_cut;
  if (fade->direction == 0 && is_dark && fade->step > STEADY)
    return FALSE;
  self->awaits_picture = FALSE;
  return fade->direction == 0 || (meter->is_cut && !is_dark);
}

/* Takes @gain down at once in a flash, and back up at once after it. */
static gdouble
duck_flash (LfxGainGate *self, const LfxFrameParams *frame, gdouble gain,
    gdouble last_gain, gdouble goal)
{
  self->flash_left -= frame->elapsed;
  if (gain > GATE_SLACK * goal) {
    if (self->flash_left <= 0)
      self->before_flash = last_gain;
    self->flash_left = FLASH_TIME;
    self->is_light_changing = TRUE;
    return goal *
        lfx_lerp (GATE_SLACK, 1,
            lfx_ramp (GATE_SLACK, SURE_FLASH, (float) (gain / goal)));
  }
  if (self->flash_left > 0 && MIN (goal, self->before_flash) > gain) {
    if (goal >= self->before_flash)
      self->flash_left = 0;
    self->is_light_changing = TRUE;
    return MIN (goal, self->before_flash);
  }
  return gain;
}

gdouble
lfx_gain_gate_advance (LfxGainGate *self, const LfxFrameParams *frame,
    const LfxMeter *meter, const LfxGainGoal *goal)
{
  const LfxFade *fade = &self->fade;
  const gboolean was_fading = fade->direction != 0,
                 was_waiting = self->awaits_picture;

  lfx_fade_advance (&self->fade, frame, meter, goal->luma, goal->highlights,
      !self->running);
  self->running = TRUE;
  self->is_light_changing = FALSE;

  const gdouble on_black = MIN (goal->goal, BLACK_GAIN);
  gdouble aim = on_black * pow (goal->goal / on_black, fade->picture);
  gdouble gain = goal->last_gain;

  if (begins_shot (self, meter, was_fading) || gain == 0) {
    self->is_light_changing = TRUE;
    self->flash_left = 0;
    return aim;
  }
  if (was_waiting || self->awaits_picture) {
    self->flash_left = 0;
    gain = MIN (gain, BLACK_GAIN);
  }
  if (fade->direction != 0 || self->awaits_picture) {
    self->is_light_changing = TRUE;
    aim = MIN (aim, gain);
  }
  return duck_flash (self, frame,
      aim * pow (gain / aim, lfx_frame_decay (frame, goal->time)), gain,
      goal->goal);
}
