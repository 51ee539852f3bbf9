/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/coarse-rays.h"

#include <string.h>

#define RAYS LFX_SHADING_RAYS
#define RINGS LFX_SHADING_RINGS

/* Haze is the rays blurred around the light by this many degrees. */
#define HAZE_SIGMA 10
#define HAZE_TAPS (3 * HAZE_SIGMA * RAYS / 360)

#define MAX_STEPS 4

static void
plan_rings (LfxCoarseRays *polar)
{
  const LfxLight *light = polar->light;
  const float half_width = (float) polar->frame->aspect / 2;
  const float across = fabsf (polar->x - half_width);
  const float down = fabsf (polar->y - 0.5f);
  const float nearest =
      hypotf (lfx_max (across - half_width, 0), lfx_max (down - 0.5f, 0));

  polar->first_ring =
      light->is_parallel ? nearest : (1 - (float) light->length) * nearest;
  polar->ring_spacing =
      (hypotf (across + half_width, down + 0.5f) - polar->first_ring) /
      (RINGS - 1);
}

/* The source's places at distances @first, and @n - 1 times @step more, in a
 * @direction from the light. */
static void
locate_along (const LfxCoarseRays *polar, const LfxSourceGrid *source,
    LfxPlaces *restrict places, const float direction[2], float first,
    float step, gint n)
{
  const gint columns = source->columns;
  const float right = (float) columns - 1, bottom = (float) source->rows - 1;
  const float x =
      (polar->x + first * direction[0]) * polar->cells_across - 0.5f;
  const float y = (polar->y + first * direction[1]) * polar->cells_down - 0.5f;
  const float dx = step * direction[0] * polar->cells_across;
  const float dy = step * direction[1] * polar->cells_down;

  for (gint i = 0; i < n; i++)
    lfx_places_set (places, i, lfx_min (lfx_max (x + (float) i * dx, 0), right),
        lfx_min (lfx_max (y + (float) i * dy, 0), bottom), columns);
}

static LfxCell
measure_core (const LfxCoarseRays *polar, const LfxSourceGrid *source)
{
  const gint n_rays = 24, n_rings = 16;
  const float step = GODRAYS_CORE / (float) n_rings;
  LfxCell sum = { 0 };
  float total = 0;
  LfxPlaces at;

  for (gint ray = 0; ray < n_rays; ray++) {
    const float angle = LFX_TAU * (float) ray / (float) n_rays;

    locate_along (polar, source, &at, (float[]){ cosf (angle), sinf (angle) },
        step / 2, step, n_rings);
    for (gint ring = 0; ring < n_rings; ring++) {
      const float distance = ((float) ring + 0.5f) * step;
      const float share =
          godrays_core_share (godrays_outward (distance * distance), 1);

      sum += share *
          lfx_places_interpolate (source->cells, source->columns, &at, ring);
      total += share;
    }
  }
  return sum / total;
}

static void
find_core (LfxCoarseRays *polar, const LfxSourceGrid *source)
{
  LfxCoreMemory *memory = polar->light->core;

  polar->core = memory && memory->is_held ? *(const LfxCell *) memory->cell
                                          : measure_core (polar, source);
  if (memory)
    *(LfxCell *) memory->cell = polar->core;
}

/* What all rays have in common, for each ring. */
typedef struct {
  gint n_lit; /* the rings up to the disc's rim */
  gint n_steps; /* from one ring to the next */
  /* How much it takes of each of those, and of the core's mean. */
  float source[RINGS], core[RINGS];
  float start[RINGS], share[RINGS]; /* of its window, in rings */
  float outward[RINGS];
} Rings;

static void
weigh_rings (const LfxCoarseRays *polar, Rings *rings)
{
  const LfxLight *light = polar->light;
  const float radius = (float) (light->radius_y / polar->frame->height);

  /* Steps longer than a cell would make the haze flicker in a pan. */
  rings->n_steps =
      (gint) lfx_min (polar->ring_spacing * polar->cells_down + 1.2f,
          MAX_STEPS);
  rings->n_lit = 1;
  for (gint ring = 0; ring < RINGS; ring++) {
    const float end = lfx_ring_distance (polar, ring);
    const float middle = end - polar->ring_spacing / 2;
    const float disc = godrays_disc (middle * middle / (radius * radius),
        (float) polar->params->feather);
    const float window =
        lfx_max ((float) light->length * end / polar->ring_spacing, 1);

    rings->core[ring] = disc *
        godrays_core_share (godrays_outward (middle * middle),
            (float) polar->params->definition);
    rings->source[ring] = (disc - rings->core[ring]) / (float) rings->n_steps;
    rings->start[ring] = lfx_max ((float) ring - window, 0);
    rings->share[ring] = 1 / window;
    rings->outward[ring] = godrays_outward (end * end);
    if (disc > 0)
      rings->n_lit = ring + 1;
  }
}

/* Narrows @inside, two distances along a ray, to where one of its coordinates
 * is from 0 to @size. */
static void
clip (float inside[2], float start, float direction, float size)
{
  const float per_unit = 1 / (fabsf (direction) > 1e-9f ? direction : 1e-9f);
  const float a = -start * per_unit, b = (size - start) * per_unit;

  inside[0] = lfx_max (inside[0], lfx_min (a, b));
  inside[1] = lfx_min (inside[1], lfx_max (a, b));
}

/* Sums the source along a ray, up to each ring. */
static void
sum_ray (const LfxCoarseRays *polar, const LfxSourceGrid *source,
    const Rings *rings, float bearing, LfxCell sums[RINGS])
{
  const LfxLight *light = polar->light;
  const float turn = bearing / light->magnification;
  const float along = cosf (turn), across = sinf (turn);
  const float direction[2] = { light->heading[0] * along -
        light->heading[1] * across,
    light->heading[1] * along + light->heading[0] * across };
  const float step = polar->ring_spacing / (float) rings->n_steps;
  const gint n = (rings->n_lit - 1) * rings->n_steps;
  float inside[2] = { polar->first_ring, 1e9f },
        shares[RINGS * MAX_STEPS] = { 0 };
  LfxCell sum = { 0 };
  LfxPlaces at;

  if (light->is_parallel) {
    clip (inside, polar->x, direction[0], (float) polar->frame->aspect);
    clip (inside, polar->y, direction[1], 1);
  }

  const float first = (inside[0] - polar->first_ring) / step;
  const float last = (inside[1] - polar->first_ring) / step;
  for (gint i = 0; i < n; i++)
    shares[i] =
        lfx_max (lfx_min ((float) i + 1, last) - lfx_max ((float) i, first), 0);
  locate_along (polar, source, &at, direction, polar->first_ring + step / 2,
      step, n);

  sums[0] = sum;
  for (gint ring = 1, i = 0; ring < RINGS; ring++) {
    LfxCell part = { 0 };

    for (const gint end = MIN (i + rings->n_steps, n); i < end; i++) {
      if (shares[i] > 0)
        part += shares[i] *
            lfx_places_interpolate (source->cells, source->columns, &at, i);
    }
    sum += rings->source[ring] * part + rings->core[ring] * polar->core;
    sums[ring] = sum;
  }
}

/* Leaves the mean colour along each ray in points, and the rays in rays. */
static void
gather (const LfxCoarseRays *polar, const LfxSourceGrid *source)
{
  LfxCell sums[RINGS];
  Rings rings;

  weigh_rings (polar, &rings);
  for (gint ray = 0; ray < RAYS; ray++) {
    const float bearing = LFX_TAU * ((float) ray / RAYS - 0.5f);
    const float shimmer =
        lfx_light_shimmer (polar->light, polar->params, bearing);
    const float streaks =
        lfx_light_streaks (polar->light, polar->params, bearing);
    LfxCell *points = (LfxCell *) polar->scratch->points[ray];

    sum_ray (polar, source, &rings, bearing, sums);
    for (gint ring = 1; ring < RINGS; ring++) {
      const gint whole = (gint) rings.start[ring];
      const LfxCell before = sums[whole] +
          (rings.start[ring] - (float) whole) * (sums[whole + 1] - sums[whole]);

      points[ring] = rings.share[ring] * (sums[ring] - before);
    }
    points[0] = points[1];
    for (gint ring = 0; ring < RINGS; ring++)
      polar->scratch->rays[ray][ring] = polar->scratch->points[ray][ring][3] *
          godrays_pattern (shimmer, streaks, rings.outward[ring]);
  }
}

/* Puts the haze into the points' last channel. */
static void
find_haze (const LfxCoarseRays *polar)
{
  LfxShadingScratch *scratch = polar->scratch;
  float taps[HAZE_TAPS + 1], shares[RINGS], total = -1;

  for (gint i = 0; i <= HAZE_TAPS; i++) {
    const float sigmas = (float) i * 360 / RAYS / HAZE_SIGMA;

    taps[i] = expf (-0.5f * sigmas * sigmas);
    total += 2 * taps[i];
  }
  taps[0] /= 2;

  /* Some haze stays around the light, which would else be a dark point. */
  for (gint ring = 0; ring < RINGS; ring++)
    shares[ring] = (float) polar->params->definition / total *
        lfx_lerp (0.85f, 0.97f,
            lfx_ramp (0, 0.2f, lfx_ring_distance (polar, ring)));

  /* It is smooth enough to be found for every other ray. */
  for (gint ray = 0; ray < RAYS; ray += 2) {
    float haze[RINGS] = { 0 };

    for (gint i = 0; i <= HAZE_TAPS && shares[0] > 0; i++) {
      const float *before = scratch->rays[(ray + RAYS - i) % RAYS];
      const float *after = scratch->rays[(ray + i) % RAYS];

      for (gint ring = 0; ring < RINGS; ring++)
        haze[ring] += taps[i] * (before[ring] + after[ring]);
    }
    for (gint ring = 0; ring < RINGS; ring++)
      scratch->points[ray][ring][3] = shares[ring] * haze[ring];
  }
  for (gint ray = 1; ray < RAYS; ray += 2) {
    for (gint ring = 0; ring < RINGS; ring++)
      scratch->points[ray][ring][3] =
          (scratch->points[ray - 1][ring][3] +
              scratch->points[(ray + 1) % RAYS][ring][3]) /
          2;
  }
}

void
lfx_coarse_rays_gather (LfxCoarseRays *polar, const LfxFrameParams *frame,
    const LfxLight *light, const LfxSourceGrid *source,
    LfxShadingScratch *scratch)
{
  *polar = (LfxCoarseRays){ frame, lfx_rays_params (frame), light, scratch,
    (float) ((light->x + 0.5) / frame->width * frame->aspect),
    (float) ((light->y + 0.5) / frame->height) };

  plan_rings (polar);
  if (source) {
    polar->cells_across =
        (float) (frame->width / frame->aspect / source->cell_width);
    polar->cells_down = (float) frame->height / (float) source->cell_height;
    find_core (polar, source);
    gather (polar, source);
    find_haze (polar);
  } else {
    memset (scratch, 0, sizeof *scratch);
  }
}
