/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/exposure.h"

#define THRESHOLD_TIME 0.6
#define N_BINS 256

#define GAIN_TIME 0.4
#define MIN_GAIN 0.25
#define MAX_GAIN 40
#define VISIBLE_LIGHT 0.048
/* The gain hurries when the visible light would change by more e-folds a second
 * than this, or holds back to a share of its goal. */
#define MAX_SWELL 0.6
#define HELD_BACK 0.6

typedef struct {
  float bins[N_BINS + 1], total;
} Histogram;

/* Shared between two bins, so that quantiles move smoothly. */
static void
count (Histogram *histogram, float luma, float weight)
{
  const float at = lfx_min (luma, 1) * (N_BINS - 1);
  const gint bin = (gint) at;

  histogram->bins[bin] += weight * ((float) bin + 1 - at);
  histogram->bins[bin + 1] += weight * (at - (float) bin);
  histogram->total += weight;
}

/* The luma that @share of the weight is above. */
static float
brightest (const Histogram *histogram, float share)
{
  float rest = share * histogram->total;

  for (gint bin = N_BINS - 1; bin > 0; bin--) {
    if (histogram->bins[bin] > rest)
      return ((float) bin + 0.5f - rest / histogram->bins[bin]) / (N_BINS - 1);
    rest -= histogram->bins[bin];
  }
  return 0;
}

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

void
lfx_threshold_meter_update (LfxThresholdMeter *self,
    const LfxFrameParams *frame, const LfxMeter *meter, const LfxLight *lights,
    gint n_lights, gboolean afresh)
{
  const gdouble decay = afresh ? 0 : lfx_frame_decay (frame, THRESHOLD_TIME);
  Histogram scene = { 0 }, lit = { 0 };

  for (gint i = 0; i < LFX_GRID_CELLS; i++) {
    count (&scene, meter->luma[i], meter->weight[i]);
    count (&lit, meter->luma[i],
        meter->weight[i] *
            lit_share (frame, lights, n_lights, i % LFX_GRID_COLUMNS,
                i / LFX_GRID_COLUMNS));
  }

  const float top = brightest (&scene, 0.001f);
  const float contrast = (top - brightest (&scene, 0.98f)) / (top + 0.1f);
  const float presence = lfx_ramp (0.18f, 0.36f, contrast);

  /* Where lamps are few, the brightest seventh is mostly the dark around them.
   */
  const float median = brightest (&lit, 0.5f), peak = brightest (&lit, 0.001f);
  const float high =
      lfx_max (brightest (&lit, 0.01f), lfx_lerp (median, peak, 0.3f));
  const float low = lfx_min (high - 0.02f - 0.06f * high,
      lfx_max (brightest (&lit, 0.14f), lfx_lerp (median, peak, 0.1f)));

  self->low = low + (self->low - low) * decay;
  self->high = high + (self->high - high) * decay;
  self->presence = presence + (self->presence - presence) * decay * decay;
}

/* How much a unit of light would show in each cell, as a share of the frame. */
static void
find_room (float *room, const LfxRaysParams *params, const LfxMeter *meter)
{
  const gboolean covers = params->alpha_mode != GODRAYS_ALPHA_KEEP;
  const float total =
      covers ? LFX_GRID_CELLS : lfx_max (meter->total_weight, 1);

  for (gint i = 0; i < LFX_GRID_CELLS; i++) {
    const float luma = lfx_min (meter->luma[i], 1), weight = meter->weight[i];

    room[i] = (weight * (params->blend == GODRAYS_DARKEN ? luma : 1 - luma) +
                  (covers ? 1 - weight : 0)) /
        total;
  }
}

static gdouble
visible_at (const float *rays, const float *room, gdouble gain)
{
  /* A sum for each column lets the loop vectorise. */
  float sums[LFX_GRID_COLUMNS] = { 0 }, sum = 0;

  for (gint row = 0; row < LFX_GRID_CELLS; row += LFX_GRID_COLUMNS) {
    for (gint x = 0; x < LFX_GRID_COLUMNS; x++)
      sums[x] +=
          room[row + x] * godrays_shoulder ((float) gain * rays[row + x]);
  }
  for (gint x = 0; x < LFX_GRID_COLUMNS; x++)
    sum += sums[x];
  return sum;
}

/* The gain from @least to @most that comes nearest to showing @visible. */
static gdouble
solve (const float *rays, const float *room, gdouble visible, gdouble least,
    gdouble most)
{
  while (most > 1.001 * least) {
    const gdouble middle = sqrt (least * most);

    *(visible_at (rays, room, middle) < visible ? &least : &most) = middle;
  }
  return most;
}

void
lfx_intensity_meter_update (LfxIntensityMeter *self,
    const LfxFrameParams *frame, const LfxMeter *meter, const float *rays,
    gdouble share, gboolean afresh)
{
  float room[LFX_GRID_CELLS];

  find_room (room, lfx_rays_params (frame), meter);

  const gdouble goal =
      solve (rays, room, share * VISIBLE_LIGHT, MIN_GAIN, MAX_GAIN);
  if (afresh) {
    self->gain = goal;
  } else {
    const gdouble eased =
        goal * pow (self->gain / goal, lfx_frame_decay (frame, GAIN_TIME));
    const gdouble swell = exp (MAX_SWELL * MIN (frame->elapsed, 10));
    const gdouble visible = visible_at (rays, room, eased);
    const gdouble steady =
        CLAMP (visible, self->visible / swell, self->visible * swell);

    self->gain = steady == visible
        ? eased
        : solve (rays, room, steady, MIN (eased, HELD_BACK * goal),
              MAX (eased, goal));
  }
  self->visible = visible_at (rays, room, self->gain);
}
