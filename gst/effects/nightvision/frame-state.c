/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/frame-state.h"

#include "effects/nightvision/hot-spot.h"

#define NIGHT_KNEE 0.02f
#define DAY_KNEE 1.0f

/* The frames that denoise=1 adds to the average. */
#define DENOISE_FRAMES 8
/* Less noise than this is not worth the state's precision. */
#define MIN_CAMERA_NOISE (0.25 / 255)
/* Bundles of fibres in a frame height. */
#define BUNDLES 15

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

  frame_state->seed_key = lfx_hash (params->seed);
  frame_state->frame_key = lfx_hash ((guint) microseconds ^
      lfx_hash ((guint) (microseconds >> 32) + frame_state->seed_key));

  gdouble random = frame_state->frame_key / (G_MAXUINT32 / 2.0) - 1;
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

static void
plan_artefacts (LfxVisionState *frame_state, const LfxFrameParams *frame)
{
  const LfxVisionParams *params = (const LfxVisionParams *) frame->params;
  /* Shot noise grows with the root of the gain, until it would hide the scene.
   */
  const gdouble shot_noise =
      params->scintillation * sqrt (MIN (frame_state->gain, 12) / 4);
  const gdouble bundle = MAX ((gdouble) frame->height / BUNDLES, 6);

  frame_state->grain = (float) (0.16 * shot_noise);
  frame_state->sparkle_density = (float) (0.12 * shot_noise);
  frame_state->sparkle_radius =
      (float) CLAMP (1.4 * VISION_SPARKLE_SQUARES / frame->height, 0.06, 0.5);
  frame_state->honeycomb_tile[0] =
      (gint) MAX (bundle / lfx_frame_pixel_aspect (frame) + 0.5, 1);
  frame_state->honeycomb_tile[1] = (gint) lround (bundle * sqrt (3));
  frame_state->seam_width = (float) MAX (1.5 / bundle, 0.045);
}

/* Returns the auto-gain. */
static gdouble
meter_frame (LfxVisionState *frame_state, const LfxFrameParams *frame,
    const LfxLumaGrid *luma_grid)
{
  const LfxVisionParams *params = (const LfxVisionParams *) frame->params;
  LfxMeter *meter = &frame_state->meter;

  if (lfx_vision_is_metered (params))
    lfx_meter_update (meter, frame, luma_grid);
  else
    meter->running = FALSE;

  const gdouble auto_gain = lfx_auto_gain_advance (&frame_state->auto_gain,
      &params->auto_gain, frame, meter);
  if (params->local_gain > 0)
    lfx_local_gain_advance (&frame_state->local_gain, frame, meter,
        &frame_state->auto_gain);
  else if (params->hot_spot > 0)
    lfx_local_gain_make_even (&frame_state->local_gain);
  else
    frame_state->local_gain.exposure = 0;
  if (params->hot_spot > 0)
    lfx_hot_spot_light (&frame_state->local_gain, frame);

  if (params->denoise > 0)
    lfx_camera_noise_advance (&frame_state->camera_noise, frame, meter);
  else
    frame_state->camera_noise.running = FALSE;
  frame_state->denoise_keep =
      frame_state->camera_noise.deviation >= MIN_CAMERA_NOISE
      ? 1 - 1 / (1 + DENOISE_FRAMES * params->denoise)
      : 0;
  return auto_gain;
}

void
lfx_vision_state_advance (LfxVisionState *frame_state,
    const LfxFrameParams *frame, const LfxLumaGrid *luma_grid)
{
  const LfxVisionParams *params = (const LfxVisionParams *) frame->params;
  const gdouble auto_gain = meter_frame (frame_state, frame, luma_grid);

  frame_state->gain = params->gain * auto_gain;
  lfx_frame_report (frame, "current-gain", frame_state->gain);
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
  lfx_blur_plan_init (&frame_state->blur, frame, params->blur, 1.3,
      MAX (frame_state->gain, 4));
  place_noise (frame_state, frame);
  plan_artefacts (frame_state, frame);
}
