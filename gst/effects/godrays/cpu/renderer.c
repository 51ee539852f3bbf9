/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/cpu/radial-blur.h"
#include "kernels/noise.h"
#include "kernels/stretch.h"

#include "rays-orc.h"

typedef struct {
  LfxLight light;
  LfxTransmittance open;
  LfxRadialBlur shafts;
  LfxNoise noise;
  LfxPlane grain_columns; /* godrays_grain_reach of each column's offset */

  const LfxCpuContext *context;
  const LfxRaysParams *params;
} Rays;

typedef struct {
  const Rays *rays;
  const LfxKernels *kernels;
  guint16 *tinted, *tint, *image_row;
} Painter;

static void
prepare_grain (Rays *self)
{
  const LfxFrameParams *frame = self->context->frame;
  const gdouble pixel = frame->aspect / frame->width;

  lfx_noise_prepare (&self->noise, self->params->seed, 1, frame->width, NULL);
  lfx_plane_resize (&self->grain_columns, frame->width, 1, sizeof (guint16));

  guint16 *columns = lfx_plane_row (&self->grain_columns, 0);
  for (gint x = 0; x < frame->width; x++) {
    float across = (float) ((x - self->light.x) * pixel);
    columns[x] = lfx_fraction (godrays_grain_reach (across * across));
  }
}

static void
add_grain (const Painter *painter, gint y, guint16 *light)
{
  const Rays *self = painter->rays;
  const LfxFrameParams *frame = self->context->frame;
  float down = (float) ((y - self->light.y) / frame->height);

  painter->kernels->grain (light, lfx_plane_row (&self->grain_columns, 0),
      lfx_noise_row (&self->noise, y),
      lfx_fraction (
          godrays_grain_reach (down * down) - godrays_grain_reach (0)),
      (gint) lround (self->params->noise * 257), frame->width);
}

static void
tint_by_image (const Painter *painter, const LfxPlane *image, gint y,
    const guint16 *light)
{
  const LfxFrameParams *frame = painter->rays->context->frame;
  LfxLine down = lfx_line_stretching (image->height, frame->height);

  lfx_stretch_plane (painter->kernels, painter->tint, frame->width, image,
      lfx_line_stretching (image->width, frame->width),
      down.start + y * down.step, FALSE, painter->image_row);
  lfx_orc_modulate (painter->tinted, light, painter->tint, 2, frame->width);
}

static void
paint_row (const Painter *painter, gint y, guint16 *light, const LfxRow *row)
{
  const Rays *self = painter->rays;
  const LfxRaysParams *params = self->params;
  const LfxImage *image = params->color_image;
  /* The kernels add eighths of a byte. Tinting halves a level of 1 / 32768. */
  gdouble gain = self->light.strength * 255 * 8 / LFX_RAYS_ONE *
      (image ? 32768.0 / LFX_LEVEL_ONE : 1);

  if (params->noise > 0)
    add_grain (painter, y, light);
  for (gint c = 0; c < 3; c++) {
    if (image && c < image->n_planes)
      tint_by_image (painter, &image->planes[c], y, light);
    (params->blend == GODRAYS_SCREEN
            ? painter->kernels->screen_light
            : painter->kernels->add_light) (row->channel[c],
        image ? painter->tinted : light,
        lfx_fraction (gain * lfx_color_channel (params->color, c)),
        self->context->frame->width);
  }
}

static void
clear_to_opaque_black (LfxStrip *strip, gint width)
{
  for (gint i = 0; i < strip->n_rows; i++) {
    for (gint c = 0; c < 4; c++)
      memset (strip->rows[i].channel[c], c == 3 ? 0xff : 0, width);
  }
  strip->has_alpha = TRUE;
}

static void
paint_band (gconstpointer data, gint band, LfxWorker *worker)
{
  const Rays *self = data;
  const LfxImage *image = self->params->color_image;
  const gint width = self->context->frame->width;
  Painter painter = { self, worker->kernels };
  LfxStrip strip;

  lfx_strip_init (&strip, self->context, worker, band);
  painter.tinted = lfx_worker_row (worker, guint16, width);
  painter.tint = lfx_worker_row (worker, guint16, width);
  painter.image_row =
      lfx_worker_row (worker, guint16, image ? image->planes[0].width : 0);

  LfxPlane light = lfx_radial_blur_take_band (&self->shafts, band, worker);
  while (lfx_strip_next (&strip)) {
    if (self->params->output == GODRAYS_COMPOSITE)
      lfx_strip_read (&strip);
    else
      clear_to_opaque_black (&strip, width);
    for (gint y = strip.y; y < strip.y + strip.n_rows; y++)
      paint_row (&painter, y, lfx_plane_row (&light, y % LFX_BAND_ROWS),
          &strip.rows[y - strip.y]);
    lfx_strip_write (&strip);
  }
}

static void
show_occlusion (gconstpointer data, gint band, LfxWorker *worker)
{
  const Rays *self = data;
  const gint width = self->context->frame->width;
  LfxStrip strip;

  lfx_strip_init (&strip, self->context, worker, band);
  while (lfx_strip_next (&strip)) {
    clear_to_opaque_black (&strip, width);
    for (gint i = 0; i < strip.n_rows; i++) {
      for (gint c = 0; c < 3; c++)
        lfx_orc_invert (strip.rows[i].channel[c],
            lfx_plane_row (&self->open.rows, strip.y + i), width);
    }
    lfx_strip_write (&strip);
  }
}

static void
render (gpointer state, const LfxCpuContext *context)
{
  const LfxFrameParams *frame = context->frame;
  const LfxRaysParams *params = (const LfxRaysParams *) frame->params;
  const gint n_bands = lfx_count_bands (frame->height);
  gint bounds[4] = { 0, 0, frame->width - 1, frame->height - 1 };
  Rays *self = state;
  LfxLumaGrid luma_grid;

  self->context = context;
  self->params = params;
  if (params->light_mode == LFX_LIGHT_TRACK)
    lfx_cpu_luma_grid (context, &luma_grid);
  lfx_light_advance (&self->light, frame, &luma_grid);

  if (params->output == GODRAYS_OCCLUSION) {
    lfx_transmittance_find (&self->open, context, bounds);
    lfx_workers_run (context->workers, n_bands, show_occlusion, self);
  } else if (params->output == GODRAYS_COMPOSITE &&
      (self->light.strength == 0 || context->mask->state == LFX_MASK_AWAITED)) {
    lfx_cpu_context_keep (context);
  } else {
    lfx_light_bounds (&self->light, frame, bounds);
    lfx_transmittance_find (&self->open, context, bounds);
    lfx_radial_blur_cast (&self->shafts, context, &self->light, &self->open);
    prepare_grain (self);
    lfx_workers_run (context->workers, n_bands, paint_band, self);
  }
}

static void
release (gpointer state)
{
  Rays *self = state;

  lfx_transmittance_release (&self->open);
  lfx_radial_blur_release (&self->shafts);
  lfx_noise_release (&self->noise);
  lfx_plane_clear (&self->grain_columns);
}

const LfxCpuRenderer lfx_godrays_cpu = { &lfx_godrays, sizeof (Rays), render,
  release };
