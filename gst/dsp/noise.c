/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "dsp/noise.h"

#include "core/common-math.h"

gboolean
lfx_noise_prepare (LfxNoise *noise, LfxPlaneOwner *owner, guint seed,
    gint cell_width, gint width, const guint16 values[256])
{
  const gint length = (gint) LFX_NOISE_STARTS + width;
  const guint key = lfx_hash (seed);
  guint digest = 0;

  for (gint i = 0; i < 256; i++)
    digest = lfx_hash (digest + values[i]);
  noise->key = key;
  noise->cell_width = cell_width;
  if (!lfx_keyed_plane_renew (&noise->table, owner, length, LFX_SINGLE_ROW,
          sizeof (guint16), (LfxPlaneKey){ { key, cell_width, digest } }))
    return !owner->failed;

  guint16 *table = lfx_plane_row (&noise->table.plane, 0);
  for (gint cell = 0, x = 0; x < length; cell++) {
    guint16 value = values[lfx_noise_byte (cell, key)];

    for (gint end = MIN (x + cell_width, length); x < end; x++)
      table[x] = value;
  }
  return TRUE;
}

const guint16 *
lfx_noise_row (const LfxNoise *noise, gint cell_row)
{
  gsize start = lfx_noise_start (cell_row, noise->key,
      LFX_NOISE_STARTS / noise->cell_width);

  return (const guint16 *) noise->table.plane.data + start * noise->cell_width;
}
