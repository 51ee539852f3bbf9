/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What a CPU effect draws on: the input, the output and the threads. The two
 * pictures may be the same memory. */
#pragma once

#include "core/effect.h"
#include "core/mask.h"
#include "core/luma-grid.h"
#include "kernels/picture.h"

typedef struct {
  const LfxFrameParams *frame;
  LfxPicture input, output;
  LfxMask *mask;
  LfxPicture mask_picture; /* when the mask is present */
  LfxWorkers *workers;
} LfxCpuContext;

/* An effect's CPU half. Its state starts as zeros. */
typedef struct {
  const LfxEffect *effect;
  gsize state_size;
  /* Writes every row of the output. */
  void (*render) (gpointer state, const LfxCpuContext *context);
  /* Frees the state's memory. Rendering may go on afterwards. */
  void (*release) (gpointer state);
} LfxCpuRenderer;

/* Makes the output the input. */
void lfx_cpu_context_keep (const LfxCpuContext *context);
void lfx_cpu_luma_grid (const LfxCpuContext *context, LfxLumaGrid *luma_grid);

/* Two rows on their way to the output: chroma can span two. */
typedef struct {
  LfxRow rows[2];
  gint y, n_rows;
  LfxSpan columns; /* all, without a surround; else from an even one */
  gboolean has_alpha; /* set it after drawing alpha; else the input's stays */

  const LfxCpuContext *context;
  LfxAccess input, output;
  LfxRow original;
  LfxPicture surround;
  gint end;
} LfxStrip;

void lfx_strip_init (LfxStrip *strip, const LfxCpuContext *context,
    LfxWorker *worker, gint band);
/* Moves to the band's next rows, the first time to its first. */
gboolean lfx_strip_next (LfxStrip *strip);
void lfx_strip_read (LfxStrip *strip);
/* Applies the mix property. Spoils the rows' colours. */
void lfx_strip_write (LfxStrip *strip);

/* Makes the rest of the output one colour, which is quicker than drawing it.
 * Only the strip's columns need drawing then, and they may change from row to
 * row. Returns FALSE if the input would have to show through. */
gboolean lfx_strip_set_surround (LfxStrip *strip, LfxWorker *worker,
    guint color);
