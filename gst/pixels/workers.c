/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pixels/workers.h"

#include "rows-kernels.h"

#include <fenv.h>
#include <gst/gst.h>

#define MAX_THREADS 64
/* Below this share of a frame, waking a thread costs more than it saves. */
#define PIXELS_PER_THREAD 400000
#define MAX_AUTOMATIC_THREADS 8

typedef struct {
  guint8 *memory;
  gsize size;
} Scratch;

struct _LfxWorker {
  LfxWorkers *team;
  gpointer task;
  GArray *scratch;
  guint n_taken;
};

struct _LfxWorkers {
  GstTaskPool *pool;
  guint n_cores, n_threads;
  LfxWorker all[MAX_THREADS];

  LfxJobFunc func;
  gconstpointer data;
  gint n_jobs, next_job;
  fenv_t float_mode; /* the calling thread's */
  gint failed; /* atomic */
};

static void
clear_scratch (gpointer scratch)
{
  g_free (((Scratch *) scratch)->memory);
}

LfxWorkers *
lfx_workers_new (void)
{
  LfxWorkers *team = g_new0 (LfxWorkers, 1);

  team->n_cores = g_get_num_processors ();
  team->n_threads = 1;
  team->pool = gst_shared_task_pool_new ();
  gst_shared_task_pool_set_max_threads (GST_SHARED_TASK_POOL (team->pool),
      MAX_THREADS);
  gst_task_pool_prepare (team->pool, NULL);

  for (gint i = 0; i < MAX_THREADS; i++) {
    LfxWorker *worker = &team->all[i];

    worker->team = team;
    worker->scratch = g_array_new (FALSE, TRUE, sizeof (Scratch));
    g_array_set_clear_func (worker->scratch, clear_scratch);
  }
  return team;
}

void
lfx_workers_free (LfxWorkers *team)
{
  gst_task_pool_cleanup (team->pool);
  gst_object_unref (team->pool);
  for (gint i = 0; i < MAX_THREADS; i++)
    g_array_unref (team->all[i].scratch);
  g_free (team);
}

void
lfx_workers_set_threads (LfxWorkers *team, guint n_threads, gint n_pixels)
{
  if (n_threads == 0) {
    n_threads = MIN (team->n_cores, MAX_AUTOMATIC_THREADS);
    n_threads = MIN (n_threads, (guint) n_pixels / PIXELS_PER_THREAD);
  }
  team->n_threads = CLAMP (n_threads, 1, MAX_THREADS);
}

gint
lfx_workers_count_threads (const LfxWorkers *team)
{
  return (gint) team->n_threads;
}

gboolean
lfx_workers_take_failure (LfxWorkers *team)
{
  return g_atomic_int_compare_and_exchange (&team->failed, TRUE, FALSE);
}

static void
take_jobs (gpointer data)
{
  LfxWorker *worker = data;
  LfxWorkers *team = worker->team;
  gint job;

  while (!g_atomic_int_get (&team->failed) &&
      (job = g_atomic_int_add (&team->next_job, 1)) < team->n_jobs) {
    worker->n_taken = 0;
    team->func (team->data, job, worker);
  }
}

/* An element upstream may have left denormals off in the calling thread. All
 * threads must then agree with it on whether a value is 0. */
static void
help (gpointer data)
{
  LfxWorker *worker = data;
  fenv_t own;

  fegetenv (&own);
  fesetenv (&worker->team->float_mode);
  take_jobs (worker);
  fesetenv (&own);
}

void
lfx_workers_run (LfxWorkers *team, gint n_jobs, LfxJobFunc func,
    gconstpointer data)
{
  gint n_busy = MIN ((gint) team->n_threads, n_jobs);

  team->func = func;
  team->data = data;
  team->n_jobs = n_jobs;
  team->next_job = 0;
  if (n_busy > 1)
    fegetenv (&team->float_mode);

  for (gint i = 1; i < n_busy; i++)
    team->all[i].task =
        gst_task_pool_push (team->pool, help, &team->all[i], NULL);
  take_jobs (&team->all[0]);
  for (gint i = 1; i < n_busy; i++)
    gst_task_pool_join (team->pool, team->all[i].task);
}

gpointer
lfx_worker_take (LfxWorker *worker, gint n, gint sample_size)
{
  gsize size = (gsize) (n + 2 * LFX_PADDING) * sample_size + 64;

  if (worker->n_taken == worker->scratch->len)
    g_array_set_size (worker->scratch, worker->n_taken + 1);

  Scratch *scratch =
      &g_array_index (worker->scratch, Scratch, worker->n_taken++);
  if (scratch->size < size) {
    g_free (scratch->memory);
    *scratch = (Scratch){ g_try_malloc0 (size) };
    if (!scratch->memory) {
      g_atomic_int_set (&worker->team->failed, TRUE);
      return NULL;
    }
    scratch->size = size;
  }
  return scratch->memory + (-(guintptr) scratch->memory & 63) +
      (gsize) LFX_PADDING * sample_size;
}

guint16 *
lfx_worker_filled_row (LfxWorker *worker, gint n, guint16 value)
{
  guint16 *row = lfx_worker_row (worker, guint16, n);

  if (row)
    lfx_rows_fill (row, value, lfx_padded (n + 1));
  return row;
}

gboolean
lfx_worker_is_ready (const LfxWorker *worker)
{
  return !g_atomic_int_get (&worker->team->failed);
}
