/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Runs the jobs of a frame on several threads, each with its own scratch
 * memory. Jobs must not depend on which thread runs them, or in what order. */
#pragma once

#include "dsp/fixed-point.h"

typedef struct _LfxWorkers LfxWorkers;

typedef struct _LfxWorker LfxWorker;

typedef void (*LfxJobFunc) (gconstpointer data, gint job, LfxWorker *worker);

LfxWorkers *lfx_workers_new (void);
void lfx_workers_free (LfxWorkers *workers);

/* 0 threads chooses from the cores and @n_pixels. */
void lfx_workers_set_threads (LfxWorkers *workers, guint n_threads,
    gint n_pixels);

gint lfx_workers_count_threads (const LfxWorkers *workers);

/* Whether a job has been cut short for want of scratch memory. No job runs
 * from then until this is asked. */
gboolean lfx_workers_take_failure (LfxWorkers *workers);

/* Returns when jobs 0 to @n_jobs - 1 are all done. */
void lfx_workers_run (LfxWorkers *workers, gint n_jobs, LfxJobFunc func,
    gconstpointer data);

/* A row of @n samples that lasts until the job ends, with LFX_PADDING more on
 * both sides. It is 64-byte aligned, and holds whatever it last held. It is
 * NULL without the memory. */
gpointer lfx_worker_take (LfxWorker *worker, gint n, gint sample_size);
#define lfx_worker_row(worker, type, n) \
  ((type *) lfx_worker_take (worker, n, sizeof (type)))
guint16 *lfx_worker_filled_row (LfxWorker *worker, gint n, guint16 value);

/* Whether all rows could be had. A job takes its rows, and then asks this
 * before it touches one. */
gboolean lfx_worker_is_ready (const LfxWorker *worker);

/* Most jobs are a band of this many rows. */
#define LFX_BAND_ROWS 32

static inline gint
lfx_count_bands (gint height)
{
  return (height + LFX_BAND_ROWS - 1) / LFX_BAND_ROWS;
}

static inline LfxSpan
lfx_band_rows (gint band, gint height)
{
  return (LfxSpan){ band * LFX_BAND_ROWS,
    MIN ((band + 1) * LFX_BAND_ROWS, height) };
}
