/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/cpu/radial-blur.h"

#include "dsp/transpose.h"

#include <string.h>

/* Few enough to stay in the first cache, and to share among threads. */
#define MAX_RAYS_PER_TILE 1024
/* A window of fewer pixels than this is drawn exactly. */
#define EXACT_WINDOW 3.0
/* For a quarter of the circle. Parallel rays have it all in one wedge. */
#define PATTERN_SLOPES 513

/* The slopes that meet the canvas in @steps. There are none if @least is more.
 */
static void
find_slopes (const LfxWedge *wedge, LfxSpan steps, gdouble *least,
    gdouble *most)
{
  const gdouble inner = wedge->first_distance + steps.start;
  const gdouble outer = wedge->first_distance + steps.end - 1;
  const gdouble left = -wedge->center;
  const gdouble right = wedge->rays->width - 1 - wedge->center;

  *least = MAX (MIN (left / inner, left / outer), -1);
  *most = MIN (MAX (right / inner, right / outer), 1);
}

static guint16
pattern_level (float factor)
{
  return (guint16) lfx_min (LFX_LEVEL_ONE * factor + 0.5f, G_MAXINT16);
}

typedef struct {
  float bearing, streaks;
} Slope;

/* What stands still of the pattern is kept. Returns NULL without the memory. */
static const Slope *
find_still_pattern (LfxKeyedPlane *kept, LfxPlaneOwner *owner,
    const LfxWedge *wedge, gboolean sideways, const LfxFrameParams *canvas,
    const LfxLight *light)
{
  const LfxRaysParams *params = lfx_rays_params (canvas);
  const float pixel_aspect = (float) lfx_frame_pixel_aspect (canvas);
  const float along = (float) wedge->direction;
  const LfxPlaneKey key = { { wedge->slopes.start, wedge->slopes.step,
      pixel_aspect, light->heading[0], light->heading[1], light->magnification,
      light->streak_key, params->streaks } };
  const gboolean is_new = lfx_keyed_plane_renew (kept, owner, wedge->n_slopes,
      LFX_SINGLE_ROW, sizeof (Slope), key);
  Slope *slopes = (Slope *) kept->plane.data;

  for (gint i = 0; is_new && i < wedge->n_slopes; i++) {
    const float across = (float) (wedge->slopes.start + i * wedge->slopes.step);
    const float bearing = lfx_light_bearing (light,
        (sideways ? along : across) * pixel_aspect, sideways ? across : along);

    slopes[i] = (Slope){ bearing, lfx_light_streaks (light, params, bearing) };
  }
  return slopes;
}

static void
prepare_pattern (LfxWedge *wedge, LfxRadialBlur *self, LfxPlaneOwner *owner,
    gint index, LfxSpan steps)
{
  const LfxFrameParams *canvas = &self->cells->frame;
  const LfxLight *light = &self->cells->lights[self->last];
  const LfxRaysParams *params = lfx_rays_params (canvas);
  gdouble least = -1, most = 1;

  if (light->is_parallel)
    find_slopes (wedge, steps, &least, &most);
  if (least > most || (params->shimmer == 0 && params->streaks == 0))
    return;

  wedge->has_streaks = params->streaks > 0;
  wedge->n_slopes =
      light->is_parallel ? LFX_MAX_PATTERN_SLOPES : PATTERN_SLOPES;
  if (params->quality == LFX_QUALITY_FAST)
    wedge->n_slopes = wedge->n_slopes / 2 + 1;
  wedge->slopes =
      (LfxLine){ least, MAX (most - least, 1e-9) / (wedge->n_slopes - 1) };

  const Slope *slopes = find_still_pattern (&self->patterns[self->last][index],
      owner, wedge, index < 2, canvas, light);
  for (gint i = 0; slopes && i < wedge->n_slopes; i++) {
    const float shimmer = lfx_light_shimmer (light, params, slopes[i].bearing);

    wedge->inner[i] = pattern_level (shimmer);
    wedge->outer[i] =
        pattern_level (godrays_pattern (shimmer, slopes[i].streaks, 1));
  }
}

/* Returns the steps that lie in the canvas. */
static LfxSpan
prepare_wedge (LfxWedge *wedge, const LfxRadialBlur *self, gint index,
    const LfxTransmittance *open)
{
  const LfxFrameParams *canvas = &self->cells->frame;
  const LfxRaysParams *params = lfx_rays_params (canvas);
  const LfxLight *light = &self->cells->lights[self->last];
  const gboolean sideways = index < 2;
  const gdouble along = sideways ? light->x : light->y;

  wedge->open = sideways ? &open->columns : &open->rows;
  wedge->is_deep = open->is_deep;
  wedge->rays = sideways ? &self->columns : &self->rows[self->last];
  wedge->shift = self->cells->shift;
  wedge->direction = index % 2 ? -1 : 1;
  wedge->first_row = (gint) (index % 2 ? floor (along) : ceil (along));
  wedge->first_distance = fabs (wedge->first_row - along);
  wedge->center = sideways ? light->y : light->x;
  wedge->area_along = pow (sideways ? light->radius_x : light->radius_y, -2);
  wedge->area_across = pow (sideways ? light->radius_y : light->radius_x, -2);
  wedge->length = light->length;
  wedge->falloff = godrays_falloff ((float) params->feather);
  wedge->core_area = pow (GODRAYS_CORE * canvas->height / light->radius_y, 2);
  wedge->definition = lfx_fraction (params->definition);
  wedge->n_slopes = 0;
  wedge->has_streaks = FALSE;

  const gint n_rows = wedge->open->height;
  const gint to_edge = wedge->direction > 0 ? -wedge->first_row
                                            : wedge->first_row - (n_rows - 1);
  const LfxSpan steps = { MAX (to_edge, 0), to_edge + n_rows };

  wedge->first_open_step = light->is_parallel ? to_edge : -1;
  return steps;
}

/* Adds the tiles that cover the canvas's part of @steps. */
static void
add_tiles (GArray *tiles, const LfxWedge *wedge, LfxSpan steps, gint per_slope)
{
  gdouble least, most;

  find_slopes (wedge, steps, &least, &most);
  if (least > most)
    return;

  gint first = MAX ((gint) floor (least * per_slope) - 1, -per_slope);
  gint n_rays = MIN ((gint) ceil (most * per_slope) + 1, per_slope) - first;
  gint n_tiles = (n_rays + MAX_RAYS_PER_TILE - 1) / MAX_RAYS_PER_TILE;
  for (gint64 i = 0; i < n_tiles; i++) {
    LfxRayTile tile = { wedge, steps,
      { first + (gint) (n_rays * i / n_tiles),
          first + (gint) (n_rays * (i + 1) / n_tiles) },
      per_slope };
    g_array_append_val (tiles, tile);
  }
}

/* Rays thin out with distance, so the wedge is cut into bands that each have as
 * many as they need. A band sums its first window anew: short ones allow many.
 */
static void
plan_wedge (GArray *tiles, const LfxWedge *wedge, LfxSpan steps,
    const LfxLight *light)
{
  const gdouble radius = 1 / sqrt (wedge->area_along);
  const gdouble shrink = wedge->length > 0.4 ? 0.3 : 0.65;
  const gint cell = 1 << wedge->shift;
  gint end = steps.end;

  while (end > steps.start && end * wedge->length > EXACT_WINDOW) {
    gdouble lit = MIN (end, radius);
    gint start = (gint) MAX (lit * shrink, EXACT_WINDOW / wedge->length);

    start = CLAMP (start, steps.start, end - 1);
    add_tiles (tiles, wedge, (LfxSpan){ start, end },
        (gint) ceil (MAX (lit * cell, 16) *
            lfx_light_ray_density (light, lit * cell * wedge->length)));
    end = start;
  }
  for (; end > steps.start; end -= LFX_BAND_ROWS) {
    LfxRayTile tile = { wedge,
      { MAX (end - LFX_BAND_ROWS, steps.start), end } };
    g_array_append_val (tiles, tile);
  }
}

static gint
longest_first (gconstpointer a, gconstpointer b)
{
  return lfx_span_length (((const LfxRayTile *) b)->steps) -
      lfx_span_length (((const LfxRayTile *) a)->steps);
}

static void
draw_tile (gconstpointer tiles, gint index, LfxWorker *worker)
{
  lfx_ray_tile_draw ((const LfxRayTile *) tiles + index, worker);
}

static void
cast_last (LfxRadialBlur *self, const LfxCpuContext *context,
    const LfxShadingMap *map, const LfxTransmittance *open)
{
  g_autoptr (GArray) tiles =
      g_array_sized_new (FALSE, FALSE, sizeof (LfxRayTile), 64);
  LfxWedge wedges[4];

  for (gint i = 0; i < 4; i++) {
    const LfxSpan steps = prepare_wedge (&wedges[i], self, i, open);

    if (steps.start < steps.end)
      prepare_pattern (&wedges[i], self, context->owner, i, steps);
    wedges[i].core =
        (guint16) lrintf (map->core * (float) lfx_rays_one (open->is_deep));
    plan_wedge (tiles, &wedges[i], steps, &self->cells->lights[self->last]);
  }
  g_array_sort (tiles, longest_first);
  if (!context->owner->failed)
    lfx_workers_run (context->workers, (gint) tiles->len, draw_tile,
        tiles->data);
}

/* Frees the plane of columns for the next light. */
static void
join_band (gconstpointer data, gint band, LfxWorker *worker)
{
  const LfxRadialBlur *self = data;
  const LfxPlane *plane = &self->rows[self->last];
  const LfxSpan rows = lfx_band_rows (band, plane->height);
  const LfxPlane joined =
      lfx_radial_blur_take_rows (self, self->last, rows, worker);

  if (lfx_worker_is_ready (worker))
    memcpy (lfx_plane_row (plane, rows.start), joined.data,
        (gsize) plane->stride * lfx_span_length (rows));
}

gboolean
lfx_radial_blur_cast (LfxRadialBlur *self, const LfxCpuContext *context,
    const LfxRaysState *state, const LfxTransmittance *open)
{
  const gint width = self->cells->frame.width,
             height = self->cells->frame.height;

  for (gint i = 0; i < state->n_lights && !state->lights[i].is_beams; i++) {
    if (!lfx_plane_reserve (&self->rows[i], context->owner, width, height,
            sizeof (guint16)) ||
        !lfx_plane_reserve (&self->columns, context->owner, height, width,
            sizeof (guint16)))
      return FALSE;
    if (i > 0)
      lfx_workers_run (context->workers, lfx_count_bands (height), join_band,
          self);
    self->last = i;
    cast_last (self, context, &state->maps[i], open);
  }
  return !context->owner->failed;
}

/* The pixels of row @y that the wedges above and below hold. */
static LfxSpan
vertical_span (const LfxRadialBlur *self, gint y)
{
  const LfxLight *light = &self->cells->lights[self->last];
  const gdouble distance = fabs (y - light->y);

  return lfx_pixels_between (light->x - distance, light->x + distance,
      self->cells->frame.width);
}

LfxPlane
lfx_radial_blur_take_rows (const LfxRadialBlur *self, gint index, LfxSpan rows,
    LfxWorker *worker)
{
  const LfxPlane *plane = &self->rows[index];
  const gint width = plane->width;
  LfxPlane out = { lfx_worker_take (worker,
                       plane->stride * lfx_padded (lfx_span_length (rows)), 1),
    plane->stride };
  gint nearest = (gint) CLAMP (round (self->cells->lights[index].y), rows.start,
      rows.end - 1);
  LfxSpan narrowest = vertical_span (self, nearest);
  const LfxSpan sides[2] = { { 0, narrowest.start },
    { narrowest.end & ~15, width } };

  if (!out.data)
    return out;
  for (gint i = 0; i < 2 && index == self->last; i++)
    lfx_transpose_words ((guint16 *) out.data + sides[i].start, out.stride,
        (guint16 *) lfx_plane_row (&self->columns, sides[i].start) + rows.start,
        self->columns.stride, lfx_span_length (rows),
        lfx_span_length (sides[i]));

  for (gint y = rows.start; y < rows.end; y++) {
    LfxSpan span =
        index == self->last ? vertical_span (self, y) : (LfxSpan){ 0, width };

    memcpy ((guint16 *) lfx_plane_row (&out, y - rows.start) + span.start,
        (guint16 *) lfx_plane_row (plane, y) + span.start,
        lfx_span_length (span) * sizeof (guint16));
  }
  return out;
}
