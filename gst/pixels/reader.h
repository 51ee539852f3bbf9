/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Reads rows of any picture as levels. Columns start at an even one, and land
 * at their own index in the row. */
#pragma once

#include "pixels/unpack.h"

/* One worker's access to a picture. */
typedef struct {
  const LfxPicture *picture;
  LfxUnpacker unpacker;
  gint chroma_factors[4];
  guint16 *terms[3], *narrow_terms[3], *spare[2];
  struct LfxHeldTerms *held; /* which pixels lfx_read_rgb found the terms of */
  struct LfxKeptLuma *kept; /* or NULL */
} LfxReader;

void lfx_reader_init (LfxReader *reader, LfxWorker *worker,
    const LfxPicture *picture);

void lfx_read_luma (const LfxReader *reader, gint y, LfxSpan columns,
    guint16 *levels);
/* Has two readers of a picture share its last @n_rows rows of luma. */
void lfx_readers_share_luma (LfxReader *first, LfxReader *second,
    LfxWorker *worker, gint n_rows);
/* Returns the shared row, which is read only if it lacks @columns. A reader
 * that shares none reads into @levels. */
guint16 *lfx_read_shared_luma (const LfxReader *reader, gint y, LfxSpan columns,
    guint16 *levels);

/* A picture without alpha is opaque. */
void lfx_read_alpha (const LfxReader *reader, gint y, LfxSpan columns,
    guint16 *levels);

/* The first three channels, as levels times @factor. */
void lfx_read_rgb (const LfxReader *reader, gint y, LfxSpan columns,
    gint factor, const LfxRow *row);

/* The largest factor by which the picture's levels still fit a word. */
static inline gint
lfx_picture_spare_factor (const LfxPicture *picture)
{
  return picture->white < 1 ? 2 : 3;
}

/* The same for the means of 2 by 2 pixels, at half their column, which is
 * quicker where chroma is subsampled, and only for such a picture. @ys are a
 * pair that share their chroma. At a side of the frame, the edge pixel's own
 * value follows just outside. */
void lfx_read_rgb_halved (const LfxReader *reader, const gint ys[2],
    LfxSpan columns, gint factor, const LfxRow *row);

/* Fills terms with how many levels each pixel's red, green and blue would be
 * under white if luma's word were 0, or with 0 where they would be over it. */
void lfx_reader_find_headroom (const LfxReader *reader,
    const guint16 *const words[4], gint n);
