/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/frame-state.h"

#define MIN_AUTO_GAIN 0.25
/* A cell counts for at most this many times the mean. */
#define LAMP_LIMIT 6

#define NIGHT_KNEE 0.02f
#define DAY_KNEE 1.0f

/* The mean luma, but for lamps so bright that they would outweigh the scene. */
static gdouble
scene_luma (const LfxLumaGrid *luma_grid)
{
  float limit = 1, mean = 0;

  for (gint round = 0; round < 4; round++) {
    float sum = 0;

    for (gint i = 0; i < LFX_GRID_CELLS; i++)
      sum += MIN (luma_grid->luma[i], limit);
    mean = sum / LFX_GRID_CELLS;
    limit = LAMP_LIMIT * mean;
    if (limit >= 1)
      break;
  }
  return mean;
}

static gboolean
is_black (const LfxLumaGrid *luma_grid)
{
  for (gint i = 0; i < LFX_GRID_CELLS; i++) {
    if (luma_grid->luma[i] >= 0.5f / 255)
      return FALSE;
  }
  return TRUE;
}

static gdouble
adapt_gain (LfxVisionState *frame_state, const LfxFrameParams *frame,
    const LfxLumaGrid *luma_grid)
{
  const LfxVisionParams *params = (const LfxVisionParams *) frame->params;
  gdouble luma = scene_luma (luma_grid);
  gdouble gain = params->auto_gain_target / MAX (luma, 1e-6);
  /* Following a black leader or a cut to black would blind the next scene. */
  gboolean holds = is_black (luma_grid);

  gain = CLAMP (gain, MIN_AUTO_GAIN, params->auto_gain_max);
  if (frame_state->auto_gain > 0)
    gain += (frame_state->auto_gain - gain) *
        (holds ? 1 : lfx_frame_decay (frame, params->auto_gain_time));
  gain = MIN (gain, params->auto_gain_max);
  if (!holds)
    frame_state->auto_gain = gain;
  return gain;
}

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
      whole_pixels (frame->time / 20 * params->noise_y_speed, frame->height);
}

void
lfx_vision_state_advance (LfxVisionState *frame_state,
    const LfxFrameParams *frame, const LfxLumaGrid *luma_grid)
{
  const LfxVisionParams *params = (const LfxVisionParams *) frame->params;

  frame_state->gain = params->gain;
  frame_state->halo = params->halo;
  frame_state->halo_knee = NIGHT_KNEE;
  if (params->auto_gain) {
    gdouble auto_gain = adapt_gain (frame_state, frame, luma_grid);

    frame_state->gain *= auto_gain;
    /* A tube that is turned down blooms less, and in proportion, or a pale wall
     * would break out in patches. */
    frame_state->halo *= pow (MIN (auto_gain, 1), 2);
    frame_state->halo_knee = lfx_lerp (DAY_KNEE, NIGHT_KNEE,
        lfx_ramp (0.6f, 1.1f, (float) auto_gain));
  } else {
    frame_state->auto_gain = 0;
  }

  /* Coarser cells would make a moving lamp's halo step. */
  lfx_blur_plan_init (&frame_state->halo_blur, frame, params->halo_size, 2.5,
      1 / NIGHT_KNEE);
  place_noise (frame_state, frame);
}
