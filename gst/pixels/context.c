/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pixels/context.h"

void
lfx_cpu_context_run_bands (const LfxCpuContext *context, LfxJobFunc func,
    gconstpointer data)
{
  lfx_workers_run (context->workers, lfx_count_bands (context->input.height),
      func, data);
}

#define SECTIONS_PER_THREAD 4

gint
lfx_cpu_context_count_sections (const LfxCpuContext *context)
{
  const gint n_threads = lfx_workers_count_threads (context->workers);

  return MIN (n_threads > 1 ? SECTIONS_PER_THREAD * n_threads : 1,
      lfx_count_bands (context->input.height));
}

LfxSpan
lfx_cpu_context_section_rows (const LfxCpuContext *context, gint section)
{
  const gint height = context->input.height, n_bands = lfx_count_bands (height);
  const gint n = lfx_cpu_context_count_sections (context);

  return (LfxSpan){ lfx_band_rows (section * n_bands / n, height).start,
    lfx_band_rows ((section + 1) * n_bands / n - 1, height).end };
}

void
lfx_cpu_context_run_sections (const LfxCpuContext *context, LfxJobFunc func,
    gconstpointer data)
{
  lfx_workers_run (context->workers, lfx_cpu_context_count_sections (context),
      func, data);
}

void
lfx_cpu_context_keep (const LfxCpuContext *context)
{
  if (context->output.data[0] != context->input.data[0])
    lfx_picture_copy (&context->output, &context->input);
}

typedef struct {
  const LfxPicture *picture;
  gint *is_opaque; /* atomic */
} AlphaSearch;

static void
search_band (gconstpointer data, gint band, LfxWorker *worker)
{
  const AlphaSearch *search = data;
  const LfxSpan rows = lfx_band_rows (band, search->picture->height);

  for (gint y = rows.start;
       y < rows.end && g_atomic_int_get (search->is_opaque); y++) {
    if (!lfx_picture_row_is_opaque (search->picture, y))
      g_atomic_int_set (search->is_opaque, FALSE);
  }
}

gboolean
lfx_cpu_context_is_opaque (const LfxCpuContext *context)
{
  gint is_opaque = TRUE;

  if (context->input.has_alpha)
    lfx_cpu_context_run_bands (context, search_band,
        &(AlphaSearch){ &context->input, &is_opaque });
  return is_opaque;
}
