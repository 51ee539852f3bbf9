/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* The numbers that rows are made of. docs/kernels.md lists the scales. */
#pragma once

#include "core/plane.h"

/* The columns or rows from start up to, but without, end. */
typedef struct {
  gint start, end;
} LfxSpan;

static inline gint
lfx_span_length (LfxSpan span)
{
  return span.end - span.start;
}

/* From 0 to 0 if there is none. */
static inline LfxSpan
lfx_span_overlap (LfxSpan a, LfxSpan b)
{
  const LfxSpan both = { MAX (a.start, b.start), MIN (a.end, b.end) };

  return both.start < both.end ? both : (LfxSpan){ 0, 0 };
}

/* A share in 0..1 as a fraction: a factor for mulhuw. */
static inline guint16
lfx_fraction (gdouble share)
{
  return (guint16) CLAMP (share * 65536 + 0.5, 0, 65535);
}

static inline guint16
lfx_level (gdouble value)
{
  return (guint16) (value * LFX_LEVEL_ONE + 0.5);
}

/* A length that leaves a kernel no slow tail, for rows that have padding. */
static inline gint
lfx_padded (gint n)
{
  return (n + 15) & ~15;
}

/* Gives the first and the last of @n words a neighbour like itself. */
static inline void
lfx_repeat_ends (guint16 *words, gint n)
{
  words[-1] = words[0];
  words[n] = words[n - 1];
}
