/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/local-gain.h"

#include "effects/nightvision/nightvision.h"

#include <string.h>

#define COLUMNS LFX_GRID_COLUMNS
#define ROWS LFX_GRID_ROWS
#define CELLS LFX_GRID_CELLS

/* These three are in means of the scene. The curve levels off at the first,
 * where a shoulder still shows detail. */
#define CEILING 1.9f
/* Brighter cells are lamps, and bend no line further. */
#define MAX_RATIO 40.0f
/* What the curve takes above this is not given back to the rest. */
#define KEPT_RATIO 3.5f
/* Halos are halved where this share of the cells around is nearly white. */
#define CROWDING 0.05f
/* The weight of a cell that is not scene, which then stands for the mean. */
#define TOKEN_WEIGHT 1e-3f
/* A step in the scene's luma by this factor is a light that is switched. */
#define SWITCH 1.25f

#define RADIUS 6

/* The curve's gain for a luma of @ratio times the scene's. */
static inline float
curve_gain (float ratio)
{
  const float root = sqrtf (1.05f / (ratio + 0.05f));

  const float gain = 0.35f + 0.65f * root * sqrtf (root);
  float height = ratio * gain / CEILING;

  height *= height;
  height *= height;
  return gain / sqrtf (sqrtf (sqrtf (1 + height * height)));
}

/* Contrast under this share of the luma is detail, and over it an edge. Where
 * the curve is level, a fit to it would leave nothing of a floodlit face. */
static inline float
edge_contrast (float ratio)
{
  return 0.14f + 0.5f * lfx_ramp (2, 6, ratio);
}

static inline void
convolve (float *restrict out, const float *restrict in, gssize step, gint n)
{
  /* A Gaussian of 2 cells. */
  static const float taps[RADIUS + 1] = { 0.19967563f, 0.17621312f, 0.12110939f,
    0.06482519f, 0.02702316f, 0.00877313f, 0.00221820f };

  for (gint i = 0; i < n; i++) {
    float sum = taps[0] * in[i];

    for (gint tap = 1; tap <= RADIUS; tap++)
      sum += taps[tap] * (in[i - tap * step] + in[i + tap * step]);
    out[i] = sum;
  }
}

static void
blur (float cells[CELLS])
{
  float row[COLUMNS + 2 * RADIUS], across[(ROWS + 2 * RADIUS) * COLUMNS];

  for (gssize y = -RADIUS; y < ROWS + RADIUS; y++) {
    const float *in = cells + CLAMP (y, 0, ROWS - 1) * COLUMNS;

    for (gint x = 0; x < RADIUS; x++) {
      row[x] = in[0];
      row[RADIUS + COLUMNS + x] = in[COLUMNS - 1];
    }
    memcpy (row + RADIUS, in, COLUMNS * sizeof *in);
    convolve (across + (y + RADIUS) * COLUMNS, row + RADIUS, 1, COLUMNS);
  }
  convolve (cells, across + (gssize) RADIUS * COLUMNS, COLUMNS, CELLS);
}

/* The curve is anchored as slowly as auto-gain moves, or the two would pump
 * against each other on a pan. */
static void
follow_scene (LfxLocalGain *self, const LfxFrameParams *frame,
    const LfxMeter *meter, const LfxAutoGain *auto_gain)
{
  const LfxVisionParams *params = (const LfxVisionParams *) frame->params;
  const float luma = lfx_max (lfx_scene_luma (meter), 0.5f / 255);
  const gboolean is_switched = meter->cuts.is_unsettled &&
      lfx_max (luma, self->luma) > SWITCH * lfx_min (luma, self->luma);
  const gdouble decay = self->exposure > 0 && !is_switched
      ? lfx_meter_decay (meter, frame, params->auto_gain.time)
      : 0;
  const float exposure = 1 / luma;
  float before = 1e-6f, after = 1e-6f;

  for (gint i = 0; i < CELLS; i++) {
    const float ratio = lfx_min (meter->luma[i] * exposure, KEPT_RATIO);

    before += meter->weight[i] * ratio;
    after += meter->weight[i] * ratio * curve_gain (ratio);
  }
  /* Left behind in a fade, the curve would lift all of it as shadow. */
  if (auto_gain->gate.is_light_changing)
    self->exposure *= self->luma / luma;
  self->luma = luma;
  self->exposure = exposure + (self->exposure - exposure) * decay;
  self->level = before / after + (self->level - before / after) * decay;
}

static void
fit_lines (LfxLocalGain *self, const LfxMeter *meter)
{
  const float exposure = (float) self->exposure;
  float *slope = self->maps[LFX_LOCAL_SLOPE],
        *offset = self->maps[LFX_LOCAL_OFFSET];
  /* The weight, and sums over x, the luma, and y, the curve's value. */
  struct {
    float weight[CELLS], x[CELLS], y[CELLS];
  } sums;
  float *xx = slope, *xy = offset;

  for (gint i = 0; i < CELLS; i++) {
    const float weight = lfx_max (meter->weight[i], TOKEN_WEIGHT);
    const float x = meter->weight[i] > 0
        ? lfx_min (meter->luma[i] * exposure, MAX_RATIO)
        : 1;
    const float y = x * curve_gain (x);

    sums.weight[i] = weight;
    sums.x[i] = weight * x;
    sums.y[i] = weight * y;
    xx[i] = weight * x * x;
    xy[i] = weight * x * y;
  }
  blur (sums.weight);
  blur (sums.x);
  blur (sums.y);
  blur (xx);
  blur (xy);

  for (gint i = 0; i < CELLS; i++) {
    const float share = 1 / sums.weight[i];
    const float x = sums.x[i] * share, y = sums.y[i] * share;
    const float edge = edge_contrast (x) * (x + 0.02f), damping = edge * edge;
    const float plain = (y + 1e-4f * curve_gain (0)) / (x + 1e-4f);

    slope[i] = (xy[i] * share - x * y + damping * plain) /
        (xx[i] * share - x * x + damping);
    offset[i] = (y - slope[i] * x) / exposure;
  }
  blur (slope);
  blur (offset);
}

/* A real tube turns itself down under a bright sky, and a white sky is no lamp.
 */
static void
thin_crowded_halos (float *factor, const LfxMeter *meter, float threshold)
{
  for (gint i = 0; i < CELLS; i++)
    factor[i] = meter->weight[i] *
        lfx_ramp (0.5f * threshold, 1.05f * threshold, meter->luma[i]);
  blur (factor);
  blur (factor);
  for (gint i = 0; i < CELLS; i++)
    factor[i] = CROWDING / (CROWDING + factor[i]);
}

void
lfx_local_gain_advance (LfxLocalGain *self, const LfxFrameParams *frame,
    const LfxMeter *meter, const LfxAutoGain *auto_gain)
{
  const LfxVisionParams *params = (const LfxVisionParams *) frame->params;
  /* The curve would hold a title on black down to the level of the black. */
  const float share =
      (float) params->local_gain * lfx_auto_gain_picture (auto_gain);

  follow_scene (self, frame, meter, auto_gain);
  fit_lines (self, meter);
  thin_crowded_halos (self->maps[LFX_LOCAL_HALO], meter,
      (float) params->halo_threshold);

  const float level = (float) self->level;
  for (gint i = 0; i < CELLS; i++) {
    float *slope = &self->maps[LFX_LOCAL_SLOPE][i],
          *offset = &self->maps[LFX_LOCAL_OFFSET][i],
          *halo = &self->maps[LFX_LOCAL_HALO][i];

    *slope = lfx_lerp (1, level * lfx_max (*slope, 0), share);
    *offset = share * level * lfx_max (*offset, 0);
    *halo = lfx_lerp (1, *halo, share);
  }
  self->steepest = lfx_lerp (1, level * curve_gain (0), share);
}

void
lfx_local_gain_make_even (LfxLocalGain *self)
{
  for (gint i = 0; i < CELLS; i++) {
    self->maps[LFX_LOCAL_SLOPE][i] = self->maps[LFX_LOCAL_HALO][i] = 1;
    self->maps[LFX_LOCAL_OFFSET][i] = 0;
  }
  self->steepest = 1;
  self->exposure = 0;
}
