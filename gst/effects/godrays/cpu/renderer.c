/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "dsp/noise.h"
#include "dsp/resample.h"
#include "effects/godrays/cpu/radial-blur.h"
#include "pixels/light.h"
#include "pixels/luma-grid.h"

#include "rays-kernels.h"
#include "rows-kernels.h"

typedef struct {
  LfxLight light;
  LfxTransmittance open;
  LfxRadialBlur blur;
  LfxNoise noise;
  LfxPlane grain_columns; /* godrays_grain_reach of each column's offset */

  const LfxCpuContext *context;
  const LfxRaysParams *params;
} Rays;

typedef struct {
  const Rays *rays;
  LfxTarget target;
  LfxRow tinted[2];
  guint16 *image_row;
} Painter;

static gboolean
prepare_grain (Rays *self)
{
  const LfxFrameParams *frame = self->context->frame;
  const gdouble pixel = frame->aspect / frame->width;
  guint16 losses[256];

  for (guint i = 0; i < 256; i++)
    losses[i] =
        lfx_fraction (1 - godrays_grain (1, i, (float) self->params->noise));
  if (!lfx_noise_prepare (&self->noise, self->context->owner,
          self->params->seed, 1, frame->width, losses) ||
      !lfx_plane_reserve (&self->grain_columns, self->context->owner,
          frame->width, LFX_SINGLE_ROW, sizeof (guint16)))
    return FALSE;

  guint16 *columns = lfx_plane_row (&self->grain_columns, 0);
  for (gint x = 0; x < frame->width; x++) {
    float across = (float) ((x - self->light.x) * pixel);
    columns[x] = lfx_fraction (godrays_grain_reach (across * across));
  }
  return TRUE;
}

static void
add_grain (const Painter *painter, gint y, guint16 *light)
{
  const Rays *self = painter->rays;
  const LfxFrameParams *frame = self->context->frame;
  float down = (float) ((y - self->light.y) / frame->height);

  lfx_rays_kernels (painter->target)
      ->grain (light, lfx_plane_row (&self->grain_columns, 0),
          lfx_noise_row (&self->noise, y),
          lfx_fraction (
              godrays_grain_reach (down * down) - godrays_grain_reach (0)),
          frame->width);
}

/* Halves the light too. */
static void
tint_by_image (const Painter *painter, guint16 *tinted, const LfxPlane *image,
    gint y, const guint16 *light)
{
  const LfxFrameParams *frame = painter->rays->context->frame;
  LfxLine down = lfx_line_spanning (image->height, frame->height);

  lfx_resample_plane (painter->target, tinted, frame->width, image,
      lfx_line_spanning (image->width, frame->width),
      down.start + y * down.step, FALSE, painter->image_row);
  lfx_rows_kernels (painter->target)
      ->multiply (tinted, light, tinted, 2, frame->width);
}

static void
finish_row (const Painter *painter, gint y, guint16 *light,
    const guint16 *channels[3])
{
  const LfxRaysParams *params = painter->rays->params;
  const LfxImage *image = params->color_image;
  guint16 *const *tinted = painter->tinted[y % 2].channel;

  if (params->noise > 0)
    add_grain (painter, y, light);
  for (gint c = 0; c < 3; c++) {
    if (image && c < image->n_planes) {
      tint_by_image (painter, tinted[c], &image->planes[c], y, light);
      lfx_rows_kernels (painter->target)
          ->accumulate (tinted[c], tinted[c], tinted[c], tinted[c], 0xffff,
              painter->rays->context->frame->width);
    }
    channels[c] = image ? tinted[c % image->n_planes] : light;
  }
}

static void
make_opaque (LfxStrip *strip, gint width)
{
  strip->has_alpha = TRUE;
  for (gint i = 0; i < 2; i++)
    lfx_rows_kernels (strip->worker->target)
        ->fill (strip->rows[i].channel[3], LFX_LEVEL_ONE, width);
}

static void
show_light (LfxStrip *strip, LfxSpan columns, const LfxLightRows *light)
{
  for (gint i = 0; i < strip->n_rows; i++) {
    for (gint c = 0; c < 3; c++)
      lfx_rays_kernels (strip->worker->target)
          ->show_light (strip->rows[i].channel[c], light->rows[i][c],
              lfx_fraction (light->gains[c] / LFX_MAX_LIGHT_GAIN), columns.end);
  }
  lfx_strip_write (strip, columns);
}

static void
paint_band (gconstpointer data, gint band, LfxWorker *worker)
{
  const Rays *self = data;
  const LfxRaysParams *params = self->params;
  const LfxImage *image = params->color_image;
  const LfxSpan columns = { 0, self->context->frame->width };
  Painter painter = { self, worker->target };
  LfxLightRows light = {
    .blend = params->blend == GODRAYS_SCREEN ? LFX_BLEND_SCREEN : LFX_BLEND_ADD
  };
  LfxStrip strip;

  lfx_strip_init (&strip, self->context, worker, band);
  for (gint i = 0; i < 2; i++)
    painter.tinted[i] = lfx_row_take (worker, columns.end);
  painter.image_row =
      lfx_worker_row (worker, guint16, image ? image->planes[0].width : 0);
  for (gint c = 0; c < 3; c++)
    light.gains[c] = self->light.strength *
        lfx_color_channel (params->color, c) * LFX_LEVEL_ONE / LFX_RAYS_ONE;
  if (params->output != GODRAYS_COMPOSITE)
    make_opaque (&strip, columns.end);

  LfxPlane rays = lfx_radial_blur_take_band (&self->blur, band, worker);
  while (lfx_strip_next (&strip)) {
    for (gint i = 0; i < strip.n_rows; i++)
      finish_row (&painter, strip.y + i,
          lfx_plane_row (&rays, (strip.y + i) % LFX_BAND_ROWS), light.rows[i]);
    if (params->output == GODRAYS_COMPOSITE)
      lfx_strip_blend_light (&strip, columns, &light);
    else
      show_light (&strip, columns, &light);
  }
}

static void
show_occlusion (gconstpointer data, gint band, LfxWorker *worker)
{
  const Rays *self = data;
  const LfxRaysKernels *kernels = lfx_rays_kernels (worker->target);
  const gint width = self->context->frame->width;
  LfxStrip strip;

  lfx_strip_init (&strip, self->context, worker, band);
  make_opaque (&strip, width);
  while (lfx_strip_next (&strip)) {
    for (gint i = 0; i < strip.n_rows; i++) {
      gconstpointer open = lfx_plane_row (&self->open.rows, strip.y + i);

      for (gint c = 0; c < 3; c++) {
        if (self->open.is_deep)
          kernels->blocked_from_words (strip.rows[i].channel[c], open, width);
        else
          kernels->blocked_from_bytes (strip.rows[i].channel[c], open, width);
      }
    }
    lfx_strip_write (&strip, (LfxSpan){ 0, width });
  }
}

static void
render (gpointer state, const LfxCpuContext *context)
{
  const LfxFrameParams *frame = context->frame;
  const LfxRaysParams *params = (const LfxRaysParams *) frame->params;
  gint bounds[4] = { 0, 0, frame->width - 1, frame->height - 1 };
  Rays *self = state;
  LfxLumaGrid luma_grid;

  self->context = context;
  self->params = params;
  if (params->light_mode == LFX_LIGHT_TRACK)
    lfx_cpu_luma_grid (context, &luma_grid);
  lfx_light_advance (&self->light, frame, &luma_grid);

  if (params->output == GODRAYS_OCCLUSION) {
    if (lfx_transmittance_find (&self->open, context, bounds))
      lfx_cpu_context_run_bands (context, show_occlusion, self);
  } else if (params->output == GODRAYS_COMPOSITE &&
      (self->light.strength == 0 || context->mask->state == LFX_MASK_AWAITED)) {
    lfx_cpu_context_keep (context);
  } else {
    lfx_light_bounds (&self->light, frame, bounds);
    if (lfx_transmittance_find (&self->open, context, bounds) &&
        prepare_grain (self) &&
        lfx_radial_blur_cast (&self->blur, context, &self->light, &self->open))
      lfx_cpu_context_run_bands (context, paint_band, self);
  }
}

static void
release (gpointer state)
{
  lfx_radial_blur_release (&((Rays *) state)->blur);
}

const LfxCpuRenderer lfx_godrays_cpu = { &lfx_godrays, sizeof (Rays), render,
  release };
