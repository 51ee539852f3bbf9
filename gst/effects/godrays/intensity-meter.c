/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/intensity-meter.h"

#define GAIN_TIME 0.4
#define MIN_GAIN 0.25
#define MAX_GAIN 60
#define VISIBLE_LIGHT 0.048
/* The gain hurries when the visible light would change by more e-folds a second
 * than this, and may then pass its limit by a factor. */
#define MAX_SWELL 0.6
#define MAX_HURRY 3
/* Rays that come from nothing may start with this share of their light. */
#define FIRST_LIGHT 0.2

/* A scene whose luma has this root mean square gets all the light. A lamp on
 * black still gets this share of its own luma. */
#define LIT_SCENE 0.4f
#define LAMP_SHARE 0.3f

gdouble
lfx_intensity_share_of_scene (const LfxMeter *meter)
{
  float squares[LFX_GRID_COLUMNS] = { 0 }, tops[LFX_GRID_COLUMNS] = { 0 };
  float sum = 0, top = 0;

  for (gint row = 0; row < LFX_GRID_CELLS; row += LFX_GRID_COLUMNS) {
    for (gint x = 0; x < LFX_GRID_COLUMNS; x++) {
      const float luma = meter->luma[row + x], weight = meter->weight[row + x];

      squares[x] += weight * luma * luma;
      tops[x] = lfx_max (tops[x], weight * luma);
    }
  }
  for (gint x = 0; x < LFX_GRID_COLUMNS; x++) {
    sum += squares[x];
    top = lfx_max (top, tops[x]);
  }
  return lfx_min (lfx_max (sqrtf (sum / lfx_max (meter->total_weight, 1e-6f)) /
                          LIT_SCENE,
                      LAMP_SHARE * top),
      1);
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
    const gdouble steady = CLAMP (visible, self->visible / swell,
        MAX (self->visible * swell, FIRST_LIGHT * VISIBLE_LIGHT));

    self->gain = steady == visible
        ? eased
        : solve (rays, room, steady, MIN_GAIN, MAX_HURRY * MAX_GAIN);
  }
  self->visible = visible_at (rays, room, self->gain);
}
