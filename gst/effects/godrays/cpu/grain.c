/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/cpu/grain.h"

#include "light-rows-kernels.h"

/* A change before godrays_shoulder comes out smaller by about this times the
 * light. */
#define SHOULDER_FLATTENING 0.58

/* It holds the bytes twice, the second time from the second on. */
static gboolean
prepare_random (LfxGrain *self, const LfxCpuContext *context)
{
  const gint length =
      lfx_padded ((gint) LFX_NOISE_STARTS + context->frame->width) +
      LFX_PADDING;

  if (!lfx_keyed_plane_renew (&self->random, context->owner, 2 * length,
          LFX_SINGLE_ROW, 1, (LfxPlaneKey){ { self->key } }))
    return !context->owner->failed;

  guint8 *bytes = self->random.plane.data;
  const guint key = self->key;
  for (gint i = 0; i < length; i++)
    bytes[i] = lfx_noise_byte (i, key);
  memcpy (bytes + length, bytes + 1, length - 1);
  return TRUE;
}

gboolean
lfx_grain_prepare (LfxGrain *self, const LfxCpuContext *context,
    const LfxRayCells *cells, gint n_lights)
{
  const LfxRaysParams *params = lfx_rays_params (context->frame);
  const gint width = cells->frame.width;
  const gdouble cell = cells->frame.aspect / width;

  self->cells = cells;
  self->n_lights = n_lights;
  self->strength = params->noise;
  self->key = lfx_hash (params->seed);
  if (!prepare_random (self, context) ||
      !lfx_plane_reserve (&self->columns, context->owner, width, LFX_MAX_LIGHTS,
          sizeof (guint16)))
    return FALSE;

  for (gint i = 0; i < n_lights && self->strength > 0; i++) {
    guint16 *columns = lfx_plane_row (&self->columns, i);

    for (gint x = 0; x < width; x++) {
      float across = (float) ((x - cells->lights[i].x) * cell);

      columns[x] = lfx_fraction (godrays_grain_ramp (across * across));
    }
  }
  return TRUE;
}

const guint8 *
lfx_grain_random (const LfxGrain *self, gint y)
{
  const gsize start = lfx_noise_start (y, self->key, LFX_NOISE_STARTS);

  return self->random.plane.data +
      (start % 2 ? self->random.plane.width / 2 + start - 1 : start);
}

/* What row @y adds to the columns' ramp. */
static gint
ramp_down (const LfxGrain *self, gint light, gint y)
{
  const float down =
      (float) ((y - self->cells->lights[light].y) / self->cells->frame.height);

  return lfx_fraction (
      godrays_grain_ramp (down * down) - godrays_grain_ramp (0));
}

void
lfx_grain_take (const LfxGrain *self, gint light, gint y, guint16 *rays)
{
  if (self->strength > 0)
    lfx_light_rows_grain (rays, lfx_plane_row (&self->columns, light),
        lfx_grain_random (self, y), ramp_down (self, light, y),
        lfx_fraction (self->strength), lfx_padded (self->cells->frame.width));
}

/* Most of a cell's light is from the nearest one, so its grain counts. */
void
lfx_grain_find_shares (const LfxGrain *self, gint y, const guint16 *rolled_off,
    gdouble words_per_level, guint16 *shares)
{
  const gint n = lfx_padded (self->cells->frame.width);
  const gdouble strength = self->strength * 256 / 255;
  const guint16 *ramp = lfx_plane_row (&self->columns, 0);
  gint down = ramp_down (self, 0, y);

  for (gint i = 1; i < self->n_lights; i++) {
    lfx_light_rows_least_ramp (shares, ramp, lfx_plane_row (&self->columns, i),
        down, ramp_down (self, i, y), n);
    ramp = shares;
    down = 0;
  }
  lfx_light_rows_grain_shares (shares, ramp, rolled_off, down,
      lfx_fraction (strength),
      lfx_fraction (4 * SHOULDER_FLATTENING * strength / words_per_level), n);
}
