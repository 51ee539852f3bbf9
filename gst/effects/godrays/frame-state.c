/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/frame-state.h"

#include "core/debug.h"

/* An outline reaches this share of the frame's height to each side. */
#define OUTLINE_RADIUS (1.0 / 240)

gboolean
lfx_rays_wants_luma_grid (const LfxRaysParams *params)
{
  return params->light_mode == LFX_LIGHT_TRACK || params->auto_threshold ||
      params->auto_intensity;
}

static gint
occlusion_source (const LfxRaysParams *params, LfxMask *mask)
{
  gboolean alpha = params->mask_channel == LFX_CHANNEL_ALPHA;

  switch (mask->state) {
    case LFX_MASK_ABSENT:
      return alpha ? GODRAYS_FROM_ALPHA : GODRAYS_FROM_DARKNESS;
    case LFX_MASK_AWAITED:
      return GODRAYS_FROM_NOTHING;
    default:
      if (params->mask_channel == LFX_CHANNEL_AUTO)
        alpha = lfx_mask_has_transparency (mask);
      return alpha ? GODRAYS_FROM_ALPHA : GODRAYS_FROM_LUMA;
  }
}

/* Fills each lamp's place, whether it shines or not. Returns whether the scene
 * is a new one. */
static gboolean
place_lights (LfxRaysState *state, const LfxLumaGrid *luma_grid,
    LfxLight lights[LFX_MAX_LIGHTS])
{
  const LfxFrameParams *field = &state->field;
  const LfxRaysParams *params = lfx_rays_params (field);
  LfxTracker *tracker = &state->tracker;

  if (params->light_mode != LFX_LIGHT_TRACK) {
    tracker->running = FALSE;
    if (params->light_mode == LFX_LIGHT_DIRECTION)
      lights[0] = lfx_light_from_direction (field);
    else if (params->light_mode == LFX_LIGHT_PARALLEL)
      lights[0] = lfx_light_parallel (field);
    else
      lights[0] =
          lfx_light_at (field, (gdouble[]){ params->light_x, params->light_y });
    return state->meter.is_cut;
  }

  const gboolean afresh =
      lfx_tracker_follow (tracker, field, &state->meter, luma_grid);
  for (gint i = 0; i < LFX_MAX_LIGHTS; i++) {
    LfxLamp *lamp = &tracker->lamps[i];

    lights[i] = lfx_light_at (field, lamp->position);
    lights[i].strength = lfx_ramp (0, 1, (float) lamp->fade);
    /* A lamp that went out, or left the frame, keeps rays to fade with. */
    lamp->core.is_held = !lamp->followed;
    lights[i].core = &lamp->core;
  }
  return afresh || state->meter.is_cut;
}

static void
keep_shining_lights (LfxRaysState *state, LfxLight lights[LFX_MAX_LIGHTS])
{
  const LfxFrameParams *field = &state->field;
  const LfxRaysParams *params = lfx_rays_params (field);
  const gdouble shimmer_time =
      lfx_phase_advance (&state->shimmer, field, params->shimmer_speed);

  state->n_lights = 0;
  for (guint i = 0; i < LFX_MAX_LIGHTS; i++) {
    lfx_light_set_pattern (&lights[i], params->seed, i, shimmer_time);
    if (lights[i].strength > 0)
      state->lights[state->n_lights++] = lights[i];
  }

  const LfxLight *first = state->n_lights > 0 ? state->lights : lights;
  lfx_frame_report (field, "current-light-x", (first->x + 0.5) / field->width);
  lfx_frame_report (field, "current-light-y", (first->y + 0.5) / field->height);
}

/* Returns the share of the rays that the picture allows. */
static gdouble
meter_threshold (LfxRaysState *state, gboolean is_cut)
{
  const LfxRaysParams *params = lfx_rays_params (&state->field);
  const LfxThresholdMeter *meter = &state->threshold_meter;
  const gboolean afresh = is_cut || !state->threshold_runs;

  state->threshold = params->threshold;
  state->softness = params->softness;
  state->threshold_runs = state->occlusion == GODRAYS_FROM_DARKNESS &&
      (params->auto_threshold || params->auto_intensity);
  if (!state->threshold_runs)
    return 1;

  lfx_threshold_meter_update (&state->threshold_meter, &state->field,
      &state->meter, state->lights, state->n_lights, afresh);
  if (params->auto_threshold) {
    state->threshold = (meter->high + meter->low) / 2;
    state->softness = (meter->high - meter->low) / 2;
  }
  return meter->share < 1e-3 ? 0 : meter->share;
}

static void
plan_work (LfxRaysState *state)
{
  const LfxFrameParams *field = &state->field;
  const LfxRaysParams *params = lfx_rays_params (field);
  const gboolean casts = params->output != GODRAYS_OCCLUSION;

  if (!casts || state->gain == 0 || state->occlusion == GODRAYS_FROM_NOTHING)
    state->n_lights = 0;
  state->wants_source = state->n_lights > 0 &&
      (params->definition > 0 || params->source_color > 0 ||
          params->auto_intensity);
  state->is_shaded = state->wants_source || state->n_lights > 1 ||
      params->reach > 0 || lfx_color_byte (params->tail_color, 3) > 0;
  state->blocks_border = casts && params->light_mode == LFX_LIGHT_PARALLEL;
  state->outline_radius = params->edges > 0
      ? (gint) MAX (round (OUTLINE_RADIUS * field->height), 1)
      : 0;

  if (state->n_lights == 1 && !state->wants_source && !state->outline_radius)
    state->bounds = lfx_light_bounds (state->lights, field);
  else
    state->bounds = (GstVideoRectangle){ 0, 0, field->width, field->height };
  if (state->wants_source)
    lfx_source_grid_plan (&state->source, field);
}

void
lfx_rays_state_advance (LfxRaysState *state, const LfxFrameParams *frame,
    LfxMask *mask, const LfxLumaGrid *luma_grid)
{
  const LfxRaysParams *params = lfx_rays_params (frame);
  LfxLight lights[LFX_MAX_LIGHTS] = { { 0 } };

  state->field = *frame;
  if (params->quality == LFX_QUALITY_FAST &&
      params->output != GODRAYS_OCCLUSION) {
    state->field.width = (frame->width + 1) / 2;
    state->field.height = (frame->height + 1) / 2;
  }
  state->occlusion = occlusion_source (params, mask);

  if (lfx_rays_wants_luma_grid (params))
    lfx_meter_update (&state->meter, frame, luma_grid);
  else
    state->meter.running = FALSE;

  const gboolean is_cut = place_lights (state, luma_grid, lights);
  keep_shining_lights (state, lights);
  state->gain = params->intensity * meter_threshold (state, is_cut);
  plan_work (state);
  if (is_cut || !params->auto_intensity || state->n_lights == 0)
    state->intensity_runs = FALSE;
}

/* The meter does not make up for lights that together are less than one. */
static gdouble
meter_intensity (LfxRaysState *state, float *brightness, gdouble share)
{
  gdouble strength = 0;

  for (gint i = 0; i < state->n_lights; i++)
    strength = MIN (strength + state->lights[i].strength, 1);
  for (gint i = 0; i < LFX_GRID_CELLS; i++)
    brightness[i] /= (float) strength;
  lfx_intensity_meter_update (&state->intensity_meter, &state->field,
      &state->meter, brightness, share, !state->intensity_runs);
  state->intensity_runs = TRUE;
  return state->intensity_meter.gain;
}

void
lfx_rays_state_shade (LfxRaysState *state)
{
  const gboolean meters = lfx_rays_params (&state->field)->auto_intensity;
  const gdouble steadiness =
      state->tracker.running ? state->tracker.steadiness : 1;
  float brightness[LFX_GRID_CELLS] = { 0 };

  for (gint i = 0; i < state->n_lights && state->is_shaded; i++)
    lfx_shading_map_draw (&state->maps[i], &state->field, &state->lights[i],
        state->wants_source ? &state->source : NULL, &state->scratch,
        meters ? brightness : NULL);
  state->gain *=
      meters ? meter_intensity (state, brightness, steadiness) : steadiness;
  GST_LOG ("%d light(s), the first at %.1f, %.1f; threshold %.3f, softness "
           "%.3f, gain %.2f",
      state->n_lights, state->lights[0].x, state->lights[0].y, state->threshold,
      state->softness, state->gain);
}
