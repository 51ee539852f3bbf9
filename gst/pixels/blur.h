/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A Gaussian blur of up to four channels of words, as core/blur-plan.h lays
 * out. The words may have any scale; a large one loses least.
 *
 * A worker reads the input a little ahead of the result that it takes, so the
 * rows between stay in its cache. Only the seams, where sections meet, are read
 * beforehand. So a row of the input may be overwritten once the result's has
 * been sought. */
#pragma once

#include "dsp/convolve.h"
#include "pixels/context.h"
#include "pixels/reader.h"

/* The hooks run on worker threads. */
typedef struct {
  gint n_channels;
  /* For one channel that is mostly 0, and whose faint parts are magnified. Only
   * what is near the rest is worked out, and with less bias. Its words must
   * leave room for LFX_ROUNDING_BIAS. */
  gboolean is_sparse;
  /* Fills @columns of row @y. All four channels may be written. */
  void (*read) (gconstpointer data, const LfxReader *input, gint y,
      LfxSpan columns, const LfxRow *row);
  /* Optional: the same for a pair of rows, as lfx_read_rgb_halved gives them.
   */
  void (*read_halved) (gconstpointer data, const LfxReader *input,
      const gint ys[2], LfxSpan columns, const LfxRow *row);
  /* Maps @n blurred cells, which it may spoil, to @n_results channels before
   * they are enlarged. */
  void (*map) (gconstpointer data, guint16 *const out[4], guint16 *const in[4],
      gint n);
  gint n_results;
  /* They are enlarged to squares of 1 << this many pixels a side, which are no
   * larger than a cell, and the reader counts in those. */
  gint result_shift;
  /* The columns of the result that matter in @rows. */
  LfxSpan (*wanted) (gconstpointer data, LfxSpan rows);
} LfxBlurHooks;

/* Starts as zeros. */
typedef struct {
  LfxBlurPlan plan;
  LfxFixedTaps across, down;
  LfxPlane rows; /* where each row of cells is, once it is blurred across */
  LfxPlane seams;
  gint pitch; /* the words from one channel of such a row to the next */
  const LfxPicture *input;
  LfxBlurHooks hooks;
  gconstpointer data;
} LfxBlur;

/* Returns FALSE without the memory. */
gboolean lfx_blur_prepare (LfxBlur *blur, const LfxCpuContext *context,
    const LfxBlurPlan *plan, const LfxBlurHooks *hooks, gconstpointer data);

/* How many rows of pixels the input is read ahead of the result, at most. */
static inline gint
lfx_blur_lead (const LfxBlur *blur)
{
  return (blur->down.radius + 3) << blur->plan.shift;
}

/* Makes rows of cells from samples, which are what the hooks give: a pixel, or
 * the mean of 2 by 2. */
typedef struct {
  const LfxBlur *blur;
  LfxReader input;
  gint sample_shift, cell_shift; /* pixels in a sample, and those in a cell */
  LfxRow rows[2];
  guint16 *sums[4], *zeros;
} LfxBlurGatherer;

/* One worker's way down a section of the result. A row of it is
 * lerp (upper, lower). */
typedef struct {
  guint16 *const *upper, *const *lower;
  guint16 toward_lower; /* a fraction */
  LfxSpan columns; /* outside these, a sparse result is 0 and was not made */

  const LfxBlur *blur;
  LfxBlurGatherer gatherer;
  guint16 *ring; /* the last rows of cells */
  gint ring_rows, next_row;
  guint16 *rows[2][4];
  LfxRowCache cache;
  guint16 *blurred[4], *mapped[4], *halfway;
} LfxBlurReader;

void lfx_blur_reader_init (LfxBlurReader *reader, const LfxBlur *blur,
    LfxWorker *worker);
/* Rows come in order. They are of one section, or the next to either side of it
 * where the result's are more than a pixel high. */
void lfx_blur_reader_seek (LfxBlurReader *reader, gint y);
