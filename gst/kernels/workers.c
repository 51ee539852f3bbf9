/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "kernels/workers.h"

#include <gst/gst.h>

#define MAX_THREADS 64
/* Below this share of a frame, waking a thread costs more than it saves. */
#define PIXELS_PER_THREAD 400000
#define MAX_AUTOMATIC_THREADS 8

typedef struct {
  guint8 *memory;
  gsize size;
} Scratch;

typedef struct {
  LfxWorker worker;
  LfxWorkers *team;
  gpointer task;
} Member;

struct _LfxWorkers {
  LfxKernels kernels;
  GstTaskPool *pool;
  guint n_cores, n_threads;
  Member members[MAX_THREADS];

  LfxJobFunc func;
  gconstpointer data;
  gint n_jobs, next_job;
};

static void
clear_scratch (gpointer scratch)
{
  g_free (((Scratch *) scratch)->memory);
}

LfxWorkers *
lfx_workers_new (void)
{
  LfxWorkers *workers = g_new0 (LfxWorkers, 1);

  lfx_kernels_init (&workers->kernels);
  workers->n_cores = g_get_num_processors ();
  workers->n_threads = 1;
  workers->pool = gst_shared_task_pool_new ();
  gst_shared_task_pool_set_max_threads (GST_SHARED_TASK_POOL (workers->pool),
      MAX_THREADS);
  gst_task_pool_prepare (workers->pool, NULL);

  for (gint i = 0; i < MAX_THREADS; i++) {
    Member *member = &workers->members[i];

    member->team = workers;
    member->worker.kernels = &workers->kernels;
    member->worker.scratch = g_array_new (FALSE, TRUE, sizeof (Scratch));
    g_array_set_clear_func (member->worker.scratch, clear_scratch);
  }
  return workers;
}

void
lfx_workers_free (LfxWorkers *workers)
{
  gst_task_pool_cleanup (workers->pool);
  gst_object_unref (workers->pool);
  for (gint i = 0; i < MAX_THREADS; i++)
    g_array_unref (workers->members[i].worker.scratch);
  g_free (workers);
}

void
lfx_workers_set_threads (LfxWorkers *workers, guint n_threads, gint n_pixels)
{
  if (n_threads == 0) {
    n_threads = MIN (workers->n_cores, MAX_AUTOMATIC_THREADS);
    n_threads = MIN (n_threads, (guint) n_pixels / PIXELS_PER_THREAD);
  }
  workers->n_threads = CLAMP (n_threads, 1, MAX_THREADS);
}

static void
take_jobs (gpointer data)
{
  Member *member = data;
  LfxWorkers *team = member->team;
  gint job;

  while ((job = g_atomic_int_add (&team->next_job, 1)) < team->n_jobs) {
    member->worker.n_taken = 0;
    team->func (team->data, job, &member->worker);
  }
}

void
lfx_workers_run (LfxWorkers *workers, gint n_jobs, LfxJobFunc func,
    gconstpointer data)
{
  gint n_members = MIN ((gint) workers->n_threads, n_jobs);

  workers->func = func;
  workers->data = data;
  workers->n_jobs = n_jobs;
  workers->next_job = 0;

  for (gint i = 1; i < n_members; i++)
    workers->members[i].task = gst_task_pool_push (workers->pool, take_jobs,
        &workers->members[i], NULL);
  take_jobs (&workers->members[0]);
  for (gint i = 1; i < n_members; i++)
    gst_task_pool_join (workers->pool, workers->members[i].task);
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
    *scratch = (Scratch){ g_malloc0 (size), size };
  }
  return scratch->memory + (-(guintptr) scratch->memory & 63) +
      (gsize) LFX_PADDING * sample_size;
}
