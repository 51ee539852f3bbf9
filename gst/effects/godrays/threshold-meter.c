/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/threshold-meter.h"

#include "scene/luma-histogram.h"

#define THRESHOLD_TIME 0.6
/* It lags by no more than this share of its ramp, or a fade or a change of
 * exposure would close the whole picture. */
#define MAX_LAG 0.3
/* Below this share of its usual luma, a picture is fading to black. */
#define FADE_START 0.7

static float
lit_share (const LfxFrameParams *frame, const LfxLight *lights, gint n_lights,
    gint column, gint row)
{
  /* Not quite 0, for a disc that misses the frame. */
  float share = 1e-4f;

  for (const LfxLight *light = lights; light < lights + n_lights; light++) {
    const gdouble x =
        ((column + 0.5) * frame->width / LFX_GRID_COLUMNS - light->x) /
        light->radius_x;
    const gdouble y = ((row + 0.5) * frame->height / LFX_GRID_ROWS - light->y) /
        light->radius_y;

    share += (float) light->strength *
        godrays_disc ((float) (x * x + y * y),
            (float) lfx_rays_params (frame)->feather);
  }
  return share;
}

/* Of the brightest part of the lights' cores. */
static float
find_lamp_luma (const LfxFrameParams *frame, const LfxMeter *meter,
    const LfxLight *lights, gint n_lights)
{
  LfxLumaHistogram cores = { 0 };

  for (const LfxLight *light = lights; light < lights + n_lights; light++) {
    const gdouble u = (light->x + 0.5) / frame->width;
    const gdouble v = (light->y + 0.5) / frame->height;

    for (gint row = 0; row < LFX_GRID_ROWS; row++) {
      const gdouble y = (row + 0.5) / LFX_GRID_ROWS - v;

      for (gint column = 0;
           fabs (y) < GODRAYS_CORE && column < LFX_GRID_COLUMNS; column++) {
        const gdouble x =
            ((column + 0.5) / LFX_GRID_COLUMNS - u) * frame->aspect;
        const gint i = row * LFX_GRID_COLUMNS + column;
        const float share =
            godrays_core_share (godrays_outward ((float) (x * x + y * y)), 1);

        if (share > 0)
          lfx_luma_histogram_add (&cores, meter->luma[i],
              meter->weight[i] * (float) light->strength * share);
      }
    }
  }
  return lfx_luma_histogram_top (&cores, 0.1f);
}

/* The sharpest bend in the luma, along a row or a column of the scene. */
static float
find_detail (const LfxMeter *meter)
{
  const float *luma = meter->luma, *weight = meter->weight;
  float details[LFX_GRID_COLUMNS] = { 0 }, detail = 0;

  for (gint y = 1; y < LFX_GRID_ROWS - 1; y++) {
    for (gint x = 1; x < LFX_GRID_COLUMNS - 1; x++) {
      const gint i = y * LFX_GRID_COLUMNS + x;
      const gint above = i - LFX_GRID_COLUMNS, below = i + LFX_GRID_COLUMNS;
      const float across = weight[i - 1] * weight[i + 1] *
          fabsf (2 * luma[i] - luma[i - 1] - luma[i + 1]);
      const float down = weight[above] * weight[below] *
          fabsf (2 * luma[i] - luma[above] - luma[below]);

      details[x] = lfx_max (details[x], weight[i] * lfx_max (across, down));
    }
  }
  for (gint x = 0; x < LFX_GRID_COLUMNS; x++)
    detail = lfx_max (detail, details[x]);
  return detail;
}

/* Without detail, contrast may be only a lens's vignette or uneven light on a
 * wall. Rays that cover have the transparent parts to show against. */
static float
find_presence (const LfxRaysParams *params, const LfxMeter *meter, float top,
    float bottom)
{
  const gboolean has_ground = params->alpha_mode != GODRAYS_ALPHA_KEEP &&
      meter->total_weight < 0.98f * (float) meter->n_framed;
  const float contrast = (top - (has_ground ? 0 : bottom)) / (top + 0.1f);
  const float smoothness = has_ground
      ? 0
      : 1 - lfx_ramp (0.04f, 0.12f, find_detail (meter) / (top + 0.1f));

  return lfx_ramp (0.18f, 0.36f, contrast - 0.25f * smoothness) *
      lfx_ramp (0.02f, 0.1f, top);
}

/* A fade dims the top and the median alike, which a pan seldom does. */
static void
update_share (LfxThresholdMeter *self, const LfxRaysParams *params,
    const LfxMeter *meter, const LfxLumaHistogram *scene, gdouble decay)
{
  const float top = lfx_luma_histogram_top (scene, 0.001f),
              median = lfx_luma_histogram_top (scene, 0.5f);
  const float presence =
      find_presence (params, meter, top, lfx_luma_histogram_top (scene, 0.98f));

  self->presence = presence + (self->presence - presence) * decay * decay;
  self->usual_top = top + (self->usual_top - top) * decay;
  self->usual_median = median + (self->usual_median - median) * decay;

  const gdouble kept = MAX (top / MAX (self->usual_top, 1e-6),
      median / MAX (self->usual_median, 0.02));
  /* A blank frame is no cut, yet has its own presence at once. */
  self->share =
      (meter->cuts.is_blank ? MIN (presence, self->presence) : self->presence) *
      MIN (kept / FADE_START, 1);
}

void
lfx_threshold_meter_update (LfxThresholdMeter *self,
    const LfxFrameParams *frame, const LfxMeter *meter, const LfxLight *lights,
    gint n_lights, gboolean afresh)
{
  const gdouble decay = afresh ? 0 : lfx_frame_decay (frame, THRESHOLD_TIME);
  LfxLumaHistogram scene = { 0 }, lit = { 0 };

  for (gint i = 0; i < LFX_GRID_CELLS; i++) {
    lfx_luma_histogram_add (&scene, meter->luma[i], meter->weight[i]);
    lfx_luma_histogram_add (&lit, meter->luma[i],
        meter->weight[i] *
            lit_share (frame, lights, n_lights, i % LFX_GRID_COLUMNS,
                i / LFX_GRID_COLUMNS));
  }

  /* Where lamps are few, the brightest seventh is mostly the dark around them.
   */
  const float median = lfx_luma_histogram_top (&lit, 0.5f),
              peak = lfx_luma_histogram_top (&lit, 0.001f);
  const float least = lfx_lerp (median, peak, 0.1f);
  const float high = lfx_max (lfx_luma_histogram_top (&lit, 0.01f),
      lfx_lerp (median, peak, 0.3f));
  /* A tracked lamp shines, though something smaller may be brighter. */
  const float dimmest = lfx_rays_follows_scene (lfx_rays_params (frame))
      ? lfx_max (find_lamp_luma (frame, meter, lights, n_lights), least)
      : high;
  const float low = lfx_min (0.94f * lfx_min (dimmest, high) - 0.02f,
      lfx_max (lfx_luma_histogram_top (&lit, 0.14f), least));

  const gdouble lag = MAX_LAG * (high - low);
  self->low = low + CLAMP ((self->low - low) * decay, -lag, lag);
  self->high = high + CLAMP ((self->high - high) * decay, -lag, lag);
  update_share (self, lfx_rays_params (frame), meter, &scene, decay);
}
