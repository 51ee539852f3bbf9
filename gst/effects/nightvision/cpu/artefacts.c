/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/artefacts.h"

#include "rows-kernels.h"
#include "artefacts-kernels.h"

#include <string.h>

static gboolean
prepare_noise_table (LfxArtefacts *self, LfxPlaneOwner *owner)
{
  const gint length = (gint) LFX_NOISE_STARTS + self->frame->width,
             cell = self->frame_state->noise_cell[0];
  const guint key = self->frame_state->seed_key;

  if (!lfx_keyed_plane_renew (&self->noise_table, owner, length, LFX_SINGLE_ROW,
          sizeof (gint16), (LfxPlaneKey){ { key, cell } }))
    return !owner->failed;

  gint16 *noise_table = lfx_plane_row (&self->noise_table.plane, 0);
  for (gint i = 0; i < length; i++)
    noise_table[i] = (gint16) (G_MAXINT16 * vision_soft_noise (i, cell, key));
  return TRUE;
}

static gboolean
prepare_honeycomb (LfxArtefacts *self, LfxPlaneOwner *owner)
{
  const gint *tile = self->frame_state->honeycomb_tile,
             width = self->frame->width;
  const gdouble strength = self->params->honeycomb;

  if (!lfx_keyed_plane_renew (&self->honeycomb, owner, width, tile[1],
          sizeof (guint16), (LfxPlaneKey){ { tile[0], strength } }))
    return !owner->failed;

  for (gint y = 0; y < tile[1]; y++) {
    guint16 *row = lfx_plane_row (&self->honeycomb.plane, y);

    for (gint x = 0; x < MIN (tile[0], width); x++)
      row[x] = lfx_fraction (1 -
          VISION_SEAM_DEPTH * strength *
              vision_seam (((float) x + 0.5f) / (float) tile[0],
                  ((float) y + 0.5f) / (float) tile[1],
                  self->frame_state->seam_width));
    for (gint x = tile[0]; x < width; x += tile[0])
      memcpy (row + x, row, MIN (tile[0], width - x) * sizeof *row);
  }
  return TRUE;
}

gboolean
lfx_artefacts_prepare (LfxArtefacts *self, const LfxCpuContext *context,
    const LfxVisionState *frame_state, gdouble unit)
{
  self->frame = context->frame;
  self->params = (const LfxVisionParams *) context->frame->params;
  self->frame_state = frame_state;
  self->unit = unit;
  return (self->params->scintillation == 0 ||
             prepare_noise_table (self, context->owner)) &&
      (self->params->honeycomb == 0 ||
          prepare_honeycomb (self, context->owner));
}

void
lfx_artefacts_reader_init (LfxArtefactsReader *self,
    const LfxArtefacts *artefacts, LfxWorker *worker)
{
  self->artefacts = artefacts;
  lfx_spots_init (&self->sparkles, worker, artefacts->frame,
      artefacts->frame_state, TRUE);
  lfx_spots_init (&self->blemishes, worker, artefacts->frame,
      artefacts->frame_state, FALSE);
}

static void
add_grain (const LfxArtefactsReader *self, gint y, gint x, guint16 *light,
    gint n)
{
  const LfxArtefacts *artefacts = self->artefacts;
  const LfxVisionState *state = artefacts->frame_state;
  const gint cell = state->noise_cell[1], row = y / cell;
  const float lower = (float) (y % cell) / (float) cell;
  const gint bright =
                 (gint) MAX (VISION_GRAINLESS_LIGHT * artefacts->unit + 0.5, 1),
             dark_factor = G_MAXUINT16 / bright;
  /* The noise and the darkness are each a half at most. */
  const gdouble weight = 4 * state->grain * artefacts->unit /
      pow (bright * dark_factor / 65536.0, 2);
  const gint16 *noise_table =
      (const gint16 *) lfx_plane_row (&artefacts->noise_table.plane, 0) + x;

  lfx_artefacts_scintillate (light + x,
      noise_table + lfx_noise_start (row, state->frame_key, LFX_NOISE_STARTS),
      noise_table +
          lfx_noise_start (row + 1, state->frame_key, LFX_NOISE_STARTS),
      (gint) (weight * vision_noise_weight (1 - lower)),
      (gint) (weight * vision_noise_weight (lower)), bright, dark_factor, n);
}

void
lfx_artefacts_mark_light (LfxArtefactsReader *self, gint y, LfxSpan columns,
    guint16 *light)
{
  const LfxArtefacts *artefacts = self->artefacts;
  const gint x = columns.start, n = lfx_padded (lfx_span_length (columns));

  if (artefacts->params->honeycomb > 0)
    lfx_rows_multiply (light + x, light + x,
        (const guint16 *) lfx_plane_row (&artefacts->honeycomb.plane,
            y % artefacts->honeycomb.plane.height) +
            x,
        1, n);
  if (artefacts->params->scintillation > 0) {
    add_grain (self, y, x, light, n);
    lfx_spots_add_sparkles (&self->sparkles, y, light, artefacts->unit);
  }
}

void
lfx_artefacts_mark_colors (LfxArtefactsReader *self, gint y, const LfxRow *row)
{
  if (self->artefacts->params->blemishes > 0)
    lfx_spots_darken (&self->blemishes, y, row);
}
