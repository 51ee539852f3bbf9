/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A worker's way down a band of the output, two rows at a time. Each strip is
 * drawn in runs of columns from left to right, which start at even ones. What
 * is passed over stays as in the input, and `mix` applies by itself. */
#pragma once

#include "pixels/context.h"
#include "pixels/writer.h"

typedef struct {
  gint y, n_rows;
  LfxRow rows[2]; /* to draw in */
  gboolean has_alpha; /* set it to have alpha written; else the input's stays */
  gdouble mix; /* an effect that mixes by itself sets it to 1 */

  const LfxCpuContext *context;
  LfxWorker *worker;
  LfxWriter writer;
  gint end, n_done;
  LfxPicture solid_rows; /* of the colour that was last filled with */
  LfxRow solid_source;
  gint64 solid_color; /* -1 before the first */
} LfxStrip;

void lfx_strip_init (LfxStrip *strip, const LfxCpuContext *context,
    LfxWorker *worker, gint band);
/* The same for a section of the frame. */
void lfx_strip_init_section (LfxStrip *strip, const LfxCpuContext *context,
    LfxWorker *worker, gint section);
/* Moves to the band's next rows, the first time to its first. Call it until it
 * returns FALSE, which it does at once unless lfx_worker_is_ready. */
gboolean lfx_strip_next (LfxStrip *strip);

/* Puts the input's colours in the rows, and its alpha if has_alpha is set. */
void lfx_strip_read (LfxStrip *strip, LfxSpan columns);

/* The rows replace the input. They must be within the picture's range. */
void lfx_strip_write (LfxStrip *strip, LfxSpan columns);
/* The rows are added to what @covers leave of it; see lfx_write_over. */
void lfx_strip_write_over (LfxStrip *strip, LfxSpan columns,
    guint16 *const covers[2]);
/* One colour, 0xRRGGBB, replaces it. Spoils those columns of the rows. */
void lfx_strip_fill (LfxStrip *strip, LfxSpan columns, guint color);

/* For those who write by themselves: keeps what lies before @columns, and
 * describes them. */
LfxPatch lfx_strip_claim (LfxStrip *strip, LfxSpan columns);
