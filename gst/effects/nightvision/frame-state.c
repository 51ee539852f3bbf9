/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/frame-state.h"

#define NIGHT_KNEE 0.02f
#define DAY_KNEE 1.0f

static gint
whole_pixels (gdouble frames, gint side)
{
  return (gint) lround ((frames - floor (frames)) * side) % side;
}

static void
place_noise (LfxVisionState *frame_state, const LfxFrameParams *frame)
{
  const LfxVisionParams *params = (const LfxVisionParams *) frame->params;
  guint64 microseconds = llround (frame->time * 1e6);
  guint hash = lfx_hash ((guint) microseconds ^
      lfx_hash ((guint) (microseconds >> 32) + lfx_hash (params->seed)));
  gdouble random = hash / (G_MAXUINT32 / 2.0) - 1;
  gdouble cell = params->noise_size * frame->height;
  gdouble cell_width = cell / lfx_frame_pixel_aspect (frame);

  frame_state->noise_cell[0] = (gint) CLAMP (cell_width + 0.5, 1, frame->width);
  frame_state->noise_cell[1] = (gint) MAX (cell + 0.5, 1);
  frame_state->noise_shift[0] =
      whole_pixels (random * sin (frame->time / 2) * params->noise_x_speed,
          frame->width);
  frame_state->noise_shift[1] =
      whole_pixels (lfx_phase_advance (&frame_state->noise_drift, frame,
                        params->noise_y_speed) /
              20,
          frame->height);
}

void
lfx_vision_state_advance (LfxVisionState *frame_state,
    const LfxFrameParams *frame, const LfxLumaGrid *luma_grid)
{
  const LfxVisionParams *params = (const LfxVisionParams *) frame->params;

  if (params->auto_gain.enabled)
    lfx_meter_update (&frame_state->meter, frame, luma_grid);
  else
    frame_state->meter.running = FALSE;

  const gdouble auto_gain = lfx_auto_gain_advance (&frame_state->auto_gain,
      &params->auto_gain, frame, &frame_state->meter);
  frame_state->gain = params->gain * auto_gain;
  /* A tube that is turned down blooms less, and in proportion, or a pale wall
   * would break out in patches. */
  frame_state->halo = params->halo * pow (MIN (auto_gain, 1), 2);
  frame_state->halo_knee = params->auto_gain.enabled
      ? lfx_lerp (DAY_KNEE, NIGHT_KNEE,
            lfx_ramp (0.6f, 1.1f, (float) auto_gain))
      : NIGHT_KNEE;

  /* Coarser cells would make a moving lamp's halo step. */
  lfx_blur_plan_init (&frame_state->halo_blur, frame, params->halo_size, 2.5,
      1 / NIGHT_KNEE);
  place_noise (frame_state, frame);
}
