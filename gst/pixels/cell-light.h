/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Light that has a value for each 2 by 2 pixels of a frame with even sides. It
 * is stretched over the pixels, which then each get their grain. */
#pragma once

#include "pixels/blend.h"

typedef struct {
  guint16 *channels[3]; /* all the same row if the light is grey */
  guint16 *brightness, *halves[2];
} LfxCellRow;

/* One worker's way down it. */
typedef struct {
  LfxCellRow rows[3]; /* above the strip, its own, and below it */
  /* For the caller to set. For each cell, the fraction of the light that a
   * random byte of 256 would take; and for each pixel of the strip, its byte,
   * in rows that begin at an even address. */
  const guint16 *grain;
  const guint8 *random[2];

  const LfxPicture *picture;
  LfxBlend blend;
  gboolean is_grey, blends_cells;
  LfxRow enlarged[2];
  guint16 *scratch;
} LfxCellLight;

/* The light will not be over @peak. */
void lfx_cell_light_init (LfxCellLight *light, LfxWorker *worker,
    const LfxCpuContext *context, LfxBlend blend, gboolean is_grey,
    gdouble peak);

/* The unit of its rows: cells that are added hold codes, and others levels. */
gdouble lfx_cell_light_words_per_level (const LfxCellLight *light);

/* Moves down a row of cells. The new one below is @channels, as levels, times
 * @gains. */
void lfx_cell_light_push (LfxCellLight *light, const guint16 *const channels[3],
    const gdouble gains[3]);

/* Gives @columns of the strip's pixels, which start at a multiple of 32. */
void lfx_cell_light_enlarge (const LfxCellLight *light, LfxSpan columns,
    LfxLightRows *rows);

/* As lfx_strip_blend_light, for the whole width. */
void lfx_strip_blend_cells (LfxStrip *strip, const LfxCellLight *light);
