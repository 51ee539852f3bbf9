/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightgoggles/frame-state.h"

/* The factor that brings the eyepiece inside the frame, about its centre. */
static gdouble
fitting_scale (const LfxGogglesParams *params, gdouble aspect)
{
  const gdouble room_across = MIN (params->lens_x, 1 - params->lens_x) * aspect;
  const gdouble room_down = MIN (params->lens_y, 1 - params->lens_y);
  const gdouble scale =
      MIN (room_across / MAX (lfx_goggles_reach (params), 1e-9),
          room_down / MAX (params->lens_radius, 1e-9));

  return CLAMP (scale, 0, 1);
}

void
lfx_goggles_state_advance (LfxGogglesState *frame_state,
    const LfxFrameParams *frame, const LfxLumaGrid *luma_grid)
{
  LfxGogglesParams *params = &frame_state->params;

  *params = *(const LfxGogglesParams *) frame->params;
  params->auto_gain.enabled = lfx_goggles_are_metered (frame);
  if (params->auto_gain.enabled)
    lfx_meter_update (&frame_state->meter, frame, luma_grid);
  else
    frame_state->meter.running = FALSE;
  params->gain *= lfx_auto_gain_advance (&frame_state->auto_gain,
      &params->auto_gain, frame, &frame_state->meter);
  lfx_frame_report (frame, "current-gain", params->active ? params->gain : 1);

  const gdouble scale =
      1 + params->lens_fit * (fitting_scale (params, frame->aspect) - 1);
  params->lens_radius *= scale;
  params->lens_edge *= scale;
  params->lens_separation *= scale;

  lfx_blur_plan_init (&frame_state->blur, frame, params->blur, 1.3,
      params->gain * (1 + params->glow));
}
