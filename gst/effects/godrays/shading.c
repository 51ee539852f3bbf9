/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/shading.h"

#include <string.h>

#define RAYS LFX_SHADING_RAYS
#define RINGS LFX_SHADING_RINGS

/* Haze is the rays blurred around the light by this many degrees. */
#define HAZE_SIGMA 10
#define HAZE_TAPS (3 * HAZE_SIGMA * RAYS / 360)

#define MAX_STEPS 4

/* Rays with less colour than this take on the whole source's. */
#define FAINT_COLOR 5e-4f

typedef float Cell __attribute__ ((vector_size (16), aligned (4), may_alias));

/* A light's polar grid. Distances are in frame heights. */
typedef struct {
  const LfxFrameParams *frame;
  const LfxRaysParams *params;
  const LfxLight *light;
  LfxShadingScratch *scratch;
  float x, y; /* of the light, from the frame's corner */
  float first_ring, ring_spacing;
  float cells_across, cells_down; /* of the source, in a frame height */
  Cell core; /* the source's mean there */
} Polar;

static gint
count_columns (const LfxFrameParams *frame)
{
  return (gint) CLAMP (sqrt (1.0 * LFX_SHADING_CELLS * frame->width /
                           frame->height),
      16, LFX_SHADING_MAX_SIDE);
}

void
lfx_source_grid_plan (LfxSourceGrid *grid, const LfxFrameParams *frame)
{
  const gint columns = count_columns (frame);

  grid->cell_width = (frame->width - 1) / columns + 1;
  grid->cell_height = (frame->height - 1) / (LFX_SHADING_CELLS / columns) + 1;
  grid->columns = (frame->width - 1) / grid->cell_width + 1;
  grid->rows = (frame->height - 1) / grid->cell_height + 1;
  grid->color_step = (grid->cell_height + 2) / 3;
}

static void
plan_rings (Polar *polar)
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

static inline float
ring_distance (const Polar *polar, gint ring)
{
  return polar->first_ring + (float) ring * polar->ring_spacing;
}

/* Positions in a table of cells, ready for interpolation. */
typedef struct {
  gint cells[LFX_SHADING_MAX_SIDE];
  float across[LFX_SHADING_MAX_SIDE], down[LFX_SHADING_MAX_SIDE];
} Places;

/* The cells to the right and below must exist, though they may count for
 * nothing. */
static inline void
set_place (Places *places, gint i, float x, float y, gint columns)
{
  const float column = (float) (gint) x, row = (float) (gint) y;

  places->cells[i] = (gint) (row * (float) columns + column);
  places->across[i] = x - column;
  places->down[i] = y - row;
}

static inline Cell
interpolate (gconstpointer table, gint columns, const Places *places, gint i)
{
  const Cell *at = (const Cell *) table + places->cells[i];
  const Cell upper = at[0] + places->across[i] * (at[1] - at[0]);
  const Cell lower =
      at[columns] + places->across[i] * (at[columns + 1] - at[columns]);

  return upper + places->down[i] * (lower - upper);
}

/* The source's places at distances @first, and @n - 1 times @step more, in a
 * @direction from the light. */
static void
locate_along (const Polar *polar, const LfxSourceGrid *source,
    Places *restrict places, const float direction[2], float first, float step,
    gint n)
{
  const gint columns = source->columns;
  const float right = (float) columns - 1, bottom = (float) source->rows - 1;
  const float x =
      (polar->x + first * direction[0]) * polar->cells_across - 0.5f;
  const float y = (polar->y + first * direction[1]) * polar->cells_down - 0.5f;
  const float dx = step * direction[0] * polar->cells_across;
  const float dy = step * direction[1] * polar->cells_down;

  for (gint i = 0; i < n; i++)
    set_place (places, i, lfx_min (lfx_max (x + (float) i * dx, 0), right),
        lfx_min (lfx_max (y + (float) i * dy, 0), bottom), columns);
}

static void
find_core (Polar *polar, const LfxSourceGrid *source)
{
  const gint n_rays = 24, n_rings = 16;
  const float step = GODRAYS_CORE / (float) n_rings;
  Cell sum = { 0 };
  float total = 0;
  Places at;

  for (gint ray = 0; ray < n_rays; ray++) {
    const float angle = LFX_TAU * (float) ray / (float) n_rays;

    locate_along (polar, source, &at, (float[]){ cosf (angle), sinf (angle) },
        step / 2, step, n_rings);
    for (gint ring = 0; ring < n_rings; ring++) {
      const float distance = ((float) ring + 0.5f) * step;
      const float share =
          godrays_core_share (godrays_outward (distance * distance), 1);

      sum += share * interpolate (source->cells, source->columns, &at, ring);
      total += share;
    }
  }
  polar->core = sum / total;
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
weigh_rings (const Polar *polar, Rings *rings)
{
  const LfxLight *light = polar->light;
  const float radius = (float) (light->radius_y / polar->frame->height);

  /* Steps longer than a cell would make the haze flicker in a pan. */
  rings->n_steps =
      (gint) lfx_min (polar->ring_spacing * polar->cells_down + 1.2f,
          MAX_STEPS);
  rings->n_lit = 1;
  for (gint ring = 0; ring < RINGS; ring++) {
    const float end = ring_distance (polar, ring);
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
sum_ray (const Polar *polar, const LfxSourceGrid *source, const Rings *rings,
    float bearing, Cell sums[RINGS])
{
  const LfxLight *light = polar->light;
  const float turn = bearing / light->magnification;
  const float along = cosf (turn), across = sinf (turn);
  const float direction[2] = { light->heading[0] * along -
        light->heading[1] * across,
    light->heading[1] * along + light->heading[0] * across };
  const float step = polar->ring_spacing / (float) rings->n_steps;
  const gint n = (rings->n_lit - 1) * rings->n_steps;
  float inside[2] = { polar->first_ring, 1e9f }, shares[RINGS * MAX_STEPS];
  Cell sum = { 0 };
  Places at;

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
    Cell part = { 0 };

    for (const gint end = MIN (i + rings->n_steps, n); i < end; i++) {
      if (shares[i] > 0)
        part +=
            shares[i] * interpolate (source->cells, source->columns, &at, i);
    }
    sum += rings->source[ring] * part + rings->core[ring] * polar->core;
    sums[ring] = sum;
  }
}

/* Leaves the mean colour along each ray in points, and the rays in rays. */
static void
gather (const Polar *polar, const LfxSourceGrid *source)
{
  Cell sums[RINGS];
  Rings rings;

  weigh_rings (polar, &rings);
  for (gint ray = 0; ray < RAYS; ray++) {
    const float bearing = LFX_TAU * ((float) ray / RAYS - 0.5f);
    const float shimmer =
        lfx_light_shimmer (polar->light, polar->params, bearing);
    const float streaks =
        lfx_light_streaks (polar->light, polar->params, bearing);
    Cell *points = (Cell *) polar->scratch->points[ray];

    sum_ray (polar, source, &rings, bearing, sums);
    for (gint ring = 1; ring < RINGS; ring++) {
      const gint whole = (gint) rings.start[ring];
      const Cell before = sums[whole] +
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
find_haze (const Polar *polar)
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
            lfx_ramp (0, 0.2f, ring_distance (polar, ring)));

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

static inline float
brightest_channel (const float *color)
{
  return lfx_max (color[0], lfx_max (color[1], color[2]));
}

/* The whole source's hue, or white, at the strength of FAINT_COLOR. */
static void
find_faint_color (const LfxSourceGrid *source, float color[3])
{
  Cell sum = { 1e-6f, 1e-6f, 1e-6f };

  for (gint i = 0; source && i < source->columns * source->rows; i++)
    sum += *(const Cell *) source->cells[i];
  for (gint c = 0; c < 3; c++)
    color[c] =
        FAINT_COLOR * sum[c] / lfx_max (sum[0], lfx_max (sum[1], sum[2]));
}

/* What color, tail-color and reach give at a distance along the rays. */
static void
find_gradient (const LfxRaysParams *params, float distance, float color[3])
{
  const float tail = lfx_color_channel (params->tail_color, 3) *
      lfx_ramp (0.1f, 0.7f, distance);
  const float reach = powf ((lfx_min (distance, 4) + 0.03f) / 0.33f,
      0.4f * (float) params->reach);

  for (gint c = 0; c < 3; c++)
    color[c] = reach *
        lfx_lerp (lfx_color_channel (params->color, c),
            lfx_color_channel (params->tail_color, c), tail);
}

typedef struct {
  float gradient[3][RINGS], faint[3], source_share;
} Palette;

/* Turns the points' colours into tints, and the rays into the brightness that
 * is left of them. */
static void
tint_ray (const Palette *palette, float (*restrict points)[4],
    float *restrict rays)
{
  for (gint ring = 0; ring < RINGS; ring++) {
    const float haze = points[ring][3];
    float hue[3], tint[3];

    for (gint c = 0; c < 3; c++)
      hue[c] = lfx_max (points[ring][c], 0) + palette->faint[c];

    /* Bright sources are pale, so their weakest channel is squared. */
    const float scale = 1 / brightest_channel (hue);
    const float depth = palette->source_share *
        (1 + scale * lfx_min (hue[0], lfx_min (hue[1], hue[2])));
    for (gint c = 0; c < 3; c++) {
      tint[c] = palette->gradient[c][ring] * (1 - depth * (1 - scale * hue[c]));
      points[ring][c] = tint[c];
    }
    /* Storing the whole point lets the loop vectorise. */
    points[ring][3] = lfx_max (haze, 0);
    /* Pure blue shows more than its luma says. */
    rays[ring] = lfx_max (rays[ring] - haze, 0) *
        lfx_max (lfx_luma (tint[0], tint[1], tint[2]),
            0.5f * brightest_channel (tint));
  }
}

/* Returns the highest tint. */
static float
find_tints (const Polar *polar, const LfxSourceGrid *source)
{
  Palette palette = { .source_share = (float) polar->params->source_color };
  float color[3], peak = 1e-3f;

  find_faint_color (source, palette.faint);
  for (gint ring = 0; ring < RINGS; ring++) {
    find_gradient (polar->params,
        lfx_max (ring_distance (polar, ring) - (float) polar->light->entry, 0),
        color);
    peak = lfx_max (peak, brightest_channel (color));
    for (gint c = 0; c < 3; c++)
      palette.gradient[c][ring] = color[c];
  }
  for (gint ray = 0; ray < RAYS; ray++)
    tint_ray (&palette, polar->scratch->points[ray], polar->scratch->rays[ray]);
  return peak;
}

/* Where @n points of a row lie on the grid. The positions are from 0 to 1. */
static void
locate (const Polar *polar, Places *restrict places, gint n, float first_u,
    float step_u, float v)
{
  const LfxLight light = *polar->light;
  const float aspect = (float) polar->frame->aspect, y = v - polar->y;
  const float first = first_u * aspect - polar->x, step = step_u * aspect;
  const float first_ring = polar->first_ring;
  const float per_distance = 1 / polar->ring_spacing;

  for (gint i = 0; i < n; i++) {
    const float x = first + (float) i * step;
    float ray = RAYS * (lfx_light_bearing (&light, x, y) / LFX_TAU + 0.5f);
    float ring = (sqrtf (x * x + y * y) - first_ring) * per_distance;

    set_place (places, i, lfx_min (lfx_max (ring, 0), RINGS - 1.001f),
        lfx_min (lfx_max (ray, 0), RAYS - 0.001f), RINGS);
  }
}

static void
fill_map (const Polar *polar, LfxShadingMap *map)
{
  Cell *node = (Cell *) map->nodes;
  Places at;

  for (gint row = 0; row < map->rows; row++) {
    locate (polar, &at, map->columns, 0, 1 / (float) (map->columns - 1),
        (float) row / (float) (map->rows - 1));
    for (gint i = 0; i < map->columns; i++)
      *node++ = interpolate (polar->scratch->points, RINGS, &at, i);
  }
}

static void
add_brightness (const Polar *polar, float *brightness)
{
  Places at;

  for (gint row = 0; row < LFX_GRID_ROWS; row++) {
    locate (polar, &at, LFX_GRID_COLUMNS, 0.5f / LFX_GRID_COLUMNS,
        1.0f / LFX_GRID_COLUMNS, ((float) row + 0.5f) / LFX_GRID_ROWS);
    for (gint i = 0; i < LFX_GRID_COLUMNS; i++) {
      const float *a = (const float *) polar->scratch->rays + at.cells[i];
      const float *b = a + RINGS;

      *brightness++ += (float) polar->light->strength *
          lfx_lerp (lfx_lerp (a[0], a[1], at.across[i]),
              lfx_lerp (b[0], b[1], at.across[i]), at.down[i]);
    }
  }
}

void
lfx_shading_map_draw (LfxShadingMap *map, const LfxFrameParams *frame,
    const LfxLight *light, const LfxSourceGrid *source,
    LfxShadingScratch *scratch, float *brightness)
{
  Polar polar = { frame, lfx_rays_params (frame), light, scratch,
    (float) ((light->x + 0.5) / frame->width * frame->aspect),
    (float) ((light->y + 0.5) / frame->height) };

  plan_rings (&polar);
  if (source) {
    polar.cells_across =
        (float) (frame->width / frame->aspect / source->cell_width);
    polar.cells_down = (float) frame->height / (float) source->cell_height;
    find_core (&polar, source);
    gather (&polar, source);
    find_haze (&polar);
  } else {
    memset (scratch, 0, sizeof *scratch);
  }
  map->core = polar.core[3];
  map->peak = find_tints (&polar, source);
  memcpy (scratch->points[RAYS], scratch->points[0], sizeof scratch->points[0]);
  memcpy (scratch->rays[RAYS], scratch->rays[0], sizeof scratch->rays[0]);

  map->columns = count_columns (frame);
  map->rows = LFX_SHADING_CELLS / map->columns;
  fill_map (&polar, map);
  if (brightness)
    add_brightness (&polar, brightness);
}
