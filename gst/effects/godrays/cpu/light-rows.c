/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/cpu/light-rows.h"

#include "light-rows-kernels.h"
#include "rows-kernels.h"
#include "transmittance-kernels.h"

static gboolean
prepare_grain (LfxLightPlan *plan)
{
  const LfxCpuContext *context = plan->context;
  const LfxRaysParams *params = lfx_rays_params (context->frame);
  const LfxRaysState *state = plan->state;
  const gint width = state->field.width;
  const gdouble pixel = state->field.aspect / width;
  guint16 losses[256];

  for (guint i = 0; i < 256; i++)
    losses[i] = lfx_fraction (1 - godrays_grain (1, i, (float) params->noise));
  if (!lfx_noise_prepare (&plan->noise, context->owner, params->seed, 1, width,
          losses) ||
      !lfx_plane_reserve (&plan->grain_columns, context->owner, width,
          LFX_MAX_LIGHTS, sizeof (guint16)))
    return FALSE;

  for (gint i = 0; i < state->n_lights; i++) {
    guint16 *columns = lfx_plane_row (&plan->grain_columns, i);

    for (gint x = 0; x < width; x++) {
      float across = (float) ((x - state->lights[i].x) * pixel);

      columns[x] = lfx_fraction (godrays_grain_ramp (across * across));
    }
  }
  return TRUE;
}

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
    const LfxRaysState *state, const LfxRadialBlur *blurs,
    const LfxTransmittance *open)
{
  plan->context = context;
  plan->state = state;
  plan->blurs = blurs;
  plan->rays_one = lfx_rays_one (open->is_deep);
  if (state->is_shaded)
    plan_gains (plan);
  return lfx_rays_params (context->frame)->noise == 0 || prepare_grain (plan);
}

static gboolean
is_reduced (const LfxLightPlan *plan)
{
  return lfx_rays_state_is_reduced (plan->state, plan->context->frame);
}

/* Where the frame's row @y lies among those of the field. */
static gdouble
field_row (const LfxLightPlan *plan, gint y)
{
  const gint height = plan->state->field.height;
  const LfxLine down = lfx_line_spanning (height, plan->context->frame->height);

  return CLAMP (down.start + y * down.step, 0, height - 1);
}

void
lfx_light_reader_init (LfxLightReader *self, const LfxLightPlan *plan,
    LfxWorker *worker, LfxSpan rows)
{
  const LfxFrameParams *frame = plan->context->frame;
  const LfxImage *image = lfx_rays_params (frame)->color_image;
  const LfxSpan field_rows = { (gint) field_row (plan, rows.start),
    (gint) ceil (field_row (plan, rows.end - 1)) + 1 };

  *self = (LfxLightReader){ plan, field_rows.start };
  for (gint i = 0; i < plan->state->n_lights; i++) {
    self->lights[i].rays =
        lfx_radial_blur_take_rows (&plan->blurs[i], field_rows, worker);
    for (gint k = 0; k < 2 && plan->state->is_shaded; k++)
      self->lights[i].nodes[k] =
          lfx_row_take (worker, plan->state->field.width);
  }
  for (gint i = 0; i < 2; i++) {
    self->scratch_rows[i] = lfx_row_take (worker, plan->state->field.width);
    if (is_reduced (plan))
      self->enlarged[i] = lfx_row_take (worker, frame->width);
  }
  if (image)
    self->image = lfx_row_take (worker, frame->width);
  self->spare = lfx_worker_row (worker, guint16,
      MAX (MAX (frame->width, LFX_SHADING_MAX_SIDE),
          image ? image->planes[0].width : 0));
  self->zeros = lfx_worker_filled_row (worker, frame->width, 0);
}

/* The rays of light @i in the field's row @y. They may be changed. */
static guint16 *
rays_of (const LfxLightReader *self, gint i, gint y)
{
  return lfx_plane_row (&self->lights[i].rays, y - self->first_row);
}

static void
add_grain (const LfxLightReader *self, gint i, gint y, guint16 *rays)
{
  const LfxLightPlan *plan = self->plan;
  const LfxFrameParams *field = &plan->state->field;
  const float down = (float) ((y - plan->state->lights[i].y) / field->height);

  if (lfx_rays_params (field)->noise > 0)
    lfx_light_rows_grain (rays, lfx_plane_row (&plan->grain_columns, i),
        lfx_noise_row (&plan->noise, y),
        lfx_fraction (
            godrays_grain_ramp (down * down) - godrays_grain_ramp (0)),
        lfx_padded (field->width));
}

static void
read_image (const LfxLightReader *self, const LfxImage *image, gint y)
{
  const LfxFrameParams *field = &self->plan->state->field;

  for (gint c = 0; c < image->n_planes; c++) {
    const LfxPlane *plane = &image->planes[c];
    const LfxLine down = lfx_line_spanning (plane->height, field->height);

    lfx_resample_plane (self->image.channel[c], field->width, plane,
        lfx_line_spanning (plane->width, field->width),
        down.start + y * down.step, FALSE, self->spare);
  }
}

/* @rays, or in @room their product with channel @c of the colour image. */
static const guint16 *
filter_by_image (const LfxLightReader *self, const guint16 *rays, gint c,
    guint16 *room)
{
  const LfxFrameParams *field = &self->plan->state->field;
  const LfxImage *image = lfx_rays_params (field)->color_image;

  if (!image)
    return rays;
  lfx_transmittance_weigh_by_levels (room, rays,
      self->image.channel[c % image->n_planes], lfx_padded (field->width));
  return room;
}

/* Row @row of the shading map of light @i, at the field's width. */
static guint16 *const *
stretch_nodes (LfxLightReader *self, gint i, gint row)
{
  const LfxLightPlan *plan = self->plan;
  const LfxShadingMap *map = &plan->state->maps[i];
  const gint width = plan->state->field.width;
  const gdouble step = (gdouble) (map->columns - 1) / width;
  const float tint = plan->tint_scale * (float) plan->state->lights[i].strength;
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
  const LfxFrameParams *field = &plan->state->field;
  const gint n = lfx_padded (field->width);
  const gdouble at =
      (y + 0.5) * (plan->state->maps[i].rows - 1) / field->height;
  const gint from_lower = lfx_fraction (at - floor (at));
  const gint from_upper = lfx_fraction (floor (at) + 1 - at);
  guint16 *const *upper = stretch_nodes (self, i, (gint) at);
  guint16 *const *lower = stretch_nodes (self, i, (gint) at + 1);
  const gboolean exposes =
      lfx_rays_params (field)->auto_intensity && i == plan->state->n_lights - 1;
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

/* The red, green and blue of the field's row @y. */
static const guint16 *const *
read_field_row (LfxLightReader *self, gint y)
{
  const LfxRow *out = &self->scratch_rows[y % 2];
  const guint16 **rows = self->field_rows[y % 2];
  const LfxRaysState *state = self->plan->state;
  const LfxImage *image = lfx_rays_params (&state->field)->color_image;

  if (!lfx_row_cache_renew (&self->field_cache, y))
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
widen (const LfxLightReader *self, guint16 *out, guint16 *row)
{
  const gint from = self->plan->state->field.width;
  const gint to = self->plan->context->frame->width;

  row[-1] = row[0];
  row[from] = row[from - 1];
  if (to == 2 * from)
    lfx_rows_enlarge (out, row - 1, row, row + 1, lfx_padded (from));
  else
    lfx_resample_words (out, to, (LfxSpan){ 0, to }, row, from,
        lfx_line_spanning (from, to));
}

static void
read_enlarged (LfxLightReader *self, gint y, const LfxRow *out,
    const guint16 *rows[3])
{
  const gdouble at = field_row (self->plan, y);
  const guint16 *const *upper = read_field_row (self, (gint) at);
  const guint16 *const *lower = read_field_row (self, (gint) ceil (at));

  for (gint c = 0; c < 3; c++) {
    if (c > 0 && upper[c] == upper[0]) {
      rows[c] = rows[0];
      continue;
    }
    lfx_light_rows_lerp_light (self->spare, upper[c], lower[c],
        lfx_fraction (at - floor (at)),
        lfx_padded (self->plan->state->field.width));
    widen (self, out->channel[c], self->spare);
    rows[c] = out->channel[c];
  }
}

void
lfx_light_reader_read (LfxLightReader *self, const LfxStrip *strip,
    LfxLightRows *light)
{
  const LfxLightPlan *plan = self->plan;
  const LfxRaysState *state = plan->state;
  const LfxRaysParams *params = lfx_rays_params (&state->field);

  for (gint i = 0; i < strip->n_rows; i++) {
    if (is_reduced (plan))
      read_enlarged (self, strip->y + i, &self->enlarged[i], light->rows[i]);
    else
      memcpy (light->rows[i], read_field_row (self, strip->y + i),
          sizeof light->rows[i]);
  }
  for (gint c = 0; c < 3; c++) {
    if (state->is_shaded)
      light->gains[c] = params->auto_intensity ? 1 : plan->late_gain;
    else
      light->gains[c] = state->gain * state->lights[0].strength *
          lfx_color_channel (params->color, c) * LFX_LEVEL_ONE / plan->rays_one;
  }
}
