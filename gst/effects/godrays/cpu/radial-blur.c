/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/cpu/radial-blur.h"

#include "dsp/transpose.h"

/* Few enough to stay in the first cache, and to share among threads. */
#define MAX_RAYS_PER_FAN 1024
/* A window of fewer pixels than this is drawn exactly. */
#define EXACT_WINDOW 3.0

static void
prepare_shimmer (LfxWedge *wedge, gboolean sideways,
    const LfxFrameParams *frame, const LfxLight *light)
{
  const LfxRaysParams *params = (const LfxRaysParams *) frame->params;
  const float *phases = light->phases,
              pixel_aspect = (float) lfx_frame_pixel_aspect (frame);

  wedge->shimmers = params->shimmer > 0;
  for (gint i = 0; i < LFX_SHIMMER_SLOPES && wedge->shimmers; i++) {
    float slope = 2.0f * (float) i / (LFX_SHIMMER_SLOPES - 1) - 1,
          outward = (float) wedge->direction;
    float angle = sideways ? atan2f (slope, outward * pixel_aspect)
                           : atan2f (outward, slope * pixel_aspect);

    wedge->shimmer[i] = (guint16) (16383.5f *
        godrays_shimmer (angle, (float) params->shimmer, phases[0], phases[1],
            phases[2], phases[3]));
  }
}

static void
prepare_wedge (LfxRadialBlur *self, gint index, const LfxFrameParams *frame,
    const LfxTransmittance *open)
{
  const LfxRaysParams *params = (const LfxRaysParams *) frame->params;
  const LfxLight *light = self->light;
  const gboolean sideways = index < 2;
  gdouble along = sideways ? light->x : light->y;
  LfxWedge *wedge = &self->wedges[index];

  wedge->open = sideways ? &open->columns : &open->rows;
  wedge->is_deep = open->is_deep;
  wedge->rays = sideways ? &self->columns : &self->rows;
  wedge->direction = index % 2 ? -1 : 1;
  wedge->first_row = (gint) (index % 2 ? floor (along) : ceil (along));
  wedge->first_distance = fabs (wedge->first_row - along);
  wedge->center = sideways ? light->y : light->x;
  wedge->reach_along = pow (sideways ? light->radius_x : light->radius_y, -2);
  wedge->reach_across = pow (sideways ? light->radius_y : light->radius_x, -2);
  wedge->length = params->length;
  wedge->falloff = godrays_falloff ((float) params->feather);
  prepare_shimmer (wedge, sideways, frame, light);
}

/* Adds the fans that cover the frame's part of @steps. */
static void
add_fans (GArray *fans, const LfxWedge *wedge, LfxSpan steps, gint per_slope)
{
  gdouble inner = wedge->first_distance + steps.start,
          outer = wedge->first_distance + steps.end - 1;
  gdouble left = -wedge->center, right = wedge->open->width - 1 - wedge->center;
  gdouble least = MAX (MIN (left / inner, left / outer), -1);
  gdouble most = MIN (MAX (right / inner, right / outer), 1);

  if (least > most)
    return;

  gint first = MAX ((gint) floor (least * per_slope) - 1, -per_slope);
  gint n_rays = MIN ((gint) ceil (most * per_slope) + 1, per_slope) - first;
  gint n_fans = (n_rays + MAX_RAYS_PER_FAN - 1) / MAX_RAYS_PER_FAN;
  for (gint64 i = 0; i < n_fans; i++) {
    LfxRayTile fan = { wedge, steps,
      { first + (gint) (n_rays * i / n_fans),
          first + (gint) (n_rays * (i + 1) / n_fans) },
      per_slope };
    g_array_append_val (fans, fan);
  }
}

/* Rays thin out with distance, so the wedge is cut into bands that each have as
 * many as they need. A band sums its first window anew: short ones allow many.
 */
static void
plan_wedge (GArray *fans, const LfxWedge *wedge)
{
  const gint n_rows = wedge->open->height;
  const gint to_edge = wedge->direction > 0 ? -wedge->first_row
                                            : wedge->first_row - (n_rows - 1);
  const gdouble radius = 1 / sqrt (wedge->reach_along);
  const gdouble shrink = wedge->length > 0.4 ? 0.3 : 0.65;
  const gint first = MAX (to_edge, 0);
  gint end = to_edge + n_rows;

  while (end > first && end * wedge->length > EXACT_WINDOW) {
    gdouble lit = MIN (end, radius);
    gint start = (gint) MAX (lit * shrink, EXACT_WINDOW / wedge->length);

    start = CLAMP (start, first, end - 1);
    add_fans (fans, wedge, (LfxSpan){ start, end },
        (gint) ceil (
            MAX (lit, 16) * lfx_light_ray_density (lit * wedge->length)));
    end = start;
  }
  for (; end > first; end -= LFX_BAND_ROWS) {
    LfxRayTile fan = { wedge, { MAX (end - LFX_BAND_ROWS, first), end } };
    g_array_append_val (fans, fan);
  }
}

static gint
longest_first (gconstpointer a, gconstpointer b)
{
  const LfxSpan *first = &((const LfxRayTile *) a)->steps,
                *second = &((const LfxRayTile *) b)->steps;

  return (second->end - second->start) - (first->end - first->start);
}

static void
draw_fan (gconstpointer fans, gint index, LfxWorker *worker)
{
  lfx_ray_tile_draw ((const LfxRayTile *) fans + index, worker);
}

gboolean
lfx_radial_blur_cast (LfxRadialBlur *self, const LfxCpuContext *context,
    const LfxLight *light, const LfxTransmittance *open)
{
  const LfxFrameParams *frame = context->frame;

  self->light = light;
  if (!lfx_plane_reserve (&self->rows, context->owner, frame->width,
          frame->height, sizeof (guint16)) ||
      !lfx_plane_reserve (&self->columns, context->owner, frame->height,
          frame->width, sizeof (guint16)))
    return FALSE;
  if (!self->fans)
    self->fans = g_array_new (FALSE, FALSE, sizeof (LfxRayTile));

  g_array_set_size (self->fans, 0);
  for (gint i = 0; i < 4; i++) {
    prepare_wedge (self, i, frame, open);
    plan_wedge (self->fans, &self->wedges[i]);
  }
  g_array_sort (self->fans, longest_first);
  lfx_workers_run (context->workers, (gint) self->fans->len, draw_fan,
      self->fans->data);
  return TRUE;
}

void
lfx_radial_blur_release (LfxRadialBlur *self)
{
  g_clear_pointer (&self->fans, g_array_unref);
}

/* The pixels of row @y that the wedges above and below hold. */
static LfxSpan
upright_span (const LfxRadialBlur *self, gint y)
{
  gdouble distance = fabs (y - self->light->y);

  return lfx_pixels_between (self->light->x - distance,
      self->light->x + distance, self->rows.width);
}

LfxPlane
lfx_radial_blur_take_band (const LfxRadialBlur *self, gint band,
    LfxWorker *worker)
{
  const gint width = self->rows.width;
  const LfxSpan rows = lfx_band_rows (band, self->rows.height);
  LfxPlane out = { lfx_worker_take (worker, self->rows.stride * LFX_BAND_ROWS,
                       1),
    self->rows.stride };
  gint nearest =
      (gint) CLAMP (round (self->light->y), rows.start, rows.end - 1);
  LfxSpan narrowest = upright_span (self, nearest);
  const LfxSpan sides[2] = { { 0, narrowest.start },
    { narrowest.end & ~15, width } };

  for (gint i = 0; i < 2; i++)
    lfx_transpose_kernels (worker->target)
        ->words ((guint8 *) ((guint16 *) out.data + sides[i].start), out.stride,
            (guint8 *) ((guint16 *) lfx_plane_row (&self->columns,
                            sides[i].start) +
                rows.start),
            self->columns.stride, LFX_BAND_ROWS, sides[i].end - sides[i].start);

  for (gint y = rows.start; y < rows.end; y++) {
    LfxSpan span = upright_span (self, y);

    memcpy ((guint16 *) lfx_plane_row (&out, y - rows.start) + span.start,
        (guint16 *) lfx_plane_row (&self->rows, y) + span.start,
        (span.end - span.start) * sizeof (guint16));
  }
  return out;
}
