/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/shading-map.h"

#include <string.h>

#define RAYS LFX_SHADING_RAYS
#define RINGS LFX_SHADING_RINGS

/* Rays with less colour than this take on the whole source's. */
#define FAINT_COLOR 5e-4f

static inline float
brightest_channel (const float *color)
{
  return lfx_max (color[0], lfx_max (color[1], color[2]));
}

void
lfx_shading_map_plan (LfxShadingMap *map, const LfxFrameParams *frame)
{
  map->columns = lfx_source_grid_most_columns (frame);
  map->rows = LFX_SHADING_CELLS / map->columns;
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
find_tints (const LfxCoarseRays *polar, const LfxSourceGrid *source)
{
  Palette palette = { .source_share = (float) polar->params->source_color };
  float color[3], peak = 1e-3f;

  lfx_source_grid_find_hue (source, palette.faint);
  for (gint c = 0; c < 3; c++)
    palette.faint[c] *= FAINT_COLOR;
  for (gint ring = 0; ring < RINGS; ring++) {
    find_gradient (polar->params,
        lfx_max (lfx_ring_distance (polar, ring) - (float) polar->light->entry,
            0),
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
locate (const LfxCoarseRays *polar, LfxPlaces *restrict places, gint n,
    float first_u, float step_u, float v)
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

    lfx_places_set (places, i, lfx_min (lfx_max (ring, 0), RINGS - 1.001f),
        lfx_min (lfx_max (ray, 0), RAYS - 0.001f), RINGS);
  }
}

static void
fill_map (const LfxCoarseRays *polar, LfxShadingMap *map)
{
  LfxCell *node = (LfxCell *) map->nodes;
  LfxPlaces at;

  for (gint row = 0; row < map->rows; row++) {
    locate (polar, &at, map->columns, 0, 1 / (float) (map->columns - 1),
        (float) row / (float) (map->rows - 1));
    for (gint i = 0; i < map->columns; i++)
      *node++ = lfx_places_interpolate (polar->scratch->points, RINGS, &at, i);
  }
}

static void
add_brightness (const LfxCoarseRays *polar, float *brightness)
{
  LfxPlaces at;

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
  LfxCoarseRays polar;

  lfx_coarse_rays_gather (&polar, frame, light, source, scratch);
  map->core = polar.core[3];
  map->peak = find_tints (&polar, source);
  memcpy (scratch->points[RAYS], scratch->points[0], sizeof scratch->points[0]);
  memcpy (scratch->rays[RAYS], scratch->rays[0], sizeof scratch->rays[0]);

  lfx_shading_map_plan (map, frame);
  fill_map (&polar, map);
  if (brightness)
    add_brightness (&polar, brightness);
}
