/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/frame-state.h"

#include "core/debug.h"
#include "effects/godrays/beam-map.h"

/* An outline reaches this share of the frame's height to each side. */
#define OUTLINE_RADIUS (1.0 / 240)

gboolean
lfx_rays_wants_luma_grid (const LfxRaysParams *params)
{
  return lfx_rays_follows_scene (params) || params->auto_threshold ||
      params->auto_intensity || params->keep_bars;
}

LfxDetailFlags
lfx_rays_wanted_detail (const LfxRaysParams *params)
{
  const gboolean finds = params->light_mode == LFX_LIGHT_AUTO;
  const gboolean covers = params->alpha_mode != GODRAYS_ALPHA_KEEP;

  return (finds ? LFX_DETAIL_TAPS : 0) |
      (covers && (finds || params->auto_intensity) ? LFX_DETAIL_OPACITY : 0) |
      (params->keep_bars ? LFX_DETAIL_LINES : 0);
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

/* Whether the light that is let through is in proportion to the video's alpha.
 */
static gboolean
shines_by_alpha (const LfxRaysState *state, const LfxMask *mask)
{
  return mask->state == LFX_MASK_ABSENT &&
      (state->occlusion == GODRAYS_FROM_ALPHA) ==
      (lfx_rays_params (&state->canvas)->mask_invert != FALSE);
}

/* Two pixels share their chroma, so light stops at an even one. */
static void
find_lit_area (LfxRaysState *state, const LfxFrameParams *frame,
    const LfxLumaDetail *detail)
{
  state->lit_area = (GstVideoRectangle){ 0, 0, frame->width, frame->height };
  if (!lfx_rays_params (frame)->keep_bars) {
    state->bars = (LfxBarEdges){ 0 };
    return;
  }

  const GstVideoRectangle area =
      lfx_bar_edges_update (&state->bars, frame, &state->meter, detail);
  const gint left = GST_ROUND_UP_2 (area.x), top = GST_ROUND_UP_2 (area.y);
  const gint right = area.x > 0 ? GST_ROUND_DOWN_2 (area.x + area.w) : area.w;
  const gint bottom = area.y > 0 ? GST_ROUND_DOWN_2 (area.y + area.h) : area.h;
  if (left < right && top < bottom)
    state->lit_area =
        (GstVideoRectangle){ left, top, right - left, bottom - top };
}

static void
keep_shining_lights (LfxRaysState *state, gdouble shimmer_time)
{
  LfxLight *lights = state->placement.lights;

  state->n_lights = 0;
  for (guint i = 0; i < LFX_MAX_LIGHTS; i++) {
    lfx_light_set_pattern (&lights[i], lfx_rays_params (&state->canvas)->seed,
        i, shimmer_time);
    if (lights[i].strength > 0)
      state->lights[state->n_lights++] = lights[i];
  }
}

/* All fans are one light, which comes after the others if there is room. */
static void
add_beams (LfxRaysState *state, gdouble shimmer_time)
{
  const LfxRaysParams *params = lfx_rays_params (&state->canvas);
  const LfxBeams *beams = &state->placement.beams;

  if (beams->n_fans == 0 || params->intensity == 0 ||
      state->n_lights == LFX_MAX_LIGHTS ||
      (params->auto_intensity && beams->level < 1e-3))
    return;

  LfxLight *light = &state->lights[state->n_lights++];
  *light =
      lfx_light_at (&state->canvas, beams->fans[beams->n_fans - 1].position);
  light->is_beams = TRUE;
  lfx_light_set_pattern (light, params->seed, 0, shimmer_time);
}

static gboolean
has_beams (const LfxRaysState *state)
{
  return state->n_lights > 0 && state->lights[state->n_lights - 1].is_beams;
}

static gboolean
is_masked (const LfxRaysState *state)
{
  return state->occlusion != GODRAYS_FROM_DARKNESS;
}

/* Returns the share of the rays that the picture allows. */
static gdouble
meter_threshold (LfxRaysState *state, gboolean is_cut)
{
  const LfxRaysParams *params = lfx_rays_params (&state->canvas);
  const LfxThresholdMeter *meter = &state->threshold_meter;
  const gboolean afresh = is_cut || !state->threshold_runs;

  state->threshold_runs = state->occlusion == GODRAYS_FROM_DARKNESS &&
      (params->auto_threshold || params->auto_intensity);
  if (!state->threshold_runs)
    return 1;

  lfx_threshold_meter_update (&state->threshold_meter, &state->canvas,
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
  const LfxFrameParams *canvas = &state->canvas;
  const LfxRaysParams *params = lfx_rays_params (canvas);
  const gboolean casts = params->output != GODRAYS_OCCLUSION;

  if (!casts || state->occlusion == GODRAYS_FROM_NOTHING)
    state->n_lights = 0;
  state->wants_source =
      (state->n_lights > has_beams (state) &&
          (params->definition > 0 || params->auto_intensity)) ||
      (state->n_lights > 0 && params->source_color > 0) ||
      (has_beams (state) && is_masked (state));
  state->is_shaded = state->wants_source || state->n_lights > 1 ||
      has_beams (state) || params->reach > 0 ||
      lfx_color_byte (params->tail_color, 3) > 0;

  if (state->n_lights == 1 && !state->wants_source && !state->outline_radius)
    state->bounds = lfx_light_bounds (state->lights, canvas);
  else
    state->bounds = (GstVideoRectangle){ 0, 0, canvas->width, canvas->height };
}

void
lfx_rays_state_plan_source (LfxRaysState *state, const LfxFrameParams *frame,
    LfxMask *mask)
{
  const LfxRaysParams *params = lfx_rays_params (frame);

  state->canvas = *frame;
  if (params->quality == LFX_QUALITY_FAST &&
      params->output != GODRAYS_OCCLUSION) {
    state->canvas.width = (frame->width + 1) / 2;
    state->canvas.height = (frame->height + 1) / 2;
  }
  state->occlusion = occlusion_source (params, mask);
  state->threshold = params->threshold;
  state->softness = params->softness;
  state->blocks_border = params->output != GODRAYS_OCCLUSION &&
      params->light_mode == LFX_LIGHT_PARALLEL;
  state->outline_radius = params->edges > 0
      ? (gint) MAX (round (OUTLINE_RADIUS * state->canvas.height), 1)
      : 0;
  lfx_source_grid_plan (&state->source, &state->canvas);
}

gboolean
lfx_rays_state_may_want_source (const LfxRaysState *state)
{
  const LfxRaysParams *params = lfx_rays_params (&state->canvas);

  return params->output != GODRAYS_OCCLUSION && params->intensity > 0 &&
      state->occlusion != GODRAYS_FROM_NOTHING &&
      (params->definition > 0 || params->auto_intensity ||
          params->source_color > 0 ||
          (params->light_mode == LFX_LIGHT_AUTO && is_masked (state)));
}

void
lfx_rays_state_pretend (LfxRaysState *state, gint n_cast, gboolean with_beams)
{
  const LfxFrameParams *canvas = &state->canvas;

  state->n_lights = MIN (n_cast + with_beams, LFX_MAX_LIGHTS);
  for (gint i = 0; i < state->n_lights; i++) {
    state->lights[i] =
        lfx_rays_params (canvas)->light_mode == LFX_LIGHT_PARALLEL
        ? lfx_light_parallel (canvas)
        : lfx_light_at (canvas, (gdouble[]){ 0.5, 0.5 });
    state->lights[i].is_beams = i == n_cast;
    lfx_shading_map_plan (&state->maps[i], canvas);
  }
  plan_work (state);
}

void
lfx_rays_state_advance (LfxRaysState *state, const LfxFrameParams *frame,
    LfxMask *mask, const LfxLumaGrid *luma_grid, const LfxLumaDetail *detail)
{
  const LfxRaysParams *params = lfx_rays_params (frame);

  lfx_rays_state_plan_source (state, frame, mask);
  if (lfx_rays_wants_luma_grid (params))
    lfx_meter_update (&state->meter, frame, luma_grid);
  else
    state->meter.running = FALSE;

  state->source_opacity =
      detail->wanted & LFX_DETAIL_OPACITY && shines_by_alpha (state, mask)
      ? MAX (detail->opacity, 1e-3)
      : 1;
  find_lit_area (state, frame, detail);
  lfx_placement_advance (&state->placement, &state->canvas, &state->meter,
      detail);

  const gboolean afresh = state->placement.is_afresh;
  const gdouble shimmer_time =
      lfx_phase_advance (&state->shimmer, frame, params->shimmer_speed);
  keep_shining_lights (state, shimmer_time);
  state->gain = params->intensity * meter_threshold (state, afresh);
  if (state->gain == 0)
    state->n_lights = 0;
  add_beams (state, shimmer_time);
  plan_work (state);
  if (afresh || !params->auto_intensity || state->n_lights == has_beams (state))
    state->intensity_runs = FALSE;
}

/* The meter does not make up for lights that together are less than one, nor
 * for a title that fades. */
static gdouble
meter_intensity (LfxRaysState *state, float *brightness, gint n_lights)
{
  const LfxRaysParams *params = lfx_rays_params (&state->canvas);
  const gboolean follows =
      lfx_rays_follows_camera (params) && !state->placement.is_cut_out;
  gdouble strength = 0;

  for (gint i = 0; i < n_lights; i++)
    strength = MIN (strength + state->lights[i].strength, 1);
  strength *= state->source_opacity;
  for (gint i = 0; i < LFX_GRID_CELLS; i++)
    brightness[i] /= (float) strength;
  lfx_intensity_meter_update (&state->intensity_meter, &state->canvas,
      &state->meter, brightness,
      follows ? lfx_intensity_share_of_scene (&state->meter)
              : state->placement.steadiness,
      !state->intensity_runs);
  state->intensity_runs = TRUE;
  return state->intensity_meter.gain;
}

void
lfx_rays_state_shade (LfxRaysState *state)
{
  const LfxRaysParams *params = lfx_rays_params (&state->canvas);
  const LfxSourceGrid *source = state->wants_source ? &state->source : NULL;
  const gint n_cast = state->n_lights - has_beams (state);
  float brightness[LFX_GRID_CELLS] = { 0 };

  for (gint i = 0; i < n_cast && state->is_shaded; i++)
    lfx_shading_map_draw (&state->maps[i], &state->canvas, &state->lights[i],
        source, &state->scratch, params->auto_intensity ? brightness : NULL);
  if (n_cast == 0)
    state->gain = params->intensity;
  else if (params->auto_intensity)
    state->gain *= meter_intensity (state, brightness, n_cast);
  else
    state->gain *= state->placement.steadiness;

  if (has_beams (state)) {
    lfx_beam_map_draw (&state->maps[n_cast], &state->canvas,
        &state->placement.beams, &state->lights[n_cast], source,
        is_masked (state));
    state->lights[n_cast].strength = params->intensity / state->gain;
  }
  GST_LOG ("%d light(s), the first at %.1f, %.1f; threshold %.3f, softness "
           "%.3f, gain %.2f",
      state->n_lights, state->lights[0].x, state->lights[0].y, state->threshold,
      state->softness, state->gain);
}
