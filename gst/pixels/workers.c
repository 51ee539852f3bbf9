/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "pixels/workers.h"

#include <gst/gst.h>
#include <setjmp.h>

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
  GArray *scratch;
  guint n_taken;
  jmp_buf escape;
} Member;

struct _LfxWorkers {
  GstTaskPool *pool;
  guint n_cores, n_threads;
  Member members[MAX_THREADS];

  LfxJobFunc func;
  gconstpointer data;
  gint n_jobs, next_job;
  gint failed; /* atomic */
};

static void
clear_scratch (gpointer scratch)
{
  g_free (((Scratch *) scratch)->memory);
}

LfxWorkers *
lfx_workers_new (LfxTarget target)
{
  LfxWorkers *workers = g_new0 (LfxWorkers, 1);

  workers->n_cores = g_get_num_processors ();
  workers->n_threads = 1;
  workers->pool = gst_shared_task_pool_new ();
  gst_shared_task_pool_set_max_threads (GST_SHARED_TASK_POOL (workers->pool),
      MAX_THREADS);
  gst_task_pool_prepare (workers->pool, NULL);

  for (gint i = 0; i < MAX_THREADS; i++) {
    Member *member = &workers->members[i];

    member->team = workers;
    member->worker.target = target;
    member->scratch = g_array_new (FALSE, TRUE, sizeof (Scratch));
    g_array_set_clear_func (member->scratch, clear_scratch);
  }
  return workers;
}

void
lfx_workers_free (LfxWorkers *workers)
{
  gst_task_pool_cleanup (workers->pool);
  gst_object_unref (workers->pool);
  for (gint i = 0; i < MAX_THREADS; i++)
    g_array_unref (workers->members[i].scratch);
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

gboolean
lfx_workers_take_failure (LfxWorkers *workers)
{
  return g_atomic_int_compare_and_exchange (&workers->failed, TRUE, FALSE);
}

static void
take_jobs (gpointer data)
{
  Member *member = data;
  LfxWorkers *team = member->team;
  gint job;

  if (setjmp (member->escape)) {
    g_atomic_int_set (&team->failed, TRUE);
    return;
  }
  while (!g_atomic_int_get (&team->failed) &&
      (job = g_atomic_int_add (&team->next_job, 1)) < team->n_jobs) {
    member->n_taken = 0;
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
  Member *member = (Member *) worker;
  gsize size = (gsize) (n + 2 * LFX_PADDING) * sample_size + 64;

  if (member->n_taken == member->scratch->len)
    g_array_set_size (member->scratch, member->n_taken + 1);

  Scratch *scratch =
      &g_array_index (member->scratch, Scratch, member->n_taken++);
  if (scratch->size < size) {
    g_free (scratch->memory);
    *scratch = (Scratch){ g_try_malloc0 (size) };
    if (!scratch->memory)
      longjmp (member->escape, 1);
    scratch->size = size;
  }
  return scratch->memory + (-(guintptr) scratch->memory & 63) +
      (gsize) LFX_PADDING * sample_size;
}
