/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/gl/spots.h"

/* Of at most this shape, a frame has few enough squares to look through. */
#define MAX_ASPECT 8

/* A little wide, for rounding. */
static void
add_patch (LfxSpots *self, const LfxFrameParams *frame, float n_squares,
    guint column, guint row, guint square, float radius)
{
  const gdouble width = frame->width / (frame->aspect * n_squares);
  const gdouble height = frame->height / (gdouble) n_squares;
  const gdouble x = column + (gdouble) vision_spot_center (square, 0, radius);
  const gdouble y = row + (gdouble) vision_spot_center (square, 1, radius);

  if (self->n < LFX_MAX_SPOTS)
    self->patches[self->n] = (GstVideoRectangle){ (gint) ((x - radius) * width),
      (gint) ((y - radius) * height), (gint) (2 * radius * width) + 2,
      (gint) (2 * radius * height) + 2 };
  self->n++;
}

static void
find_sparkles (LfxSpots *self, const LfxVisionState *frame_state,
    const LfxFrameParams *frame)
{
  const float n_squares = VISION_SPARKLE_SQUARES;

  for (guint row = 0; row < (guint) n_squares; row++) {
    for (guint column = 0; column < frame->aspect * n_squares; column++) {
      const guint square = vision_square (column, row, frame_state->frame_key);

      if (vision_sparkle_peak (square, frame_state->sparkle_density) > 0)
        add_patch (self, frame, n_squares, column, row, square,
            frame_state->sparkle_radius);
    }
  }
}

static void
find_blemishes (LfxSpots *self, const LfxVisionState *frame_state,
    const LfxFrameParams *frame, float blemishes)
{
  const float n_squares = VISION_BLEMISH_SQUARES;

  for (guint row = 0; row < (guint) n_squares; row++) {
    for (guint column = 0; column < frame->aspect * n_squares; column++) {
      const guint square = vision_square (column, row, frame_state->seed_key);

      if (vision_blemish_depth (square, blemishes) > 0)
        add_patch (self, frame, n_squares, column, row, square,
            vision_blemish_radius (square));
    }
  }
}

void
lfx_spots_find (LfxSpots *self, const LfxVisionState *frame_state,
    const LfxFrameParams *frame)
{
  const LfxVisionParams *params = (const LfxVisionParams *) frame->params;

  self->n = 0;
  if (frame->aspect <= MAX_ASPECT && params->scintillation > 0)
    find_sparkles (self, frame_state, frame);
  if (frame->aspect <= MAX_ASPECT && params->blemishes > 0)
    find_blemishes (self, frame_state, frame, (float) params->blemishes);
  if (frame->aspect > MAX_ASPECT || self->n > LFX_MAX_SPOTS) {
    self->patches[0] = (GstVideoRectangle){ 0, 0, frame->width, frame->height };
    self->n = 1;
  }
}
