/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* What a CPU effect draws on: the input, the output and the threads. The two
 * pictures may be the same memory. */
#pragma once

#include "core/effect.h"
#include "core/mask.h"
#include "pixels/picture.h"

typedef struct {
  const LfxFrameParams *frame;
  LfxPicture input, output;
  LfxMask *mask;
  LfxPicture mask_picture; /* when the mask is present */
  LfxWorkers *workers;
  /* Empties its planes when the frame's size changes, and at the end. If one
   * cannot be had, render just returns, and the element posts an error. */
  LfxPlaneOwner *owner;
} LfxCpuContext;

/* An effect's CPU half. */
typedef struct {
  const LfxEffect *effect;
  gsize state_size; /* it starts as zeros, and may have no size */
  /* Writes every row of the output, through pixels/strip.h. */
  void (*render) (gpointer state, const LfxCpuContext *context);
} LfxCpuRenderer;

/* Runs @func for each band of the frame. */
void lfx_cpu_context_run_bands (const LfxCpuContext *context, LfxJobFunc func,
    gconstpointer data);

/* A section is a run of bands, for work that has a cost wherever a job starts.
 * There are as few as keep the threads busy, so the picture must not depend on
 * where they meet. */
gint lfx_cpu_context_count_sections (const LfxCpuContext *context);
LfxSpan lfx_cpu_context_section_rows (const LfxCpuContext *context,
    gint section);
void lfx_cpu_context_run_sections (const LfxCpuContext *context,
    LfxJobFunc func, gconstpointer data);

/* Reserves a word for each pixel. Returns FALSE without the memory. */
static inline gboolean
lfx_cpu_context_reserve_words (const LfxCpuContext *context, LfxPlane *plane)
{
  return lfx_plane_reserve (plane, context->owner, context->frame->width,
      context->frame->height, sizeof (guint16));
}

/* Makes the output the input. */
void lfx_cpu_context_keep (const LfxCpuContext *context);

/* Whether the input has no pixel that is at all transparent. For a format with
 * alpha this reads the frame. */
gboolean lfx_cpu_context_is_opaque (const LfxCpuContext *context);
