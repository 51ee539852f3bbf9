/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "scene/auto-gain.h"

#define MIN_GAIN 0.25

/* The highlights are the brightest cells, up to this share of the scene. */
#define HIGHLIGHT_SHARE 0.2f
#define N_BINS 64
/* In means of the scene. Fog or a bare wall is a mid-tone, not a highlight. */
#define LEAST_HIGHLIGHTS 1.45

float
lfx_scene_luma (const LfxMeter *meter)
{
  float limit = 1, mean = 0;

  for (gint round = 0; round < 4; round++) {
    mean = lfx_meter_mean (meter, limit);
    limit = LFX_LAMP_LIMIT * mean;
    if (limit >= 1)
      break;
  }
  return mean;
}

/* From 1 in the middle of a side of @n cells to 0 at its ends. */
static inline float
centrality (gint cell, gint n)
{
  const float offset = (float) (2 * cell + 1) / (float) n - 1;

  return 1 - offset * offset;
}

/* The middle counts most, since that is what a lens shows. Returns the
 * highlights' mean luma, where @luma is the scene's. */
static float
find_highlights (const LfxMeter *meter, float luma)
{
  const float limit = lfx_min (LFX_LAMP_LIMIT * luma, 1);
  float weights[N_BINS] = { 0 }, sums[N_BINS] = { 0 }, total = 0, sum = 0;

  if (limit < 1e-6f)
    return 0;

  const float bins_per_luma = (N_BINS - 1) / limit;
  for (gint i = 0; i < LFX_GRID_CELLS; i++) {
    const float across = centrality (i % LFX_GRID_COLUMNS, LFX_GRID_COLUMNS);
    const float weight = meter->weight[i] * across * across *
        centrality (i / LFX_GRID_COLUMNS, LFX_GRID_ROWS);
    const float cell = lfx_min (meter->luma[i], limit);
    const gint bin = (gint) (cell * bins_per_luma);

    weights[bin] += weight;
    sums[bin] += weight * cell;
    total += weight;
  }

  float left = HIGHLIGHT_SHARE * total;
  for (gint bin = N_BINS - 1; bin >= 0 && left > 0; bin--) {
    sum += sums[bin] * (weights[bin] > left ? left / weights[bin] : 1);
    left -= weights[bin];
  }
  return sum / (HIGHLIGHT_SHARE * total);
}

static gdouble
follow_freely (LfxAutoGain *self, const LfxAutoGainParams *params,
    const LfxFrameParams *frame, const LfxMeter *meter, gdouble goal)
{
  /* Following a black leader or a cut to black would blind the next scene. */
  const gboolean holds = meter->is_black;
  gdouble gain = goal;

  if (self->gain > 0)
    gain += (self->gain - gain) *
        (holds ? 1 : lfx_frame_decay (frame, params->time));
  gain = MIN (gain, params->max);
  if (!holds)
    self->gain = gain;
  return gain;
}

gdouble
lfx_auto_gain_advance (LfxAutoGain *self, const LfxAutoGainParams *params,
    const LfxFrameParams *frame, const LfxMeter *meter)
{
  if (frame->restart || !params->enabled)
    self->gain = 0;
  if (self->gate.running && (self->gain == 0 || !params->gate))
    self->gate = (LfxGainGate){ 0 };
  if (!params->enabled)
    return 1;

  const float luma = lfx_scene_luma (meter);
  const float highlights =
      params->gate || params->peak > 0 ? find_highlights (meter, luma) : luma;
  const gdouble level =
      luma + params->peak * (MAX (highlights, LEAST_HIGHLIGHTS * luma) - luma);
  const gdouble goal =
      CLAMP (params->target / fmax (level, 1e-6), MIN_GAIN, params->max);

  if (!params->gate)
    return follow_freely (self, params, frame, meter, goal);

  const gdouble gain = lfx_gain_gate_advance (&self->gate, frame, meter,
      &(LfxGainGoal){ luma, highlights, goal, params->time, self->gain });
  self->gain = MIN (gain, params->max);
  return self->gain;
}
