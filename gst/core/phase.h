/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* How far something has moved at a speed that may change. */
#pragma once

#include "core/effect.h"

/* Starts as zeros. */
typedef struct {
  gdouble speed, time; /* in the last frame */
  gdouble offset;
} LfxPhase;

/* Call it for every frame. The result is @speed times the frame's time until
 * the speed changes, which alters only the pace from then on. A seek forgets
 * the changes. */
static inline gdouble
lfx_phase_advance (LfxPhase *phase, const LfxFrameParams *frame, gdouble speed)
{
  if (frame->restart)
    phase->offset = 0;
  else
    phase->offset += (phase->speed - speed) * phase->time;
  phase->speed = speed;
  phase->time = frame->time;
  return phase->offset + speed * frame->time;
}
