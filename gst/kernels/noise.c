/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "kernels/noise.h"

#include "core/common-math.h"

#include <string.h>

void
lfx_noise_prepare (LfxNoise *noise, guint seed, gint cell_width, gint width,
    const guint8 map[256])
{
  const gint length = (gint) LFX_NOISE_STARTS + width;
  const guint key = lfx_hash (seed);
  guint8 values[256];

  for (gint i = 0; i < 256; i++)
    values[i] = map ? map[i] : i;

  if (noise->key == key && noise->cell_width == cell_width &&
      noise->ribbon.width == length &&
      memcmp (noise->map, values, sizeof values) == 0)
    return;
  memcpy (noise->map, values, sizeof values);
  noise->key = key;
  noise->cell_width = cell_width;
  lfx_plane_resize (&noise->ribbon, length, 1, 1);

  guint8 *ribbon = noise->ribbon.data;
  for (gint cell = 0, x = 0; x < length; cell++) {
    guint8 value = values[lfx_noise_byte (cell, key)];

    for (gint end = MIN (x + cell_width, length); x < end; x++)
      ribbon[x] = value;
  }
}

void
lfx_noise_release (LfxNoise *noise)
{
  lfx_plane_clear (&noise->ribbon);
}

const guint8 *
lfx_noise_row (const LfxNoise *noise, gint cell_row)
{
  gsize start = lfx_noise_start (cell_row, noise->key,
      LFX_NOISE_STARTS / noise->cell_width);

  return noise->ribbon.data + start * noise->cell_width;
}
