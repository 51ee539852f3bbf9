/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/cpu/light-rows.h"

#include "light-rows-kernels.h"
#include "rows-kernels.h"
#include "transmittance-kernels.h"

/* So many rows of cells share the strength of the grain, which is smooth. */
#define GRAIN_ROWS 3

/* Light is rays times early_gain, times a tint as a fraction under a half,
 * times late_gain. */
static void
plan_gains (LfxLightPlan *plan)
{
  const LfxRaysState *state = plan->state;
  const gdouble gain = state->gain * LFX_LEVEL_ONE / plan->rays_one;
  gdouble most = 0;

  for (gint i = 0; i < state->n_lights; i++)
    most = MAX (most, gain * state->lights[i].strength * state->maps[i].peak);
  plan->late_gain = (gint) CLAMP (ceil (most), 1, LFX_MAX_LIGHT_GAIN);
  plan->early_gain = (gint) MAX (ceil (2 * most / plan->late_gain), 2);
  plan->tint_scale =
      (float) (65536 * gain / (plan->early_gain * plan->late_gain));
}

gboolean
lfx_light_plan_prepare (LfxLightPlan *plan, const LfxCpuContext *context,
    const LfxRaysState *state, const LfxRadialBlur *blur)
{
  const LfxRaysParams *params = lfx_rays_params (context->frame);

  plan->context = context;
  plan->state = state;
  plan->cells = blur->cells;
  plan->blur = blur;
  plan->rays_one = lfx_rays_one (context->input.is_deep);
  if (state->is_shaded)
    plan_gains (plan);
  for (gint c = 0; c < 3; c++) {
    if (state->is_shaded)
      plan->gains[c] = params->auto_intensity ? 1 : plan->late_gain;
    else
      plan->gains[c] = state->gain * state->lights[0].strength *
          lfx_color_channel (params->color, c) * LFX_LEVEL_ONE / plan->rays_one;
  }
  return lfx_grain_prepare (&plan->grain, context, plan->cells,
      state->n_lights);
}

/* Else they are the same, or quality=fast has halved an odd side. */
static gboolean
is_doubled (const LfxLightPlan *plan)
{
  return plan->context->frame->width == 2 * plan->cells->frame.width &&
      plan->context->frame->height == 2 * plan->cells->frame.height;
}

static gboolean
is_stretched (const LfxLightPlan *plan)
{
  return lfx_rays_state_is_reduced (plan->state, plan->context->frame) &&
      !is_doubled (plan);
}

static LfxBlend
blend_of (const LfxLightPlan *plan)
{
  static const LfxBlend blends[] = { [GODRAYS_ADD] = LFX_BLEND_ADD,
    [GODRAYS_SCREEN] = LFX_BLEND_SCREEN,
    [GODRAYS_DARKEN] = LFX_BLEND_DARKEN };

  return blends[lfx_rays_params (plan->context->frame)->blend];
}

static gboolean
is_grey (const LfxLightPlan *plan)
{
  const LfxRaysParams *params = lfx_rays_params (plan->context->frame);

  return !plan->state->is_shaded &&
      (!params->color_image || params->color_image->n_planes == 1) &&
      plan->gains[0] == plan->gains[1] && plan->gains[0] == plan->gains[2];
}

static gdouble
find_peak (const LfxLightPlan *plan)
{
  const LfxRaysState *state = plan->state;
  const LfxRaysParams *params = lfx_rays_params (plan->context->frame);
  const gdouble rays = godrays_disc (0, (float) params->feather) *
      MIN (1 + params->shimmer + params->streaks, 2);
  gdouble tint = 0;

  for (gint i = 0; i < state->n_lights; i++)
    tint += state->lights[i].strength * (state->lights[i].is_beams ? 1 : rays) *
        (state->is_shaded ? state->maps[i].peak : 1);
  return params->auto_intensity ? 1 : state->gain * tint;
}

/* With quality=fast the grain is in the cells, so their colours can differ too
 * much for one to serve all four of its pixels. */
static gboolean
has_rough_color (const LfxLightPlan *plan)
{
  const LfxRaysParams *params = lfx_rays_params (plan->context->frame);

  return plan->cells->shift == 0 && !is_grey (plan) &&
      find_peak (plan) * params->noise > 0.4;
}

/* Where the frame's row @y lies among those of the cells. */
static gdouble
cell_row (const LfxLightPlan *plan, gint y)
{
  const gint height = plan->cells->frame.height;
  const LfxLine down = lfx_line_spanning (height, plan->context->frame->height);

  return CLAMP (down.start + y * down.step, 0, height - 1);
}

void
lfx_light_reader_init (LfxLightReader *self, const LfxLightPlan *plan,
    LfxWorker *worker, LfxSpan rows)
{
  const LfxFrameParams *frame = plan->context->frame;
  const LfxImage *image = lfx_rays_params (frame)->color_image;
  const LfxSpan cell_rows = { (gint) cell_row (plan, rows.start),
    (gint) ceil (cell_row (plan, rows.end - 1)) + 1 };

  *self = (LfxLightReader){ plan, cell_rows.start };
  for (gint i = 0; i < plan->state->n_lights; i++) {
    self->lights[i].rays = plan->state->lights[i].is_beams
        ? (LfxPlane){ lfx_worker_take (worker, plan->cells->frame.width,
              sizeof (guint16)) }
        : lfx_radial_blur_take_rows (plan->blur, i, cell_rows, worker);
    for (gint k = 0; k < 2 && plan->state->is_shaded; k++)
      self->lights[i].nodes[k] =
          lfx_row_take (worker, plan->cells->frame.width);
  }
  for (gint i = 0; i < 2; i++) {
    self->scratch_rows[i] = lfx_row_take (worker, plan->cells->frame.width);
    if (is_stretched (plan))
      self->enlarged[i] = lfx_row_take (worker, frame->width);
  }
  if (is_doubled (plan)) {
    lfx_cell_light_init (&self->doubled, worker, plan->context, blend_of (plan),
        is_grey (plan), find_peak (plan));
    self->doubled.blends_cells &= !has_rough_color (plan);
    self->next_row = rows.start / 2 - 1;
    self->doubled.grain = self->grain =
        lfx_worker_filled_row (worker, plan->cells->frame.width, 0);
  }
  if (image)
    self->image = lfx_row_take (worker, frame->width);
  self->spare = lfx_worker_row (worker, guint16,
      MAX (MAX (frame->width, LFX_SHADING_MAX_SIDE),
          image ? image->planes[0].width : 0));
  self->zeros = lfx_worker_filled_row (worker, frame->width, 0);
}

/* What stands for 1 in the rays of light @i. Beams are 1 everywhere, which must
 * survive the early gain. */
static gint
one_of (const LfxLightPlan *plan, gint i)
{
  return plan->state->lights[i].is_beams
      ? MIN (plan->rays_one, 0xffff / plan->early_gain)
      : plan->rays_one;
}

/* The rays of light @i in the cells' row @y. They may be changed. */
static guint16 *
rays_of (const LfxLightReader *self, gint i, gint y)
{
  const LfxLightPlan *plan = self->plan;
  guint16 *rays = lfx_plane_row (&self->lights[i].rays, y - self->first_row);

  if (plan->state->lights[i].is_beams)
    lfx_rows_fill (rays, one_of (plan, i),
        lfx_padded (plan->cells->frame.width));
  return rays;
}

static void
add_grain (const LfxLightReader *self, gint i, gint y, guint16 *rays)
{
  if (self->plan->cells->shift == 0)
    lfx_grain_take (&self->plan->grain, i, y, rays);
}

static void
read_image (const LfxLightReader *self, const LfxImage *image, gint y)
{
  const LfxFrameParams *cells = &self->plan->cells->frame;

  for (gint c = 0; c < image->n_planes; c++) {
    const LfxPlane *plane = &image->planes[c];
    const LfxLine down = lfx_line_spanning (plane->height, cells->height);

    lfx_resample_plane (self->image.channel[c], cells->width, plane,
        lfx_line_spanning (plane->width, cells->width),
        down.start + y * down.step, FALSE, self->spare);
  }
}

/* @rays, or in @room their product with channel @c of the colour image. */
static const guint16 *
filter_by_image (const LfxLightReader *self, const guint16 *rays, gint c,
    guint16 *room)
{
  const LfxFrameParams *cells = &self->plan->cells->frame;
  const LfxImage *image = lfx_rays_params (cells)->color_image;

  if (!image)
    return rays;
  lfx_transmittance_weigh_by_levels (room, rays,
      self->image.channel[c % image->n_planes], lfx_padded (cells->width));
  return room;
}

/* Row @row of the shading map of light @i, a word to a cell. */
static guint16 *const *
stretch_nodes (LfxLightReader *self, gint i, gint row)
{
  const LfxLightPlan *plan = self->plan;
  const LfxShadingMap *map = &plan->state->maps[i];
  const gint width = plan->cells->frame.width;
  const gdouble step = (gdouble) (map->columns - 1) / width;
  const float tint = plan->tint_scale *
      (float) (plan->state->lights[i].strength * plan->rays_one /
          one_of (plan, i));
  const float (*nodes)[4] = map->nodes + (gssize) row * map->columns;
  guint16 *const *out = self->lights[i].nodes[row % 2].channel;

  if (!lfx_row_cache_renew (&self->lights[i].node_cache, row))
    return out;
  for (gint c = 0; c < 4; c++) {
    const float scale = c < 3 ? tint : (float) plan->rays_one;

    for (gint x = 0; x < map->columns; x++)
      self->spare[x] =
          (guint16) (gint) lfx_min (scale * nodes[x][c] + 0.5f, G_MAXINT16);
    lfx_resample_words (out[c], width, (LfxSpan){ 0, width }, self->spare,
        map->columns, (LfxLine){ step / 2, step });
  }
  return out;
}

/* Adds light @i to the first three channels of @out. */
static void
shade (LfxLightReader *self, gint i, gint y, const LfxRow *out)
{
  const LfxLightPlan *plan = self->plan;
  const LfxFrameParams *cells = &plan->cells->frame;
  const gint n = lfx_padded (cells->width);
  const gdouble at =
      (y + 0.5) * (plan->state->maps[i].rows - 1) / cells->height;
  const gint from_lower = lfx_fraction (at - floor (at));
  const gint from_upper = lfx_fraction (floor (at) + 1 - at);
  guint16 *const *upper = stretch_nodes (self, i, (gint) at);
  guint16 *const *lower = stretch_nodes (self, i, (gint) at + 1);
  const gboolean exposes =
      lfx_rays_params (cells)->auto_intensity && i == plan->state->n_lights - 1;
  guint16 *shafts = rays_of (self, i, y);

  lfx_light_rows_take_haze (shafts, upper[3], lower[3], from_upper, from_lower,
      0xffff / plan->early_gain, plan->early_gain, n);
  add_grain (self, i, y, shafts);
  for (gint c = 0; c < 3; c++) {
    const guint16 *earlier = i > 0 ? out->channel[c] : self->zeros;
    const guint16 *filtered = filter_by_image (self, shafts, c, self->spare);

    if (exposes)
      lfx_light_rows_expose_tinted (out->channel[c], earlier, filtered,
          upper[c], lower[c], from_upper, from_lower, 0xffff / plan->late_gain,
          plan->late_gain, n);
    else
      lfx_light_rows_add_tinted (out->channel[c], earlier, filtered, upper[c],
          lower[c], from_upper, from_lower, n);
  }
}

/* The red, green and blue of the cells' row @y. */
static const guint16 *const *
read_cells (LfxLightReader *self, gint y)
{
  const LfxRow *out = &self->scratch_rows[y % 2];
  const guint16 **rows = self->cell_rows[y % 2];
  const LfxRaysState *state = self->plan->state;
  const LfxImage *image = lfx_rays_params (&state->canvas)->color_image;

  if (!lfx_row_cache_renew (&self->cell_cache, y))
    return rows;
  if (image)
    read_image (self, image, y);
  if (state->n_lights == 0) {
    rows[0] = rows[1] = rows[2] = self->zeros;
  } else if (state->is_shaded) {
    for (gint i = 0; i < state->n_lights; i++)
      shade (self, i, y, out);
    for (gint c = 0; c < 3; c++)
      rows[c] = out->channel[c];
  } else {
    guint16 *rays = rays_of (self, 0, y);

    add_grain (self, 0, y, rays);
    for (gint c = 0; c < 3; c++)
      rows[c] = filter_by_image (self, rays, c, out->channel[c]);
  }
  return rows;
}

static void
read_stretched (LfxLightReader *self, gint y, const LfxRow *out,
    const guint16 *rows[3])
{
  const gint from = self->plan->cells->frame.width;
  const gint to = self->plan->context->frame->width;
  const gdouble at = cell_row (self->plan, y);
  const guint16 *const *upper = read_cells (self, (gint) at);
  const guint16 *const *lower = read_cells (self, (gint) ceil (at));

  for (gint c = 0; c < 3; c++) {
    if (c > 0 && upper[c] == upper[0]) {
      rows[c] = rows[0];
      continue;
    }
    lfx_light_rows_lerp_light (self->spare, upper[c], lower[c],
        lfx_fraction (at - floor (at)), lfx_padded (from));
    lfx_resample_words (out->channel[c], to, (LfxSpan){ 0, to }, self->spare,
        from, lfx_line_spanning (from, to));
    rows[c] = out->channel[c];
  }
}

static void
seek_doubled (LfxLightReader *self, gint y)
{
  const LfxLightPlan *plan = self->plan;
  LfxCellLight *light = &self->doubled;

  self->next_row = MAX (self->next_row, y / 2 - 1);
  for (; self->next_row <= y / 2 + 1; self->next_row++)
    lfx_cell_light_push (light,
        read_cells (self,
            CLAMP (self->next_row, 0, plan->cells->frame.height - 1)),
        plan->gains);
  for (gint i = 0; i < 2; i++)
    light->random[i] = lfx_grain_random (&plan->grain, y + i);
  if (plan->cells->shift == 0 || plan->grain.strength == 0 ||
      plan->state->n_lights == 0)
    return;

  const gint shared_row = y / 2 - y / 2 % GRAIN_ROWS + GRAIN_ROWS / 2;
  if (lfx_rays_params (plan->context->frame)->auto_intensity)
    lfx_grain_find_shares (&plan->grain, y / 2, light->rows[1].channels[1],
        lfx_cell_light_words_per_level (light), self->grain);
  else if (shared_row != self->grain_row)
    lfx_grain_find_shares (&plan->grain, shared_row, self->zeros, 1,
        self->grain);
  self->grain_row = shared_row;
}

static void
read_strip (LfxLightReader *self, const LfxStrip *strip, LfxLightRows *light)
{
  const LfxLightPlan *plan = self->plan;

  if (is_doubled (plan)) {
    seek_doubled (self, strip->y);
    lfx_cell_light_enlarge (&self->doubled,
        (LfxSpan){ 0, plan->context->frame->width }, light);
    return;
  }

  for (gint i = 0; i < strip->n_rows; i++) {
    if (is_stretched (plan))
      read_stretched (self, strip->y + i, &self->enlarged[i], light->rows[i]);
    else
      memcpy (light->rows[i], read_cells (self, strip->y + i),
          sizeof light->rows[i]);
  }
  memcpy (light->gains, plan->gains, sizeof light->gains);
  light->blend = blend_of (plan);
}

/* Those that no bar covers. */
static LfxSpan
lit_columns (const LfxLightReader *self, const LfxStrip *strip)
{
  const GstVideoRectangle area = self->plan->state->lit_area;

  return strip->y >= area.y && strip->y < area.y + area.h
      ? (LfxSpan){ area.x, area.x + area.w }
      : (LfxSpan){ 0, 0 };
}

void
lfx_light_reader_read (LfxLightReader *self, const LfxStrip *strip,
    LfxLightRows *light)
{
  const LfxSpan lit = lit_columns (self, strip);
  const gint width = self->plan->context->frame->width;

  read_strip (self, strip, light);
  for (gint i = 0; i < 3 * strip->n_rows && lfx_span_length (lit) < width;
       i++) {
    /* The rows are the reader's own. */
    guint16 *row = (guint16 *) light->rows[i / 3][i % 3];

    memset (row, 0, lit.start * sizeof *row);
    memset (row + lit.end, 0, (width - lit.end) * sizeof *row);
  }
}

void
lfx_light_reader_blend (LfxLightReader *self, LfxStrip *strip)
{
  const LfxSpan lit = lit_columns (self, strip);
  LfxLightRows light;

  if (is_doubled (self->plan) &&
      lfx_span_length (lit) == self->plan->context->frame->width) {
    seek_doubled (self, strip->y);
    lfx_strip_blend_cells (strip, &self->doubled);
  } else if (lit.start < lit.end) {
    read_strip (self, strip, &light);
    lfx_strip_blend_light (strip, lit, &light);
  }
}
