/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/gain-map.h"

#include "kernels/stretch.h"

#include "tube-orc.h"

#include <string.h>

gdouble
lfx_veil_max_root (const LfxVisionParams *params)
{
  return sqrtf (vision_layer (vision_noise (255), (float) params->noise));
}

void
lfx_veil_prepare_noise (LfxNoise *noise, const LfxFrameParams *frame,
    const LfxVisionState *frame_state, gboolean as_roots)
{
  const LfxVisionParams *params = (const LfxVisionParams *) frame->params;
  const gdouble scale = 255 / lfx_veil_max_root (params);
  guint8 roots[256];

  for (guint i = 0; i < 256; i++)
    roots[i] = (guint8) lround (
        scale * sqrtf (vision_layer (vision_noise (i), (float) params->noise)));
  lfx_noise_prepare (noise, params->seed, frame_state->noise_cell[0],
      frame->width, as_roots ? roots : NULL);
}

static gint
image_width (const LfxImage *image)
{
  return image ? image->planes[0].width : 0;
}

void
lfx_veiler_init (LfxVeiler *self, LfxWorker *worker,
    const LfxFrameParams *frame, const LfxVisionState *frame_state,
    const LfxNoise *noise, gint y)
{
  const LfxVisionParams *params = (const LfxVisionParams *) frame->params;

  *self = (LfxVeiler){ .frame = frame,
    .params = params,
    .frame_state = frame_state,
    .noise = noise,
    .kernels = worker->kernels,
    .noise_row = -1 };
  for (gint c = 0; c < 3; c++)
    self->rows[c] = lfx_worker_row (worker, float, frame->width);
  self->roots = self->levels = lfx_worker_row (worker, guint16, frame->width);
  self->shifted_noise = lfx_worker_row (worker, guint8, frame->width);
  self->image_row = lfx_worker_row (worker, guint16,
      MAX (image_width (params->scanline_image),
          image_width (params->noise_image)));
  if (params->vignette_image)
    lfx_knots_init (&self->image_knots, worker, frame,
        &params->vignette_image->planes[0], FALSE, y);
}

static const guint8 *
noise_of_row (LfxVeiler *self, gint y)
{
  const gint width = self->frame->width,
             shift = self->frame_state->noise_shift[0];
  gint row = (y + self->frame_state->noise_shift[1]) % self->frame->height /
      self->frame_state->noise_cell[1];

  if (row != self->noise_row) {
    const guint8 *noise = lfx_noise_row (self->noise, row);

    memcpy (self->shifted_noise, noise + shift, width - shift);
    memcpy (self->shifted_noise + width - shift, noise, shift);
    self->noise_row = row;
  }
  return self->shifted_noise;
}

static float
scanline_of_row (const LfxVeiler *self, gint y)
{
  const float height = (float) self->frame->height;
  float line = vision_scanline (((float) y + 0.5f) / height,
      (float) self->params->scanline_count, height);

  return vision_layer (line,
      self->params->scanline_image ? 0 : (float) self->params->scanlines);
}

gdouble
lfx_veiler_fill_roots (LfxVeiler *self, const LfxKnots *knots, gint y)
{
  self->kernels->veil_roots (self->roots, knots->values[LFX_KNOT_VEIL],
      noise_of_row (self, y), self->frame->width);
  return sqrtf (MAX (scanline_of_row (self, y), 0)) *
      lfx_veil_max_root (self->params);
}

/* Multiplies in levels, which hold plane @plane of @image. The channels share
 * a row until a coloured image parts them, so planes must come last first. */
static void
multiply_levels (LfxVeiler *self, const LfxImage *image, gint plane,
    gdouble strength)
{
  gboolean all = image->n_planes == 1 && self->channels[1] != self->channels[0];

  for (gint c = plane; c <= (all ? 2 : plane); c++) {
    lfx_orc_veil_by_levels (self->rows[c], self->channels[c], self->levels,
        vision_layer (0, (float) strength), (float) strength / LFX_LEVEL_ONE,
        self->frame->width);
    self->channels[c] = self->rows[c];
  }
}

/* Tiles @image @tiles times, starting from pixel @x, @y of that tiling. */
static void
multiply_tiles (LfxVeiler *self, const LfxImage *image, gdouble strength,
    gdouble tiles, gint x, gint y)
{
  LfxLine across =
      lfx_line_stretching (image->planes[0].width * tiles, self->frame->width);
  LfxLine down = lfx_line_stretching (image->planes[0].height * tiles,
      self->frame->height);

  across.start += x * across.step;
  for (gint plane = image->n_planes - 1; plane >= 0; plane--) {
    lfx_stretch_plane (self->kernels, self->levels, self->frame->width,
        &image->planes[plane], across, down.start + y * down.step, TRUE,
        self->image_row);
    multiply_levels (self, image, plane, strength);
  }
}

static void
multiply_vignette_image (LfxVeiler *self, gint y)
{
  const LfxImage *image = self->params->vignette_image;
  gint32 *const *knots = self->image_knots.values;

  lfx_knots_advance (&self->image_knots, y);
  for (gint plane = image->n_planes - 1; plane >= 0; plane--) {
    self->kernels->warp (self->levels, &image->planes[plane], knots[LFX_KNOT_X],
        knots[LFX_KNOT_Y], self->frame->width);
    multiply_levels (self, image, plane, self->params->vignette);
  }
}

void
lfx_veiler_fill (LfxVeiler *self, const LfxKnots *knots, gint y)
{
  const LfxVisionParams *params = self->params;
  const gint *shift = self->frame_state->noise_shift;
  const float noise = params->noise_image ? 0 : (float) params->noise,
              row = 255 * scanline_of_row (self, y);
  const LfxVeil built_in = {
    .depth = params->vignette_image ? 0 : (float) params->vignette,
    .base = row * vision_layer (0, noise),
    .slope = row * noise * vision_noise (1),
  };

  self->kernels->veil (self->rows[0], knots->values[LFX_KNOT_VEIL],
      noise_of_row (self, y), &built_in, self->frame->width);
  for (gint c = 0; c < 3; c++)
    self->channels[c] = self->rows[0];

  if (params->scanline_image)
    multiply_tiles (self, params->scanline_image, params->scanlines,
        params->scanline_tiles, 0, y);
  if (params->noise_image)
    multiply_tiles (self, params->noise_image, params->noise, 1, shift[0],
        y + shift[1]);
  if (params->vignette_image)
    multiply_vignette_image (self, y);
}
