/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A Gaussian blur of up to four channels of words, as core/blur-plan.h lays
 * out. The words may have any scale; a large one loses least. */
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
  /* Fills @columns of row @y. All four channels may be written. Each row is
   * read by one thread only, though one at the edge more than once. */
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
  /* The columns of the result that matter in @rows. */
  LfxSpan (*wanted) (gconstpointer data, LfxSpan rows);
} LfxBlurHooks;

/* Starts as zeros. */
typedef struct {
  LfxBlurPlan plan;
  LfxFixedTaps across, down;
  LfxPlane cells[4]; /* blurred across, with the top and bottom border */
  LfxPlane
      extents; /* if sparse, the cells of each of those rows that are lit */
  const LfxPicture *input;
  LfxBlurHooks hooks;
  gconstpointer data;
} LfxBlur;

/* Reads all that it needs of the input, which may then be overwritten. Returns
 * FALSE without the memory. */
gboolean lfx_blur_gather (LfxBlur *blur, const LfxCpuContext *context,
    const LfxBlurPlan *plan, const LfxBlurHooks *hooks, gconstpointer data);

/* One worker's way down the result. A row of it is lerp (upper, lower). */
typedef struct {
  guint16 *const *upper, *const *lower;
  guint16 toward_lower; /* a fraction */
  LfxSpan columns; /* outside these, a sparse result is 0 and was not made */

  const LfxBlur *blur;
  guint16 *rows[2][4];
  LfxRowCache cache;
  guint16 *blurred[4], *mapped[4], *halfway;
} LfxBlurReader;

void lfx_blur_reader_init (LfxBlurReader *reader, const LfxBlur *blur,
    LfxWorker *worker);
void lfx_blur_reader_seek (LfxBlurReader *reader, gint y);
