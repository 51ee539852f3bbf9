/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/nightvision/cpu/screen.h"

#include "rows-kernels.h"
#include "screen-kernels.h"

#include <string.h>

static gboolean
prepare_ribbon (LfxScreen *self, LfxPlaneOwner *owner)
{
  const gint length = (gint) LFX_NOISE_STARTS + self->frame->width,
             cell = self->frame_state->noise_cell[0];
  const guint key = self->frame_state->seed_key;

  if (self->ribbon.width == length && self->ribbon_key == key &&
      self->ribbon_cell == cell)
    return TRUE;
  if (!lfx_plane_reserve (&self->ribbon, owner, length, LFX_SINGLE_ROW,
          sizeof (gint16)))
    return FALSE;
  self->ribbon_key = key;
  self->ribbon_cell = cell;

  gint16 *ribbon = lfx_plane_row (&self->ribbon, 0);
  for (gint i = 0; i < length; i++)
    ribbon[i] = (gint16) (G_MAXINT16 * vision_soft_noise (i, cell, key));
  return TRUE;
}

static gboolean
prepare_honeycomb (LfxScreen *self, LfxPlaneOwner *owner)
{
  const gint *tile = self->frame_state->honeycomb_tile,
             width = self->frame->width;
  const gdouble strength = self->params->honeycomb;

  if (self->honeycomb.width == width && self->honeycomb.height == tile[1] &&
      self->honeycomb_tile_width == tile[0] &&
      self->honeycomb_strength == strength)
    return TRUE;
  if (!lfx_plane_reserve (&self->honeycomb, owner, width, tile[1],
          sizeof (guint16)))
    return FALSE;
  self->honeycomb_tile_width = tile[0];
  self->honeycomb_strength = strength;

  for (gint y = 0; y < tile[1]; y++) {
    guint16 *row = lfx_plane_row (&self->honeycomb, y);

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
lfx_screen_prepare (LfxScreen *self, const LfxCpuContext *context,
    const LfxVisionState *frame_state, gdouble unit)
{
  self->frame = context->frame;
  self->params = (const LfxVisionParams *) context->frame->params;
  self->frame_state = frame_state;
  self->unit = unit;
  return (self->params->scintillation == 0 ||
             prepare_ribbon (self, context->owner)) &&
      (self->params->honeycomb == 0 ||
          prepare_honeycomb (self, context->owner));
}

void
lfx_screen_reader_init (LfxScreenReader *self, const LfxScreen *screen,
    LfxWorker *worker)
{
  self->screen = screen;
  lfx_spots_init (&self->sparkles, worker, screen->frame, screen->frame_state,
      TRUE);
  lfx_spots_init (&self->blemishes, worker, screen->frame, screen->frame_state,
      FALSE);
}

static void
add_grain (const LfxScreenReader *self, gint y, gint x, guint16 *light, gint n)
{
  const LfxScreen *screen = self->screen;
  const LfxVisionState *state = screen->frame_state;
  const gint cell = state->noise_cell[1], row = y / cell;
  const float lower = (float) (y % cell) / (float) cell;
  const gint bright =
                 (gint) MAX (VISION_GRAINLESS_LIGHT * screen->unit + 0.5, 1),
             dark_factor = G_MAXUINT16 / bright;
  /* The noise and the darkness are each a half at most. */
  const gdouble weight =
      4 * state->grain * screen->unit / pow (bright * dark_factor / 65536.0, 2);
  const gint16 *ribbon =
      (const gint16 *) lfx_plane_row (&screen->ribbon, 0) + x;

  lfx_screen_scintillate (light + x,
      ribbon + lfx_noise_start (row, state->frame_key, LFX_NOISE_STARTS),
      ribbon + lfx_noise_start (row + 1, state->frame_key, LFX_NOISE_STARTS),
      (gint) (weight * vision_noise_weight (1 - lower)),
      (gint) (weight * vision_noise_weight (lower)), bright, dark_factor, n);
}

void
lfx_screen_mark_light (LfxScreenReader *self, gint y, LfxSpan columns,
    guint16 *light)
{
  const LfxScreen *screen = self->screen;
  const gint x = columns.start, n = lfx_padded (lfx_span_length (columns));

  if (screen->params->honeycomb > 0)
    lfx_rows_multiply (light + x, light + x,
        (const guint16 *) lfx_plane_row (&screen->honeycomb,
            y % screen->honeycomb.height) +
            x,
        1, n);
  if (screen->params->scintillation > 0) {
    add_grain (self, y, x, light, n);
    lfx_spots_add_sparkles (&self->sparkles, y, light, screen->unit);
  }
}

void
lfx_screen_mark_colors (LfxScreenReader *self, gint y, const LfxRow *row)
{
  if (self->screen->params->blemishes > 0)
    lfx_spots_darken (&self->blemishes, y, row);
}
