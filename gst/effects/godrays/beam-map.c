/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/beam-map.h"

#include "effects/godrays/coarse-rays.h"

#include <string.h>

/* Both span the half circle that faces the frame's middle. */
#define PATTERN_RAYS 1024
#define SHADOW_RAYS 192
#define SHADOW_RINGS 48

/* The beams' level without auto-intensity, as in a scene of middle grey. */
#define FIXED_LEVEL 0.5
#define HUE_TIME 1.0

/* A fan, in frame heights from the frame's corner. */
typedef struct {
  float x, y, heading[2];
  float nearest, farthest; /* the distances of the frame's pixels */
  /* By the angle from the heading: the three octaves of the pattern, and the
   * cone with its shimmer. */
  float rays[PATTERN_RAYS + 1][4];
  float shadows[SHADOW_RAYS + 1][SHADOW_RINGS + 1];
} Fan;

static void
place_fan (Fan *fan, const LfxFrameParams *frame, const LfxLight *light,
    const gdouble position[2])
{
  const float half_width = (float) frame->aspect / 2;
  const float across = half_width - (float) (position[0] * frame->aspect);
  const float down = 0.5f - (float) position[1];
  const float distance = lfx_max (hypotf (across, down), 0.01f);
  const float aim = atan2f (down, across);
  const float width = lfx_min (0.75f / distance, 0.7f);

  fan->x = half_width - across;
  fan->y = 0.5f - down;
  fan->heading[0] = cosf (aim);
  fan->heading[1] = sinf (aim);
  fan->nearest = hypotf (lfx_max (fabsf (across) - half_width, 0),
      lfx_max (fabsf (down) - 0.5f, 0));
  fan->farthest = hypotf (fabsf (across) + half_width, fabsf (down) + 0.5f);
  for (gint i = 0; i <= PATTERN_RAYS; i++) {
    const float turn = LFX_TAU / 2 * ((float) i / PATTERN_RAYS - 0.5f);
    const float bearing = aim + turn;

    fan->rays[i][0] = 0.5f * godrays_octave (bearing, 57, light->streak_key);
    fan->rays[i][1] = 0.33f * godrays_octave (bearing, 145, light->streak_key);
    fan->rays[i][2] = 0.17f * godrays_octave (bearing, 251, light->streak_key);
    fan->rays[i][3] = lfx_ramp (-2 * width, 0, -fabsf (turn)) *
        lfx_light_shimmer (light, lfx_rays_params (frame), bearing);
  }
}

static float
open_at (const LfxSourceGrid *source, const LfxFrameParams *frame, float x,
    float y)
{
  const float column =
      x * (float) (frame->width / frame->aspect / source->cell_width) - 0.5f;
  const float row =
      y * (float) frame->height / (float) source->cell_height - 0.5f;
  const gint left = (gint) CLAMP (column, 0, (float) source->columns - 1);
  const gint top = (gint) CLAMP (row, 0, (float) source->rows - 1);
  const float across =
      left < source->columns - 1 ? lfx_max (column - (float) left, 0) : 0;
  const float down =
      top < source->rows - 1 ? lfx_max (row - (float) top, 0) : 0;
  const float (*at)[4] = source->cells + (gssize) top * source->columns + left;

  return lfx_lerp (lfx_lerp (at[0][3], at[1][3], across),
      lfx_lerp (at[source->columns][3], at[source->columns + 1][3], across),
      down);
}

/* A ray is as bright as its way is open, beside the most open one as long. So a
 * window in a mask lets through as much as a figure takes away. */
static void
cast_shadows (Fan *fan, const LfxFrameParams *frame,
    const LfxSourceGrid *source)
{
  const float step = (fan->farthest - fan->nearest) / SHADOW_RINGS;
  float most[SHADOW_RINGS + 1] = { 0 };

  for (gint ray = 0; ray <= SHADOW_RAYS; ray++) {
    const float turn = LFX_TAU / 2 * ((float) ray / SHADOW_RAYS - 0.5f);
    const float x =
        fan->heading[0] * cosf (turn) - fan->heading[1] * sinf (turn);
    const float y =
        fan->heading[1] * cosf (turn) + fan->heading[0] * sinf (turn);
    float sum = 0;

    for (gint ring = 0; ring <= SHADOW_RINGS; ring++) {
      const float distance = fan->nearest + (float) ring * step;

      sum +=
          open_at (source, frame, fan->x + distance * x, fan->y + distance * y);
      fan->shadows[ray][ring] = sum / (float) (ring + 1);
      most[ring] = lfx_max (most[ring], fan->shadows[ray][ring]);
    }
  }
  for (gint ray = 0; ray <= SHADOW_RAYS; ray++) {
    for (gint ring = 0; ring <= SHADOW_RINGS; ring++)
      fan->shadows[ray][ring] = lfx_ramp (0.5f, 1,
          fan->shadows[ray][ring] / lfx_max (most[ring], 0.1f));
  }
}

static float
shadow_at (const Fan *fan, float turn, float distance)
{
  const float ray = turn * SHADOW_RAYS;
  const float ring = SHADOW_RINGS *
      CLAMP ((distance - fan->nearest) / (fan->farthest - fan->nearest), 0,
          0.9999f);
  const float *a = &fan->shadows[(gint) ray][(gint) ring],
              *b = a + SHADOW_RINGS + 1;
  const float out = ring - (float) (gint) ring;

  return lfx_lerp (lfx_lerp (a[0], a[1], out), lfx_lerp (b[0], b[1], out),
      ray - (float) (gint) ray);
}

typedef struct {
  float head[3], tail[3];
} Colors;

static void
add_row (float (*restrict nodes)[4], gint n, const Fan *fan, float y,
    float step, const Colors *colors, gboolean has_shadows)
{
  const float span = fan->farthest - fan->nearest;
  float turns[LFX_SHADING_MAX_SIDE], distances[LFX_SHADING_MAX_SIDE];
  float octaves[3][LFX_SHADING_MAX_SIDE], lights[LFX_SHADING_MAX_SIDE];

  for (gint i = 0; i < n; i++) {
    const float x = (float) i * step - fan->x;
    const float turn =
        godrays_bearing (x, y, fan->heading[0], fan->heading[1], 2 / LFX_TAU);

    turns[i] = lfx_min (lfx_max (turn + 0.5f, 0), 0.9999f);
    distances[i] = sqrtf (x * x + y * y);
  }
  for (gint i = 0; i < n; i++) {
    const float at = turns[i] * PATTERN_RAYS;
    const LfxCell *rays = (const LfxCell *) fan->rays + (gint) at;
    const LfxCell ray =
        rays[0] + (at - (float) (gint) at) * (rays[1] - rays[0]);

    for (gint k = 0; k < 3; k++)
      octaves[k][i] = ray[k];
    lights[i] =
        ray[3] * (has_shadows ? shadow_at (fan, turns[i], distances[i]) : 1);
  }
  for (gint i = 0; i < n; i++) {
    /* Near their origin, the finer beams would fall between the nodes. */
    const float pattern = octaves[0][i] * lfx_ramp (0, 0.15f, distances[i]) +
        octaves[1][i] * lfx_ramp (0.1f, 0.4f, distances[i]) +
        octaves[2][i] * lfx_ramp (0.3f, 0.7f, distances[i]);
    const float way = distances[i] - fan->nearest;
    const float light = lights[i] * lfx_ramp (-0.3f, 0.6f, pattern) *
        (1 - lfx_ramp (-0.1f, 0.85f, way / span));
    const float tail = lfx_ramp (0.1f, 0.7f, way);

    for (gint c = 0; c < 3; c++)
      nodes[i][c] += light * lfx_lerp (colors->head[c], colors->tail[c], tail);
  }
}

/* That of the scene's brightest parts, but paler: a sky is bluer than its
 * light.
 */
static void
follow_hue (LfxBeams *beams, const LfxFrameParams *frame,
    const LfxSourceGrid *source)
{
  const float decay =
      beams->has_hue ? (float) lfx_frame_decay (frame, HUE_TIME) : 0;
  const float depth = 0.5f * (float) lfx_rays_params (frame)->source_color;
  float hue[3];

  lfx_source_grid_find_hue (source, hue);
  for (gint c = 0; c < 3; c++)
    beams->hue[c] =
        lfx_lerp (lfx_lerp (1, hue[c], depth), beams->hue[c], decay);
  beams->has_hue = TRUE;
}

void
lfx_beam_map_draw (LfxShadingMap *map, const LfxFrameParams *frame,
    LfxBeams *beams, const LfxLight *light, const LfxSourceGrid *source,
    gboolean is_masked)
{
  const LfxRaysParams *params = lfx_rays_params (frame);
  const gdouble level = params->auto_intensity ? beams->level : FIXED_LEVEL;
  Fan fan;

  lfx_shading_map_plan (map, frame);
  memset (map->nodes, 0, sizeof map->nodes);
  map->core = 0;
  map->peak = 1e-3f;
  follow_hue (beams, frame, source);
  for (gint i = 0; i < beams->n_fans; i++) {
    const float strength = (float) (level * beams->fans[i].strength);
    Colors colors;

    for (gint c = 0; c < 3; c++) {
      const float head = lfx_color_channel (params->color, c);

      colors.head[c] = strength * beams->hue[c] * head;
      colors.tail[c] = strength * beams->hue[c] *
          lfx_lerp (head, lfx_color_channel (params->tail_color, c),
              lfx_color_channel (params->tail_color, 3));
    }
    map->peak += strength * (1 + (float) params->shimmer);
    place_fan (&fan, frame, light, beams->fans[i].position);
    if (is_masked)
      cast_shadows (&fan, frame, source);
    for (gssize row = 0; row < map->rows; row++)
      add_row (map->nodes + row * map->columns, map->columns, &fan,
          (float) row / (float) (map->rows - 1) - fan.y,
          (float) frame->aspect / (float) (map->columns - 1), &colors,
          is_masked);
  }
}
