/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A Gaussian blur of up to three channels of bytes, as core/blur-plan.h lays
 * out. Results are words: a byte shifted left by 8. */
#pragma once

#include "core/blur-plan.h"
#include "kernels/picture.h"

/* The hooks run on worker threads. */
typedef struct {
  gint n_channels;
  /* Fills @columns of row @y. Each row is read by one thread only. */
  void (*read) (gconstpointer data, const LfxAccess *input, gint y,
      LfxSpan columns, const LfxRow *row);
  /* Maps @n blurred cells, before they are enlarged. */
  void (*map) (gconstpointer data, const LfxKernels *kernels,
      guint16 *const out[3], guint16 *const in[3], gint n);
  /* The columns of the result that matter in @rows. */
  LfxSpan (*wanted) (gconstpointer data, LfxSpan rows);
} LfxBlurHooks;

typedef struct {
  gint radius;
  guint16 weights[LFX_BLUR_MAX_RADIUS + 3];
} LfxFixedTaps;

/* Starts as zeros. */
typedef struct {
  LfxBlurPlan plan;
  LfxFixedTaps across, down;
  LfxPlane cells[3]; /* blurred across, with the top and bottom border */
  const LfxPicture *input;
  const LfxBlurHooks *hooks;
  gconstpointer data;
} LfxBlur;

/* Reads all that it needs of @input, which may then be overwritten. */
void lfx_blur_gather (LfxBlur *blur, const LfxBlurPlan *plan,
    const LfxPicture *input, LfxWorkers *workers, const LfxBlurHooks *hooks,
    gconstpointer data);
void lfx_blur_release (LfxBlur *blur);

/* One worker's way down the result. A row of it is lerp (upper, lower). */
typedef struct {
  guint16 *upper[3], *lower[3];
  guint16 toward_lower; /* for mulhi */

  const LfxBlur *blur;
  const LfxKernels *kernels;
  gint upper_row;
  guint16 *blurred[3], *mapped[3], *halfway;
} LfxBlurReader;

void lfx_blur_reader_init (LfxBlurReader *reader, const LfxBlur *blur,
    LfxWorker *worker);
void lfx_blur_reader_seek (LfxBlurReader *reader, gint y);
