/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "dsp/noise.h"

#include "core/common-math.h"

#include <string.h>

gboolean
lfx_noise_prepare (LfxNoise *noise, LfxPlaneOwner *owner, guint seed,
    gint cell_width, gint width, const guint16 values[256])
{
  const gint length = (gint) LFX_NOISE_STARTS + width;
  const guint key = lfx_hash (seed);

  if (noise->key == key && noise->cell_width == cell_width &&
      noise->table.width == length &&
      memcmp (noise->values, values, sizeof noise->values) == 0)
    return TRUE;
  if (!lfx_plane_reserve (&noise->table, owner, length, LFX_SINGLE_ROW,
          sizeof (guint16)))
    return FALSE;
  memcpy (noise->values, values, sizeof noise->values);
  noise->key = key;
  noise->cell_width = cell_width;

  guint16 *table = lfx_plane_row (&noise->table, 0);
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

  return (const guint16 *) noise->table.data + start * noise->cell_width;
}
