/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Writes rows of levels into any picture, or lays them over the input. */
#pragma once

#include "pixels/pack.h"
#include "pixels/reader.h"

/* Signed fractions that make half codes of levels. */
typedef struct {
  gint luma[3];
  gint half; /* of blue in U, and of red in V */
  gint u_red, v_blue; /* green's make each sum 0 */
} LfxYuvFactors;

/* One worker's way from the input to the output. */
typedef struct {
  LfxReader reader; /* of the input */
  LfxPacker packer;
  LfxYuvFactors yuv;
  guint16 *codes[4], *whole_cover, *narrow_cover;
} LfxWriter;

/* Row y, which is even, and the next if there is one: chroma can span two. */
typedef struct {
  gint y, n_rows;
  LfxSpan columns; /* from an even one */
  /* Up to the top of the picture's range. The column after an odd last one is
   * overwritten. */
  const LfxRow *rows;
  gboolean has_alpha; /* else the input's stays */
} LfxPatch;

void lfx_writer_init (LfxWriter *writer, LfxWorker *worker,
    const LfxPicture *input, const LfxPicture *output);

/* output = lerp (input, patch, mix) */
void lfx_write (const LfxWriter *writer, const LfxPatch *patch, gdouble mix);

/* output = input + mix (patch - cover input), in the picture's own colour
 * space, so that a sample to which nothing is added keeps every bit. @covers
 * holds a row of fractions for each row. With NULL nothing is covered, and @mix
 * may be negative. */
void lfx_write_over (const LfxWriter *writer, const LfxPatch *patch,
    guint16 *const covers[2], gdouble mix);

/* Replaces @columns of row @y of YUV whose chroma is subsampled. The codes
 * start at the first of them, and @chroma has pairs of U and V. A plane that is
 * NULL stays. */
void lfx_write_codes (const LfxWriter *writer, gint y, LfxSpan columns,
    const guint16 *luma, const guint16 *chroma);
