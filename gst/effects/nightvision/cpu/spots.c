/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/spots.h"

void
lfx_spots_init (LfxSpots *self, LfxWorker *worker, const LfxFrameParams *frame,
    const LfxVisionState *frame_state, gboolean are_sparkles)
{
  const gdouble n_down =
      are_sparkles ? VISION_SPARKLE_SQUARES : VISION_BLEMISH_SQUARES;

  *self = (LfxSpots){ frame, frame_state, are_sparkles,
    (float) (n_down * frame->aspect / frame->width),
    (float) (n_down / frame->height), .row = -1 };
  self->spots = lfx_worker_row (worker, LfxSpot,
      (gint) MIN (n_down * frame->aspect + 2, frame->width));
}

static void
list_square (LfxSpots *self, guint column)
{
  const LfxVisionState *state = self->frame_state;
  const LfxVisionParams *params = (const LfxVisionParams *) self->frame->params;
  const guint square = vision_square (column, self->row,
      self->are_sparkles ? state->frame_key : state->seed_key);
  const float width = (float) self->frame->width;
  LfxSpot spot = { .strength = self->are_sparkles
        ? vision_sparkle_peak (square, state->sparkle_density)
        : vision_blemish_depth (square, (float) params->blemishes) };

  if (spot.strength == 0)
    return;
  spot.radius = self->are_sparkles ? state->sparkle_radius
                                   : vision_blemish_radius (square);
  spot.x = (float) column + vision_spot_center (square, 0, spot.radius);
  spot.y = (float) self->row + vision_spot_center (square, 1, spot.radius);
  spot.columns.start =
      (gint) lfx_min ((spot.x - spot.radius) / self->across, width);
  spot.columns.end =
      (gint) lfx_min ((spot.x + spot.radius) / self->across + 1, width);
  self->spots[self->n_spots++] = spot;
}

/* Returns row @y's height in squares. */
static float
seek (LfxSpots *self, gint y)
{
  const float height = ((float) y + 0.5f) * self->down;

  if ((gint) height != self->row) {
    self->row = (gint) height;
    self->n_spots = 0;
    /* A square that is narrower than a pixel shows only at a pixel's centre. */
    const gdouble step = MAX (self->across, 1);
    const gint n =
        (gint) MIN (ceil ((gdouble) self->frame->width * self->across),
            self->frame->width);
    for (gint i = 0; i < n; i++)
      list_square (self, (guint) MIN ((i + 0.5) * step, G_MAXINT));
  }
  return height;
}

static inline float
spot_at (const LfxSpots *self, const LfxSpot *spot, gint x, float height)
{
  return vision_spot (((float) x + 0.5f) * self->across - spot->x,
      height - spot->y, spot->radius);
}

void
lfx_spots_add_sparkles (LfxSpots *self, gint y, guint16 *light, gdouble unit)
{
  const float height = seek (self, y);

  for (const LfxSpot *spot = self->spots; spot < self->spots + self->n_spots;
       spot++) {
    if (fabsf (height - spot->y) >= spot->radius)
      continue;
    for (gint x = spot->columns.start; x < spot->columns.end; x++)
      light[x] += (guint16) lround (unit *
          vision_sparkle (spot_at (self, spot, x, height), spot->strength));
  }
}

void
lfx_spots_darken (LfxSpots *self, gint y, const LfxRow *row)
{
  const float height = seek (self, y);

  for (const LfxSpot *spot = self->spots; spot < self->spots + self->n_spots;
       spot++) {
    if (fabsf (height - spot->y) >= spot->radius)
      continue;
    for (gint x = spot->columns.start; x < spot->columns.end; x++) {
      const float factor =
          vision_blemish (spot_at (self, spot, x, height), spot->strength);

      for (gint c = 0; c < 3; c++)
        row->channel[c][x] = (guint16) ((float) row->channel[c][x] * factor);
    }
  }
}
