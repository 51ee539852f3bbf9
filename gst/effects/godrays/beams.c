/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/beams.h"

#include <string.h>

/* The daylight is this far from the frame's middle, and above its top. */
#define DAYLIGHT_ASIDE 0.55
#define DAYLIGHT_ABOVE 0.45
/* It changes sides once the balance has been this far the other way for this
 * many seconds, at this many frames' widths a second. */
#define TURNING_BALANCE 0.1f
#define TURNING_TIME 3
#define DRIFT 0.12

/* The level is slow, so that a flash does not light the beams. It stays within
 * this factor above the frame's, so that they fade with the picture. */
#define LEVEL_TIME 0.6
#define MAX_LAG 1.2

void
lfx_beams_begin (LfxBeams *self, const LfxFrameParams *frame, float level,
    gboolean afresh)
{
  const gdouble decay = afresh ? 0 : lfx_frame_decay (frame, LEVEL_TIME);

  self->level = MIN (level + (self->level - level) * decay, MAX_LAG * level);
  self->has_hue = self->has_hue && !afresh && self->n_fans > 0;
  self->n_fans = 0;
}

void
lfx_beams_add_fan (LfxBeams *self, const gdouble position[2], gdouble strength)
{
  if (strength > 0)
    self->fans[self->n_fans++] =
        (LfxFan){ { position[0], position[1] }, strength };
}

/* From -1 to 1: how far to the right the light in the upper half is. */
static float
find_balance (const LfxMeter *meter)
{
  float columns[LFX_GRID_COLUMNS] = { 0 }, moment = 0, total = 1e-6f;

  for (gint row = 0; row < LFX_GRID_CELLS / 2; row += LFX_GRID_COLUMNS) {
    for (gint x = 0; x < LFX_GRID_COLUMNS; x++)
      columns[x] +=
          meter->weight[row + x] * meter->luma[row + x] * meter->luma[row + x];
  }
  for (gint x = 0; x < LFX_GRID_COLUMNS; x++) {
    moment += columns[x] * ((2 * (float) x + 1) / LFX_GRID_COLUMNS - 1);
    total += columns[x];
  }
  return moment / total;
}

static gdouble
drift (gdouble from, gdouble to, gdouble step)
{
  return from + CLAMP (to - from, -step, step);
}

void
lfx_beams_aim_daylight (LfxBeams *self, const LfxFrameParams *frame,
    const LfxMeter *meter, gboolean shows)
{
  const float balance = find_balance (meter);
  const gdouble step = shows ? DRIFT * frame->elapsed : G_MAXFLOAT;

  self->doubt = balance * (float) self->side < -TURNING_BALANCE
      ? self->doubt + frame->elapsed
      : 0;
  /* An even picture must not leave the side to rounding. */
  if (!shows || self->doubt > TURNING_TIME)
    self->side = balance > 0.002f ? 1 : -1;

  /* It rises first, so that it never crosses the frame. */
  self->daylight[1] = drift (self->daylight[1], -DAYLIGHT_ABOVE, step);
  if (self->daylight[1] < -DAYLIGHT_ABOVE / 2)
    self->daylight[0] =
        drift (self->daylight[0], 0.5 + self->side * DAYLIGHT_ASIDE, step);
}

void
lfx_beams_inherit_daylight (LfxBeams *self, const gdouble position[2])
{
  if (position[1] > 0.6)
    return;
  memcpy (self->daylight, position, sizeof self->daylight);
  self->side = position[0] > 0.5 ? 1 : -1;
  self->doubt = 0;
}
