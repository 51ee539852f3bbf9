/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/gain-map.h"

#include "dsp/power.h"
#include "dsp/resample.h"

#include "rows-kernels.h"

static gboolean
prepare_noise (LfxGainMap *self, LfxPlaneOwner *owner)
{
  const float strength = (float) self->params->noise,
              exponent = (float) self->exponent;
  guint16 roots[256];

  self->most_noise =
      powf (vision_layer (vision_noise (255), strength), exponent);
  for (guint i = 0; i < 256; i++)
    roots[i] = lfx_fraction (
        powf (MAX (vision_layer (vision_noise (i), strength), 0), exponent) /
        self->most_noise);
  return lfx_noise_prepare (&self->noise, owner, self->params->seed,
      self->frame_state->noise_cell[0], self->frame->width, roots);
}

static gboolean
prepare_scanlines (LfxGainMap *self, LfxPlaneOwner *owner)
{
  const LfxVisionParams *params = self->params;
  const gint height = self->frame->height;
  const float strength = params->scanline_image ? 0 : (float) params->scanlines;
  const float count = (float) params->scanline_count,
              exponent = (float) self->exponent;

  if (!lfx_keyed_plane_renew (&self->scanlines, owner, height, LFX_SINGLE_ROW,
          sizeof (float), (LfxPlaneKey){ { strength, count, exponent } }))
    return !owner->failed;

  float *roots = lfx_plane_row (&self->scanlines.plane, 0);
  for (gint y = 0; y < height; y++) {
    float line = vision_scanline (((float) y + 0.5f) / (float) height, count,
        (float) height);

    roots[y] = powf (MAX (vision_layer (line, strength), 0), exponent);
  }
  return TRUE;
}

gboolean
lfx_gain_map_prepare (LfxGainMap *self, const LfxCpuContext *context,
    const LfxVisionState *frame_state, gdouble exponent, gdouble brightest)
{
  const LfxVisionParams *params =
      (const LfxVisionParams *) context->frame->params;

  self->frame = context->frame;
  self->params = params;
  self->frame_state = frame_state;
  self->exponent = exponent;
  self->has_vignette = params->vignette > 0 && !params->vignette_image;
  self->has_noise = params->noise > 0 && !params->noise_image;
  self->most_noise = 1;
  return prepare_scanlines (self, context->owner) &&
      (!self->has_vignette ||
          lfx_vignette_prepare (&self->vignette, context, exponent,
              brightest)) &&
      (!self->has_noise || prepare_noise (self, context->owner));
}

LfxSpan
lfx_gain_map_extent (const LfxGainMap *self, LfxSpan rows)
{
  return self->has_vignette ? lfx_vignette_extent (&self->vignette, rows)
                            : (LfxSpan){ 0, self->frame->width };
}

static gint
image_width (const LfxImage *image)
{
  return image ? image->planes[0].width : 0;
}

static gint
image_planes (const LfxImage *image)
{
  return image ? image->n_planes : 0;
}

/* How many rows the images need: none, one for all channels, or three. */
static gint
count_image_rows (const LfxVisionParams *params)
{
  return MAX (image_planes (params->vignette_image),
      MAX (image_planes (params->scanline_image),
          image_planes (params->noise_image)));
}

gboolean
lfx_gain_map_has_images (const LfxGainMap *self)
{
  return count_image_rows (self->params) > 0;
}

void
lfx_gain_map_reader_init (LfxGainMapReader *self, const LfxGainMap *map,
    LfxWorker *worker, gint y)
{
  const LfxVisionParams *params = map->params;
  const gint width = lfx_padded (map->frame->width);

  *self = (LfxGainMapReader){ .map = map, .noise_row = -1 };
  self->ones = lfx_worker_filled_row (worker, width, G_MAXUINT16);
  self->noise =
      map->has_noise ? lfx_worker_row (worker, guint16, width) : self->ones;
  self->last_noise = lfx_worker_row (worker, guint16, width);
  if (count_image_rows (params) == 0)
    return;

  self->levels = lfx_worker_row (worker, guint16, width);
  self->product = lfx_worker_row (worker, float, width);
  for (gint c = 0; c < 3; c++)
    self->roots[c] = lfx_worker_row (worker, guint16, width);
  self->image_row = lfx_worker_row (worker, guint16,
      MAX (image_width (params->scanline_image),
          image_width (params->noise_image)));
  if (params->vignette_image)
    lfx_warp_mesh_init (&self->mesh, worker, map->frame,
        &params->vignette_image->planes[0], y);
}

static void
read_noise (LfxGainMapReader *self, gint y)
{
  const LfxGainMap *map = self->map;
  const gint width = map->frame->width, *shift = map->frame_state->noise_shift;
  const gint row =
      (y + shift[1]) % map->frame->height / map->frame_state->noise_cell[1];

  if (row != self->noise_row) {
    const guint16 *noise = lfx_noise_row (&map->noise, row);
    guint16 *spare = self->last_noise;

    self->last_noise = self->noise;
    self->noise = spare;
    lfx_rows_copy (self->noise, noise + shift[0],
        lfx_padded (width - shift[0]));
    lfx_rows_copy (self->noise + width - shift[0], noise,
        lfx_padded (shift[0]));
    self->noise_row = row;
  }
}

static const LfxPlane *
plane_of (const LfxImage *image, gint c)
{
  return &image->planes[c % image->n_planes];
}

/* Tiles @plane @tiles times, starting from pixel @x, @y of that tiling. */
static void
read_tiles (const LfxGainMapReader *self, const LfxPlane *plane, gdouble tiles,
    gint x, gint y)
{
  const LfxFrameParams *frame = self->map->frame;
  LfxLine across = lfx_line_spanning (plane->width * tiles, frame->width);
  LfxLine down = lfx_line_spanning (plane->height * tiles, frame->height);

  across.start += x * across.step;
  lfx_resample_plane (self->levels, frame->width, plane, across,
      down.start + y * down.step, TRUE, self->image_row);
}

/* Multiplies the product by the layer in levels, or starts it with that. */
static void
multiply_layer (const LfxGainMapReader *self, gdouble strength,
    gboolean is_first)
{
  const float slope = (float) strength / LFX_LEVEL_ONE,
              base = vision_layer (0, (float) strength);
  const gint n = lfx_padded (self->map->frame->width);

  if (is_first)
    lfx_floats_floats_from_words (self->product, self->levels, slope, base, n);
  else
    lfx_floats_floats_times_words (self->product, self->product, self->levels,
        slope, base, n);
}

static void
read_images (LfxGainMapReader *self, gint c, gint y)
{
  const LfxGainMap *map = self->map;
  const LfxVisionParams *params = map->params;
  const gint width = map->frame->width, *shift = map->frame_state->noise_shift;
  gint n_layers = 0;

  if (params->scanline_image) {
    read_tiles (self, plane_of (params->scanline_image, c),
        params->scanline_tiles, 0, y);
    multiply_layer (self, params->scanlines, n_layers++ == 0);
  }
  if (params->noise_image) {
    read_tiles (self, plane_of (params->noise_image, c), 1, shift[0],
        y + shift[1]);
    multiply_layer (self, params->noise, n_layers++ == 0);
  }
  if (params->vignette_image) {
    lfx_warp_mesh_sample (&self->mesh, self->levels,
        plane_of (params->vignette_image, c), (LfxSpan){ 0, width });
    multiply_layer (self, params->vignette, n_layers == 0);
  }

  lfx_power (self->roots[c], self->product, map->exponent, 65536,
      lfx_padded (width));
  if (map->has_noise)
    lfx_rows_multiply (self->roots[c], self->roots[c], self->noise, 1,
        lfx_padded (width));
}

void
lfx_gain_map_reader_advance (LfxGainMapReader *self, gint y)
{
  const LfxGainMap *map = self->map;
  const gint n_rows = count_image_rows (map->params);

  self->factor =
      map->most_noise * ((const float *) map->scanlines.plane.data)[y];
  self->vignette = map->has_vignette
      ? lfx_vignette_row (&map->vignette, y)
      : (LfxVignetteRow){ self->ones, self->ones };
  if (map->has_noise)
    read_noise (self, y);
  if (map->params->vignette_image)
    lfx_warp_mesh_advance (&self->mesh, y);
  for (gint c = 0; c < 3; c++) {
    if (c < n_rows)
      read_images (self, c, y);
    self->grain[c] = n_rows > 0 ? self->roots[c % n_rows] : self->noise;
  }
}
